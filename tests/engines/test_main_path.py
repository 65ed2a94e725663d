"""A short game of each kind on a tablet and a phone. Amounts are worked out from the rules."""

from pathlib import Path

import pytest

from tests.support.pages.browser import YES

RECORD = Path(__file__).parents[1] / "fixtures/records-1/bagged-and-boarded.json"
PHONE = (390, 740)


def seat_players(tablet, phone, title, *names):
    tablet.tap(title, "Scorekeeper")
    for seat, name in enumerate(names, start=1):
        tablet.type(f"[aria-label='Player {seat}']", name)
    tablet.tap("Start the game", "Menu", "Seats and phones")
    tablet.expect("#pick-code code", "/t/")
    phone.goto(*tablet.texts("#pick-code code"))
    phone.tap("#seat-1")
    tablet.expect("#seat-1", "Taken")
    tablet.tap("‹ Back")


def comics(tablet, phone):
    seat_players(tablet, phone, "Bagged & Boarded", "Ana", "Ben")
    tablet.tap("Chores", "4", within="#player-0")
    phone.expect(".latest", "Ana did chores")
    phone.tap("Chores", "6")
    tablet.expect(".cash", "30¢", "40¢")
    tablet.tap("#undo")
    phone.expect("#toast", "Ben")
    phone.tap("OK")
    tablet.reload()
    tablet.expect(".cash", "30¢", "10¢")

    phone.tap("Display", "Rat Man", *(f"[data-value*='Rat Man {issue}']" for issue in (1, 2, 3)))
    phone.expect("#overlay .preview", "20¢")
    phone.tap("Done", "Sell Rat Man's superpower")
    tablet.expect(".cash", "30¢", "30¢")
    tablet.tap("Correct", "End the game now", YES, "Declare bagged comics", "Done")
    phone.expect(".latest", "Ana")
    phone.tap("Declare bagged comics", "Done")
    tablet.expect(".latest", "Ben")
    tablet.tap("We play without any")
    phone.expect(".verdict", "Ben wins with $1.30.")


def shopping(tablet, phone):
    seat_players(tablet, phone, "Bag or Basket?", "Ana", "Ben", "Cleo", "Dev")
    tablet.tap(".faces > :nth-child(3)")
    phone.expect("#due", "You throw")
    phone.tap("#wanted-17 .into-basket")
    phone.expect("#cash", "$240")
    tablet.expect("#shopper-1", "1 goods")
    tablet.tap("#undo")
    phone.expect("#cash", "$250")
    tablet.expect("#shopper-1", "0 goods")
    phone.tap("OK", "#wanted-16 .into-handbag")
    tablet.expect("#shopper-1", "1 goods")
    phone.reload()

    tablet.tap("Rules")
    tablet.browser.back()
    tablet.expect("#overlay[hidden]", "")
    tablet.tap("Correct", "End the game now", YES)
    phone.expect("#winner", "Ben")


@pytest.mark.parametrize(
    ("engine", "games"),
    [
        pytest.param("webkit", [comics, shopping], id="webkit"),
        pytest.param("firefox", [shopping], id="firefox-shopping"),
        pytest.param("firefox", [comics], id="firefox-comics", marks=pytest.mark.long),
    ],
)
def test_from_the_box_to_the_result(server, open_page, games):
    tablet, phone = open_page(None), open_page(None, *PHONE)
    for play in games:
        tablet.goto(server.link + "new")
        play(tablet, phone)

    tablet.goto(server.link + "games")
    tablet.type("#record-file", RECORD)
    tablet.expect("h1", "Bagged & Boarded")
