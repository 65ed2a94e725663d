"""A dying memory card takes no writes, and its games must still get out."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from companion.archive.importing import checked_record
from companion.games.bag_or_basket.model.commands import SetCash
from companion.storage.recovery.backups import back_up
from tests.support.games import GAMES
from tests.support.store import start_store

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"

# Root ignores permissions, so the child becomes nobody, once it has loaded what only root can.
AS_NOBODY = """
import os, sys, companion.cli.commands.games, companion.cli.main, companion.archive.summaries
companion.archive.summaries.release()
companion.cli.plugins.installed_games()
if os.getuid() == 0:
    os.chroot(".")
    os.setuid(65534)
assert not os.access(".", os.W_OK)
companion.cli.main.main(["games", *sys.argv[1:], "--data", "."])
"""


def games(data, *arguments):
    files = list(data.rglob("*"))
    for path in (data, *files):
        path.chmod(0o555)
    try:
        done = subprocess.run(
            [sys.executable, "-c", AS_NOBODY, *arguments],
            cwd=data,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
            capture_output=True,
        )
    finally:
        for path in (data, *files):
            path.chmod(0o755)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_first_format_is_read_without_being_migrated(tmp_path):
    with zipfile.ZipFile(FORMAT_1 / "data.zip") as archive:
        archive.extractall(tmp_path)
    stored = json.loads((FORMAT_1 / "games.json").read_text())
    listed = map(json.loads, games(tmp_path, "list", "--json").splitlines())
    assert [(game["id"], game["entries"]) for game in listed] == [
        (game_id, game["entries"]) for game_id, game in stored.items()
    ]


@pytest.mark.parametrize("lost", ["", "journal.sqlite3-shm", "journal.sqlite3"])
def test_what_a_killed_server_left_is_exported(table, journal, tmp_path, lost):
    game_id = start_store(table).id
    for cash in range(5):
        table.submit(SetCash(0, cash))
    if lost == "journal.sqlite3":
        back_up(journal.path.parent)
    card = shutil.copytree(journal.path.parent, tmp_path / "card", ignore=lambda *_: [lost])
    assert (card / "journal.sqlite3-wal").stat().st_size
    assert checked_record(GAMES, games(card, "export", game_id), "the export").end.entries == 5
