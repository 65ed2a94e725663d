"""What Chromium fetches, headers included and covers aside, on its first visit to each page.

python -m benchmarks.page_weight
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Request, sync_playwright

from benchmarks.served import ask, served
from companion.engine.game import AnyGame, Seating
from companion.engine.seats import Level
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.chromium import chromium_path

TARGET_KB = 150
HOSTS_PAGES = (
    *("", "log", "new", "new/{kind}", "editions/{kind}", "games", "players", "score", "camera"),
    *("deck", "devices", "fairness", "print"),
)
AFTERWARDS = ("", "log", "games/{game}", "games/{game}/replay")


def kilobytes(browser: Browser, address: str) -> float:
    fetched: list[Request] = []
    with browser.new_context() as device:
        page = device.new_page()
        page.on("requestfinished", lambda request: fetched.append(request))
        answer = page.goto(address)
        assert answer is not None
        assert answer.ok, address
        page.wait_for_timeout(100)
        sizes = [each.sizes() for each in fetched if "/covers/" not in each.url]
    return sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) / 1000


def store_game(data: Path, game: AnyGame, share: float) -> None:
    """The fullest table, at the level with most to show, played this far."""
    seating = Seating(Level.REFEREE, PLAYERS[: game.players[-1]], camera=bool(game.row_rules))
    people = PLUGINS[game.id].people(seating, 1)
    steps = list(play_out(game, people))
    with Journal(data) as journal:
        table = Table(journal)
        table.start(game, people.setup)
        for step in steps[: round(share * len(steps))]:
            table.submit(step.command)


def weights(browser: Browser, game: AnyGame, share: float, routes: tuple[str, ...]) -> None:
    with TemporaryDirectory() as folder:
        data = Path(folder)
        store_game(data, game, share)
        with served(data, str(data / "no-dice")) as server:
            facts = ask(f"{server.link}api/state")
            pages = {f"/{route}": server.link + route.format_map(facts) for route in routes}
            pages["a seat"] = ask(f"{server.link}seats/0/link", {})["link"]
            weighed = {name: kilobytes(browser, address) for name, address in pages.items()}
    heaviest = max(weighed, key=weighed.__getitem__)
    print(
        f"{game.title}, {share:.0%} played: the tablet {weighed['/']:.0f} KB, a phone "
        f"{weighed['a seat']:.0f} KB, and at most {weighed[heaviest]:.0f} KB for {heaviest}, "
        f"{weighed[heaviest] / TARGET_KB:.2f} of the {TARGET_KB} KB allowed"
    )


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for game in GAMES.values():
            weights(browser, game, 0.8, HOSTS_PAGES)
            weights(browser, game, 1, AFTERWARDS)


if __name__ == "__main__":
    main()
