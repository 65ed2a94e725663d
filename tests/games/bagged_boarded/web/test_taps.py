"""A day's taps at Assistant level: the benchmark finds the way, and a browser takes it."""

from itertools import takewhile

import msgspec
from playwright.sync_api import expect

from companion.engine.game import Seating
from companion.engine.seats import Level, Viewer
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.play import PLAYERS
from tests.support.games import PLUGINS
from tests.support.pages.browser import count_taps, tap, touch
from tests.support.pages.taps import by_day, taps_in_a_game
from web.menus import as_json

BUDGET = 16


def test_a_new_install_is_three_taps_from_the_first_day(server, open_page):
    page = open_page(server.link)
    count_taps(page)
    tap(page, "Bagged & Boarded", "Scorekeeper")
    for seat, name in enumerate(PLAYERS[:4]):
        page.locator("input[name=player]").nth(seat).fill(name)
    tap(page, "Start the game")
    expect(page.locator("#player-0").get_by_text("Chores")).to_be_enabled()
    assert (count_taps(page), server.state()["view"]["day"]) == (3, 1)


def test_a_day_of_four_players_takes_sixteen_taps_at_most(run_server, open_page, tmp_path):
    seating = Seating(Level.ASSISTANT, PLAYERS[:4])
    tables = [PLUGINS[GAME.id].people(seating, seed) for seed in range(3)]
    games = [taps_in_a_game(GAME, people) for people in tables]
    assert 5 < sum(by_day([move for moves in games for move in moves]).values()) <= BUDGET

    setup = tables[0].setup
    moves = list(takewhile(lambda m: "Declare" not in type(m.command).__name__, games[0]))
    with Journal(tmp_path / "data") as journal:
        Table(journal).start(GAME, setup)
    server = run_server("serve")
    page = open_page(server.link)
    count_taps(page)
    state = GAME.begin(setup)
    for command, way in moves:
        touch(page, *way)
        state = GAME.after(state, GAME.decide(state, command))
    assert state.ending == "last_day"
    assert count_taps(page) == sum(len(way) for _, way in moves)

    meant = msgspec.json.decode(as_json(GAME.view(state, Viewer(None))))
    entered = server.state()["view"]
    for part in ("players", "unique_heroes", "day", "ending"):
        assert entered[part] == meant[part]
