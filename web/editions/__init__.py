"""“Editions”: choosing, editing and sharing each game's names and numbers."""

from pathlib import Path

from flask import Blueprint, g

from companion.engine.words import say
from companion.storage.owners_editions import EditionStore
from companion.table.table import Table
from web.editions import checking, editing, fixing, form, sharing
from web.features import Feature

_LINK = (say("Editions"), "editions.listing")


def feature(table: Table, data: Path) -> Feature:
    pages, store = Blueprint("editions", __name__, url_prefix="/editions"), EditionStore(data)
    pages.app_errorhandler(form.Mistyped)(form.point_out)
    editing.add_routes(pages, store)
    sharing.add_routes(pages, store)
    fixing.add_routes(pages, store, table)
    asking = checking.add_routes(pages, store, table)

    @pages.before_request
    def name_the_games() -> None:
        g.games = table.journal.installed

    return Feature(pages, links=(_LINK,), home_links=(_LINK,), panel=asking)
