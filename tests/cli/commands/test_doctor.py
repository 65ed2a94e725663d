import json
import shutil
from datetime import UTC, datetime

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.devices import checks
from companion.devices.gpio import panel
from companion.virtual.dice import VirtualDice


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.setattr(panel, "BLINK", 0)
    monkeypatch.setattr("companion.cli.commands.doctor._SERVICE_RUNS", tmp_path / "service")
    return lambda *words: CliRunner().invoke(main, ["doctor", *map(str, words)])


def test_a_sound_table_passes(doctor, tmp_path):
    picture = np.random.default_rng(0).integers(60, 200, (1080, 1920, 3), np.uint8)
    cv2.imwrite(str(tmp_path / "table.jpg"), picture)
    with VirtualDice() as dice:
        result = doctor("--dice", dice.port, "--camera", tmp_path, "--data", tmp_path, "--json")
    parts = [json.loads(line) for line in result.stdout.splitlines()]
    assert [part["part"].split()[0] for part in parts] == [
        "Dice",
        "Camera",
        "Lamps",
        "Disk",
        "Clock",
    ]
    assert {part["condition"] for part in parts} == {"ok"}
    assert (parts[0]["state"], result.exit_code) == ("Ready: d6 and d12.", 0)


def test_each_fault_is_named_with_its_cure(doctor, tmp_path):
    (tmp_path / "settings.toml").write_text("[gpio]\nundo = 5\n")
    result = doctor("--dice", tmp_path / "x", "--camera", tmp_path / "y", "--data", tmp_path)
    assert (result.stdout.count("!!"), result.exit_code) == (3, 1)
    assert "Plug the dice in" in result.stdout
    assert "GPIO 5 can't serve both" in result.stdout


def test_the_devices_of_a_running_service_are_left_alone(doctor, tmp_path):
    (tmp_path / "service").mkdir()
    result = doctor("--dice", tmp_path / "x", "--data", tmp_path)
    assert "sudo systemctl stop tabletop-companion" in result.stdout
    assert result.exit_code == 0


def test_a_disk_that_is_full_or_no_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "Nothing can be stored" in str(checks.check_disk(tmp_path / "file/data"))
    usage = shutil.disk_usage(tmp_path)._replace(free=3_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert str(checks.check_disk(tmp_path / "new").state).startswith("Only 3 MB are free")


def test_a_clock_that_has_gone_back(tmp_path):
    (tmp_path / "journal.sqlite3").touch()
    assert checks.check_clock(tmp_path, datetime(2001, 1, 1, tzinfo=UTC)).condition == "trouble"
