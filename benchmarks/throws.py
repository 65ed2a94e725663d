"""From a throw on the serial line until nine pages have it, beside a bare Flask handler.

python -m benchmarks.throws [--throws N] [--level L]
"""

import os
import pty
import threading
import time
import tty
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import msgspec

from benchmarks.pages import Delay, Pages, connect
from benchmarks.served import Served, ask, running, served, start
from companion.devices.camera.lookout import as_marks
from companion.devices.camera.marks import FORMAT, CameraSetup, save_setup
from companion.devices.dice_line import seal, spell
from companion.engine.commands import Throw
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games import GAMES
from companion.kit.practice_deck import PRACTICE, PracticeDeck
from companion.virtual.frames import Conditions, Scene
from companion.virtual.play import PEOPLE, PLAYERS, play_out
from vision.pictures import encode_jpeg

GAME = GAMES["bag-or-basket"]
WARM_UP = 5
PAUSE = 0.02
PICTURES = 6


class Timings(NamedTuple):
    bare: Sequence[Delay]
    ours: Sequence[Delay]


def bare_throws(folder: Path, stack: ExitStack) -> Iterator[Delay]:
    _, port = stack.enter_context(running("-m", "benchmarks.bare_flask", folder / "bare.sqlite3"))
    link = f"http://127.0.0.1:{int(port)}/"
    pages, line = Pages([link] * 9, redraw=False), connect(link)
    post = b"POST /throw HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4\r\n\r\nd6 4"
    while True:
        time.sleep(PAUSE)
        yield pages.delay(partial(line.sendall, post))
        line.recv(1 << 16)


def real_table(data: Path, stack: ExitStack, *arguments: object) -> tuple[Served, int]:
    """The server, and the dice's end of its serial line."""
    dice, port = pty.openpty()
    tty.setraw(port)
    return stack.enter_context(served(data, os.ttyname(port), *arguments)), dice


def real_throws(link: str, dice: int, level: Level) -> Iterator[Delay]:
    """Eight bots' games. All that is no throw is entered between the timings."""
    serials = count(1)
    for seed in count():
        pages = Pages([link, *start(link, GAME.id, level, PLAYERS)], redraw=True)
        for played in play_out(GAME, PEOPLE[GAME.id](Seating(level, PLAYERS), seed)):
            if not isinstance(played.command, Throw):
                ask(f"{link}api/command", {"command": msgspec.to_builtins(played.command)})
                continue
            roll = seal(f"ROLL 0000b007 {next(serials)} {spell(played.command)}")
            time.sleep(PAUSE)
            yield pages.delay(partial(os.write, dice, roll))
            assert b"ACK" in os.read(dice, 1 << 12)
        pages.close()


def draw_pictures(data: Path, folder: Path) -> list[Path]:
    """1080p frames, each of ten other cards. Their rows are marked in `data`."""
    deck, rng = PracticeDeck(), Random(0)
    scene = Scene(deck.picture, Conditions())
    files = [folder / f"{number}.jpg" for number in range(PICTURES)]
    for file in files:
        cards = rng.sample(list(deck.covers), 10)
        frame = scene.draw((tuple(cards[:5]), tuple(cards[5:])))
        file.write_bytes(encode_jpeg(frame.picture))
    save_setup(data / "camera.json", CameraSetup(FORMAT, as_marks(frame.rows, frame.picture)))
    return files


@contextmanager
def feeding(folder: Path, pictures: list[Path]) -> Iterator[None]:
    """New pictures come faster than the camera can read them."""
    stop = threading.Event()

    def feed() -> None:
        for number in count():
            (folder / f"{number}.jpg").hardlink_to(pictures[number % len(pictures)])
            if stop.wait(0.1):
                return

    feeder = threading.Thread(target=feed)
    feeder.start()
    try:
        yield
    finally:
        stop.set()
        feeder.join()


def in_turn(server: Served, dice: int, folder: Path, level: Level, throws: int) -> Timings:
    with ExitStack() as stack:
        both = zip(bare_throws(folder, stack), real_throws(server.link, dice, level), strict=True)
        return Timings(*zip(*islice(both, WARM_UP, WARM_UP + throws), strict=True))


def without_camera(folder: Path, level: Level, throws: int) -> Timings:
    with ExitStack() as stack:
        return in_turn(*real_table(folder / "data", stack), folder, level, throws)


def with_camera(folder: Path, level: Level, throws: int) -> tuple[Timings, float]:
    """Also the share of a core that the camera used meanwhile."""
    data, watched = folder / "data", folder / "camera"
    watched.mkdir()
    pictures = draw_pictures(data, folder)
    with ExitStack() as stack:
        server, dice = real_table(data, stack, "--camera", watched, "--deck", PRACTICE)
        # Pictures that are there at the start would be held back for a game with rows.
        server.wait_until_camera_rests()
        stack.enter_context(feeding(watched, pictures))
        began, used = time.monotonic(), server.cameras_seconds()
        timings = in_turn(server, dice, folder, level, throws)
        return timings, (server.cameras_seconds() - used) / (time.monotonic() - began)


def slow(seconds: Iterable[float]) -> float:
    """The 95th percentile, in milliseconds."""
    return 1000 * quantiles(seconds, n=20)[-1]


@click.command()
@click.option("--throws", default=600)
@click.option("--level", type=click.Choice(Level, case_sensitive=False), default="scorekeeper")
def main(throws: int, level: Level) -> None:
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        bare, ours = without_camera(Path(first), level, throws)
        (bare_beside, watched), busy = with_camera(Path(second), level, throws)
    baseline, beside = (slow(delay.told for delay in each) for each in (bare, bare_beside))
    print(f"95th percentiles of {throws} throws at {level} level.")
    print(f"Bare Flask: {baseline:.1f} ms; beside the camera {beside / baseline:.2f} times that")
    for part, words in enumerate(("Nine pages have the throw", "All nine are drawn anew")):
        plain, reading = (slow(delay[part] for delay in each) for each in (ours, watched))
        print(
            f"{words}: {plain:.1f} ms, {plain / baseline:.1f} times the baseline (target: 5); "
            f"with the camera {reading:.1f} ms, {reading / plain:.2f} times that (target: 1.5)"
        )
    print(f"The camera used {busy:.0%} of a core meanwhile.")


if __name__ == "__main__":
    main()
