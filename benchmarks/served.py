"""The real `companion serve` on loopback, for the benchmarks that need it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from tests.support.processes import family, stat_of


def cpu_seconds(processes: list[Path]) -> float:
    ticks = sum(int(stat[11]) + int(stat[12]) for stat in map(stat_of, processes))
    return ticks / os.sysconf("SC_CLK_TCK")


class Served(NamedTuple):
    link: str
    pid: int

    def cameras_seconds(self) -> float:
        return cpu_seconds(family(self.pid)[1:])

    def wait_until_camera_rests(self) -> None:
        before = -1.0
        while (used := self.cameras_seconds()) > before + 0.05:
            before = used
            time.sleep(2)


@contextmanager
def running(*arguments: object) -> Iterator[tuple[int, str]]:
    """Runs Python, and yields its process id and the first line that it prints."""
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        try:
            yield process.pid, process.stdout.readline()
        finally:
            process.terminate()


@contextmanager
def served(data: Path, dice: str, *arguments: object) -> Iterator[Served]:
    where = ("--host", "127.0.0.1", "--port", 0, "--data", data, "--dice", dice)
    with running("-m", "companion", "serve", "--json", *where, *arguments) as (pid, line):
        yield Served(json.loads(line)["link"], pid)


def ask(address: str, body: dict[str, Any] | bytes | None = None) -> Any:
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    with build_opener(ProxyHandler({})).open(address, data) as answer:
        return json.load(answer)


def start(link: str, game: str, level: str, players: Sequence[str]) -> list[str]:
    """Starts a game, and gives each seat's link."""
    ask(f"{link}new/{game}", urlencode({"level": level, "player": players}, doseq=True).encode())
    return [ask(f"{link}seats/{seat}/link", {})["link"] for seat in range(len(players))]
