"""Second taps, stale pages and Undo, in a real browser."""

import time

from playwright.sync_api import expect

from tests.support.pages.browser import YES, settle, start_game, tap
from tests.support.server import fetch

NAMES = ["Ana", "Ben", "Cleo", "Dev"]


def taps(page, button, *gaps_ms):
    """Taps on one spot, so far apart by the page's clock, each once the one before is answered."""
    button.scroll_into_view_if_needed()
    box, now = button.bounding_box(), time.time()
    page.mouse.move(0, 0)
    for gap in (0, *gaps_ms):
        now += gap / 1000
        page.clock.set_fixed_time(now)
        page.mouse.click(
            box["x"] + box["width"] / 2 + (3 if gap else 0), box["y"] + box["height"] / 2
        )
        settle(page)


def phone_for(server, open_page, seat):
    return open_page(server.post(f"seats/{seat}/link")[1]["link"], 360, 740)


def chores(link, seat, cubes):
    command = {"type": "DoChores", "seat": seat, "cubes": cubes}
    assert fetch(link + "api/command", {"command": command})[0] == 200


def test_an_unsteady_fingers_second_tap_counts_for_nothing(server, open_page):
    page = open_page(server.link)
    start_game(page, "Bagged & Boarded", "Scorekeeper", NAMES)
    end_day = page.locator("#board").get_by_role("button", name="End day")
    taps(page, end_day, 250, 440)
    assert server.state()["entry"] == 1
    taps(page, end_day, 710, 710, 710)
    assert server.state()["entry"] == 5
    taps(page, page.locator("#undo"), 400)
    assert server.state()["entry"] == 4
    taps(page, page.locator("#undo"), 200, 200, 200)
    assert server.state()["entry"] == 1
    taps(page, page.get_by_role("button", name="Rules"), 500)
    expect(page.locator("#overlay")).to_be_visible()
    tap(page, "Close")

    # The log's ‹ Back lies where the opened seat's ‹ Close seat then comes.
    tap(page, "Menu", "Seats and phones", page.get_by_role("button", name="Open here").first, YES)
    tap(page, page.locator(".latest"))
    back = page.get_by_role("link", name="‹ Back")
    box = back.bounding_box()
    with page.expect_navigation():
        taps(page, back)
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(page)
    tap(page, "‹ Close seat")


def test_a_stale_sheet_throws_nothing_and_says_why(server, open_page):
    page = open_page(server.link)
    start_game(page, "Bag or Basket?", "Scorekeeper", NAMES)
    taps(page, page.locator("#board").get_by_role("button", name="Throw the d6"), 350)
    assert server.state()["entry"] == 1
    tap(page, "Undo", "Menu", "Dice")
    server.post("api/throw", {"die": "d6", "face": 4})
    tap(page, page.locator("#overlay").get_by_label("d6 2"))
    expect(page.locator("#toast")).to_contain_text("moved on: Throw 1: Ana threw a 4.")
    expect(page.locator("#overlay")).to_be_hidden()
    assert server.state()["entry"] == 2


def test_undo_names_its_entry_and_tells_whom_it_concerns(server, open_page):
    tablet = open_page(server.link)
    start_game(tablet, "Bagged & Boarded", "Scorekeeper", NAMES)
    ana, ben = (phone_for(server, open_page, seat) for seat in (0, 1))
    chores(ana.url, 0, 1)
    chores(ben.url, 1, 2)
    expect(ana.locator(".latest")).to_contain_text("Ben did chores")
    expect(ana.locator("#undo")).to_contain_text("Ana did chores")
    tap(ana, "Undo")
    for page in (tablet, ana, ben):
        expect(page.locator(".latest")).to_contain_text("Ana took back: Ana did chores")
    tap(ana, "Redo")
    expect(tablet.locator("#undo")).to_contain_text("Ana did chores")
    tap(tablet, "Undo")
    expect(ana.locator("#toast")).to_contain_text("The host took back: Ana did chores")
    expect(ben.locator("#toast")).to_be_hidden()
    for width in (360, 700, 701):
        ana.set_viewport_size({"width": width, "height": 740})
        bar, toast = (ana.locator(each).bounding_box() for each in (".bar", "#toast"))
        assert toast["y"] >= bar["y"] + bar["height"], "it covers Undo"

    tap(tablet, "Redo")
    for page in (ana, ben):
        assert fetch(page.url + "api/undo", {"id": "the same page"}) == (200, {})
    assert fetch(ben.url + "api/undo", {"id": "the same page"}) == (200, {"repeat": True})
    assert server.state()["entry"] == 0
