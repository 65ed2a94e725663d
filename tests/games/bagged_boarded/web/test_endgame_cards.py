"""The tablet asks for the endgame cards before it names a winner, and learns new cards."""

from playwright.sync_api import expect

from companion.games.bagged_boarded.edition.parts import EndgameCard, Superpower
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.editions import owners_edition
from tests.games.bagged_boarded.web.playing import declare, start
from tests.support.pages.access import check_screen
from tests.support.pages.browser import tap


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
    tap(page, "Answer", "Monster Comics")  # Whose Rat Man is, which the prize rests on.
    expect(page.locator(".verdict")).to_have_text("Ben wins with $1.45.")
    tap(page, "Correct", "Endgame cards", "Fan Club: Monster Comics", "Remove")
    expect(page.locator(".verdict")).to_have_text("Ana wins with $1.20.")
    tap(page, "Undo")
    expect(page.locator(".verdict")).to_have_text("Ben wins with $1.45.")


def test_the_boxs_own_cards_are_named_in_play_and_remembered(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link, 360, 740)
    start(page, "Scorekeeper", ["Ana", "Ben"])
    shown = [f"Rat Man {issue}" for issue in (1, 2, 3)]
    enter(server, {"type": "Display", "seat": 1, "hero": "Rat Man", "cards": shown})
    for text in ("Wrong.", "Fly home."):
        tap(page, "Keep Rat Man's superpower", "Not here: name it")
        page.get_by_label("Name").fill("<b>Kite")
        page.locator("[name=text]").fill(text)
        tap(page, "Save")
        expect(page.locator("#player-1")).to_contain_text("<b>Kite")
        if text == "Wrong.":
            tap(page, "Undo")

    enter(server, {"type": "SetEndgameCards", "cards": [{"card": "Another card"}]})
    tap(page, "Correct", "Endgame cards", "Another card, settled by hand", "Change")
    tap(page, "Not here: name it")
    page.get_by_label("Name").fill("Shop Window")
    page.get_by_label("It pays").select_option(label="for each")
    page.get_by_label("From").select_option(label="Monster Comics")
    tap(page, "Save")
    expect(page.locator("#toast")).to_contain_text("pays one amount for each comic")
    page.locator("[data-money]").first.fill("15")
    check_screen(page)
    tap(page, "Save")
    expect(page.locator("#small-print")).to_contain_text("15¢ for each comic from Monster Comics")
    assert len(server.state()["view"]["endgame"]) == 1

    own = owners_edition(server.data, GAME)
    assert own.superpowers[3:] == (Superpower("<b>Kite", "ongoing", "Fly home."),)
    assert own.endgame_cards[1:] == (EndgameCard("Shop Window", "each", (15,), of_publisher=True),)
