"""One game's figures: the cameras, the challenges, the pleas, and where the pawns stood."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import asdict

from companion.engine.words import Words, say
from companion.games.bag_or_basket.model.board import Square
from companion.games.bag_or_basket.model.state import State
from companion.virtual.balance.measures import Measure
from companion.virtual.balance.summary import tenths
from companion.virtual.results import Result


class StoreResult(Result, frozen=True, kw_only=True):
    barred_on: list[int | None]
    """The throw on which each seat was barred, if it was."""
    sat_out: list[int]
    """The throws that each seat missed, barred or sentenced."""
    cameras: int
    challenges: int
    guesses: int
    """Challenges that found a disc, so that the detective named a stand."""
    caught: int
    pleas: int
    punished: int
    visits: dict[Square, int]
    """How often a pawn stood on each square at the end of a throw."""


def with_figures(result: Result, states: Sequence[State]) -> StoreResult:
    # Each throw as it ended, so that whatever the host corrected counts as corrected.
    throws = [state for state in {each.throw: each for each in states}.values() if state.throw]
    end, seats = states[-1], range(len(states[-1].players))
    cameras = [state.camera for state in throws if state.camera]
    pleas = [camera.plea for camera in cameras if camera.plea]
    barred_on = [
        None if seat in (*end.in_store, *end.left) else _last_throw_in(throws, seat)
        for seat in seats
    ]
    sat_out = [
        sum(end.misses(seat, state.throw) or state.throw > (out or end.throw) for state in throws)
        for seat, out in enumerate(barred_on)
    ]
    stood = (state.floor.pawns[seat] for state in throws if state.floor for seat in state.in_store)
    return StoreResult(
        **asdict(result),
        barred_on=barred_on,
        sat_out=sat_out,
        cameras=sum(each.camera is not None for each in end.rounds),
        challenges=sum(camera.shopper is not None for camera in cameras),
        guesses=sum(camera.outcome in ("wrong", "caught") for camera in cameras),
        caught=sum(camera.outcome == "caught" for camera in cameras),
        pleas=len(pleas),
        punished=sum(not end.edition.plea.lets_off(face) for face in pleas),
        visits=dict(Counter(filter(None, stood))),
    )


def _last_throw_in(throws: Sequence[State], seat: int) -> int:
    return 1 + max((state.throw for state in throws if seat in state.in_store), default=0)


def _wins(kind: str, label: Words) -> Measure:
    def won(result: StoreResult) -> tuple[float, float]:
        seats = result.seats_of(kind)
        return result.share_of_win(seats), bool(seats)

    return Measure(label, won)


def _barred(result: StoreResult) -> int:
    return sum(throw is not None for throw in result.barred_on)


def _wait(result: StoreResult) -> tuple[float, float]:
    return sum(result.sat_out), sum(
        bool(throws) or out is not None
        for throws, out in zip(result.sat_out, result.barred_on, strict=True)
    )


WINS = (
    _wins("honest", say("Honest shoppers win")),
    _wins("careful", say("Careful thieves win")),
    _wins("reckless", say("Reckless thieves win")),
)
CHANCES = (
    Measure(say("A camera finds somebody"), lambda game: (game.challenges, game.cameras)),
    Measure(say("A challenge finds a disc"), lambda game: (game.guesses, game.challenges)),
    Measure(say("A guess is right"), lambda game: (game.caught, game.guesses)),
    Measure(say("A plea fails"), lambda game: (game.punished, game.pleas)),
)
COUNTS = (
    Measure(say("Challenges in a game"), lambda game: (game.challenges, 1), tenths),
    Measure(say("Pleas in a game"), lambda game: (game.pleas, 1), tenths),
    Measure(say("Barrings in a game"), lambda game: (_barred(game), 1), tenths),
    Measure(say("Throws sat out, by one who sits out"), _wait, tenths),
)
