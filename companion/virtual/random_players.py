"""People for a game that has no virtual players of its own: they choose any option at all."""

from collections.abc import Collection
from random import Random
from typing import Any

from companion.engine.commands import FACES, Command
from companion.engine.game import AnyGame, Seating
from companion.engine.seats import Seat


class RandomPlayers:
    def __init__(
        self,
        game: AnyGame,
        seating: Seating,
        seed: int,
        random_seats: Collection[Seat] = (),
        *,
        edition: Any = None,
    ) -> None:
        self._game, self._rng = game, Random(seed)
        self.setup = game.prepare(seating, edition or game.default_edition(), {}, self._rng)
        self.acts: list[Command] = []
        """Everything that they have done."""

    def next_step(self, state: Any, bots: Collection[Seat]) -> Command | None:
        game, rng, status = self._game, self._rng, self._game.status(state)
        seats = (None, *sorted(bots))
        moves = [option.at_random(rng) for seat in seats for option in game.options(state, seat)]
        if status.due and status.thrower in seats:
            moves.append(rng.choice(FACES[status.due]))
        if not moves:
            return None
        self.acts.append(rng.choice(moves))
        return self.acts[-1]

    def catch_up(self, state: Any) -> None:
        """They hold no cards, so the state is all that there is."""

    def results(self, state: Any) -> list[dict[str, Any]]:
        return [{"name": name} for name in self.setup.seating.players]
