"""Editions in and out, and the choice of the one in use."""

import re

from flask import Blueprint, Response, url_for

from companion.engine.editions import edition_toml
from companion.engine.names import quoted
from companion.engine.typed_files import LARGEST_FILE, TOO_LARGE, parse_toml
from companion.engine.words import say, shown
from companion.storage.editions import read_edition
from companion.storage.owners_editions import EditionStore
from web.asking import confirm
from web.editions.editing import game_called
from web.serving.bodies import attachment, uploaded


def add_routes(pages: Blueprint, store: EditionStore) -> None:
    @pages.get("/<game_id>/export")
    def export(game_id: str) -> Response:
        edition = store.in_use(game_called(game_id))
        words = re.findall(r"[a-z0-9]+", edition.name.lower().replace("'", ""))
        name = f"{'-'.join((game_id, *words))}.toml"
        return attachment(edition_toml(edition).encode(), name, "application/toml")

    @pages.post("/<game_id>/import")
    def bring_in(game_id: str) -> dict[str, str]:
        game = game_called(game_id)
        missing = say("Choose an edition's file to import.")
        typed = parse_toml(*uploaded("edition", LARGEST_FILE, TOO_LARGE, missing))
        store.bring_in(game, read_edition(typed, game.edition_type, game.id))
        return {"go": url_for(".overview", game_id=game_id)}

    @pages.post("/<game_id>/use/<key>")
    def use(game_id: str, key: str) -> dict[str, str]:
        store.use(game_called(game_id), key)
        return {"go": url_for(".overview", game_id=game_id)}

    @pages.post("/<game_id>/remove/<key>")
    def remove(game_id: str, key: str) -> dict[str, str]:
        game = game_called(game_id)
        name = quoted(store.offered(game, key).edition.name)
        confirm(say("That removes %(name)s for good. Games played with it keep it.", name=name))
        store.remove(game, key)
        done = say("%(name)s has been removed.", name=name)
        return {"go": url_for(".overview", game_id=game_id), "message": shown(done)}
