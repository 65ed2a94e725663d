"""Money that changed hands at an assumed number, and putting it right once the box is read."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.typed_files import dotted
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.prices import assumed_in, earned_on, worth


def places(state: State) -> Iterator[tuple[int, str]]:
    """Each seat, with every unchecked place of the edition that its money rests on."""
    amounts = [(seat, basis) for seat, basis, _ in state.guessed]
    if state.cash is None:
        # With real coins a superpower's price is taken at once, with no tap.
        amounts += [
            (each.seat, basis)
            for each in state.earned
            for basis, _ in earned_on(state.edition, each)
        ]
    for seat, basis in amounts:
        for place in assumed_in(state.edition, basis):
            yield seat, dotted(place)


def put_right(play: Play, before: State) -> None:
    """After a fix of the edition. What was paid at a number that we were sure of stays paid."""
    old, new = before.edition, play.state.edition
    due = [0] * len(before.players)
    for seat, basis, times in before.guessed:
        if assumed_in(old, basis):
            due[seat] += times * (worth(new, basis) - worth(old, basis))
    for earned in dict.fromkeys((*before.earned, *before.today.earned)):
        for basis, _ in earned_on(old, earned):
            displayed = earned.by_ruling[new.switches.crossovers_count_for_both]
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
