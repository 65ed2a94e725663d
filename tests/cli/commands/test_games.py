import json

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.storage.journal import Journal
from companion.table.table import Table
from tests.archive.past_games import bots_play, half_played
from tests.support.games import GAMES


def games(data, *arguments, **options):
    return CliRunner().invoke(main, ["games", *map(str, arguments), "--data", data], **options)


@pytest.fixture
def stored(tmp_path):
    with Journal(tmp_path / "here", GAMES) as journal:
        table = Table(journal)
        return tmp_path / "here", bots_play(table, "bag-or-basket")[0], half_played(table)


def test_export_and_import(stored, tmp_path):
    here, finished, unfinished = stored
    there, file = tmp_path / "there", tmp_path / "game.json"
    file.write_bytes(games(here, "export", finished, "--format", "record").stdout_bytes)
    assert games(there, "import", file).stdout == f"Imported as game {finished}.\n"
    piped = games(
        there, "import", "-", "--json", input=games(here, "export", unfinished).stdout_bytes
    )
    assert json.loads(piped.stdout) == {"id": unfinished, "new": True}
    assert games(there, "list", "--json").stdout == games(here, "list", "--json").stdout
    assert "already stored" in games(there, "import", file).stdout
    for form, start in (("csv", "entry,time,"), ("bgstats", "https://app.bgstatsapp.com/")):
        assert games(there, "export", finished.upper(), "--format", form).stdout.startswith(start)


def test_bad_input_gets_one_message_and_stores_nothing(stored, tmp_path):
    here, _, unfinished = stored
    for data, arguments, said in (
        (here, ("export", "nope\udcff"), "No game “nope?” is stored here."),
        (here, ("export", unfinished, "--format", "bgstats"), "isn't over"),
        (tmp_path / "new", ("import", tmp_path / "absent"), "absent: It can't be read"),
        (tmp_path / "new", ("import", tmp_path), "It can't be read"),
        (tmp_path / "new", ("import", __file__), "test_games.py: This isn't a game's record"),
    ):
        result = games(data, *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert said in result.stderr
    assert not (tmp_path / "new").exists()
