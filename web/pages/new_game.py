"""Choosing a game, and seating the players."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from flask import Blueprint, abort, g, render_template, request, url_for

from companion.archive.keeping import regulars
from companion.archive.past import open_past
from companion.archive.summaries import asked_again, last_seating
from companion.engine.colours import one_each
from companion.engine.editions.fixes import FixEdition
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import AnyGame, Seating
from companion.engine.options import Pick, PickSeveral
from companion.engine.seats import Level, tidy_names
from companion.engine.words import say
from companion.storage.editions import shipped_editions
from companion.storage.journal import Journal
from companion.storage.owners_editions import Offered
from companion.table.dealer import Dealer
from companion.table.table import Table
from companion.virtual.play import PLAYERS
from web.access import host_only
from web.api.play import receipt_for
from web.features import Feature
from web.menus import as_json


def blueprint(table: Table, dealer: Dealer, features: Sequence[Feature]) -> Blueprint:
    pages = Blueprint("new_game", __name__)
    pages.before_request(host_only)
    games = table.journal.installed

    @pages.get("/new")
    def choose() -> str:
        return render_template(
            "pages/choose_game.html",
            games=games.values(),
            notices=[feature.notice for feature in features if feature.notice],
            links=[link for feature in features for link in feature.home_links],
        )

    @pages.get("/new/<game_id>")
    def seating(game_id: str) -> str:
        game = games.get(game_id) or abort(404)
        rematch_of = request.args.get("like")
        offers = dealer.editions.on_offer(game) if dealer.editions else []
        played = _played_with(table.journal, rematch_of, game, offers)
        # None is in use if the owner's can't be read. Then the first that is shipped is proposed.
        chosen = played or max(offers, key=lambda each: each.in_use, default=None)

        def questions(each: Offered | None) -> Sequence[Pick | PickSeveral]:
            """A game's house rules go with its own edition, and with no other."""
            usual = game.questions(each.edition) if each else dealer.questions(game)
            return asked_again(table.journal, rematch_of, usual) if each is played else usual

        choice = len(shipped_editions(game)) > 1 or (chosen and not chosen.in_use)
        last = _demos_seating(game) if table.virtual else last_seating(table.journal, rematch_of)
        colours = [*(last.colours if last else ()), *[""] * game.players[-1]]
        return render_template(
            "pages/seating.html",
            game=game,
            last=last,
            colours=one_each(colours[: game.players[-1]]),
            regulars={} if table.virtual else regulars(table.journal),
            chosen=chosen,
            unreadable=dealer.editions.fault(game) if dealer.editions else "",
            questions=questions(chosen),
            editions=[(each, questions(each)) for each in offers if choice],
            camera=dealer.has_camera and game.row_rules is not None,
            bots=game.bot is not None and not table.virtual,
        )

    @pages.post("/new/<game_id>")
    def start(game_id: str) -> dict[str, str]:
        game = games.get(game_id) or abort(404)
        receipt = receipt_for(request.form.get("id"), as_json(list(request.form.lists())))
        seated = _seating(game, camera=dealer.has_camera)
        if dealer.editions and "edition" in request.form:
            dealer.editions.use(game, request.form["edition"])
        dealer.start(game, seated, _answers(dealer.questions(game), request.form.getlist), receipt)
        return {"go": url_for("dashboard.table")}

    return pages


def _played_with(
    journal: Journal, game_id: str | None, game: AnyGame, offers: Sequence[Offered]
) -> Offered | None:
    """The edition for a rematch: that game's own, or the owner's copy that has put it right."""
    try:
        past = open_past(journal, game_id or "").end
    except BadInput:
        return None
    setup: Any = past.setup  # Each game adds its edition.
    named = [each for each in offers if each.edition.name == setup.edition.name]
    played = max(named, key=lambda each: each.in_use, default=None)
    own = next((each for each in offers if each.in_use and each.file), None)
    fixed = any(isinstance(entry.command, FixEdition) for entry in past.head.and_earlier())
    if played and not played.file and (fixed or len(shipped_editions(game)) == 1):
        return own or played
    return played


def _demos_seating(game: AnyGame) -> Seating:
    """As many bots as are playing now, or the nearest number that this game takes."""
    now: Seating = g.snapshot.live.setup.seating
    count = min(max(len(now.players), game.players[0]), game.players[-1])
    level = now.level if now.level in game.levels else next(iter(game.levels))
    return Seating(level, PLAYERS[:count])


def _seating(game: AnyGame, *, camera: bool) -> Seating:
    form = request.form
    if form.get("level") not in game.levels:
        raise BadInput(say("Pick a level: %(levels)s.", levels=", ".join(game.levels)))
    level = Level(form["level"])
    people = [name for name in form.getlist("player") if name.strip()]
    bots = form.get("bots", 0, type=int)
    if not 0 <= bots <= game.players[-1]:
        raise BadInput(say("There are no seats for %(bots)s bots.", bots=bots))
    if bots and (game.bot is None or level is not Level.REFEREE):
        raise Refusal(say("Bots can't move real pieces, so they only sit in at Referee level."))
    names = tidy_names(
        [*people, *(str(say("Bot %(number)s", number=len(people) + n + 1)) for n in range(bots))]
    )
    game.check_player_count(len(names))
    watched = camera and game.row_rules is not None and "camera" in form
    rows = zip(form.getlist("player"), form.getlist("colour"), strict=False)
    colours = one_each([colour for name, colour in rows if name.strip()])
    return Seating(level, names, tuple(range(len(people), len(names))), watched, colours)


def _answers(
    questions: Sequence[Pick | PickSeveral], ticked: Callable[[str], list[str]]
) -> Mapping[str, object]:
    answers: dict[str, object] = {}
    for question in questions:
        values = {as_json(choice.value): choice.value for choice in question.choices}
        picked = ticked(f"answer-{question.field}")
        if not values.keys() >= set(picked):
            raise BadInput(
                say(
                    "“%(question)s” has other choices now. Reload the page.",
                    question=question.prompt,
                )
            )
        if isinstance(question, PickSeveral):
            answers[question.field] = tuple(values[text] for text in picked)
        elif picked:
            answers[question.field] = values[picked[0]]
    return answers
