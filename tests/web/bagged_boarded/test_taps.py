"""A day's taps at Assistant level: the benchmark finds the way, and a browser takes it."""

import msgspec

from benchmarks.taps import taps_in_a_game
from companion.engine.game import Seating
from companion.engine.seats import Level, Viewer
from companion.games.bagged_boarded.commands import DeclareComics, DeclareMoney
from companion.games.bagged_boarded.game import GAME
from companion.table.journal import Journal
from companion.table.table import Table
from companion.virtual.play import PEOPLE, PLAYERS
from tests.support.browser import count_taps, touch

BUDGET = 20


def test_a_day_of_four_players_takes_twenty_taps_at_most(run_server, open_page, tmp_path):
    seating = Seating(Level.ASSISTANT, PLAYERS[:4])
    games = {}
    with Journal(tmp_path / "data") as journal:
        for seed in range(3):
            people = PEOPLE[GAME.id](seating, seed)
            Table(journal).start(GAME, people.setup)
            games[journal.last_opened()] = people.setup, taps_in_a_game(GAME, people)
    server = run_server("serve")
    page = open_page(server.link)

    taps = days = 0
    for game_id, (setup, moves) in games.items():
        page.goto("about:blank")
        assert server.post(f"games/{game_id}/resume")[0] == 200
        page.goto(server.link)
        count_taps(page)
        state = GAME.begin(setup)
        for command, way in moves:
            if not isinstance(command, DeclareComics | DeclareMoney):
                touch(page, *way)
                state = GAME.after(state, GAME.decide(state, command))
        assert state.ending == "last_day"
        taps, days = taps + count_taps(page), days + state.day

        meant = msgspec.json.decode(msgspec.json.encode(GAME.view(state, Viewer(None))))
        entered = server.state()["view"]
        for part in ("players", "unique_heroes", "day", "ending"):
            assert entered[part] == meant[part]
    assert 10 < taps / days <= BUDGET
