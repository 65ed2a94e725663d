"""What one game came to, of bots or of people."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from companion.engine.game import AnyGame


class Result(Struct, frozen=True):
    seed: int
    commands: int
    seconds: float
    winners: list[str]
    players: list[dict[str, Any]]
    stalled: bool
    rounds: int
    """As the game counts them."""
    bots: list[str]
    """The kind of bot in each seat."""
    assumed: tuple[str, ...] = ()
    """The edition's places, unchecked, that the result rests on."""
    lead: int | None = None
    """Of the winner's score over the runner-up's, where there are scores."""
    minutes: float | None = None
    settings: dict[str, Any] = {}
    """Those that a sweep has changed."""

    def seats_of(self, kind: str) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot == kind]

    def share_of_win(self, seats: Iterable[int]) -> float:
        """A shared win is split."""
        won = sum(self.players[seat]["name"] in self.winners for seat in seats)
        return won / max(1, len(self.winners))


def result_of(game: AnyGame, state: Any, names: Sequence[str], **own: Any) -> Result:
    status, standings = game.status(state), game.recap.standings
    ranked = sorted(standings(state) if standings else (), key=lambda each: each.rank)
    scores = [each.score for each in ranked[:2] if each.score is not None]
    return Result(
        winners=[names[seat] for seat in status.winners],
        rounds=game.recap.round(state),
        assumed=status.assumed,
        lead=max(0, scores[0] - scores[1]) if len(scores) == 2 else None,
        **own,
    )
