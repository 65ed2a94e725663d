"""A stored game, read once and replayed, apart from the table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import accumulate, pairwise

from companion.engine.errors import BadInput, Refusal
from companion.engine.game import Games
from companion.engine.names import quoted
from companion.engine.recap import Chart, Standing, ranks
from companion.engine.words import say
from companion.storage.journal import Damaged, Journal, decode_record
from companion.storage.records import Rows, StoredEntry, StoredGame
from companion.table.history import Entry, History, replayed, stored_setup
from companion.table.snapshot import LiveGame

LONGEST_PAUSE = timedelta(minutes=30)
"""Anything longer between two entries is a break, or the jump of a Pi's clock."""
CLOCK_JUMP = timedelta(hours=6)
"""In a game whose date was wrong, so long a gap is where the clock was put right."""


class NoSuchGame(BadInput):
    def __init__(self, game_id: str) -> None:
        super().__init__(say("No game %(id)s is stored here.", id=quoted(game_id)))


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
        """When each entry was made, by its number; counted from the start that the host gave."""
        entered = (at for at, text in self.rows if isinstance(decode_record(text), StoredEntry))
        times = [self.stored.started, *entered]
        if not (started := self.history.details.started):
            return times
        real = _gaps(times, CLOCK_JUMP)
        start = datetime.fromisoformat(started)
        return [(start + since).isoformat() for since in accumulate(real, initial=timedelta())]

    @property
    def minutes(self) -> float:
        """Of play, without its breaks."""
        gaps = _gaps(self.times[: self.end.head.number + 1], LONGEST_PAUSE)
        return sum(gaps, timedelta()) / timedelta(minutes=1)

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
        return tuple(self.end.game.recap.charts([entry.state for entry in self.played]))

    def check_over(self) -> None:
        if not self.end.status.over:
            raise Refusal.say(
                "Game %(id)s isn't over, so it has no result or replay yet.", id=self.stored.id
            )


def read_stored(journal: Journal, game_id: str) -> tuple[StoredGame, Rows]:
    """Without replaying it, so that a game that won't open can still be sent in."""
    stored = _stored(journal, game_id)
    try:
        return stored, journal.timed_records(game_id)
    except Damaged as error:
        # This last line keeps a changed digit from being imported as if it were sound.
        return stored, [*journal.unchecked_records(game_id), (stored.started, str(error))]


def open_past(journal: Journal, game_id: str) -> PastGame:
    stored, rows = _stored(journal, game_id), journal.timed_records(game_id)
    return PastGame(
        stored, rows, replayed(journal.installed, stored, (decode_record(text) for _, text in rows))
    )


def playable(games: Games, stored: StoredGame, rows: Rows) -> int:
    """How many of these records replay; -1 if not even the set-up does."""
    if stored.game not in games:
        # Nothing here can judge them, and a missing plug-in is no damage.
        return len(rows)
    count = -1
    # Damage can surface as any error inside a game's `evolve`.
    with suppress(Exception):
        history, count = History(stored.id, *stored_setup(games, stored)), 0
        for _, text in rows:
            history.replay(decode_record(text))
            count += 1
    return count


def _gaps(times: list[str], longest: timedelta) -> Iterator[timedelta]:
    """From each time to the next. One that is longer, or goes back, counts as none."""
    gaps = (after - before for before, after in pairwise(map(datetime.fromisoformat, times)))
    return (gap if timedelta() < gap <= longest else timedelta() for gap in gaps)


def _stored(journal: Journal, game_id: str) -> StoredGame:
    if (stored := journal.game(game_id)) is None:
        raise NoSuchGame(game_id)
    return stored
