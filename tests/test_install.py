"""The product, installed into an empty venv outside the checkout, plays each game to its end."""

import json
import shutil
import sys
import tomllib

import pytest

from tests.support.games import GAMES
from tests.support.install import ROOT, copy_as_repository, run
from tests.support.server import Server, fetch, until

NAME = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["name"]


@pytest.fixture
def clone(tmp_path):
    return copy_as_repository(tmp_path / "clone")


def pip(tmp_path, *words):
    """This venv's, which saves putting one into the new venv."""
    run(sys.executable, "-m", "pip", "--python", "venv/bin/python", *words, cwd=tmp_path)


def install(tmp_path, what):
    pip(tmp_path, "install", "--no-compile", "-c", ROOT / "requirements" / "run.lock", what)
    return tmp_path / "venv" / "bin" / "companion"


def check_demos_play(program, tmp_path):
    for game in GAMES.values():
        how = ("--game", game.id, "--level", "assistant", "--players", game.players[0], "--seed", 1)
        announced = run(program, "demo", *how, "--port", 0, "--exit", "--json", cwd=tmp_path)
        assert json.loads(announced.splitlines()[0])["entry"] == 1
    listed = run(program, "games", "list", "--json", cwd=tmp_path).splitlines()
    assert [json.loads(line)["finished"] for line in listed] == [True] * len(GAMES)


@pytest.mark.long
@pytest.mark.timeout(1200)
def test_a_wheel_and_a_git_url_install_and_play_both_games(clone, tmp_path, monkeypatch):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", "dist", clone, cwd=tmp_path)
    clone = clone.rename(tmp_path / "moved")  # The wheel must not lean on its source.
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    program = install(tmp_path, next((tmp_path / "dist").glob("*.whl")))
    check_demos_play(program, tmp_path)
    monkeypatch.chdir(tmp_path)
    # Those drew the practice deck, which the later ones need not do again.
    drawn = shutil.copytree(tmp_path / "default-data" / "virtual", tmp_path / "data" / "virtual")
    server = Server(tmp_path / "data", "demo", program=(program,))
    try:
        for route in ("", "static/page.js", "new"):
            assert fetch(server.link + route)[0] == 200
        until(lambda: server.state()["entry"], "the bots' first entry")
    finally:
        server.stop()

    # The dependencies stay, since fetching them is the slow part.
    shutil.rmtree(tmp_path / "default-data")
    shutil.copytree(drawn, tmp_path / "default-data" / "virtual")
    pip(tmp_path, "uninstall", "--yes", NAME)
    assert not program.exists()
    check_demos_play(install(tmp_path, f"git+{clone.as_uri()}"), tmp_path)
