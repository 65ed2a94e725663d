"""The tablet asks for the endgame cards before it names a winner."""

from playwright.sync_api import expect

from tests.games.bagged_boarded.web.playing import declare, start
from tests.support.access import check_screen
from tests.support.browser import tap


def enter(server, *commands):
    for command in commands:
        status, answer = server.post("api/command", {"command": command})
        assert status == 200, answer


def test_a_game_without_endgame_cards_asks_for_them(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link, 360, 740)
    start(page, "Scorekeeper", ["Ana", "Ben"])
    enter(
        server,
        {"type": "AdjustCash", "seat": 0, "how": "set", "cents": 100},
        {"type": "Sign", "seat": 1, "cards": ["Rat Man 1"]},
        {"type": "EndGame"},
        *({"type": "DeclareComics", "seat": seat, "zone": "bagged"} for seat in (0, 1)),
    )
    assert server.state()["status"]["winners"] == [0]
    expect(page.locator("#which-endgame")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("wins")
    tap(page, "Add a card", "Fan Club: Monster Comics")
    expect(page.locator("#before-the-winner")).to_contain_text("$1.20 for the most")
    check_screen(page)
    tap(page, "Add a card", "Another card, settled by hand")
    declare(page, 0, "endgame money", "20")
    declare(page, 1, "endgame money", "0")
    tap(page, "That's all of them")
    expect(page.locator("#which-endgame")).to_have_count(0)
    tap(page, "Yes")
    expect(page.locator(".verdict")).to_have_text("Ben wins with $1.45.")
    tap(page, "Correct", "Endgame cards", "Fan Club: Monster Comics", "Remove")
    expect(page.locator(".verdict")).to_have_text("Ana wins with $1.20.")
    tap(page, "Undo")
    expect(page.locator(".verdict")).to_have_text("Ben wins with $1.45.")
