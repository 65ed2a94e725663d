"""The referee's part of the view: the boards with their cubes, and the size of every pile."""

from functools import lru_cache

from msgspec import Struct

from companion.engine.seats import Seat
from companion.engine.words import Words
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import ACTIONS, Action, board_side
from companion.games.bagged_boarded.model.state import Cubes, Piles, Referee, Stage, State, Task
from companion.games.bagged_boarded.rules.prices import fixed_price
from companion.games.bagged_boarded.rules.referee import claiming, tasks, terms
from companion.games.bagged_boarded.rules.wording import boost_yield


class SpotView(Struct, frozen=True):
    """A row or a reserve slot; `Claim(seat, action, row)` fills it."""

    row: int
    cubes: int
    gives: Words
    claimant: Seat | None


class BoostView(Struct, frozen=True):
    """`takers` has a seat each time that it took the boost; at Chores, for each cube."""

    boost: int
    cubes: int
    gives: Words
    takers: tuple[Seat, ...]


class ActionView(Struct, frozen=True):
    action: Action
    number: int
    name: str
    place: str
    price: Words
    assumed: bool
    spots: tuple[SpotView, ...]
    boosts: tuple[BoostView, ...]


class RefereeView(Struct, frozen=True):
    """`ready` are the claims at `action` that can be resolved now."""

    stage: Stage
    action: Action | None
    order: tuple[Seat, ...]
    turn: Seat | None
    fares: dict[str, int]
    """The cubes that a claim in each place costs the player on turn in travel."""
    piles: Piles
    board: tuple[ActionView, ...]
    ready: tuple[Task, ...]
    in_vain: dict[Action, dict[int, Words]]
    """The rows that can give the player on turn nothing today, and why."""


def referee_view(state: State) -> RefereeView | None:
    referee = state.referee
    if referee is None:
        return None
    placed: dict[Action, tuple[Cubes, ...]] = dict.fromkeys(Action, ())
    for each in referee.placed:
        placed[each.action] += (each,)
    return RefereeView(
        stage=referee.stage,
        action=None if state.ending else referee.action,
        order=referee.order,
        turn=referee.turn if referee.stage == "claiming" and not state.ending else None,
        fares=claiming.fares(state, referee.turn),
        piles=referee.piles,
        board=tuple(_action(state.edition, len(state.players), *each) for each in placed.items()),
        ready=tasks.ready(state),
        in_vain=_in_vain(state, referee) if referee.stage == "claiming" else {},
    )


def _in_vain(state: State, referee: Referee) -> dict[Action, dict[int, Words]]:
    found: dict[Action, dict[int, Words]] = {}
    seat, fares = referee.turn, claiming.fares(state, referee.turn)
    for (action, row), spot in claiming.board(state.edition, len(state.players)).items():
        left = referee.cubes[seat] - spot.gives.cubes - fares[spot.place]
        if left >= 0 and (why := terms.in_vain(state, seat, action, row, left)):
            found.setdefault(action, {})[row] = why
    return found


def empty_board(edition: Edition, players: int) -> tuple[ActionView, ...]:
    return tuple(_action(edition, players, action, ()) for action in Action)


@lru_cache(maxsize=512)
def _action(
    edition: Edition, players: int, action: Action, placed: tuple[Cubes, ...]
) -> ActionView:
    space, claimants = edition.space(action), {each.row: each.seat for each in placed}
    spots = (
        SpotView(
            row,
            spot.gives.cubes,
            terms.gives(edition, players, action, row),
            claimants.get(row),
        )
        for (where, row), spot in claiming.board(edition, players).items()
        if where is action
    )
    boosts = []
    for number, boost in enumerate(space.boosts):
        takers = (
            c.seat for c in placed if c.boost == number for _ in range(c.cubes // boost.cubes)
        )
        gives: Words = boost_yield(action, boost)
        if action is Action.CHORES:
            gives = fixed_price(edition, "chore").starred
        boosts.append(BoostView(number, boost.cubes, gives, tuple(takers)))
    return ActionView(
        action=action,
        number=ACTIONS.index(action) + 1,
        name=space.name,
        place=space.place,
        price=terms.price(edition, action),
        assumed=edition.assumed("actions", action.value, board_side(players)),
        spots=tuple(spots),
        boosts=tuple(boosts),
    )
