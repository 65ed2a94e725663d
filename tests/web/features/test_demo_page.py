"""Watching the virtual table, pausing it and taking over."""

import pytest
from playwright.sync_api import expect

from tests.support.pages.browser import YES, tap
from tests.support.server import until


@pytest.mark.usefixtures("deck_drawn")
@pytest.mark.parametrize(
    ("game", "players"),
    [("bag-or-basket", 4), pytest.param("bagged-and-boarded", 2, marks=pytest.mark.long)],
)
def test_a_person_pauses_undoes_takes_over_and_hands_back(run_server, open_page, game, players):
    server = run_server("demo", "--game", game, "--players", players, "--seed", 1, "--pace", 0.05)
    until(lambda: server.state()["entry"] > 12)
    # Before a browser starts, which on a busy machine can take as long as the whole game.
    server.post("demo/pause")
    page = open_page(server.link)
    tap(page, "Take over", "Every seat", "Pause", "Play", "Undo", "Undo")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()

    if game == "bag-or-basket":
        while not (due := server.state()["status"]["due"]):
            tap(page, "Undo")
        tap(page, "Menu", "Dice", f"Throw the {due}")
    else:
        tap(page, page.get_by_role("button", name="Chores").first)
        tap(page, page.locator("#overlay [data-command]").first)
    mine = server.state()["entry"]

    tap(page, "Hand back to the bots")
    until(lambda: server.state()["entry"] > mine + 30, "the bots to go on")
    expect(page.locator("#demo .warn")).to_have_count(0)


@pytest.mark.usefixtures("deck_drawn")
def test_one_seat_can_be_taken_at_any_level_and_another_game_needs_no_typing(run_server, open_page):
    server = run_server("demo", "--game", "bag-or-basket", "--players", 7, "--pace", 0.05)
    server.post("demo/pause")
    page = open_page(server.link)
    tap(page, "Take over", "Ana", YES)
    expect(page.get_by_role("button", name="Hand back to the bots")).to_be_visible()
    assert server.state()["status"]["level"] == "referee"

    tap(page, "Another game", "Bagged & Boarded", "Start the game")
    expect(page.locator("body.bagged-and-boarded #board")).to_be_visible()
    assert server.state()["players"] == ["Ana", "Ben", "Cleo", "Dev", "Eli", "Fay"]
