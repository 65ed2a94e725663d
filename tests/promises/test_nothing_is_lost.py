import resource
import subprocess
from random import Random

import pytest

from companion.engine.commands import Throw
from companion.storage import journal as journal_module
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.dice import VirtualDice
from tests.promises.kills import histories, kill_many
from tests.support.server import COMPANION, Server, fetch, until
from tests.support.store import start_store


def set_cash(server, cents):
    return server.post("api/command", {"command": {"type": "SetCash", "shopper": 0, "cash": cents}})


@pytest.fixture
def game_id(tmp_path):
    with Journal(tmp_path / "data") as journal:
        return start_store(Table(journal)).id


@pytest.mark.usefixtures("deck_drawn")
def test_nothing_announced_is_missing_after_a_kill(tmp_path):
    assert kill_many(tmp_path / "data", 5, Random(5)) > 0


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_disk_that_takes_no_write_refuses_taps_holds_throws_and_recovers(run_server, game_id):
    def limit_files_to(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with VirtualDice() as dice:
        server = run_server("serve", "--dice", dice.port)
        until(lambda: dice.due == "d6")
        assert set_cash(server, 1)[0] == 200
        limit_files_to(0)
        status, answer = set_cash(server, 2)
        assert status == 507
        assert "The game is as it was" in answer["error"]
        with pytest.raises(TimeoutError):
            dice.throw(Throw("d6", 1), timeout=0.5)
        assert server.state()["entry"] == histories(server.data)[game_id].head.number == 1

        limit_files_to(resource.RLIM_INFINITY)
        assert set_cash(server, 3) == (200, {"entry": 2})
        dice.throw(Throw("d6", 2))
    server.kill()
    entries = histories(server.data)[game_id].entries
    assert [entries[1].command.cash, entries[2].command.cash, entries[3].command.face] == [1, 3, 2]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
@pytest.mark.parametrize("end", [Server.kill, Server.stop])
def test_it_starts_into_the_game_on_a_full_disk_and_recovers(run_server, game_id, end):
    first = run_server("serve")
    assert set_cash(first, 1)[0] == 200
    end(first)
    # Room for its output, but not for SQLite's index of 32 KB.
    server = run_server("serve", program=("prlimit", "--fsize=8000:unlimited", *COMPANION))
    assert server.state()["entry"] == 1
    assert "Cleo" in fetch(server.link)[1]
    assert set_cash(server, 2)[0] == 507

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert set_cash(server, 3) == (200, {"entry": 2})
    assert histories(server.data)[game_id].head.command.cash == 3


def test_a_second_server_on_the_same_data_is_refused(run_server):
    first = run_server("serve")
    second = subprocess.run(
        [*COMPANION, "demo", "--port", "0", "--data", first.data], capture_output=True, text=True
    )
    assert second.returncode == 2
    assert "another companion is running on this data" in second.stderr


def test_a_clock_that_jumps_back_changes_no_order(tmp_path, monkeypatch):
    years = iter(range(2030, 0, -1))
    for module in ("companion.table.table", journal_module.__name__):
        monkeypatch.setattr(f"{module}.now", lambda: f"{next(years)}-01-01T00:00:00+00:00")
    with Journal(tmp_path) as journal:
        table = Table(journal)
        ids = [start_store(table).id for _ in range(3)]
        for face in (1, 2):
            table.throw(Throw("d6", face), "port")
        assert ([game.id for game in journal.games()], journal.last_opened()) == (ids, ids[-1])
    assert [entry.command.face for entry in histories(tmp_path)[ids[-1]].entries[1:]] == [1, 2]
