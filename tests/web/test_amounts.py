"""The tablet's one amount field: what it shows is what is stored."""

import json

from playwright.sync_api import expect

from tests.support.pages.browser import YES, start_game, tap
from tests.support.store import NAMES


def test_the_unit_in_view_is_the_one_that_is_read(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link)
    start_game(page, "Bagged & Boarded", "Assistant", NAMES)
    assert server.post("api/command", {"command": {"type": "EndGame"}})[0] == 200
    for seat, (typed, unit) in enumerate([("120", "¢"), ("2", "¢"), ("1,2", "$"), ("$45", "")]):
        tap(page, "Declare bagged comics", "Done", "Declare cash", within=f"#to-do-{seat}")
        expect(page.locator(".amount")).to_have_attribute("inputmode", "decimal")
        page.keyboard.type(typed)
        expect(page.locator(f"#count-up-{seat} .amount-field")).to_have_text(unit)
        tap(page, "Done")
    assert [each["cash"] for each in server.state()["view"]["players"][:4]] == [120, 2, 120, 4500]

    start_game(page, "Bag or Basket?", "Scorekeeper", NAMES)
    tap(page, "Menu", "Seats and phones")
    tap(page, page.get_by_role("button", name="Open here").first, YES, "Correct", "Cash")
    page.keyboard.type("190")
    expect(page.locator(".amount-field")).to_have_text("$")
    tap(page, "Done")
    expect(page.locator(".latest")).to_contain_text("$190")

    asked = {"command": {"type": "SetCash", "shopper": 0}, "money": {"cash": "120"}}
    status, answer = server.post("api/command", asked)
    assert (status, "cents or dollars" in answer["error"]) == (400, True)


def test_a_score_that_was_begun_in_dollars_keeps_its_meaning(run_server, open_page):
    page = open_page(run_server("serve").link + "score")
    players = [{"name": "", "cash": cash, "endgame": "", "slabs": {}} for cash in ["2", *[""] * 5]]
    draft = {"seat": 0, "tool": "displayed", "players": players, "cards": {}, "endgame": []}
    page.evaluate("draft => localStorage.setItem('score-sheet-1', draft)", json.dumps(draft))
    page.reload()
    page.get_by_label("settled by hand").fill("45")
    page.reload()
    tap(page, "Add it up")
    expect(page.locator(".verdict")).to_have_text("Player 1 wins with $2.45.")
