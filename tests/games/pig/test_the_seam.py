"""A third game is a folder, its templates and one line. Here a copy of the product gets one."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import start_game, tap
from tests.support.server import COMPANION, fetch

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
LINE = 'from companion.games.pig.game import GAME as PIG\nGAMES["pig"] = PIG\n'


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    root = tmp_path_factory.mktemp("with-pig")
    for package in ("companion", "web"):
        shutil.copytree(ROOT / package, root / package)
    shutil.copytree(HERE, root / "companion" / "games" / "pig")
    shutil.copytree(HERE / "templates", root / "web" / "templates" / "pig")
    (root / "web" / "static" / "pig.css").touch()
    with (root / "companion" / "games" / "__init__.py").open("a") as registry:
        registry.write(LINE)
    return root


@pytest.fixture(autouse=True)
def _in_the_copy(copy, monkeypatch):
    monkeypatch.chdir(copy)


def companion(*arguments):
    done = subprocess.run([*COMPANION, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_is_played_on_the_tablet_resumed_and_looked_back_on(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link)
    start_game(page, "Pig", "Referee", ["Ana", "Ben"])
    six, one = (page.get_by_role("button", name=f"d6 {face}") for face in (6, 1))
    tap(page, six, six, "Hold", six, one)
    server.kill()
    server.start()
    tap(page, six, six, six, "Hold")
    expect(page.locator("#board")).to_contain_text("Ana has 30")
    expect(page.locator("#board")).to_contain_text("Ben has 0")
    expect(page.locator("#board")).to_contain_text("Ana wins")

    game = server.state()["game"]
    seat = server.post("seats/1/link")[1]["link"]
    routes = ("log", "sheet/rules", "games", f"games/{game}", f"games/{game}/replay", "editions")
    for address in (seat, *(server.link + route for route in routes)):
        assert fetch(address)[0] == 200, address


@pytest.mark.usefixtures("deck_drawn")
def test_it_is_simulated_shown_in_the_demo_and_exported(tmp_path):
    report = tmp_path / "report.html"
    how = ("--games", 3, "--seed", 1, "--jobs", 1, "--json", "--report", report)
    played = companion("simulate", "pig", *how)
    assert [len(json.loads(line)["winners"]) for line in played.splitlines()] == [1, 1, 1]
    assert "Pig" in report.read_text()

    companion("demo", "--game", "pig", "--seed", 1, "--port", 0, "--exit")
    listed = json.loads(companion("games", "list", "--json"))
    assert (listed["game"], listed["finished"]) == ("pig", True)
    record = tmp_path / "pig.json"
    record.write_text(companion("games", "export", listed["id"], "--format", "record"))
    companion("games", "import", record, "--data", tmp_path / "elsewhere")
    assert (
        json.loads(companion("games", "list", "--json", "--data", tmp_path / "elsewhere"))[
            "entries"
        ]
        == listed["entries"]
    )
