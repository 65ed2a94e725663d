"""Kills the real server at random moments, and checks that nothing announced is missing.

python -m tests.promises.kills [--kills 1000]
"""

import json
import multiprocessing
import os
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from random import Random

import click

from companion.cli.main import main as companion
from companion.engine.commands import FACES
from companion.games.bag_or_basket.model.commands import SetCash
from companion.storage.journal import Journal
from companion.table.history import replayed
from companion.table.table import Table
from companion.virtual.dice import VirtualDice
from tests.support.games import GAMES
from tests.support.server import fetch, until
from tests.support.store import start_store

KILLS_A_FOLDER = 20

# Each server is forked with its imports done, which are most of a start and store nothing.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["companion.cli.commands.serve", "companion.cli.commands.demo"])


def _run(arguments, output):
    os.dup2(os.open(output, os.O_WRONLY), 1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    companion([*map(str, arguments), "--json", "--port", "0"])


class Victim:
    def __init__(self, data, *arguments):
        self._output = data.with_name("output")
        self._output.write_text("")
        self._process = FORKS.Process(
            target=_run, args=((*arguments, "--data", data), self._output)
        )

    def __enter__(self):
        self._process.start()
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.join()

    def lines(self):
        return [json.loads(line) for line in self._output.read_text().split("\n")[:-1]]


def histories(data):
    with Journal(data) as journal:
        return {
            game.id: replayed(GAMES, game, journal.records(game.id)) for game in journal.games()
        }


def kill_serve(data, game_id, rng):
    """Taps and throws pour in until the kill. Returns how many of them had been answered."""
    tapped, thrown, killed = {}, [], threading.Event()

    def tap(link):
        with suppress(OSError, HTTPException):
            while True:
                command = SetCash(0, Random().randrange(250_00))
                body = {"command": {"type": "SetCash", "shopper": 0, "cash": command.cash}}
                tapped[fetch(link + "api/command", body)[1]["entry"]] = command

    def throw(dice):
        while not killed.is_set():
            face = Random().choice(FACES[dice.due or "d6"][:6])
            with suppress(TimeoutError):
                dice.throw(face, timeout=0)
                thrown.append(face)

    before = faces_stored(data)
    with VirtualDice() as dice:
        with Victim(data, "serve", "--host", "127.0.0.1", "--dice", dice.port) as server:
            link = until(server.lines, "the server's link")[0]["link"]
            hands = [
                threading.Thread(target=tap, args=(link,)),
                threading.Thread(target=throw, args=(dice,)),
            ]
            for hand in hands:
                hand.start()
            time.sleep(rng.uniform(0, 0.25))
        killed.set()
        for hand in hands:
            hand.join()
    entries = histories(data)[game_id].entries
    assert {number: entries[number].command for number in tapped} == tapped
    assert Counter(thrown) <= faces_stored(data) - before
    return len(tapped) + len(thrown)


def faces_stored(data):
    with Journal(data) as journal:
        return sum(journal.face_counts(virtual=False).values(), Counter())


def kill_demo(data, rng):
    """Killed after a random number of lines, or none: while it starts."""
    wanted = rng.choice([0, 1, 1]) * rng.randrange(40)
    with Victim(data, "demo", "--game", "bag-or-basket", "--exit") as demo:
        until(lambda: len(demo.lines()) >= wanted, "the demo's entries", 200)
        time.sleep(rng.uniform(0, 0.02 if wanted else 0.5))
    announced = demo.lines()
    stored = histories(data)
    assert all(line["entry"] < len(stored[line["game"]].entries) for line in announced)
    return len(announced)


def kill_many(data, kills, rng, *, demo=True):
    """How many announcements were checked. With `demo`, which is slow, the first kill is of one."""
    with Journal(data) as journal:
        game_id = start_store(Table(journal)).id
    return sum(
        kill_demo(data, rng) if demo and not number else kill_serve(data, game_id, rng)
        for number in range(kills)
    )


@click.command()
@click.option("--kills", default=1000)
@click.option("--seed", default=0)
def main(kills, seed):
    rng, checked = Random(seed), 0
    for done in range(0, kills, KILLS_A_FOLDER):
        batch = min(KILLS_A_FOLDER, kills - done)
        with tempfile.TemporaryDirectory() as folder:
            checked += kill_many(Path(folder) / "data", batch, rng, demo=done % 100 == 0)
        click.echo(f"{done + batch:,} kills, {checked:,} announcements, none missing")


if __name__ == "__main__":
    main()
