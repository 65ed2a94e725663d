"""The demo shares a data folder with a real table, and neither opens nor changes what is its."""

import pytest
from msgspec.structs import replace

from companion.storage.editions import owners_path, save_edition
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.table import Table
from tests.support.games import GAMES
from tests.support.server import fetch
from tests.support.store import start_store

pytestmark = pytest.mark.usefixtures("deck_drawn")


def test_the_demos_key_and_the_real_tables_open_nothing_of_each_others(run_server, tmp_path):
    with Journal(tmp_path / "data") as journal:
        real_key, real_game = Keys(journal).host(), start_store(Table(journal)).id
        records = journal.timed_records(real_game)
    demo = run_server("demo", "--game", "bag-or-basket")
    origin, demo_key = demo.link.rstrip("/").split("/t/")
    assert real_key not in demo.output
    assert fetch(f"{origin}/t/{real_key}/")[0] == 403
    for page in ("", "/replay", "/csv", "/record", "/record/ask", "/bgstats"):
        assert fetch(f"{demo.link}games/{real_game}{page}")[0] == 404
    assert demo.post(f"games/{real_game}/record")[0] == 404
    assert demo.post("games")[0] == 409
    status, listed = fetch(f"{demo.link}games?demo=0")
    assert (status, real_game in listed, "· demo" in listed) == (200, False, True)
    demo.stop()

    with Journal(tmp_path / "data") as journal:
        keys = Keys(journal)
        assert (keys.host(), keys.visitor(demo_key, real_game)) == (real_key, None)
        assert journal.timed_records(real_game) == records


def test_the_demo_edits_a_copy_of_the_owners_editions(run_server, tmp_path):
    def owners_files():
        found = (tmp_path / "data/editions").rglob("*")
        return {path: path.read_bytes() for path in found if path.is_file()}

    game = GAMES["bag-or-basket"]
    save_edition(
        owners_path(tmp_path / "data", game.id), replace(game.default_edition(), name="Ours")
    )
    before = owners_files()
    demo = run_server("demo", "--game", game.id)
    assert "Ours" in fetch(f"{demo.link}editions/{game.id}")[1]
    assert demo.post(f"editions/{game.id}/name", b"name=Scribbled")[0] == 200
    assert "Scribbled" in fetch(f"{demo.link}editions/{game.id}")[1]
    assert "the demo's copy" in fetch(f"{demo.link}box")[1]
    assert owners_files() == before
