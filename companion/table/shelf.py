"""The stored games at a glance."""

import msgspec
from msgspec import Struct

from companion.engine.errors import BadInput
from companion.engine.game import Seating, Setup
from companion.table.history import replayed
from companion.table.journal import Journal
from companion.table.records import StoredGame


class Shelved(Struct, frozen=True):
    id: str
    game: str
    started: str
    virtual: bool
    players: tuple[str, ...] = ()
    entries: int = 0
    finished: bool = False
    winners: tuple[str, ...] = ()
    problem: str = ""
    """Why it can't be opened, if it can't."""


def shelved(journal: Journal, *, newest: int = 0, virtual: bool | None = None) -> list[Shelved]:
    """Oldest first: all of them, or only so many of the newest."""
    games = [game for game in journal.games() if virtual in (None, game.virtual)]
    return [_summary(journal, game) for game in games[-newest:]]


def last_seating(journal: Journal) -> Seating | None:
    """Who played the latest real game, and how."""
    for game in reversed(journal.games()):
        if not game.virtual:
            try:
                return msgspec.json.decode(game.setup, type=Setup).seating
            except msgspec.DecodeError:
                continue
    return None


def _summary(journal: Journal, stored: StoredGame) -> Shelved:
    known = (stored.id, stored.game, stored.started, stored.virtual)
    try:
        history = replayed(stored, journal.records(stored.id))
    except BadInput as error:
        return Shelved(*known, problem=str(error))
    players = history.setup.seating.players
    status = history.game.status(history.head.state)
    winners = tuple(players[seat] for seat in status.winners)
    return Shelved(*known, players, len(history.entries) - 1, status.over, winners)
