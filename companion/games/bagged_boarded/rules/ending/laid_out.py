"""After the end, what a player lays face up in their patch is their bagged comics."""

from collections.abc import Iterator

from companion.engine.errors import Refusal
from companion.engine.patches import Deed, Groups
from companion.engine.seats import Seat
from companion.engine.words import listed, say
from companion.games.bagged_boarded.model.commands import DeclareComics
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.decide import work_out
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.referee import piles


def deeds(state: State, seat: Seat, groups: Groups) -> Iterator[Deed]:
    lying = [each for group in groups for each in group if not each.hidden]
    so_far = state.players[seat].declared.bagged
    yield Deed(frozenset((card, "bagged") for card in so_far or ()))
    new = tuple(each.card for each in lying if each.card and each.card not in state.face_up)
    if not new and so_far is None:
        words = say(
            "%(name)s, lay your bagged comics face up. No unsigned ones?", name=state.names[seat]
        )
        yield Deed(frozenset(), DeclareComics(seat, "bagged"), words, sure=False)
    if not new or (state.referee and len(new) < piles.hidden(state, seat, "bagged")):
        return
    command = DeclareComics(seat, "bagged", new, more=so_far is not None)
    words = say(
        "Are these all of %(name)s's unsigned bagged comics: %(comics)s?",
        name=state.names[seat],
        comics=listed(cards.title(state, card) for card in (*(so_far or ()), *new)),
    )
    signed = any(each.token and each.card in new for each in lying)
    # Only a referee knows how many are still to come, so a person calls the winner.
    sure = not signed and (state.referee is not None or not _would_end_it(state, command))
    yield Deed(frozenset((card, "bagged") for card in new), command, words, sure)


def _would_end_it(state: State, command: DeclareComics) -> bool:
    try:
        return declaring.is_over(work_out(state, command).state)
    except Refusal:
        return False
