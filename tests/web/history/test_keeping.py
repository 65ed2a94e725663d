"""An evening's house-keeping on the tablet, from seating the regulars to emptying the bin."""

from playwright.sync_api import expect

from companion.storage.journal import Journal
from companion.table.table import Table
from tests.archive.test_keeping import finished
from tests.support.games import GAMES
from tests.support.pages.access import check_screen
from tests.support.pages.browser import YES, tap
from tests.support.server import fetch

YELLOW, WHITE = "rgb(245, 196, 0)", "rgb(255, 255, 255)"


def test_regulars_come_and_go_and_their_games_are_put_right(tmp_path, run_server, open_page):
    with Journal(tmp_path / "data", GAMES) as journal:
        old = finished(Table(journal), ("Zoe", "Ben", "Cy", "<i>Di"))
        finished(Table(journal), ("Zoë", "Ben", "Cy", "Eve"))
    server = run_server("serve")
    page = open_page(f"{server.link}new/bag-or-basket")
    tap(page, "Cy", "<i>Di")
    page.get_by_label("The colour of player 2").select_option("Yellow")
    check_screen(page)
    tap(page, "Start the game")
    state = server.state()
    assert state["players"] == ["Zoë", "Ben", "<i>Di", "Eve"]
    assert state["colours"] == ["red", "yellow", "green", "purple"]

    phone = open_page(server.post("seats/1/link")[1]["link"], 375, 667)
    expect(page.locator("#shopper-1 .player i")).to_have_css("background-color", YELLOW)
    tap(page, "Menu", "Players")
    tap(page, "Name and colour", within="#seat-1")
    page.get_by_label("Name", exact=True).fill("zoë")
    tap(page, "White", "Save")
    expect(page.locator("#toast")).to_contain_text("Two players are called")
    page.get_by_label("Name", exact=True).fill("Benny")
    check_screen(page)
    tap(page, "Save")
    expect(phone.locator("h1")).to_contain_text("Benny")
    expect(phone.locator(".seat-1 i").first).to_have_css("background-color", WHITE)
    page.get_by_label("A latecomer's name").fill("Flo")
    check_screen(page)
    tap(page, "Joins the game", "Menu", "Players")
    tap(page, "Leaves early", within="#seat-1")
    expect(phone.locator("#barred")).to_contain_text("You have left the game.")
    expect(page.locator("#shopper-4")).to_contain_text("Flo")

    page.goto(f"{server.link}players")
    page.get_by_label("Wherever it says").select_option("Zoe")
    page.get_by_label("Make it").fill("Zoë")
    check_screen(page)
    tap(page, "Rename in every game", YES)
    expect(page.locator("tr", has_text="Zo").locator("td").first).to_have_text("2")

    page.goto(f"{server.link}games/{old}")
    tap(page, "Note and date")
    page.get_by_label("A note on this game").fill("<b>Rain</b>")
    page.get_by_label("When it began").fill("2024-02-29T20:15")
    tap(page, "Save")
    expect(page.locator(".past-head")).to_contain_text("29 Feb 2024, 20:15")
    expect(page.locator("#note")).to_have_text("<b>Rain</b>")
    tap(page, "Delete", "The bin (1)", "Restore")
    expect(page.locator("#note")).to_be_visible()
    tap(page, "Delete", "The bin (1)")

    # The game on the table is deleted while this page of the bin is open.
    assert server.post(f"games/{state['game']}/delete")[0] == 200
    assert server.state()["game"] is None
    tap(page, "Empty the bin", YES)
    assert fetch(f"{server.link}games/{old}")[0] == 404
    tap(page, "The bin (1)", "Restore", "Resume")
    assert server.state()["players"] == ["Zoë", "Benny", "<i>Di", "Eve", "Flo"]
