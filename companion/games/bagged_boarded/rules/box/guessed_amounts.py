"""Money that changed hands at an assumed number, and putting it right once the box is read."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.typed_files import dotted
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.state import Basis, State
from companion.games.bagged_boarded.rules.box.unknowns import to_pair
from companion.games.bagged_boarded.rules.hero_values import value_at
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.prices import assumed_in, earned_on, resting_on, worth


def _amounts(state: State) -> Iterator[tuple[int, Basis]]:
    yield from ((seat, basis) for seat, basis, _ in state.guessed)
    # With real coins a superpower's price is taken at once, with no tap.
    for each in state.earned if state.cash is None else ():
        yield from ((each.seat, basis) for basis, _ in earned_on(state.edition, each))


def places(state: State) -> Iterator[tuple[int, str]]:
    """Each seat, with every unchecked place of the edition that its money rests on."""
    for seat, basis in _amounts(state):
        yield from ((seat, dotted(place)) for place in assumed_in(state.edition, basis))


def crossovers(state: State) -> Iterator[CardId]:
    """Those whose other hero may change what has been paid."""
    for _, basis in _amounts(state):
        if basis.moment:
            yield from (card.id for card in to_pair(state.edition, basis.moment))


def put_right(play: Play, before: State) -> None:
    """After a fix or a pairing. What was paid at a number that we were sure of stays paid."""
    old, new = before.edition, play.state.edition
    due = [0] * len(before.players)
    for seat, basis, times in before.guessed:
        if resting_on(old, basis):
            due[seat] += times * (worth(new, basis) - worth(old, basis))
    for earned in dict.fromkeys((*before.earned, *before.today.earned)):
        for basis, _ in earned_on(old, earned):
            displayed = basis.moment and value_at(new, basis.moment).displayed
            real = replace(earned, price=worth(new, basis), displayed=displayed)
            if real != earned:
                play.add(e.SuperpowerRepriced(real))
            if earned in before.earned and before.cash is None:
                due[earned.seat] += real.price - earned.price
    for seat, cents in enumerate(due):
        # Coins that have been counted for the score are what the player has.
        if cents and before.players[seat].declared.cash is None:
            play.add(e.PutRight(seat, cents))


def square_up(play: Play) -> None:
    """What a wrong guess has left unpaid comes out of that player's next money."""
    for seat, cash in enumerate(play.state.cash or ()):
        owed = dict(play.state.owing).get(seat, 0)
        if (left := max(0, owed - cash)) != owed:
            play.add(e.Owes(seat, left))
