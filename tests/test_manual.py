"""The commands under docs/, as they are printed. Those for a device or root are only looked up."""

import json
import re
import shlex
import shutil
from pathlib import Path

import click
import cv2
import pytest
from click.testing import CliRunner

from companion.cli.main import main
from tests.support.cameras.photos import spread_photo
from tests.support.install import ROOT
from tests.support.server import fetch
from tests.vision.decks import art, back

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
RECORD = ROOT / "tests/fixtures/records-2/renamed.json"


def block(page):
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))
    lines = [shlex.split(line, comments=True) for each in blocks for line in each.splitlines()]
    assert lines
    return lines


def run(*words):
    done = CliRunner().invoke(main, words, catch_exceptions=False)
    assert done.exit_code == 0, (words, done.output)
    return done.stdout


def follow(page, *more):
    """What the page's commands print. Its game's id stands for the stored one's."""
    printed = ""
    for program, *words in block(page):
        assert program == "./run"
        words = [json.loads(RECORD.read_text())["id"] if w == "3fa9c21b" else w for w in words]
        if ">" in words:
            Path(words[-1]).write_text(run(*words[:-2]), "utf-8")
        else:
            printed += run(*words, *more)
    return printed


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_option_that_is_named_exists(page):
    for line in re.findall(r"(?m)^(?:sudo )?(?:\./run|\S*companion) ([a-z][^#\n]*)", _code(page)):
        command, words = main, line.split()
        while isinstance(command, click.Group) and words and words[0][0] != "-":
            command = command.get_command(None, words.pop(0))
            assert command, line
        known = {"--help", *(flag for each in command.params for flag in each.opts)}
        assert {word for word in words if word.startswith("--")} <= known, line


def _code(page):
    """The shell's blocks, and inline code that begins with a command."""
    spans = r"(?s)```sh\n(.*?)```|`((?:sudo )?(?:\./run|companion) [^`]*)`"
    return "\n".join(
        a or " ".join(b.split()) for a, b in re.findall(spans, page.read_text("utf-8"))
    )


def test_a_game_is_exported_imported_backed_up_and_restored():
    run("games", "import", str(RECORD))
    assert json.loads(RECORD.read_text())["id"] in follow("history.md")
    assert json.loads(Path("game.json").read_text("utf-8"))["log"]
    follow("storage.md")
    assert Path("table.backup").read_bytes().startswith(b"PK")


def test_the_sheet_is_scored():
    Path("docs").mkdir()
    shutil.copy(ROOT / "docs/sheet.toml", "docs")
    assert json.loads(follow("scoring.md"))["winners"] == ["Mira"]


def test_the_kit_is_printed():
    follow("printing.md")
    assert Path("game.pdf").read_bytes().startswith(b"%PDF")


def test_the_balance_is_reported():
    follow("balance.md", "--games", "3", "--jobs", "1", "--seed", "1")
    assert "Second chances" in Path("report.html").read_text("utf-8")


def test_a_card_is_learnt_read_and_guessed(reader):
    Path("pictures").mkdir()
    cv2.imwrite("pictures/Rat Man 2.jpg", art("Rat Man 2"))
    cv2.imwrite("back.jpg", back())
    cv2.imwrite("table.jpg", spread_photo([art("Rat Man 2")], 3, size=(900, 600)))
    Path("names.txt").write_text("Rat Man 2\nThe Troll 5\n")
    read, guessed = map(json.loads, follow("recogniser.md").splitlines()[-2:])
    assert read["cards"][0]["id"] == guessed["cards"][0]["names"][0] == "Rat Man 2"


def test_the_requests_are_taken(server):
    for program, address, flag, body in block("http.md"):
        assert (program, flag) == ("curl", "-d")
        status, answer = fetch(address.replace("$LINK", server.link), body.encode())
        assert status == 200, answer
    assert server.state()["entry"] == answer["entry"]
