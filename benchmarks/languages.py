"""The CPU time of drawing a page in German, against the same page in English.

python -m benchmarks.languages
"""

import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.engine.game import AnyGame, Seating
from companion.engine.seats import Level
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS
from web.access import path_for
from web.app import create_app
from web.catalogues import SHIPPED, shipped
from web.serving.stream import Streams

TARGET = 1.2
TAGS = ("en", "de")


def ratios(game: AnyGame, data: Path) -> dict[str, float]:
    """Up to a game's last entry, at the fullest table, each page drawn in both after each."""
    people = PLUGINS[game.id].people(Seating(Level.REFEREE, PLAYERS[: game.players[-1]]), 1)
    spent: Counter[tuple[str, str]] = Counter()
    with Journal(data) as journal:
        table, keys = Table(journal), Keys(journal)
        box = OwnersBox(table, data, has_camera=False)
        client = create_app(PLUGINS, table, keys, box, Streams(table)).test_client()
        table.start(game, people.setup)
        live, host = table.snapshot().live, path_for(keys.host())
        assert live
        pages = {"tablet": host, "phone": path_for(keys.seat(live.id, 0)), "log": f"{host}log"}
        for number, step in enumerate(list(play_out(game, people))[:-1]):
            table.submit(step.command)
            # The log is slow, and one in nine of it will do.
            for name, address in list(pages.items())[: 2 if number % 9 else 3]:
                # The first to ask pays for the view that both share, so they take turns.
                for tag in TAGS[:: 1 if number % 2 else -1]:
                    began = time.process_time_ns()
                    page = client.get(address, headers={"Accept-Language": tag}).text
                    # The first draw compiles the templates.
                    spent[name, tag] += (time.process_time_ns() - began) * bool(number)
                    assert f'<html lang="{tag}"' in page
    return {name: spent[name, "de"] / spent[name, "en"] for name in pages}


def main() -> None:
    began, worst = time.process_time(), 0.0
    shipped(SHIPPED / "de.po")
    print(f"Reading the catalogue, once: {time.process_time() - began:.2f} s")
    for game in GAMES.values():
        with TemporaryDirectory() as folder:
            found = ratios(game, Path(folder))
        print(f"{game.title}:", ", ".join(f"{name} {each:.2f}×" for name, each in found.items()))
        worst = max(worst, *found.values())
    if worst > TARGET:
        sys.exit(f"Over the target of {TARGET}×.")


if __name__ == "__main__":
    main()
