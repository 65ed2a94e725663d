"""Takes the manual's pictures from the real server, in Chromium. It needs a few minutes.

python -m scripts.screens [NAME]...
"""

import io
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.served import ask, served  # noqa: TID251
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.chromium import chromium_path

FOLDER = Path(__file__).parents[1] / "docs" / "screens"
TABLET, PHONE = (1024, 768), (390, 768)
SEED, NAMES = 1, PLAYERS[:4]
FRAMES, FRAME_MS, FIRST_ENTRY, ENTRIES_A_FRAME = 10, 1300, 30, 7


def visit(browser: Browser, link: str, size: tuple[int, int] = TABLET) -> Page:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    page.set_default_timeout(120_000)
    page.goto(link)
    return page


def shot(page: Page) -> Image.Image:
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(name: str, *pages: Page) -> None:
    """Side by side, and with a palette, which makes the file a third of the size."""
    gap, shots = 24, [shot(page) for page in pages]
    whole = Image.new("RGB", (sum(each.width + gap for each in shots) - gap, TABLET[1]), "white")
    left = 0
    for each in shots:
        whole.paste(each, (left, 0))
        left += each.width + gap
    whole.quantize(method=Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


@contextmanager
def played(data: Path, game_id: str, level: Level, entries: int | None) -> Iterator[str]:
    """The link of a real table, with so many entries of a game by bots, or all."""
    game, people = GAMES[game_id], PLUGINS[game_id].people(Seating(level, NAMES), SEED)
    with Journal(data, GAMES) as journal:
        table = Table(journal)
        table.start(game, people.setup)
        for step in list(play_out(game, people))[:entries]:
            table.submit(step.command)
    with served(data, "none") as server:
        yield server.link


def start(browser: Browser, data: Path) -> None:
    with served(data, "none") as server:
        page = visit(browser, server.link)
        save("choose", page)
        page.locator(".game-box.bagged-and-boarded").click()
        for seat, name in enumerate(NAMES):
            page.locator("input[name=player]").nth(seat).fill(name)
        save("seating", page)
        page.get_by_role("button", name="Start the game").click()
        page.locator("#board").wait_for()
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("link", name="Seats and phones").click()
        page.locator(".seats").wait_for()
        save("phones", page)


def play(browser: Browser, data: Path) -> None:
    with played(data, "bagged-and-boarded", Level.ASSISTANT, 14) as link:
        save("bagged-and-boarded", visit(browser, link))


def referee(browser: Browser, data: Path) -> None:
    with played(data, "bag-or-basket", Level.REFEREE, 59) as link:
        seats = [ask(f"{link}seats/{seat}/link", {})["link"] for seat in range(len(NAMES))]
        busiest = max(seats, key=lambda seat: len(ask(f"{seat}api/state")["options"]))
        save("bag-or-basket", visit(browser, link), visit(browser, busiest, PHONE))


def result(browser: Browser, data: Path) -> None:
    with played(data, "bagged-and-boarded", Level.ASSISTANT, None) as link:
        page = visit(browser, link)
        while (yes := page.get_by_role("button", name="Yes", exact=True)).count():
            yes.first.click()
            page.wait_for_timeout(1500)  # A quicker tap on the same spot would count for nothing.
        page.locator(".ranking").wait_for()
        save("result", page)


def demo(browser: Browser, data: Path) -> None:
    flags = ("--seed", str(SEED), "--pace", "0.3", "--port", "0", "--data", str(data))
    command = (sys.executable, "-m", "companion", "demo", *flags)
    frames = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            (link,) = re.findall(r"http://\S+", process.stdout.readline())
            page = visit(browser, link)
            for frame in range(FRAMES):
                while ask(f"{link}api/state")["entry"] < FIRST_ENTRY + frame * ENTRIES_A_FRAME:
                    page.wait_for_timeout(200)
                frames.append(shot(page).resize((768, 576), Image.Resampling.LANCZOS))
        finally:
            process.terminate()
    # With one palette, a frame holds only what has changed.
    palette = frames[-1].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(FOLDER / "demo.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


SCENES: dict[str, Callable[[Browser, Path], None]] = {
    scene.__name__: scene for scene in (start, play, referee, result, demo)
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(SCENES)))
def main(names: tuple[str, ...]) -> None:
    for name in names or SCENES:
        with sync_playwright() as playwright, TemporaryDirectory() as data:
            SCENES[name](playwright.chromium.launch(executable_path=chromium_path()), Path(data))


if __name__ == "__main__":
    main()
