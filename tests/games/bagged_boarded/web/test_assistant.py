"""A game with no camera, on a tablet and four phones. Amounts are worked out from the rules."""

from playwright.sync_api import expect

from tests.games.bagged_boarded.web.playing import (
    BEN,
    declare,
    declare_bagged,
    display,
    expect_score,
    pick,
    start,
)
from tests.support.pages.browser import YES, on_plain_http, tap


def test_an_assistant_game_through_sleep_and_a_restart(run_server, open_page):
    server = run_server("serve")
    tablet = open_page(on_plain_http(server.link))
    start(tablet, "Assistant", ["Ana", "<b>Ben", "Cleo", "Dev"], "settled by hand")
    links = [server.post(f"seats/{seat}/link")[1]["link"] for seat in range(4)]
    ana, ben, cleo, dev = phones = [open_page(on_plain_http(link), 390, 844) for link in links]
    expect(tablet.locator(BEN)).to_contain_text("<b>Ben")
    expect(tablet.locator(".cash, .rack")).to_have_count(0)

    tap(cleo, "Add as bagged")
    pick(cleo, "Bicyclops 1", "Bicyclops 2", "Bicyclops 3")
    expect(cleo.locator("#outlook strong")).to_have_text("15¢")
    expect(cleo.locator(".prospects li")).to_contain_text(["+85¢"])
    tap(ana, "Add as loose")

    dev.context.set_offline(True)
    display(ben, BEN, "The Troll", 1, 2, 3, 4)
    expect(tablet.locator("#now")).to_contain_text("30¢")
    tap(tablet, "Keep The Troll's superpower", "Celebrity Sighting")
    tap(tablet, tablet.get_by_label("All that <b>Ben can do"), "Use Celebrity Sighting")
    tap(tablet, "Autograph", "Bagged", within="#now")
    pick(tablet, "The Troll 5", "Garfunkle 1")
    server.kill()
    server.start()
    dev.context.set_offline(False)
    expect(dev.locator("#track-4")).to_contain_text("The Troll")
    pick(ana, "Haberdash 1")  # Her sheet has stayed open all this while.
    expect(ana.locator("#my-list img")).to_have_attribute("alt", "Haberdash 1")
    for page in (tablet, ana, ben, dev):
        assert "Bicyclops" not in page.content()

    tap(tablet, "Sell", "Displayed", within=BEN)
    tap(tablet, tablet.locator("#overlay [data-value='\"The Troll 4\"']"))
    tap(tablet, tablet.locator(f"{BEN} .set"))
    expect(tablet.locator("#toast")).to_contain_text("A set of 3 scores $1.00")
    tap(tablet, "OK", "Correct", "End the game now", YES)
    tap(cleo, "Declare the bagged ones as listed")
    for seat in (0, 1, 3):
        declare_bagged(tablet, seat)
    for seat, (cash, by_hand) in enumerate(
        [("1.55", "25c"), ("0,35", "0"), ("100", "0"), ("0", "0")]
    ):
        declare(phones[seat], seat, "cash", cash)
        declare(phones[seat], seat, "endgame money", by_hand)
    expect_score(tablet, 1, "35¢", "$1.00", "0¢", "0¢", "45¢", "0¢", "$1.80")
    expect_score(tablet, 2, "$1.00", "0¢", "0¢", "0¢", "15¢", "0¢", "$1.15")
    for page in (tablet, *phones):
        expect(page.locator(".verdict")).to_have_text(
            "Ana and <b>Ben share the win with $1.80 each."
        )
