"""The pages of the game on the table: the shared screen or a seat's, its sheets, and the log."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import dropwhile, islice

import msgspec
from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.engine.errors import Refusal
from companion.engine.options import Option
from companion.engine.words import Words, say
from companion.storage.keys import Visitor
from companion.table.history import Entry
from companion.table.snapshot import LiveGame, LogLine
from companion.table.undo import to_redo, to_undo
from web.access import visitor
from web.features import Feature
from web.menus import Menu, corrections_for, menu_for

LOG_PAGE = 100
RECENT_TRACES = 10


def live_game(meant: str | None = None) -> LiveGame:
    """`meant` is the id of the game that the sender's page showed."""
    live: LiveGame | None = g.snapshot.live
    if live is None:
        raise Refusal.say("No game is on the table.")
    if meant not in (None, live.id):
        raise Refusal.say("Another game is on the table now.")
    return live


def blueprint(features: Sequence[Feature]) -> Blueprint:
    pages = Blueprint("dashboard", __name__)

    @pages.get("/")
    def table() -> ResponseReturnValue:
        if g.snapshot.live is None:
            return redirect(url_for("new_game.choose"))
        live, who = live_game(), visitor()
        own_steps = (each.undo() for each in features if each.undo and who.seat is None)
        return render_template(
            "pages/dashboard.html",
            view=live.view(who.seat),
            status=live.status,
            me=who.seat,
            menu=cache(partial(menu_for, live, who)),
            latest=live.latest(who.seat),
            host=who.host,
            undo=next(filter(None, own_steps), None)
            or _named("api/undo", live, who, to_undo(live, who.sender), with_bots=who.host),
            redo=_named("api/redo", live, who, to_redo(live, who.sender)),
            undone=_undone_by_another(live, who),
            corrections=Menu((), who.seat, corrections=True),
            all_corrections=partial(corrections_for, live, who),
            panels=[feature.panel for feature in features if feature.panel and who.host],
        )

    @pages.get("/sheet")
    def sheet() -> str:
        live, who = live_game(), visitor()
        if "corrections" in request.args:
            menu = corrections_for(live, who)
        else:
            menu = menu_for(live, who, request.args.get("seat", type=int))
        menu = menu.under(*request.args.getlist("path"))
        if not menu:
            raise Refusal.say("That isn't possible any more: the game has moved on.")
        first, *others = menu.options
        around = {
            "view": live.view(who.seat),
            "menus": cache(partial(menu_for, live, who)),
            "tools": [feature.picker_tool for feature in features if feature.picker_tool],
        }
        if others or not first.blanks:
            return render_template("sheets/menu.html", menu=menu, **around)
        return render_template(
            [f"{live.game.id}/blanks.html", "sheets/blanks.html"],
            menu=replace(menu, path=first.id),
            option=_part_filled(first, request.args.get("answers", "{}")),
            **around,
        )

    @pages.get("/sheet/dice")
    def dice() -> str:
        return render_template("sheets/dice.html", status=live_game().status)

    @pages.get("/sheet/rules")
    def rules() -> str:
        live, seat = live_game(), visitor().seat
        return render_template("sheets/rules.html", view=live.view(seat), status=live.status)

    @pages.get("/sheet/more")
    def more() -> str:
        links = [link for feature in features for link in feature.links]
        return render_template("sheets/more.html", links=links)

    @pages.get("/log")
    def log() -> str:
        lines = live_game().log(visitor().seat)
        newest = request.args.get("from", type=int)
        if newest is not None:
            lines = dropwhile(lambda line: line.entry is None or line.entry > newest, lines)
        page, earlier = _log_page(lines)
        return render_template("pages/log.html", lines=page, earlier=earlier)

    return pages


def _named(
    address: str, live: LiveGame, who: Visitor, entry: Entry | None, *, with_bots: bool = False
) -> tuple[str, int, Words] | None:
    if entry is None:
        return None
    line = live.line(entry, who.seat).text
    if with_bots and entry is not live.head:
        line = say("%(line)s And the bots' moves since.", line=line)
    return address, entry.first_number, line


def _undone_by_another(live: LiveGame, who: Visitor) -> tuple[int, Words] | None:
    """What was lately done to a phone's entries, and that trace's number."""
    for trace in islice(live.traces(), 0 if who.host else RECENT_TRACES):
        if who.seat in trace.seats and trace.sender != who.sender:
            return trace.number, live.traced(trace, who.seat).text
    return None


def _log_page(lines: Iterator[LogLine]) -> tuple[list[LogLine], int | None]:
    """Also the entry with which the next page begins. A note has no number, so it begins none."""
    page = list(islice(lines, LOG_PAGE))
    for line in lines:
        if line.entry is not None:
            return page, line.entry
        page.append(line)
    return page, None


def _part_filled(option: Option, answers_json: str) -> Option:
    given = msgspec.json.decode(answers_json, type=dict[str, object])
    answers = {blank.field: given[blank.field] for blank in option.blanks if blank.field in given}
    blanks = tuple(blank for blank in option.blanks if blank.field not in answers)
    return msgspec.structs.replace(option, command=option.filled(answers), blanks=blanks)
