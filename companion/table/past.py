"""A stored game, read once and replayed, apart from the table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.engine.errors import BadInput, Refusal
from companion.engine.names import quoted
from companion.engine.recap import Chart, Standing, ranks
from companion.table.history import Entry, History, replayed
from companion.table.journal import Journal, decode_record
from companion.table.records import StoredEntry, StoredGame
from companion.table.snapshot import LiveGame

Rows = list[tuple[str, str]]
"""A game's records as the journal has them: each a time and its JSON."""


class NoSuchGame(BadInput):
    def __init__(self, game_id: str) -> None:
        super().__init__(f"No game {quoted(game_id)} is stored here.")


@dataclass(frozen=True)
class PastGame:
    """Whatever holds a secret is refused until the game is over."""

    stored: StoredGame
    rows: Rows
    history: History

    @cached_property
    def end(self) -> LiveGame:
        """Where it stands now."""
        return LiveGame.of(self.history)

    @cached_property
    def times(self) -> list[str]:
        """When each entry was made, by its number."""
        entered = (at for at, text in self.rows if isinstance(decode_record(text), StoredEntry))
        return [self.stored.started, *entered]

    @cached_property
    def played(self) -> list[Entry]:
        """The entries that count, from the set-up to the end."""
        self.check_over()
        return list(self.end.head.and_earlier())[::-1]

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        self.check_over()
        end = self.end
        if standings := end.game.recap.standings:
            return tuple(standings(end.state))
        won = [seat in end.status.winners for seat in range(len(end.players))]
        return tuple(map(Standing, ranks(won)))

    @cached_property
    def charts(self) -> tuple[Chart, ...]:
        states: list[Any] = [entry.state for entry in self.played]
        return tuple(self.end.game.recap.charts(states))

    def check_over(self) -> None:
        if not self.end.status.over:
            raise Refusal(f"Game {self.stored.id} isn't over, so it has no result or replay yet.")


def read_stored(journal: Journal, game_id: str) -> tuple[StoredGame, Rows]:
    """Without replaying it, so that a game that won't open can still be sent in."""
    stored = journal.game(game_id)
    if stored is None:
        raise NoSuchGame(game_id)
    return stored, journal.timed_records(game_id)


def open_past(journal: Journal, game_id: str) -> PastGame:
    stored, rows = read_stored(journal, game_id)
    return PastGame(stored, rows, replayed(stored, (decode_record(text) for _, text in rows)))
