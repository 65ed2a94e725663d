"""A player's own list of their hidden comics. It is an aid to memory, and no rule reads it."""

from collections.abc import Iterator

from companion.engine.errors import Refusal
from companion.engine.options import Choice, Option, PickSeveral
from companion.engine.seats import Seat
from companion.games.bagged_boarded import cards
from companion.games.bagged_boarded.commands import ForgetComics, NoteComics
from companion.games.bagged_boarded.events import ListChanged
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.state import SIDES, State


def note(play: Play, command: NoteComics) -> None:
    _check(play.state, command.cards)
    noted = dict(play.state.players[command.seat].noted) | dict.fromkeys(
        command.cards, command.zone
    )
    play.add(ListChanged(command.seat, tuple(noted.items())))


def forget(play: Play, command: ForgetComics) -> None:
    # Any unseen card may be named, listed or not: a refusal would give the list away.
    _check(play.state, command.cards)
    noted = play.state.players[command.seat].noted
    play.add(
        ListChanged(command.seat, tuple(each for each in noted if each[0] not in command.cards))
    )


def _check(state: State, named: tuple[str, ...]) -> None:
    if not named:
        raise Refusal("Name at least one comic.")
    cards.check_face_down(state, named)


def options(state: State, seat: Seat) -> Iterator[Option]:
    if not (unseen := cards.unseen(state)):
        return
    pick = (PickSeveral("cards", "Which comics?", unseen, 1, len(unseen)),)
    for side in SIDES:
        yield Option(NoteComics(seat, side), ("My list", f"Add as {side}"), pick, secret=True)
    if noted := dict(state.players[seat].noted):
        listed = (Choice(card, cards.title(state, card), "On your list") for card in noted)
        every = (*listed, *(choice for choice in unseen if choice.value not in noted))
        pick = (PickSeveral("cards", "Which comics?", every, 1, len(every)),)
    yield Option(ForgetComics(seat), ("My list", "Take off"), pick, secret=True)
