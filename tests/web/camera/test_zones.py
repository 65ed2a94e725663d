"""One camera over the rows and another over two displays, against a plain `companion serve`."""

import shutil

from playwright.sync_api import expect

from tests.support.cameras.camera import BAGGED, FULL, LOOSE, Overhead
from tests.support.pages.access import check_screen
from tests.support.pages.browser import start_game, tap
from tests.support.server import until
from tests.web.camera.test_phone import rows_of

PLAYERS = ("Ana", "Ben", "Cleo", "Dev", "Eli")
NOTHING = (None,) * 5


def test_two_cameras_share_the_zones_and_one_drops_out(tmp_path, run_server, open_page):
    (tmp_path / "side").mkdir()
    middle, side = Overhead(tmp_path), Overhead(tmp_path / "side", marked=False, learnt=False)
    middle.show(FULL)
    side.show((NOTHING, NOTHING))
    server = run_server("serve", "--camera", middle.folder, "--camera", side.folder)
    page = open_page(server.link)
    start_game(page, "Bagged & Boarded", "Assistant", PLAYERS)
    tap(page, "Mark the displays", page.get_by_role("link", name="Camera 2"))
    expect(page.locator("#marking polygon")).to_have_count(5)
    tap(page, "Eli", "Dev", "Cleo")
    expect(page.locator("#marking .patch text")).to_have_text(["Ana", "Ben"])
    check_screen(page)

    game = page.evaluate("JSON.parse(document.getElementById('marking').dataset.setup).game")
    route = "camera/rows?" + page.url.partition("?")[2]
    top, foot = ([[0, y], [1, y], [1, y + 0.5], [0, y + 0.5]] for y in (0, 0.5))
    for body, cause in [
        ({"patches": {0: top, 1: top}, "game": game}, "overlaps another"),
        ({"patches": {5: top}, "game": game}, "players of a game in play"),
        ({"patches": {0: top}, "game": "another"}, "Another game"),
    ]:
        assert cause in server.post(route, body)[1]["error"]
    server.post(route, {"patches": {0: top, 1: foot}, "game": game})
    page.reload()
    tap(page, "Move the names round", "Save")
    expect(page.locator("#reading li[id] .chip")).to_contain_text(
        ["Watched", "Watched", *["Not marked"] * 3]
    )
    tap(page, "Done")
    strip = page.locator("#camera-panel")
    expect(strip).to_contain_text("Displays by hand: Cleo, Dev, Eli.")

    side.show((("Bicyclops 1", "Bicyclops 2", "Bicyclops 3", None, None), NOTHING))
    until(lambda: any(p["sets"] for p in server.state()["view"]["players"]), "the set")
    assert [len(p["sets"]) for p in server.state()["view"]["players"]] == [0, 1, 0, 0, 0]

    shutil.rmtree(side.folder)
    expect(strip).to_contain_text("Displays by hand: Ana, Ben.")
    bought = ((None, *LOOSE[1:]), BAGGED)
    middle.show(bought)
    until(lambda: rows_of(server) == bought, "the purchase")

    # The marks go with their cameras, in whatever order those are named.
    side.folder.mkdir()
    side.show((NOTHING, NOTHING))
    server.stop()
    page.close()
    page = open_page(run_server("serve", "--camera", side.folder, "--camera", middle.folder).link)
    strip = page.locator("#camera-panel")
    expect(strip).to_contain_text("watching the rows")
    expect(strip.locator(".unwatched")).to_contain_text(["Cleo, Dev, Eli"])

    start_game(page, "Bagged & Boarded", "Assistant", ("Cleo", "Dev", "Flo", "Ben", "Eli"))
    tap(page, "Mark the displays", page.get_by_role("link", name="Camera 1"))
    expect(page.locator("#marking .patch text")).to_have_text(["Flo", "Ben"])
