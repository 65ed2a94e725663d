"""The one sheet for everybody's autographs, slabs and coins."""

import msgspec
from playwright.sync_api import expect

from companion.engine.commands import EndGame
from companion.games.bagged_boarded.model import commands as c
from tests.games.bagged_boarded.playing import issues
from tests.games.bagged_boarded.web.playing import start
from tests.support.pages.access import check_screen
from tests.support.pages.browser import tap


def test_a_refused_slab_loses_no_tick_and_two_slabs_can_be_swapped(server, open_page):
    page = open_page(server.link, 1024, 768)
    start(page, "Assistant", ["Ana", "Ben"])
    for command in (
        c.Display(0, "Rat Man", issues("Rat Man", 1, 2, 3, 4)),
        c.Display(1, "The Troll", issues("The Troll", 1, 2, 3)),
        c.Grade(0, "Rat Man"),
        EndGame(),
        c.DeclareComics(0, "bagged", issues("Rat Man", 5)),
        c.DeclareComics(1, "bagged"),
    ):
        assert server.post("api/command", {"command": msgspec.to_builtins(command)})[0] == 200
    expect(page.locator("#to-do-1")).to_contain_text("Declare cash")
    tap(page, "Declare cash", within="#to-do-1")
    page.get_by_label("Ben's coins").fill("35")
    page.get_by_label("Ana's coins").fill("1.20")
    ticks = ("Rat Man 2, signed", "Rat Man 5, signed", "The Troll, slab $1.00")
    tap(page, *map(page.get_by_label, ticks))
    check_screen(page)
    tap(page, "Done")
    expect(page.locator("#toast")).to_contain_text("ticked on another set")
    tap(page, page.get_by_label("Rat Man, slab 90¢"), "Done")

    ana, ben = server.state()["view"]["score"]["players"]
    assert [ana[part] for part in ("cash", "autographs", "slabs", "bagged")] == [120, 20, 90, 45]
    assert [ben[part] for part in ("cash", "autographs", "slabs", "bagged")] == [35, 0, 100, 0]
