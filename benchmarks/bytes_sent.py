"""What a phone is sent for an entry, against its whole page, over a four-player game.

python -m benchmarks.bytes_sent
"""

from functools import partial
from pathlib import Path
from statistics import mean, quantiles
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import msgspec

from benchmarks.pages import Pages
from benchmarks.served import ask, served
from companion.engine.game import AnyGame, Seating
from companion.engine.seats import Level
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS


def shares(data: Path, game: AnyGame, level: Level) -> list[float]:
    people = PLUGINS[game.id].people(Seating(level, PLAYERS[:4]), 1)
    with Journal(data) as journal:
        Table(journal).start(game, people.setup)
    found = []
    with served(data, str(data / "no-dice")) as server:
        link = ask(f"{server.link}seats/0/link", {})["link"]
        phone = Pages([link])
        for played in play_out(game, people):
            body = {"command": msgspec.to_builtins(played.command)}
            phone.delay(partial(ask, f"{server.link}api/command", body))
            with build_opener(ProxyHandler({})).open(link) as page:
                found.append(sum(map(len, phone.heard.values())) / len(page.read()))
    return found


def main() -> None:
    for game in GAMES.values():
        for level in game.levels:
            with TemporaryDirectory() as folder:
                sent = shares(Path(folder), game, level)
            print(
                f"{game.title}, {level}: {mean(sent):.0%} of the page on average (target: 20%), "
                f"{quantiles(sent, n=20)[-1]:.0%} at the 95th percentile of {len(sent)} entries"
            )


if __name__ == "__main__":
    main()
