"""The service's memory as the result of a 5,000-throw game is viewed again and again.

python -m benchmarks.result_memory
"""

import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, build_opener

import msgspec

from benchmarks.served import served
from companion.engine.commands import FACES, EndGame
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.rules.game import GAME
from companion.storage.journal import Journal, now
from companion.storage.records import HOST, StoredGame
from companion.table.history import MOST_ROUNDS, History

VIEWS, PHONES = 8, 4
MOST_MB = 300


def store_longest_game(data: Path) -> str:
    seating = Seating(Level.SCOREKEEPER, ("Ana", "Ben", "Cleo", "Dev"))
    setup = GAME.prepare(seating, GAME.default_edition(), {}, Random(0))
    history = History("longest", GAME, setup)
    for _ in range(MOST_ROUNDS):
        due = GAME.status(history.head.state).due
        assert due
        history.add(history.decided(HOST, FACES[due][0]))
    history.add(history.decided(HOST, EndGame()))
    rows = [(now(), msgspec.json.encode(each.stored()).decode()) for each in history.entries[1:]]
    stored = StoredGame(history.id, GAME.id, msgspec.json.encode(setup).decode(), now(), False)
    with Journal(data) as journal, journal.transaction():
        journal.add_imported(stored, rows)
    return stored.id


def peak_mb(pid: int) -> float:
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert peak
    return int(peak[1]) / 1024


def view(address: str) -> None:
    with build_opener(ProxyHandler({})).open(address) as answer:
        answer.read()


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        game_id = store_longest_game(Path(data))
        with served(Path(data), f"{data}/no-dice") as server:
            view(server.link)
            idle = peak_mb(server.pid)
            result = f"{server.link}games/{game_id}"
            view(result)
            once = peak_mb(server.pid)
            with ThreadPoolExecutor(PHONES) as phones:
                list(phones.map(view, [result] * VIEWS))
            often = peak_mb(server.pid)
    print(f"At most {idle:.0f} MB before any view, and {once:.0f} MB with one.")
    print(f"With {VIEWS} more, {PHONES} at a time: {often:.0f} MB, {often / once:.2f} times that.")
    sys.exit(often > MOST_MB)


if __name__ == "__main__":
    main()
