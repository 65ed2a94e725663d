"""A refereed game in a real browser. Amounts are worked out from the rules."""

import re

from playwright.sync_api import expect

from tests.games.bagged_boarded.web.playing import (
    declare_bagged,
    display,
    expect_cash,
    expect_score,
    start,
)
from tests.support.pages.browser import tap


def claim(page, action, row=0):
    tap(page, page.locator(f"#action-{action} [data-row='{row}']"))


def boost(page, name, label):
    tap(page, page.get_by_label(re.compile(f"^{name}: {label}")))


def chores(page, name, cubes):
    boost(page, name, "Chores")
    tap(page, str(cubes))


def sink_both(page):
    tap(page, "Sink Reserve Loose", "Sink Reserve Bagged")


def test_a_referee_game_to_its_end(run_server, open_page):
    page = open_page(run_server("serve").link)
    start(page, "Referee", ["Ana", "Ben"])
    expect(page.locator(".checklist")).to_contain_text("7 to the Bargain Bin")
    tap(page, "The table is set", "The draft is done")
    # 78 cards, less 13 in piles, 9 in the rows and 16 drafted.
    expect(page.locator("#piles dd")).to_have_text(["40", "0", "7", "4", "1", "5"])

    claim(page, "display")  # Ana has 11 cubes on the first day, and now 9.
    claim(page, "mail_order")  # Ben has 10.
    boost(page, "Ben", "Mail Order: draw 2 more")
    expect(page.locator("#action-display [data-row='1']")).to_be_disabled()
    tap(page, page.get_by_label("Claim Reserve Loose, Slot 2"))  # Ana travels too, and has 7.
    claim(page, "early_bedtime")  # Ben has 8.
    expect(page.locator("#turn-order li")).to_contain_text(["7 cubes", "8 cubes"])
    chores(page, "Ana", 7)
    chores(page, "Ben", 8)

    expect(page.locator("#to-do-1")).to_contain_text("Draw 7, buy up to 2")
    tap(page, "Rules")
    expect(page.locator("#overlay [aria-current]")).to_contain_text("Mail Order")
    tap(page, "Close", "Buy 2", "Buy from slot 2", "Garfunkle")
    expect_cash(page, "40¢", "20¢")
    sink_both(page)
    display(page, "#to-do-0", "Rat Man", 1, 2, 3)
    tap(page, "Sell Rat Man's superpower")
    expect(page.locator(".headline")).to_contain_text("Clean-up")
    tap(page, "End day", "Correct", "Day", "Today is the last day")

    expect(page.locator("#turn-order li")).to_contain_text(["Ben", "Ana"])
    chores(page, "Ben", 12)
    claim(page, "grade")
    chores(page, "Ana", 9)
    sink_both(page)
    tap(page, "Grade", "Rat Man", within="#to-do-0")
    declare_bagged(page, 1, "Rat Man 4", *(f"Bicyclops {issue}" for issue in (1, 2, 3, 4)))
    tap(page, "We play without any")
    expect(page.locator("#which-endgame")).to_have_count(0)
    tap(page, "Can't check now")
    expect_score(page, 0, "90¢", "$1.00", "0¢", "$1.00*", "0¢", "0¢", "$2.90*")
    expect_score(page, 1, "80¢", "0¢", "0¢", "0¢", "30¢", "0¢", "$1.10")
