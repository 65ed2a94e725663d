"""A player's own list of their hidden comics. It is an aid to memory, and no rule reads it."""

from companion.engine.errors import Refusal
from companion.engine.options import Choice, Option, PickSeveral, Step
from companion.engine.private_lists import ListRules, Zones
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bagged_boarded.model.commands import ForgetComics, NoteComics
from companion.games.bagged_boarded.model.events import ListChanged
from companion.games.bagged_boarded.model.evolve import evolve, turned_up
from companion.games.bagged_boarded.model.state import SIDES, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.play import Play


def change(play: Play, command: NoteComics | ForgetComics) -> None:
    if not command.cards:
        raise Refusal(say("Name at least one comic."))
    # Any unseen card may be named, listed or not: a refusal would give the list away.
    cards.check_face_down(play.state, command.cards)
    noted = dict(play.state.players[command.seat].noted)
    for card in command.cards:
        if isinstance(command, NoteComics):
            noted[card] = command.zone
        else:
            noted.pop(card, None)
    play.add(ListChanged(command.seat, tuple(noted.items())))


def _with_list(state: State, seat: Seat, zones: Zones) -> State:
    in_play = cards.in_play(state).cards
    noted = ((c, side) for c, at in zones.items() if c in in_play for side in SIDES if side == at)
    return evolve(state, ListChanged(seat, tuple(noted)))


def _options(state: State, seat: Seat) -> list[Option]:
    if state.ending or not (unseen := cards.unseen(state)):
        return []
    noted = dict(state.players[seat].noted)
    listed = (
        Choice(c.value, cards.title(state, c.value), say("On your list"))
        for c in unseen
        if c.value in noted
    )
    listed_first = (*listed, *(choice for choice in unseen if choice.value not in noted))

    def option(
        command: NoteComics | ForgetComics, step: Step, choices: tuple[Choice, ...]
    ) -> Option:
        pick = PickSeveral("cards", say("Which comics?"), choices, 1, len(choices))
        return Option(command, (Step("list", say("My list")), step), (pick,), secret=True)

    return [
        option(NoteComics(seat, "loose"), Step("loose", say("Add as loose")), unseen),
        option(NoteComics(seat, "bagged"), Step("bagged", say("Add as bagged")), unseen),
        option(ForgetComics(seat), Step("off", say("Take off")), listed_first),
    ]


LIST_RULES: ListRules[State] = ListRules(
    listed=lambda state, seat: dict(state.players[seat].noted),
    with_list=_with_list,
    options=_options,
    turned_up=turned_up,
)
