"""How to play, and a practice beside the real table. It stores nothing: its address is its game."""

import re
from functools import partial
from html import unescape
from typing import Any

from flask import Blueprint, abort, g, render_template, request, url_for
from markupsafe import Markup

from companion.engine.errors import BadInput
from companion.engine.game import AnyGame
from companion.plugin import Plugins
from companion.storage.keys import Visitor
from companion.table.dealer import Dealer
from companion.table.snapshot import LiveGame
from companion.virtual.lesson import LEARNER, Lesson, Stop, practise
from web.menus import Menu, as_json, menu_for

_TAP = re.compile(r'data-(?:command|post|sheet)="([^"]*)"')
_OWN_MOVE = re.compile(r"([0-9]{1,3})-([0-9]{1,3})")


def blueprint(plugins: Plugins, dealer: Dealer) -> Blueprint:
    pages = Blueprint("learn", __name__, url_prefix="/learn/<game_id>")
    pages.add_app_template_global(lambda game: bool(plugins[game.id].lesson), "has_lesson")

    def taught(game_id: str) -> tuple[AnyGame, Lesson, Any]:
        plugin = plugins.get(game_id)
        if plugin is None or plugin.lesson is None:
            abort(404)
        game, live, editions = plugin.game, g.snapshot.live, dealer.editions
        if live and live.game is game and not live.status.over:
            return game, plugin.lesson, live.setup.edition
        readable = editions and not editions.fault(game)
        edition = editions.in_use(game) if editions and readable else game.default_edition()
        return game, plugin.lesson, edition

    @pages.get("")
    def how_to_play(game_id: str) -> str:
        game, lesson, edition = taught(game_id)
        return render_template(
            "learn/how_to_play.html", game=game, edition=edition, examples=lesson.examples(edition)
        )

    @pages.get("/practice")
    def practice(game_id: str) -> str:
        game, lesson, edition = taught(game_id)
        made = [_OWN_MOVE.fullmatch(each) for each in request.args.get("own", "").split()]
        if not all(made):
            raise BadInput.say("That move isn't in this practice. Start it again.")
        own = {int(each[1]): int(each[2]) for each in made if each}
        people = plugins[game_id].people(lesson.seating, lesson.seed, edition=edition)
        stop = practise(game, lesson, people, request.args.get("since", 0, type=int), own)
        at = stop.history.head.number

        def after(move: int | None = None) -> str:
            moves = own if move is None else own | {at: move}
            told = " ".join(f"{number}-{place}" for number, place in moves.items())
            return url_for(".practice", game_id=game_id, since=at + 1, own=told or None)

        links = {as_json(each.command): after(place) for place, each in enumerate(stop.moves)}
        live = LiveGame.of(stop.history)
        return render_template(
            "learn/practice.html",
            game=game,
            stop=stop,
            after=after,
            name=live.players[LEARNER],
            news=[live.line(entry, LEARNER).text for entry in stop.news],
            rule=_drawn(f"{game_id}/rules.html", live, stop, {}),
            board=_drawn(f"{game_id}/practice.html", live, stop, links),
        )

    return pages


def _drawn(template: str, live: LiveGame, stop: Stop, links: dict[str, str]) -> Markup:
    """The game's own screen. A tap on it leads on in the practice, and never to the real table."""
    learner = Visitor(host=False, seat=LEARNER)
    html = render_template(
        template,
        live=live,
        view=live.view(LEARNER),
        status=live.status,
        players=live.players,
        me=LEARNER,
        thrown=None,
        hidden=stop.hidden,
        visitor=lambda: learner,
        menu=partial(menu_for, live, learner) if links else partial(Menu, ()),
        corrections=Menu((), None, corrections=True),
        replaying=True,
    )

    def rewired(tap: re.Match[str]) -> str:
        link = links.get(unescape(tap[1]))
        return Markup('data-go="{}"').format(link) if link else "disabled"

    return Markup(_TAP.sub(rewired, html))
