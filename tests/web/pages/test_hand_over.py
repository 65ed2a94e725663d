"""Stepping down and ending the game, as a table does it."""

from playwright.sync_api import expect

from companion.table.revealing import SHOWN
from tests.support.pages.access import check_screen
from tests.support.pages.browser import YES, start_game, tap
from tests.support.server import fetch

NAMES = ["Ana", "Ben", "Cy", "<b>Di</b>"]


def store_with_a_thief(server, open_page):
    tablet = open_page(server.link)
    start_game(tablet, "Bag or Basket?", "Scorekeeper", NAMES)
    for stand, way in ((16, "stolen"), (19, "full")):
        mark = {"type": "MarkList", "shopper": 1, "stand": stand, "way": way}
        server.post("api/command", {"command": mark})
    expect(tablet.locator("#board")).to_have_attribute("data-entry", "2")
    return tablet


def test_each_shopper_can_copy_their_list_with_or_without_a_phone(server, open_page):
    tablet = store_with_a_thief(server, open_page)
    ana, ben = (open_page(server.post(f"seats/{s}/link")[1]["link"], 360, 740) for s in (0, 1))
    tap(tablet, "Correct", "Step down a level", "Assistant", "No, leave it")
    assert server.state()["status"]["level"] == "scorekeeper"
    tap(tablet, "Correct", "Step down a level", "Assistant", YES)
    expect(ben.locator(".hand-over")).to_contain_text("In your handbag, stolen: 16 Seafoods.")
    expect(ana.locator(".hand-over")).to_contain_text("Cash left: $250.")
    for page in (tablet, ben):
        check_screen(page)
    assert not any("Seafoods" in page.locator(".hand-over").inner_text() for page in (tablet, ana))

    server.post("api/throw", {"die": "d6"})
    expect(tablet.locator(".hand-over")).to_have_count(0)
    server.kill()
    server.start()
    tablet.reload()
    tap(tablet, "Menu", tablet.locator(".hand-over summary"), "Show Ben's list", YES)
    expect(tablet.locator(".hand-over")).to_contain_text("Cash left: $240.")
    assert "seat was opened on the tablet" in fetch(server.link + "log")[1]


def test_every_balance_is_on_the_tablet_and_stays_under_menu(server, open_page):
    tablet = open_page(server.link)
    start_game(tablet, "Bagged & Boarded", "Referee", NAMES)
    tap(tablet, "The table is set", "The draft is done")
    seat = server.state()["view"]["referee"]["turn"]
    server.post("api/command", {"command": {"type": "DoChores", "seat": seat, "cubes": 4}})
    tap(tablet, "Correct", "Step down", "Assistant", YES)
    share = tablet.locator(f".hand-over [data-seat='{seat}']")
    expect(share).to_contain_text("Take 30¢ in coins.")
    check_screen(tablet)
    tap(tablet, "End day")
    expect(share).to_have_count(0)
    tap(tablet, "Menu", tablet.locator(".hand-over summary"))
    expect(share.get_by_text("Take 30¢ in coins.")).to_be_visible()


def test_no_single_tap_shows_the_handbags_and_no_undo_hides_that_they_were(server, open_page):
    tablet = store_with_a_thief(server, open_page)
    tap(tablet, "Correct", "End the game now")
    expect(tablet.locator("#question")).to_contain_text("every player's secrets")
    assert not server.state()["status"]["over"]
    tap(tablet, YES)
    expect(tablet.locator("#winner")).to_have_text("Ben wins!")
    tap(tablet, "Undo", "Redo", "No, leave it")
    assert not server.state()["status"]["over"]
    # A script isn't asked.
    assert server.post("api/redo") == (200, {})
    assert server.state()["status"]["over"]
    server.post("api/undo")
    tablet.goto(server.link + "log")
    expect(tablet.get_by_text(SHOWN)).to_have_count(2)
