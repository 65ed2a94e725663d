"""The sheets for everybody's chores, and for a late entry's two prices, in a real browser."""

from playwright.sync_api import expect

from tests.games.bagged_boarded.web.playing import ANA, BEN, display, expect_cash, start
from tests.support.pages.access import check_screen
from tests.support.pages.browser import at_most_taps, tap


def test_chores_share_a_sheet_and_a_late_sale_shows_both_prices(run_server, open_page):
    page = open_page(run_server("serve").link + "new")
    start(page, "Scorekeeper", ["Ana", "Ben", "Cleo"], "Fan Club: Monster Comics")
    tap(page, "Chores", "Ben 5", within=ANA)
    with at_most_taps(page, 3):
        tap(page, "Ben 2", "Cleo 12")
        check_screen(page)
        tap(page, "4")
    expect_cash(page, "30¢", "20¢", "70¢")

    display(page, BEN, "Rat Man", 1, 2, 3)
    tap(page, "Sell", "Bagged", within=ANA)
    expect(page.locator("#overlay")).to_contain_text("all of Rat Man's 10¢ earlier today")
    tap(page, "Rat Man")
    expect_cash(page, "40¢", "20¢", "70¢")
    tap(page, "Sell", "Bagged", "Rat Man now", within=ANA)
    expect_cash(page, "60¢", "20¢", "70¢")
