"""“Try it”, on the real server and in a browser."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.support.pages.access import check_screen
from tests.support.pages.browser import tap
from tests.support.processes import family
from tests.support.server import until


def play(page):
    tap(page, page.get_by_role("button", name="Let the bots play"))


def test_a_sweep_is_charted_and_a_long_comparison_is_stopped(server, open_page):
    page = open_page(f"{server.link}editions/bag-or-basket")
    page.get_by_role("link", name="Try it").click()
    page.get_by_label("Setting 1").select_option(label="Goods on a full list")
    play(page)
    expect(page.locator("#toast")).to_contain_text("Type the values to try")
    page.get_by_label("Numbers to try").fill("2, 31")
    play(page)
    expect(page.locator("#toast")).to_contain_text("31: The shopping › Goods on a full list")
    page.get_by_label("Numbers to try").fill("2,6")
    page.get_by_label("30", exact=True).check()
    play(page)
    expect(page.locator("#games-done")).to_have_text("60 of 60 games")
    length = page.locator(".compared", has_text="Length, by the throw")
    expect(length).to_contain_text("These differ")
    short, long = (dot.bounding_box()["y"] for dot in length.locator("circle").all())
    assert long < short
    expect(page.locator(".compared", has_text="never end")).to_contain_text("No clear difference")
    with page.expect_download() as download:
        page.get_by_role("link", name="6", exact=True).click()
    assert "30 games of 4 players" in Path(download.value.path()).read_text(encoding="utf-8")
    check_screen(page)

    page.get_by_label("Setting 1").select_option(label="None")
    page.get_by_label("Honesty pays").check()
    page.get_by_label("1000").check()
    play(page)
    rows = page.locator(".compared").first.locator("th")
    expect(rows).to_have_text(["The inventor's game", "Honesty pays"])
    tap(page, page.get_by_role("button", name="Stop"))
    expect(page.get_by_text("Full reports")).to_be_visible()
    stopped_at = page.locator("#games-done").inner_text()
    page.set_viewport_size({"width": 360, "height": 640})
    page.reload()
    check_screen(page)
    assert page.locator("#games-done").inner_text() == stopped_at != "2000 of 2000 games"


def test_the_bots_give_way_and_end_with_a_server_that_is_killed(server, open_page):
    page = open_page(f"{server.link}try/bagged-and-boarded")
    play(page)
    expect(page.get_by_text("The winning score")).to_be_visible()
    workers = family(server.process.pid)[1:]
    assert 19 in {os.getpriority(os.PRIO_PROCESS, int(each.name)) for each in workers}
    server.kill()
    until(lambda: not any(map(is_alive, workers)), "the workers' end")


def is_alive(process):
    try:
        return "zombie" not in (process / "status").read_text()
    except OSError:
        return False
