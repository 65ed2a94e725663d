"""Somebody else's plug-in may be broken in any way, and costs only its own game."""

import os
import subprocess
import sys

import pytest

from tests.support.server import COMPANION, fetch

OURS = "from companion.games.bag_or_basket.plugin import PLUGIN as OURS\n"
BROKEN = {
    "fails on import": ("odd", "import nothing_of_that_name"),
    "exits on import": ("odd", "raise SystemExit(1)"),
    "is no plug-in": ("odd", "PLUGIN = 3"),
    "has another id": ("odd", OURS + "PLUGIN = OURS"),
}


def install(folder, monkeypatch, name, code):
    (folder / "odd.py").write_text(code)
    (info := folder / "odd-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: odd\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[tabletop_companion.games]\n{name} = odd:PLUGIN\n")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


@pytest.mark.parametrize("how", BROKEN)
def test_a_broken_plug_in_is_named_and_left_out(how, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, *BROKEN[how])
    done = subprocess.run([*COMPANION, "--help"], capture_output=True, text=True, check=True)
    assert "The game odd is left out" in done.stderr
    games = done.stdout.partition("Games:\n")[2].splitlines()
    assert [line.split()[0] for line in games] == ["bagged-and-boarded", "bag-or-basket"]


def test_the_table_opens_though_a_plug_ins_pages_and_kits_fail(tmp_path, monkeypatch, run_server):
    code = OURS + (
        "from dataclasses import replace\n"
        "fail = lambda *_: 1 / 0\n"
        "PLUGIN = replace(OURS, game=replace(OURS.game, id='odd'), kits=fail, features=fail)\n"
    )
    install(tmp_path, monkeypatch, "odd", code)
    link = run_server("serve").link
    assert [fetch(link + route)[0] for route in ("new", "print", "score")] == [200] * 3


@pytest.mark.parametrize("words", ["--help", "score --help"])
def test_quick_commands_load_nothing_slow(words):
    command = [sys.executable, "-X", "importtime", "-m", "companion", *words.split()]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "companion.plugin" in loaded
    assert not loaded & {"cv2", "flask", "numpy", "reportlab"}
