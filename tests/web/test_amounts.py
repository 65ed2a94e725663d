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


def test_a_box_with_more_slabs_than_we_guess_can_tick_them_all(server, open_page):
    page = open_page(server.link)
    start_game(page, "Bagged & Boarded", "Assistant", NAMES[:2])
    rats = [f"Rat Man {issue}" for issue in (1, 2, 3)]
    for command in (
        {"type": "Display", "seat": 0, "hero": "Rat Man", "cards": rats},
        {"type": "EndGame"},
        {"type": "DeclareComics", "seat": 0, "zone": "bagged"},
    ):
        assert server.post("api/command", {"command": command})[0] == 200
    tap(page, "Declare cash", within="#to-do-0")
    expect(page.locator("#overlay .slabs button")).to_have_count(3)
    tap(page, "We have more slabs")
    for place, cents in enumerate((120, 90, 60, 45, 15), start=1):
        page.get_by_label(f"The stack, amount {place}").fill(str(cents))
    tap(page, "For later games too")
    tap(page, "Declare cash", within="#to-do-0")
    amounts = ["$1.20", "90¢", "60¢", "45¢", "15¢"]
    expect(page.locator("#overlay .slabs button")).to_have_text(amounts)
