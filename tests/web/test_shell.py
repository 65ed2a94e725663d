"""What surrounds either game, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.pages.access import check_screen
from tests.support.pages.browser import YES, scrolls_sideways, start_game, tap

NAMES = ["Ana", "Ben", "Cleo", "Dev"]


@pytest.fixture
def tablet(server, open_page):
    page = open_page(server.link)
    start_game(page, "Bag or Basket?", "Scorekeeper", NAMES)
    return page


def test_every_page_follows_the_table_and_outlives_a_restart(server, tablet, open_page):
    other = open_page(server.link)
    tap(tablet, "Menu", "Dice", "Throw the d6")
    expect(other.locator("#board")).to_have_attribute("data-entry", "1")
    tap(tablet, "Undo")
    expect(other.locator("#board")).to_have_attribute("data-entry", "0")

    server.kill()
    expect(other.locator("#offline")).to_be_visible()
    server.start()
    tap(tablet, "Redo")
    expect(other.locator("#board")).to_have_attribute("data-entry", "1")
    expect(other.locator("#offline")).to_be_hidden()


def test_an_update_or_a_refusal_never_wipes_what_is_being_typed(server, tablet):
    tap(tablet, "Menu", "Seats and phones")
    tap(tablet, tablet.get_by_role("button", name="Open here").nth(1), YES, "Correct", "Cash")
    amount = tablet.locator(".amount")
    amount.fill("a lot")
    server.post("api/throw", {"die": "d6"})
    expect(tablet.locator("#board")).to_have_attribute("data-entry", "1")
    tap(tablet, "Done")
    expect(tablet.locator("#toast")).to_contain_text("a lot")
    expect(amount).to_have_value("a lot")
    amount.fill("$120")
    tap(tablet, "Done")
    expect(tablet.locator(".latest")).to_contain_text("$120")
    tap(tablet, "‹ Close seat")
    expect(tablet.locator(".latest")).to_contain_text("Correction")
    expect(tablet.locator("body")).not_to_contain_text("$120")


def test_a_double_tap_throws_once(server, tablet):
    tablet.locator("#board").get_by_role("button", name="Throw the d6").dblclick()
    tap(tablet, "Menu", "The log")
    assert server.state()["entry"] == 1


def test_the_hosts_pages_suit_a_phone_and_the_log_jumps_to_a_line(server, tablet):
    for face in (1, 2):
        server.post("api/throw", {"die": "d6", "face": face})
    tablet.set_viewport_size({"width": 360, "height": 740})
    for labels in (
        ("Seats and phones",),
        ("New game",),
        ("New game", "Bagged & Boarded"),
    ):
        tap(tablet, "Menu", *labels)
        check_screen(tablet)
        tablet.goto(server.link)
    tap(tablet, "Menu", "The log")
    check_screen(tablet)
    tap(tablet, tablet.locator("#entry-0 button"))
    expect(tablet.locator("#board")).to_have_attribute("data-entry", "0")


def test_a_refused_seating_keeps_the_names_and_a_new_game_keeps_the_old(server, tablet, open_page):
    first, other = server.state()["game"], open_page(server.link, 390, 844)
    tap(tablet, "Menu", "New game", "Bag or Basket?")
    tablet.get_by_label("Player 2", exact=True).fill("ana")
    tap(tablet, "Start the game")
    expect(tablet.locator("#toast")).to_contain_text("Two players are called ana")
    tablet.get_by_label("Player 2", exact=True).fill("Zoë")
    tap(tablet, "Start the game")
    assert server.state()["players"] == ["Ana", "Zoë", "Cleo", "Dev"]
    expect(other.locator("#board")).to_contain_text("Zoë")
    assert not scrolls_sideways(other)
    tap(tablet, "Menu", "Stored games", "Resume")
    assert server.state()["game"] == first


def test_the_host_goes_back_to_any_line_of_a_long_log(server, tablet):
    for entry in range(1, 121):
        command = {"type": "SetCash", "shopper": 0, "cash": 100 * entry}
        assert server.post("api/command", {"command": command})[0] == 200
        if entry == 21:
            server.post("seats/1/link")
    tap(tablet, "Menu", "The log")
    lines = tablet.locator("#log > li:not(#earlier)")
    expect(lines).to_have_count(100)
    tap(tablet, "Earlier lines")
    expect(lines).to_have_count(22)
    expect(lines.first).to_have_id("entry-21")
    tap(tablet, "Go back to here", within="#entry-3")
    expect(tablet.locator("#board")).to_have_attribute("data-entry", "3")
