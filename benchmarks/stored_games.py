"""How long the list of 200 stored games takes, against replaying them all."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from companion.archive.summaries import summaries_of
from companion.engine.game import AnyGame, Seating
from companion.engine.seats import Level
from companion.storage.journal import Journal, now
from companion.storage.records import HOST, Rows, StoredGame
from companion.table.history import History
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS

COPIES = 100


def bots_game(game: AnyGame) -> tuple[str, Rows]:
    people = PLUGINS[game.id].people(Seating(Level.REFEREE, PLAYERS[:4]), 1)
    history, rows = History("", game, people.setup), []
    for played in play_out(game, people):
        history.add(history.next_entry(HOST, played.command, played.events))
        rows.append((now(), msgspec.json.encode(history.head.stored()).decode()))
    return msgspec.json.encode(people.setup).decode(), rows


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as data, Journal(Path(data), GAMES) as journal:
        with journal.transaction():
            for game in GAMES.values():
                setup, rows = bots_game(game)
                for copy in range(COPIES):
                    stored = StoredGame(f"{game.id}{copy}", game.id, setup, now(), False)
                    journal.add_imported(stored, rows)
        replayed, cached = (seconds(lambda: summaries_of(journal)) for _ in range(2))
    print(f"Replaying all: {replayed:.2f} s. From the cache: {cached * 1000:.1f} ms.")
    print(f"Ratio: 1 to {replayed / cached:.0f}")


if __name__ == "__main__":
    main()
