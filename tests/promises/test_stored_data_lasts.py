"""A data folder of each format. None is ever made again: a later release must open them."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.archive.summaries import summaries_of
from companion.cli.main import main
from companion.devices.camera.zones.marks import load_setup
from companion.devices.gpio.settings import load_settings
from companion.storage.editions import owners_edition
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.storage.note_pads import NotePads
from companion.table.table import Table
from tests.support.games import GAMES, PLUGINS
from tests.support.server import fetch
from vision.deck.store import Deck, deck_folder

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = json.loads((FIXTURES / "format-1" / "games.json").read_text())
"""Every format's folder holds these same games."""


@pytest.fixture(params=["format-1", "format-2", "format-3"])
def data(tmp_path, request):
    with zipfile.ZipFile(FIXTURES / request.param / "data.zip") as archive:
        archive.extractall(tmp_path / "data")
    return tmp_path / "data"


@pytest.mark.parametrize("game_id", STORED)
def test_a_game_opens_with_its_result_and_can_be_undone_to_the_start(data, game_id):
    expected = STORED[game_id]
    with Journal(data, GAMES) as journal:
        table = Table(journal)
        table.resume(game_id)
        live = table.snapshot().live
        assert (live.game.id, live.status.level) == (expected["game"], expected["level"])
        assert (live.entries, list(live.status.winners)) == (
            expected["entries"],
            expected["winners"],
        )
        assert str(next(live.log(None)).text) == "A note."
        if "players" in expected:
            people = PLUGINS[live.game.id].people(live.setup.seating, 0)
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


@pytest.mark.parametrize("data", ["format-2"], indirect=True)
def test_backups_bring_back_the_games_the_hosts_link_and_a_note_pad(data):
    (data / "journal.sqlite3").unlink()
    shutil.rmtree(data / "note-pads")
    CliRunner().invoke(main, ["games", "restore", "--data", data])
    with Journal(data, GAMES) as journal:
        assert [game.id for game in journal.games()] == list(STORED)
        assert Keys(journal).host() == "0123456789abcdef01234567"
    assert NotePads(data).read(list(STORED)[-1], 0) == "Ben took the milk."


@pytest.mark.parametrize("data", ["format-3"], indirect=True)
def test_a_game_in_the_bin_stays_there_and_an_erased_one_stays_away(data):
    (data / "journal.sqlite3").unlink()
    CliRunner().invoke(main, ["games", "restore", "--data", data])
    with Journal(data, GAMES) as journal:
        (binned,) = (game for game in summaries_of(journal) if game.id not in STORED)
    assert (binned.binned, binned.players[0], binned.note) == (True, "Anna", "At Ben's")


def test_the_editions_settings_marks_and_deck_open(data):
    assert {owners_edition(data, game).name for game in GAMES.values()} == {"Our box"}
    assert load_settings(data).gpio.buzzer is None
    camera = load_setup(data / "camera.json")
    assert camera.rows[1][0] == (0.1, 0.5)
    assert sorted(Deck(deck_folder(data / "decks", camera.deck)).ids()) == [
        "Rat Man 1",
        "Rat Man 2",
    ]
