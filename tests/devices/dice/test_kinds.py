"""Dice that are found by looking. Pixels go through bleak to a BlueZ on a bus of our own."""

import shutil
from pathlib import Path

import pytest

from companion.devices.checks import check_dice
from companion.devices.dice.all_dice import Dice
from companion.devices.dice.serial_ports import NamedPort, UsbPort
from companion.devices.dice.source import Host
from companion.devices.hardware import Hardware
from companion.engine.commands import Throw
from tests.devices.bench import Socket
from tests.support.dice.bluez import own_bluez
from tests.support.dice.pixels_evening import Evening, tap
from tests.support.dice.sketch_board import SketchBoard
from tests.support.server import until
from tests.support.store import start_store

PIXELS = [NamedPort("pixels")]


@pytest.fixture
def bluez():
    with own_bluez() as running:
        yield running


@pytest.fixture
def data(tmp_path):
    """With a paired d12, the first die of a `BlueZ`, and a paired clone of an Uno."""
    return shutil.copytree(Path(__file__).parents[2] / "fixtures/dice-1", tmp_path / "paired")


def says(dice, words):
    until(lambda: any(words in str(part) for part in dice.health()), repr(words))


def test_only_finished_rolls_count_and_each_lost_one_is_asked_about(bluez, table, tmp_path):
    evening = Evening(bluez, table, tmp_path, seed=1)
    evening.play(60, drop_one_in=3)
    assert [what for what in +evening.fates if what.startswith("FAULT")] == []
    assert min(evening.fates["counted"], evening.fates["lost, and asked about"]) > 8


def test_the_due_die_glows_and_a_d12_shows_its_dot(bluez, table, data):
    start_store(table)
    twelve = bluez.add("Twelve", 12, 6)
    with Hardware(table, PIXELS, data=data) as hardware:
        says(hardware, "Ready: d12.")
        for face, lit in ((2, 1), (9, 2)):
            twelve.roll(face)
            until(lambda lit=lit: len(twelve.blinks) == lit)
        assert twelve.blinks == [0xFF0000, 0x0000FF]
        assert table.snapshot().thrown.throw == Throw("d12", 3, "blue")
        for _ in range(2):
            table.throw(Throw("d6", 1), "typed")
        until(lambda: twelve.blinks[2:])
        assert tap(hardware.dice, "Twelve", "Forget")
        until(lambda: not twelve.connected)
    assert "Twelve" not in (data / "dice/pixels.json").read_text()


def test_the_doctor_finds_a_die_that_a_killed_table_left_connected(bluez, data):
    twelve = bluez.add("Twelve", 12, 6)
    assert "Ready" in str(check_dice(PIXELS, data=data)[0])
    bluez.do(lambda: bluez.connect(twelve))
    twelve.drain(9)
    assert "The battery is low: 9 per cent." in str(check_dice(PIXELS, data=data)[0])


def test_with_no_bluetooth_other_dice_work_and_it_may_come_later(bluez, data):
    bluez.add("Twelve", 12, 6)
    bluez.power(False)
    taken = []
    host = Host(take=lambda throw, **_: taken.append(throw), data=data, retry_after=0.02)
    with Socket() as board, Dice(PIXELS, host) as dice:
        says(dice, "Bluetooth is switched off.")
        dice.choose([*dice.chosen, NamedPort(board.port)])
        board.send(b"d6 4\n")
        until(lambda: taken)
        bluez.power(True)
        dice.choose(PIXELS)
        until(lambda: [str(part.state) for part in dice.health()] == ["Ready: d12."])


def test_a_missing_adapter_is_named(data, monkeypatch):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={data}/no-bus")
    assert "No Bluetooth adapter answers." in str(check_dice(PIXELS, data=data)[0])


def test_the_search_opens_a_paired_board_and_leaves_its_twin_alone(data):
    taken = []
    with (
        SketchBoard(9600, lambda: [(0.2, b"face is: 2\nface is: 5\n")]) as die,
        SketchBoard(9600, list) as printer,
    ):
        usb = [
            UsbPort(board.port, (0x1A86, 0x7523), None, socket)
            for board, socket in ((die, "1-1.2"), (printer, "1-1.3"))
        ]
        host = Host(take=lambda throw, **_: taken.append(throw), data=data, usb_ports=lambda: usb)
        with Dice([NamedPort("usb")], host) as dice:
            until(lambda: taken)
            assert (taken, printer.is_open) == ([Throw("d6", 5)], False)
            assert tap(dice, printer.port, "Pair as a d12")
            until(lambda: printer.is_open)


@pytest.mark.parametrize("stored", ['{"format": 2}', "{"])
def test_pairings_that_cannot_be_read_are_named_and_left(data, stored):
    (data / "dice/pixels.json").write_text(stored)
    (health,) = check_dice(PIXELS, data=data)
    assert (health.condition, "pixels.json" in str(health)) == ("trouble", True)
    assert (data / "dice/pixels.json").read_text() == stored
