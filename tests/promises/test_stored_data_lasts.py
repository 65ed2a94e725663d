"""A data folder of the first format. It is never made again: a later release must open it."""

import json
import zipfile
from pathlib import Path

import pytest

from companion.devices.camera.marks import load_setup
from companion.devices.settings import load_settings
from companion.engine.editions import owners_edition
from companion.games import GAMES
from companion.table.journal import Journal
from companion.table.table import Table
from companion.virtual.play import PEOPLE
from tests.support.server import fetch
from vision.deck import Deck, deck_folder

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
STORED = json.loads((FIXTURES / "games.json").read_text())


@pytest.fixture
def data(tmp_path):
    with zipfile.ZipFile(FIXTURES / "data.zip") as archive:
        archive.extractall(tmp_path / "data")
    return tmp_path / "data"


@pytest.mark.parametrize("game_id", STORED)
def test_a_game_opens_with_its_result_and_can_be_undone_to_the_start(data, game_id):
    expected = STORED[game_id]
    with Journal(data) as journal:
        table = Table(journal)
        table.resume(game_id)
        live = table.snapshot().live
        assert (live.game.id, live.status.level) == (expected["game"], expected["level"])
        assert (live.entries, list(live.status.winners)) == (
            expected["entries"],
            expected["winners"],
        )
        assert next(live.log(None)).text == "A note."
        if "players" in expected:
            people = PEOPLE[live.game.id](live.setup.seating, 0)
            assert people.results(live.state) == expected["players"]
        table.jump(0)
        assert table.snapshot().live.state == live.game.begin(live.setup)


def test_a_server_resumes_the_last_game_and_shows_every_other(data, run_server):
    server = run_server("serve")
    assert server.state()["game"] == list(STORED)[-1]
    for game_id, expected in STORED.items():
        assert server.post(f"games/{game_id}/resume")[0] == 200
        state = server.state()
        assert bool(state["options"] or state["status"]["due"]) == (not expected["winners"])
        assert fetch(server.link)[0] == 200


def test_the_editions_settings_marks_and_deck_open(data):
    assert {owners_edition(data, game).name for game in GAMES.values()} == {"Our box"}
    assert load_settings(data).gpio.buzzer is None
    camera = load_setup(data / "camera.json")
    assert camera.rows[1][0] == (0.1, 0.5)
    assert sorted(Deck(deck_folder(data / "decks", camera.deck)).ids()) == [
        "Rat Man 1",
        "Rat Man 2",
    ]
