"""Names, colours, notes, dates and the bin, on disk and through the commands."""

import csv
import io
import json
import shutil
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from companion.archive import keeping
from companion.archive.exports import BG_STATS, as_csv, bg_stats_link
from companion.archive.importing import checked_record, store_record
from companion.archive.past import open_past, playable, read_stored
from companion.archive.player_records import player_records
from companion.archive.record_file import write_record
from companion.archive.summaries import last_seating, summaries_of
from companion.cli.main import main
from companion.cli.spared import spared
from companion.engine.commands import EndGame
from companion.engine.errors import BadInput, Refusal
from companion.storage.journal import Journal, backups
from companion.storage.lock import sole_server
from companion.storage.note_pads import NotePads
from companion.storage.recovery.backups import back_up
from companion.storage.recovery.restoring import mend_journal
from companion.storage.recovery.spares import keep_spares
from companion.table.table import Table
from tests.archive.past_games import forged, half_played
from tests.support.games import GAMES

NAMES = ("Zoë", "Ben", "Cy", "Di")
FIXTURE = Path(__file__).parents[1] / "fixtures/records-2/renamed.json"


def finished(table, names=NAMES):
    game_id = half_played(table, names)
    table.submit(EndGame())
    return game_id


def run(data, *arguments):
    return CliRunner().invoke(main, ["games", *arguments, "--data", data])


def listed(data, *flags):
    return [
        json.loads(line)["id"] for line in run(data, "list", "--json", *flags).stdout.splitlines()
    ]


def mend(data):
    return mend_journal(data, partial(playable, GAMES))


def test_a_new_name_runs_through_the_whole_game_and_outlasts_undo_and_restart(table, journal):
    game_id = half_played(table, NAMES)
    before = journal.timed_records(game_id)
    keeping.rename(table, game_id, 0, "  Zoe   K ")
    assert journal.timed_records(game_id)[:-1] == before
    table.undo()
    table.redo()
    again = Table(journal)
    again.resume(game_id)
    for live in (table.snapshot().live, again.snapshot().live):
        assert live.players == live.state.players == ("Zoe K", "Ben", "Cy", "Di")
        log = [str(line.text) for line in live.log(0)]
        assert "Zoe K's seat was opened on the tablet." in log
        assert [line for line in log if "Zoë" in line] == []
    assert last_seating(journal).players[0] == "Zoe K"


@pytest.mark.parametrize(
    ("seat", "name", "colour", "why"),
    [
        (0, "ben", None, "Two players are called"),
        (0, " ", None, "needs a name"),
        (0, "x" * 25, None, "at most 24"),
        (4, "Eve", None, "no seat 4"),
        (-1, "Eve", None, "no seat -1"),
        (0, "Eve", "yelow", "Did you mean “yellow”"),
    ],
)
def test_a_bad_name_changes_nothing(table, journal, seat, name, colour, why):
    game_id = half_played(table, NAMES)
    before = journal.stamps()
    with pytest.raises((BadInput, Refusal), match=why):
        keeping.rename(table, game_id, seat, name, colour)
    assert journal.stamps() == before


def test_a_colour_that_is_taken_is_swapped_and_regulars_keep_their_last(table, journal):
    finished(table)
    game_id = finished(table, ("Eve", "cy", "Ben", "Flo"))
    keeping.rename(table, game_id, 0, "Eve", "green")
    keeping.rename(table, game_id, 1, "Cy", "white")
    assert table.snapshot().live.colours == ("green", "white", "red", "purple")
    regulars = list(keeping.regulars(journal).items())
    assert regulars[:3] == [("Cy", "white"), ("Ben", "red"), ("Eve", "green")]
    keeping.set_binned(table, game_id, binned=True)
    assert tuple(keeping.regulars(journal)) == NAMES


def test_two_spellings_become_one_record_unless_they_sat_together(table, journal):
    finished(table)
    finished(table, ("Zoe", "Ben", "Cy", "Di"))
    finished(table, ("ZOE", "Ben", "Cy", "Eve"))
    before = journal.stamps()
    with pytest.raises(Refusal, match="Zoe and Di both played"):
        keeping.merge(table, "zoe", "Di", virtual=False)
    assert journal.stamps() == before
    assert keeping.merge(table, "zoe", "Zoë", virtual=False) == 2
    best = player_records(summaries_of(journal))[0]
    assert (best.name, best.played, best.won) == ("Zoë", 3, 3)
    assert table.snapshot().live.players[0] == "Zoë"


