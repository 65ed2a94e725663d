"""“Try it” on the real server: a sweep beside plain `simulate`, and taps at the table meanwhile.

python -m benchmarks.sweeps
"""

import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from benchmarks.served import ask, served, start
from companion.virtual.play import PLAYERS

GAME, GAMES = "bag-or-basket", 200
FINES = range(10, 110, 10)
"""Nobody is fined in the default edition, so each value has the very games of plain `simulate`."""


def page(address: str) -> str:
    with build_opener(ProxyHandler({})).open(address) as answer:
        return str(answer.read().decode())


def tap(link: str, number: int) -> float:
    """An entry, and the page drawn anew."""
    began = time.perf_counter()
    ask(f"{link}api/command", {"command": {"type": "SetCash", "shopper": 0, "cash": 100 + number}})
    page(link)
    return time.perf_counter() - began


def main() -> None:
    with TemporaryDirectory() as data, served(Path(data), "none") as (link, _):
        start(link, GAME, "scorekeeper", PLAYERS[:4])
        idle = []
        for number in range(100):
            idle.append(tap(link, number))
            time.sleep(0.2)
        edition = re.findall(r'name="edition" value="(\w+)"', page(f"{link}try/{GAME}"))[0]
        form = {"edition": edition, "players": 4, "games": GAMES, "first": "plea.fine"}
        form["first-values"] = " ".join(map(str, FINES))
        began, first, busy = time.perf_counter(), 0.0, list[float]()
        ask(f"{link}try/{GAME}", urlencode(form).encode())
        while "data-again" in (results := page(f"{link}try/{GAME}/results")):
            first = first or (time.perf_counter() - began) * ("<circle" in results)
            busy.append(tap(link, 100 + len(busy)))
            time.sleep(1)
        swept, began = time.perf_counter() - began, time.perf_counter()
        how = ("--games", str(GAMES * len(FINES)), "--bots", "mixed", "--data", data)
        command = (sys.executable, "-m", "companion", "simulate", GAME, *how)
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        plain = time.perf_counter() - began
    print(
        f"{len(FINES)} values × {GAMES} games: {swept:.0f} s, and {plain:.0f} s under simulate: "
        f"{swept / plain:.2f} times (target: 1.2). First points after {first:.1f} s, "
        f"{first / swept:.0%} of it (target: 10%)"
    )
    for name, cut in (("95th percentile", 18), ("median", 9)):
        before, meanwhile = (statistics.quantiles(each, n=20)[cut] for each in (idle, busy))
        print(
            f"A tap, {name}: {meanwhile * 1000:.0f} ms meanwhile and {before * 1000:.0f} ms idle: "
            f"{meanwhile / before:.2f} times (target: 2)"
        )


if __name__ == "__main__":
    main()
