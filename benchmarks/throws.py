"""From a throw on the serial line until nine pages hold their new HTML, and until one has painted.

python -m benchmarks.throws [--throws N] [--level L]
"""

import os
import pty
import signal
import time
import tty
from collections.abc import Callable, Iterable, Iterator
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
from playwright.sync_api import Browser, sync_playwright

from benchmarks.pages import Pages, connect
from benchmarks.served import Served, ask, running, served, start
from companion.devices.camera.cards import PRACTICE
from companion.devices.camera.zones.marks import FORMAT, CameraSetup, as_marks, save_setup
from companion.devices.dice.line import seal, spell
from companion.engine.commands import Throw
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck
from companion.virtual.frames import Conditions, Scene
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.chromium import chromium_path
from tests.support.processes import family
from vision.pictures import encode_jpeg

GAME = GAMES["bag-or-basket"]
WARM_UP = 5
TURN = 5
PICTURES = 6
PICTURES_A_THROW = 3

Timer = Callable[[Callable[[], object]], float]


class Pair(NamedTuple):
    bare: float
    ours: float


def timer(links: list[str], browser: Browser | None) -> tuple[Pages, Timer]:
    """Nine pages. With a browser the last is a phone's, and is timed until it has painted."""
    pages = Pages(links[:-1] if browser else links)
    if browser is None:
        return pages, pages.delay
    phone = browser.new_page(viewport={"width": 390, "height": 844})
    phone.goto(links[-1])
    return pages, partial(pages.paint_delay, page=phone)


def bare_throws(folder: Path, stack: ExitStack, browser: Browser | None = None) -> Iterator[float]:
    _, port = stack.enter_context(running("-m", "benchmarks.bare_server", folder / "bare.sqlite3"))
    link = f"http://127.0.0.1:{int(port)}/"
    (_, delay), line = timer([link] * 9, browser), connect(link)
    post = b"POST /throw HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4\r\n\r\nd6 4"
    while True:
        yield delay(partial(line.sendall, post))
        line.recv(1 << 16)


def real_table(data: Path, stack: ExitStack, *arguments: object) -> tuple[Served, int]:
    """The server, and the dice's end of its serial line."""
    dice, port = pty.openpty()
    tty.setraw(port)
    return stack.enter_context(served(data, os.ttyname(port), *arguments)), dice


def real_throws(
    link: str, dice: int, level: Level, browser: Browser | None = None
) -> Iterator[float]:
    """Eight bots' games. All that is no throw is entered between the timings."""
    serials = count(1)
    for seed in count():
        pages, delay = timer([link, *start(link, GAME.id, level, PLAYERS)], browser)
        for played in play_out(GAME, PLUGINS[GAME.id].people(Seating(level, PLAYERS), seed)):
            if not isinstance(played.command, Throw):
                ask(f"{link}api/command", {"command": msgspec.to_builtins(played.command)})
                continue
            roll = seal(f"ROLL 0000b007 {next(serials)} {spell(played.command)}")
            yield delay(partial(os.write, dice, roll))
            heard = b""  # A PING or a DUE may come first.
            while b"ACK" not in heard:
                heard += os.read(dice, 1 << 12)
        pages.close()
        for device in browser.contexts[1:] if browser else ():
            device.close()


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


def reading_table(folder: Path, stack: ExitStack, throws: int) -> tuple[Served, int]:
    """A table whose camera has more pictures before it than it can read during the throws."""
    data, watched = folder / "watched", folder / "camera"
    watched.mkdir()
    pictures = draw_pictures(data, folder)
    server, dice = real_table(data, stack, "--camera", watched, "--deck", PRACTICE)
    # Pictures that are there at the start would be held back for a game with rows.
    server.wait_until_camera_rests()
    for number in range(PICTURES_A_THROW * (WARM_UP + throws)):
        (watched / f"{number}.jpg").hardlink_to(pictures[number % len(pictures)])
    return server, dice


@contextmanager
def frozen(pid: int) -> Iterator[None]:
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def measure(folder: Path, level: Level, throws: int) -> tuple[list[Pair], list[Pair], float]:
    """Without the camera, with it, and the share of a core that it used while it might.

    The two tables take short turns at the same games, so a machine's changing speed hits both.
    """
    with ExitStack() as stack:
        tables = real_table(folder / "plain", stack), reading_table(folder, stack, throws)
        bare, (reader, _) = bare_throws(folder, stack), tables[1]
        plain, reading = (
            map(Pair, bare, real_throws(server.link, dice, level)) for server, dice in tables
        )
        (camera,) = family(reader.pid)[1:]
        without: list[Pair] = []
        beside: list[Pair] = []
        used, seconds = reader.cameras_seconds(), 0.0
        while len(beside) < WARM_UP + throws:
            with frozen(int(camera.name)):
                without += islice(plain, TURN)
            began = time.monotonic()
            beside += islice(reading, TURN)
            seconds += time.monotonic() - began
        counted = slice(WARM_UP, WARM_UP + throws)
        return without[counted], beside[counted], (reader.cameras_seconds() - used) / seconds


def measure_painting(folder: Path, level: Level, throws: int) -> list[Pair]:
    with ExitStack() as stack:
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=chromium_path()
        )
        server, dice = real_table(folder / "painted", stack)
        bare = bare_throws(folder / "painted", stack, browser)
        pairs = map(Pair, bare, real_throws(server.link, dice, level, browser))
        return list(islice(pairs, WARM_UP, WARM_UP + throws))


def slow(seconds: Iterable[float]) -> float:
    """The 95th percentile, in milliseconds."""
    return 1000 * quantiles(seconds, n=20)[-1]


@click.command()
@click.option("--throws", default=600)
@click.option("--level", type=click.Choice(Level, case_sensitive=False), default="scorekeeper")
def main(throws: int, level: Level) -> None:
    with TemporaryDirectory() as folder:
        without, beside_camera, busy = measure(Path(folder), level, throws)
        painted = measure_painting(Path(folder), level, throws // 3)
    print(f"95th percentiles of {throws} throws at {level} level, and of a third as many painted.")
    for words, pairs, target in (
        ("Nine pages hold their new HTML", without, 4),
        (f"The same while the camera reads, on {busy:.0%} of a core", beside_camera, 4),
        ("A phone's Chromium has painted", painted, 3),
    ):
        bare, ours = map(slow, zip(*pairs, strict=True))
        print(f"{words}: {ours:.1f} ms, {ours / bare:.1f} × the bare {bare:.1f} (target: {target})")


if __name__ == "__main__":
    main()