def test_every_export_follows(table, journal, tmp_path):
    game_id = finished(table)
    keeping.rename(table, game_id, 0, "Anna", "yellow")
    keeping.describe(table, game_id, "=At Ben's,\nin the rain", "2024-02-29T20:15:00+01:00")
    record = write_record(*read_stored(journal, game_id))
    with Journal(tmp_path / "elsewhere", GAMES) as elsewhere:
        store_record(elsewhere, checked_record(GAMES, record, "game.json"))
        assert summaries_of(elsewhere) == summaries_of(journal)
        assert write_record(*read_stored(elsewhere, game_id)) == record
        past = open_past(elsewhere, game_id)
    rows = list(csv.DictReader(io.StringIO(as_csv(past))))
    assert rows[0]["text"] == "'=At Ben's, in the rain"
    assert {row["time"][:13] for row in rows} == {"2024-02-29T19", ""}
    assert [row["player"] for row in rows if row["action"] == "Winner"] == ["Anna"]
    assert "Zoë" not in as_csv(past)
    play = json.loads(unquote(bg_stats_link(past).removeprefix(BG_STATS)))
    assert (play["playDate"][:13], play["players"][0]["name"]) == ("2024-02-29 19", "Anna")
    assert play["comments"].startswith("=At Ben's, in the rain")


def test_a_record_with_details_imports_for_good_and_bad_details_never():
    end = checked_record(GAMES, FIXTURE.read_bytes(), "renamed.json").end
    assert (end.players[0], end.colours[0], end.details.note) == ("Anna", "yellow", "At Ben's")
    for bad in ({"started": "soon"}, {"players": [{"seat": 0, "seated": "Zoë", "name": ""}]}):
        record = forged(
            FIXTURE.read_bytes(), lambda file, b=bad: file["log"][-1]["record"].update(b)
        )
        with pytest.raises(BadInput, match=r"isn't a time|needs a name"):
            checked_record(GAMES, record, "renamed.json")


@pytest.fixture
def two(tmp_path):
    """A folder and two games, which are backed up, the first with a note pad."""
    data = tmp_path / "data"
    with Journal(data, GAMES) as journal:
        first, second = finished(Table(journal)), half_played(Table(journal))
    NotePads(data).write(first, 0, "", "Ben took the milk.")
    back_up(data)
    keep_spares(data, spared(GAMES))
    return data, first, second


def test_the_bin_keeps_a_game_whole_whatever_becomes_of_the_journal(two):
    data, first, second = two
    export = run(data, "export", first, "--format", "csv").stdout
    assert run(data, "delete", first.upper()).exit_code == 0
    assert mend(data) is None
    (data / "journal.sqlite3").unlink()
    assert mend(data).games == 2
    assert (listed(data), listed(data, "--bin")) == ([second], [first])
    run(data, "undelete", first)
    run(data, "empty-bin", "--yes")
    (data / "journal.sqlite3").write_bytes(b"garbage" * 999)
    mend(data)
    assert (listed(data), listed(data, "--bin")) == ([first, second], [])
    assert run(data, "export", first, "--format", "csv").stdout == export
    assert NotePads(data).read(first, 0) == "Ben took the milk."


@pytest.mark.parametrize("mishap", ["gone", "an old copy in its place"])
def test_an_erased_game_stays_erased_and_its_record_still_imports(two, tmp_path, mishap):
    data, first, second = two
    (record := tmp_path / "game.json").write_text(run(data, "export", first).stdout)
    run(data, "delete", first)
    assert run(data, "empty-bin").exit_code == 1
    assert "erased: 1" in run(data, "empty-bin", "--yes").stdout
    assert mend(data) is None
    (data / "journal.sqlite3").unlink()
    if mishap != "gone":
        shutil.copy(backups(data)[0], data / "journal.sqlite3")
    run(data, "restore")
    assert (listed(data), listed(data, "--bin")) == ([second], [])
    assert list(data.rglob(f"{first}*")) == []

    again = json.loads(run(data, "import", str(record), "--json").stdout)["id"]
    for _ in range(2):
        run(data, "delete", again)
        assert json.loads(run(data, "import", str(record), "--json").stdout)["id"] == again
    assert len(backups(data)) == 3
    (data / "journal.sqlite3").unlink()
    mend(data)
    assert listed(data) == [second, again]


def test_the_command_leaves_a_running_tables_game_alone(two):
    data, first, second = two
    with sole_server(data):
        refused = run(data, "delete", second)
        assert (refused.exit_code, "on the tablet" in refused.output) == (2, True)
        assert run(data, "delete", first).exit_code == 0
    assert run(data, "delete", "nope").exit_code == 2
    assert run(data, "delete", second).exit_code == 0
    with Journal(data, GAMES) as journal:
        assert journal.last_opened() is None
        with pytest.raises(Refusal, match="in the bin"):
            Table(journal).resume(second)
