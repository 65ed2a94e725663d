"""A page never looks live when it isn't, and is never a dead end."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.pages.access import check_screen
from tests.support.pages.browser import YES, on_plain_http, settle, start_game, tap
from tests.support.pages.relay import EVERYTHING, Relay
from tests.support.server import fetch, until

NAMES = ["Ana", "Ben", "Cleo", "Dev"]
DEAD = "This link doesn't open the table"


@pytest.fixture
def tablet(server, open_page):
    page = open_page(on_plain_http(server.link))
    start_game(page, "Bag or Basket?", "Scorekeeper", NAMES)
    return page


def test_dropped_packets_are_told_in_6_seconds_and_made_up_for_in_3(server, tablet, open_page):
    """The page's clock moves only as the test says, so a busy machine changes nothing."""
    with closing(Relay(server.port)) as network:
        page = open_page(network.through(server.link))
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.reload()
        board, offline = page.locator("#board"), page.locator("#offline")
        server.post("api/throw", {"die": "d6"})
        expect(board).to_have_attribute("data-entry", "1")

        network.dropping = EVERYTHING
        server.post("api/throw", {"die": "d6"})
        until(lambda: b"event: page" in network.lost)
        page.clock.run_for(5900)
        assert offline.is_visible()
        # More hung tries than a browser has connections.
        for _ in range(8):
            until(lambda: b"GET" in network.lost)
            network.lost = b""
            page.clock.run_for(2000)
        until(lambda: b"GET" in network.lost)
        network.dropping = ()
        page.clock.run_for(2500)
        expect(board).to_have_attribute("data-entry", "2")
        expect(offline).to_be_hidden()

        def told():
            page.clock.run_for(1000)
            return page.locator("#toast").is_visible()

        page.clock.run_for(500)
        network.dropping = EVERYTHING
        page.get_by_role("button", name="Undo").click()
        until(lambda: b"POST" in network.lost)
        until(told)
        expect(page.locator("#toast")).to_contain_text("The table doesn't answer")
        expect(page.locator("html")).not_to_have_attribute("data-busy", "")
        network.dropping = ()
        page.clock.resume()
        tap(page, "OK", "Undo")
        expect(board).to_have_attribute("data-entry", "1")
        expect(page.locator("#still-waiting")).to_be_hidden()


@pytest.mark.parametrize(
    ("lost", "way_out"),
    [
        ("answers", """document.querySelector("[data-post='seats/close']").click()"""),
        ("requests", 'dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))'),
    ],
    ids=["button", "back"],
)
def test_a_seat_is_closed_though_packets_are_lost(server, tablet, open_page, lost, way_out):
    with closing(Relay(server.port)) as network:
        page = open_page(network.through(server.link) + "seats")
        tap(page, page.get_by_role("button", name="Open here").first, YES)
        network.dropping = [lost]
        page.evaluate(way_out)
        until(lambda: network.lost_a_post)
        network.come_back(reset=False)
        page.wait_for_url(network.through(server.link))


def test_a_refused_page_and_an_ended_link_say_what_to_do(server, tablet, open_page):
    tablet.goto(on_plain_http(server.link) + "new/no-such-game")
    expect(tablet.locator(".notice")).to_have_text("The companion has no such page.")
    tap(tablet, "Back to the table", "Menu", "Seats and phones")
    tap(tablet, tablet.get_by_role("button", name="Join by phone").first, YES)
    link = tablet.locator("#overlay code").inner_text()
    phone = open_page(link, 360, 640)

    tap(tablet, "Lost the phone? Make a new link")
    expect(tablet.locator("#question")).to_contain_text("That ends Ana's link")
    assert phone.reload().status == 200
    tap(tablet, YES)
    expect(tablet.locator("#toast")).to_contain_text("the old one no longer works")
    expect(phone.locator("h1")).to_have_text(DEAD)
    expect(phone.locator("main")).to_contain_text("Join by phone")
    check_screen(phone)
    assert server.link.split("/")[-2] not in phone.content()


def test_an_opened_seat_always_leads_back_to_the_table_and_never_back_in(server, tablet, open_page):
    table = on_plain_http(server.link)

    def open_seat():
        tap(tablet, "Menu", "Seats and phones")
        tap(tablet, tablet.get_by_role("button", name="Open here").nth(1), YES)
        expect(tablet.locator("h1")).to_contain_text("Ben")
        return tablet.url

    def at_the_table(seat):
        expect(tablet).to_have_url(table)
        expect(tablet.locator("#board")).to_be_visible()
        assert fetch(seat.replace(table.split("/t/")[0], server.link.split("/t/")[0]))[0] == 403

    seat = open_seat()
    tablet.reload()
    expect(tablet.locator("h1")).to_contain_text("Ben")
    tablet.go_back()
    expect(tablet.locator("h1")).to_have_text("Seats and phones")
    tablet.evaluate("history.forward()")
    at_the_table(seat)

    # Picked from the browser's history, which is no step forward.
    seat = open_seat()
    tablet.goto(table)
    tablet.goto(seat)
    at_the_table(seat)

    # As when a browser brings the page back from its memory.
    seat = open_seat()
    assert tablet.evaluate("""() => {
        dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }));
        dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
        return !document.getElementById("board").checkVisibility();
    }""")
    at_the_table(seat)

    seat = open_seat()
    server.kill()
    server.start()
    at_the_table(seat)
    expect(open_page(seat).locator("h1")).to_have_text(DEAD)


def test_back_closes_a_sheet_and_otherwise_leaves_in_one_step(server, tablet):
    tablet.set_viewport_size({"width": 360, "height": 500})
    tablet.goto(on_plain_http(server.link) + "log")
    tap(tablet, "‹ Back", "Rules", "Close")
    tablet.evaluate("window.samePage = true; scrollTo(0, 120)")
    tablet.get_by_role("button", name="Menu").dispatch_event("click")
    settle(tablet)
    tap(tablet, "Dice")
    tablet.go_back()
    expect(tablet.locator("#overlay")).to_be_hidden()
    assert tablet.evaluate("[window.samePage, scrollY]") == [True, 120]

    tap(tablet, "Menu", "Close", "Rules", "Close")
    tablet.evaluate("history.back()")
    expect(tablet.locator("#log")).to_be_visible()
