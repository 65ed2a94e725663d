"""What a tap would lead to, for a button's small print and for a sheet while things are ticked."""

from collections.abc import Sequence

import msgspec
from flask import Blueprint, g, request

from companion.engine.commands import Command
from companion.engine.errors import Refusal
from companion.engine.options import PickSeveral
from companion.engine.seats import Viewer
from companion.engine.words import Words, shown
from companion.table.snapshot import LiveGame
from web.access import visitor
from web.menus import Menu, menu_for
from web.pages.dashboard import live_game

MOST_AT_ONCE = 48


def blueprint() -> Blueprint:
    pages = Blueprint("previews", __name__)

    @pages.app_template_global()
    def preview(live: LiveGame, command: Command, seat: int | None) -> Words:
        return _preview(live, [command], seat)

    @pages.app_template_global()
    def previews_ticks(menu: Menu) -> bool:
        first = menu.options[0]
        ticked = any(isinstance(blank, PickSeveral) for blank in first.blanks)
        alike = all(type(each.command) is type(first.command) for each in menu.options)
        return ticked and alike and type(first.command) in g.snapshot.live.game.previews

    @pages.get("/sheet/preview")
    def ticked() -> dict[str, str]:
        """Only of what this visitor could enter now. The rest has yet to be ticked in full."""
        live, who = live_game(), visitor()
        sent = msgspec.json.decode(request.args.get("commands", "[]"), type=list[object])
        commands: list[Command] = [
            msgspec.convert(each, live.game.command_type) for each in sent[:MOST_AT_ONCE]
        ]
        options = menu_for(live, who, request.args.get("seat", type=int)).options
        offered = [each for each in commands if any(option.covers(each) for option in options)]
        alike = [each for each in offered if type(each) is type(offered[0])]
        return {"text": shown(_preview(live, alike, who.seat)) if alike else ""}

    return pages


def _preview(live: LiveGame, commands: Sequence[Command], seat: int | None) -> Words:
    rehearse = live.game.previews.get(type(commands[0]))
    try:
        return rehearse(live.state, commands, Viewer(seat)) if rehearse else ""
    except Refusal as refusal:
        return refusal.reason
