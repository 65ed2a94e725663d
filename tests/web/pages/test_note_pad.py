"""A note pad is its seat's secret, and is never lost to bad input."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.rules.game import GAME
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.storage.note_pads import NotePads
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.browser import start_game
from web.access import path_for
from web.app import create_app
from web.serving.stream import Streams

NOTE = '<b>Zoë</b> took "milk" 🥛\n'


def typed(text, was=""):
    return {"was": was, "text": text}


@pytest.fixture
def pads(tmp_path):
    """A client, and the pad's address for the shared screen and for two seats."""
    with Journal(tmp_path, GAMES) as journal:
        table, keys = Table(journal), Keys(journal)
        seating = Seating(Level.SCOREKEEPER, ("Ana", "Ben", "Cleo", "Dev"))
        table.start(GAME, GAME.prepare(seating, GAME.default_edition(), {}, Random(0)))
        dealer = OwnersBox(table, tmp_path, has_camera=False)
        client = create_app(PLUGINS, table, keys, dealer, Streams(table)).test_client()
        links = keys.host(), *(keys.seat(journal.last_opened(), seat) for seat in (0, 1))
        yield client, *(path_for(key) + "note-pad" for key in links)


def test_endless_nesting_is_the_senders_fault_on_the_coachs_routes_too(pads):
    client, shared, ana, _ = pads
    client.post(shared.replace("note-pad", "coach"), json={"allowed": True})
    answer = client.post(ana.replace("note-pad", "coach/ticks"), data='{"x":' + "[" * 100_000)
    assert (answer.status_code, "nested too deeply" in answer.json["error"]) == (400, True)


def test_no_other_user_can_read_a_pad_whichever_release_wrote_it(tmp_path):
    (folder := tmp_path / "note-pads").mkdir()
    (old := folder / "abc-0.json").write_text('{"format":1,"text":"Ben took the milk."}')
    folder.chmod(0o755)
    old.chmod(0o644)
    pads = NotePads(tmp_path)
    pads.write("abc", 1, "", "Ana bluffs")
    modes = [path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())]
    assert (modes, pads.read("abc", 0)) == ([0o700, 0o600, 0o600], "Ben took the milk.")


def test_only_its_own_seat_reads_or_writes_it(pads):
    client, shared, ana, ben = pads
    client.post(ana, json=typed(NOTE))
    assert (client.get(ana).json, client.get(ben).json) == ({"text": NOTE}, {"text": ""})
    assert client.get(shared).status_code == client.post(shared, json=typed("")).status_code == 403


@pytest.mark.parametrize(
    "body",
    [json.dumps(typed(text)) for text in ("x" * 4001, "no room beside the old", "\ud800")]
    + ["{}", "", b'{"was": "", "text": "\xff"}'],
)
def test_a_refused_note_leaves_the_old_one(pads, body):
    client, _, ana, _ = pads
    assert client.post(ana, json=typed("x" * 4000)).status_code == 200
    assert client.post(ana, data=body).status_code == 400
    assert client.get(ana).json == {"text": "x" * 4000}


@pytest.mark.parametrize(("stored", "why"), [('{"format": 2}', "newer"), ("{", "can't be read")])
def test_a_pad_that_cannot_be_read_is_left_alone(pads, tmp_path, stored, why):
    client, _, ana, _ = pads
    client.post(ana, json=typed(NOTE))
    (file,) = (tmp_path / "note-pads").iterdir()
    assert json.loads(file.read_bytes()) == {"format": 1, "text": NOTE}
    file.write_text(stored)
    assert why in client.post(ana, json=typed("new")).json["error"]
    assert file.read_text() == stored


@pytest.mark.parametrize(
    ("was", "phone", "tablet", "both"),
    [
        ("", "Ben: red", "Cy: blue", "Ben: red\nCy: blue"),
        ("a\nb", "a\nb\nc", "b\nd\n", "b\nc\nd\n"),
        ("Ben:", "Ben: red", "Ben: blue", "Ben: red\nBen: blue"),
        ("a", "a\nb", "", "b"),
    ],
)
def test_no_save_wipes_what_another_device_typed(pads, was, phone, tablet, both):
    client, _, ana, _ = pads
    client.post(ana, json=typed(was))
    client.post(ana, json=typed(phone, was))
    for _twice in range(2):
        assert client.post(ana, json=typed(tablet, was)).json == {"text": both}


# As if it had had the focus all along: getting it fetches the other device's text first.
TYPE_UNFOCUSED = """(box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
}"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied", "SecurityError"); } })"""


def test_a_pad_is_typed_on_two_devices_of_which_one_blocks_storage(run_server, open_page):
    server = run_server("serve")
    one = open_page(server.link)
    start_game(one, GAME.title, "Scorekeeper", ["Ana", "Ben", "Cleo", "Dev"])
    link = server.post("seats/0/link")[1]["link"]
    other = open_page(link)
    one.add_init_script(BLOCK_STORAGE)
    one.goto(link)
    for page, text, both in ((one, "Ben: red", "Ben: red"), (other, "Dev", "Ben: red\nDev")):
        expect(page.locator("[data-synced]")).to_be_editable()
        page.get_by_label("Note pad").evaluate(TYPE_UNFOCUSED, text)
        expect(page.locator("[data-synced]")).to_have_value(both)
    one.get_by_label("Note pad").focus()
    expect(one.get_by_label("Note pad")).to_have_value("Ben: red\nDev")
