"""Past games on the real server, and in a real browser."""

import http.client
import json
import re
import subprocess
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from companion.engine.commands import EndGame
from companion.storage.journal import Journal
from companion.table.table import Table
from tests.archive.past_games import ODD_NAMES, bots_play, forged, half_played
from tests.support.games import GAMES
from tests.support.pages.access import check_screen
from tests.support.pages.browser import tap
from tests.support.server import COMPANION, Server, fetch


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    data = tmp_path_factory.mktemp("history") / "data"
    with Journal(data, GAMES) as journal:
        table = Table(journal)
        comics, store = (bots_play(table, g)[0] for g in ("bagged-and-boarded", "bag-or-basket"))
        short = half_played(table)
        table.submit(EndGame())
        earlier, live = half_played(table), half_played(table)
    server = Server(data, "serve")
    yield SimpleNamespace(
        server=server,
        link=server.link,
        comics=comics,
        store=store,
        short=short,
        earlier=earlier,
        live=live,
    )
    assert server.stop() == 0
    assert "Traceback" not in server.output, server.output
    assert "can't be drawn" not in server.output, server.output


def upload(past, content):
    head = b'--x\r\nContent-Disposition: form-data; name="record"; filename="<b>.json"\r\n\r\n'
    kind = {"Content-Type": "multipart/form-data; boundary=x"}
    return fetch(f"{past.link}games", head + content + b"\r\n--x--\r\n", kind)


def test_an_unfinished_game_keeps_its_secrets(past):
    for game in (past.live, past.earlier):
        for route in ("replay", "replay?at=1", "record", "bgstats"):
            assert fetch(f"{past.link}games/{game}/{route}")[0] == 409
        for route in (f"games/{game}", f"games/{game}/csv"):
            status, text = fetch(past.link + route)
            assert (status, re.findall(r"stole|bought|Seafoods|Take", text)) == (200, [])
        assert "A record of this game" not in text
        status, record = past.server.post(f"games/{game}/record")
        assert (status, record["id"]) == (200, game)
        assert "A record of this game" in fetch(f"{past.link}games/{game}/csv")[1]
    assert "A record of this game" in fetch(f"{past.link}log")[1]


def test_a_game_taken_up_again_closes_its_replay(past):
    replay = f"{past.link}games/{past.short}/replay?at=2"
    assert "stole 16" in fetch(replay)[1]
    past.server.post(f"games/{past.short}/resume")
    assert "Charts and replay" in fetch(past.link)[1]
    past.server.post("api/undo")
    assert fetch(replay)[0] == 409
    past.server.post("api/redo")
    past.server.post(f"games/{past.live}/resume")


def test_past_games_are_the_hosts(past):
    seat = past.server.post("seats/0/link")[1]["link"]
    for route in ("games", "players", *(f"games/{past.store}{r}" for r in ("", "/replay", "/csv"))):
        assert fetch(seat + route)[0] == 403
        assert fetch(past.link + route.replace(past.store, "nope"))[0] == (
            404 if "/" in route else 200
        )
    assert fetch(f"{seat}games/{past.live}/record", {})[0] == 403


def test_no_moment_of_a_replay_has_anything_that_changes_the_table(past):
    for game in (past.comics, past.store):
        for at in (-5, *range(1, 400, 13), "x"):
            status, page = fetch(f"{past.link}games/{game}/replay?at={at}")
            assert (status, re.findall(r"data-(?:command|post|sheet)|<script>", page)) == (200, [])


def test_imports_leave_the_running_table_alone(past):
    before = past.server.state()
    record = json.dumps(fetch(f"{past.link}games/{past.short}/record")[1]).encode()
    command = [*COMPANION, "games", "import", "-", "--data", past.server.data]
    subprocess.run(command, input=forged(record, lambda f: f.update(id="typed")), check=True)
    assert 'id="game-typed"' in fetch(f"{past.link}games")[1]

    def other_rules(file):
        file["id"] = "odd"
        file["log"][1]["record"]["events"][0]["mark"]["paid"] = 1

    assert upload(past, forged(record, other_rules))[1]["id"] == "odd"
    assert fetch(f"{past.link}games/odd/replay?at=3")[0] == 200
    assert "not played on" in past.server.post("games/odd/resume")[1]["error"]
    status, answer = upload(past, record[:-9])
    assert (status, answer["error"][:28]) == (400, "“<b>.json”: The file stops i")
    with closing(http.client.HTTPConnection(urlsplit(past.link).netloc, timeout=60)) as client:
        # It is refused unread, so none of it is sent.
        headers = {
            "Content-Length": str(33 * 2**20),
            "Content-Type": "multipart/form-data; boundary=x",
        }
        client.request("POST", urlsplit(past.link).path + "games", headers=headers)
        assert client.getresponse().status == 413
    assert past.server.state() == before


def test_from_the_list_to_the_replay_and_a_rematch(past, open_page):
    page = open_page(f"{past.link}players", 360, 740)
    expect(page.locator("#records-bagged-and-boarded th[scope=row]")).to_have_count(4)
    check_screen(page)
    tap(page, "‹ Back")
    check_screen(page)
    tap(page, page.locator(f"#game-{past.short} a"))
    expect(page.locator("#standings bdi")).to_have_text(list(ODD_NAMES))
    expect(page.locator(".chart > svg").first).to_contain_text("<script>")
    check_screen(page)
    tap(page, "Send to BG Stats")
    expect(page.get_by_alt_text("A QR code")).to_be_visible()
    tap(page, "Close", "Replay")

    line, secrets = page.locator("#replay-line"), page.locator("#secrets-0")
    expect(secrets).to_contain_text("Handbag: empty")
    page.locator("#slider").fill("2")
    expect(line).to_contain_text("<script> stole 16")
    expect(page).to_have_url(re.compile(r"\?at=2$"))
    page.reload()
    expect(secrets).to_contain_text("Handbag: 16")
    check_screen(page)
    page.get_by_label("Back a throw").click()
    expect(line).to_contain_text("Throw 1")
    page.get_by_label("On a step").click()
    page.locator("#play").click()
    expect(page.locator("#winner")).to_contain_text("<script> wins")

    tap(page, "‹ Back", "Rematch")
    assert [box.input_value() for box in page.locator("[name=player]").all()[:4]] == [*ODD_NAMES]
    expect(page.locator("[name=level][value=scorekeeper]")).to_be_checked()


def test_saving_and_importing_on_the_tablet(past, open_page):
    page = open_page(f"{past.link}games/{past.earlier}")
    with page.expect_download() as saved:
        tap(page, "Save as CSV")
    assert Path(saved.value.path()).read_bytes().startswith(b"\xef\xbb\xbfentry,")
    with page.expect_download() as saved:
        tap(page, "Save the record", "Save it, and note it in the log")
    name = saved.value.suggested_filename
    assert re.fullmatch(rf"bag-or-basket-[\d-]{{10}}-{past.earlier}\.json", name)
    expect(page.locator("#overlay")).to_be_hidden()
    tap(page, "‹ Back")
    page.locator("#record-file").set_input_files(__file__)
    expect(page.locator("#toast")).to_contain_text("isn't a game's record")
    page.locator("#record-file").set_input_files(saved.value.path())
    expect(page.locator(".notice")).to_contain_text("already stored")
