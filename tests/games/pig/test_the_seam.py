"""A third game is a package of its own. Here pip installs one, and no line of ours changes."""

import json
import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.install import ROOT, run
from tests.support.pages.browser import start_game, tap
from tests.support.server import COMPANION, fetch


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with-pig")
    pip = (sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder)
    run(*pip, ROOT / "examples" / "pig", cwd=folder)
    return folder


@pytest.fixture(autouse=True)
def _installed(site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)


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


def test_it_keeps_the_contract():
    suite = ("tests/conformance/test_conformance.py", "-k", "pig-", "-p", "no:cacheprovider")
    # pytest fails, too, when it selects nothing.
    run(sys.executable, "-m", "pytest", *suite, cwd=ROOT)


def test_a_game_outlasts_its_plug_in(run_server, open_page, site, monkeypatch):
    server = run_server("serve")
    page = open_page(server.link)
    start_game(page, "Pig", "Referee", ["Ana", "Ben"])
    tap(page, page.get_by_role("button", name="d6 6"), "Hold")
    game, listing = server.state()["game"], ("games", "list", "--json", "--data", server.data)
    server.stop()
    before = json.loads(companion(*listing))

    with monkeypatch.context() as uninstalled:
        uninstalled.setenv("PYTHONPATH", os.environ["PYTHONPATH"].replace(str(site), str(ROOT)))
        reason = json.loads(companion(*listing))["problem"]
        assert "plug-in" in reason
        assert "pig" in reason
        assert "Nothing in" in companion("games", "restore", "--data", server.data)
        server.start()
        page.goto(server.link + "games")
        expect(page.locator("main")).to_contain_text(reason)
        for route in ("", "new", "players", "editions", f"games/{game}"):
            assert fetch(server.link + route)[0] == 200, route
        start_game(open_page(server.link + "new"), "Bag or Basket?", "Assistant", list("CDEF"))
        server.stop()
        record = json.loads(companion("games", "export", game, "--data", server.data))
        assert record["game"] == "pig"

    assert json.loads(companion(*listing).splitlines()[0]) == before
    assert before["entries"] == 2
