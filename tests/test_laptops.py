"""Without the modules that only POSIX has. scripts/platforms.sh checks the rest, by its types."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from serial import SerialException

from companion.cli import service
from companion.devices.dice.serial_ports import why_closed
from companion.engine.commands import Throw
from companion.virtual.dice import VirtualDice
from tests.support.cameras.camera import FULL, Overhead
from tests.support.install import ROOT
from tests.support.server import COMPANION, fetch, until


@pytest.fixture
def no_posix(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", f"{ROOT / 'tests/support/no_posix'}{os.pathsep}{ROOT}")
    hidden = subprocess.run([sys.executable, "-c", "import fcntl"], capture_output=True)
    assert b"ModuleNotFoundError" in hidden.stderr


def companion(*words):
    done = subprocess.run([*COMPANION, *map(str, words)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_table_with_dice_and_a_camera_is_served_backed_up_and_restored(
    no_posix, run_server, tmp_path
):
    overhead = Overhead(tmp_path, learnt=False)
    overhead.show(FULL)
    with VirtualDice() as dice:
        server = run_server("serve", "--dice", dice.port, "--camera", overhead.folder)
        game = {"game": "bag-or-basket", "level": "assistant", "players": list("ABCD")}
        assert server.post("api/games", game)[0] == 200
        until(lambda: dice.due)
        dice.throw(Throw("d6", 4))
    assert server.state()["entry"] == 1
    until(lambda: fetch(server.link + "camera/picture.jpg")[0] == 200, "a picture")
    companion("backup", tmp_path / "table.backup", "--data", server.data)
    assert "Games added: 1" in companion("restore", tmp_path / "table.backup")


def test_the_demo_plays_and_a_sheet_is_scored(no_posix, deck_drawn):
    how = ("--game", "bag-or-basket", "--level", "assistant", "--seed", 1, "--port", 0)
    assert "was won by" in companion("demo", *how, "--exit")
    assert json.loads(companion("score", ROOT / "docs/sheet.toml", "--json"))["winners"]


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (FileNotFoundError(2, "The system cannot find the file specified."), "no such port"),
        (PermissionError(13, "Access is denied."), "Another program"),
    ],
)
def test_a_com_port_says_why_it_stays_closed(error, cause):
    as_pyserial_has_it = SerialException(f"could not open port 'COM3': {error!r}")
    assert cause in str(why_closed("COM3", as_pyserial_has_it)[0])


def test_the_link_is_on_the_wifi_and_not_on_a_virtual_machines_adapter(monkeypatch):
    described = {
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Realtek PCIe GbE Family Controller": "169.254.3.4",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.178.23",
    }
    adapters = [
        SimpleNamespace(name="{846EE342}", nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in described.items()
    ]
    monkeypatch.setattr(service.ifaddr, "get_adapters", lambda: adapters)
    assert service.own_address() == "192.168.178.23"
