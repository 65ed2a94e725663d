"""One question for each assumed number, when a price or the score first rests on it."""

from collections.abc import Callable, Sequence
from functools import partial

from flask import Blueprint, g, render_template, request

from companion.engine.editions import BaseEdition, E
from companion.engine.editions.fixes import Fact, FixEdition
from companion.engine.editions.form import Guess, fact_at
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import AnyGame
from companion.engine.words import say, shown
from companion.storage.owners_editions import EditionStore
from companion.table.snapshot import LiveGame
from companion.table.table import Table
from web.access import visitor
from web.editions.fields import as_text, from_text
from web.editions.fixing import kept
from web.pages.dashboard import live_game


def add_routes(pages: Blueprint, store: EditionStore, table: Table) -> Callable[[], str]:
    """Returns what draws the line that asks during play."""
    # By game and place. "Not now" isn't stored: on another day the box may be at hand.
    put_off: set[tuple[str, str]] = set()

    @pages.app_template_global()
    def live_guesses(live: LiveGame) -> tuple[list[Guess], list[Guess]]:
        """All that the result rests on, and those that the table has yet to be asked."""
        every = guesses(live.game, live.view(None).edition, _asked_now(live))
        due = [each for each in every if (live.id, each.place) not in put_off]
        return every, [] if table.virtual else due

    pages.add_app_template_global(as_text)

    @pages.post("/check")
    def check() -> dict[str, str]:
        live = live_game(request.form.get("game", ""))
        edition = live.view(None).edition
        guess = asked(live.game, edition, _asked_now(live))
        if guess is None:
            return {}
        fact = answer(guess, edition)
        if fact is None:
            put_off.add((live.id, guess.place))
            return {}
        table.submit(FixEdition((fact,)), visitor().sender, head=live.head)
        try:
            store.revise(live.game, partial(_kept, live.game, edition, guess, fact))
        except (BadInput, Refusal) as error:
            why = say("This game has the answer, but later games won't. %(why)s", why=error.reason)
            return {"message": shown(why)}
        return {}

    def line() -> str:
        live = g.snapshot.live
        if table.virtual or live.status.over or not _asked_now(live):
            return ""
        due = live_guesses(live)[1]
        return render_template("editions/asking.html", live=live, due=due[:1]) if due else ""

    return line


def _asked_now(live: LiveGame) -> Sequence[str]:
    return live.game.editor.asked_now(live.state) if live.game.editor else ()


def guesses(game: AnyGame, edition: BaseEdition, places: Sequence[str]) -> list[Guess]:
    guess = game.editor and game.editor.guess
    return [guess(edition, place) for place in places] if guess else []


def asked(game: AnyGame, edition: BaseEdition, assumed: Sequence[str]) -> Guess | None:
    """The question that the request answers; None if it has been settled, as by a second tap."""
    place = request.form.get("place", "")
    if place not in assumed:
        return None
    (guess,) = guesses(game, edition, [place])
    if request.form.get("question") != str(guess.question):
        raise Refusal.say("That question has changed since it was shown. Look at it again.")
    return guess


def answer(guess: Guess, edition: BaseEdition) -> Fact | None:
    """What the box has, or None if they can't check now."""
    match request.form.get("answer"):
        case "yes":
            return Fact.of(edition, guess.field.place)
        case "later":
            return None
        case "another" if guess.mendable:
            return Fact(guess.place, from_text(guess.field, request.form.get("value", "")))
    raise BadInput.say("The form came incomplete. Reload the page.")


def _kept(game: AnyGame, played: BaseEdition, guess: Guess, fact: Fact, own: E) -> E:
    assert game.editor is not None
    if not guess.mendable and not _same(own, played, guess):
        return own
    return kept(played, [guess.part], [fact, *game.editor.giving_way(own, [fact])], own)


def _same(own: BaseEdition, played: BaseEdition, guess: Guess) -> bool:
    try:
        return bool(fact_at(own, guess.field.place) == fact_at(played, guess.field.place))
    except IndexError:
        return False
