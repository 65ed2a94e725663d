"""Naming comics: by search, by keyboard, and when one has left a private list unnamed."""

from playwright.sync_api import expect

from tests.games.bagged_boarded.web.playing import ANA, pick, start
from tests.support.pages.access import check_screen
from tests.support.pages.browser import tap


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_pickers_and_the_private_list(run_server, open_page):
    server = run_server("serve")
    tablet = open_page(server.link)
    start(tablet, "Scorekeeper", ["Ana", "Ben"])
    phone = open_page(server.post("seats/1/link")[1]["link"], 390, 844)

    tap(tablet, "Display", within=ANA)
    shelves = [row.get_attribute("data-group") for row in tablet.locator("[data-set]").all()]
    tablet.locator("#overlay [data-value]").first.focus()
    press(tablet, "ArrowRight", "ArrowDown", "Space", "ArrowRight", "Space", "ArrowRight", "Space")
    expect(tablet.locator("#overlay output")).to_have_text(f"{shelves[1]} 2, 3, 4")
    press(tablet, "Tab", "Shift+Tab")
    expect(tablet.get_by_label(f"{shelves[1]} 4", exact=True)).to_be_focused()
    press(tablet, "Tab")
    expect(tablet.get_by_role("button", name="Done", exact=True)).to_be_focused()
    tap(tablet, "Close")

    tap(phone, "Display")
    assert shelves == sorted(shelves, key=lambda hero: hero.removeprefix("The "))
    expect(phone.locator("#overlay .tiles button")).to_contain_text(shelves)
    tap(phone, "Close", "Add as bagged")
    pick(phone, "Haberdash 1", "Haberdash 2", "Haberdash 3", "Rat Man 1")
    tap(phone, "Take off")
    expect(phone.locator("#overlay [data-value]")).to_have_count(4)
    tap(phone, "Close", "Sell", "Bagged", "Haberdash")
    expect(phone.locator("#went button")).to_have_text(
        ["Haberdash 1", "Haberdash 2", "Haberdash 3", "None of these"]
    )
    check_screen(phone)
    assert "Haberdash 2" not in tablet.content()
    server.post("api/command", {"command": {"type": "EndGame"}})
    expect(phone.get_by_role("button", name="Declare bagged comics")).to_be_visible()
    expect(phone.get_by_text("as listed")).to_have_count(0)
    tap(phone, "Haberdash 2", within="#went")
    tap(phone, "Declare the bagged ones as listed")
    assert "Haberdash 2" not in phone.content()

    tablet.goto(server.link + "deck/batch")
    tablet.set_viewport_size({"width": 800, "height": 600})
    tap(tablet, "Start with another card")
    tablet.locator(".filter").fill("Pacifier")
    expect(tablet.locator("#overlay h3:visible")).to_have_text(["The Pacifier"])
    tablet.locator(".filter").fill("Pacifist")
    expect(tablet.locator(".no-match")).to_be_visible()
