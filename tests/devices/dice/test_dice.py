"""Dice on real ptys, against the real table and its journal on disk."""

import errno
import os
import select
import sqlite3
from contextlib import ExitStack, closing, suppress
from queue import SimpleQueue

import pytest

from companion.devices.dice import serial_ports
from companion.devices.dice.all_dice import Dice
from companion.devices.dice.serial_ports import (
    PICO,
    NamedPort,
    UsbPort,
    named_ports,
    open_port,
    why_closed,
)
from companion.devices.dice.source import Host
from companion.devices.hardware import Hardware
from companion.engine.commands import Throw
from companion.engine.errors import BadInput
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.dice import VirtualDice
from tests.devices.bench import Socket
from tests.support.server import until
from tests.support.store import start_store


@pytest.fixture
def keep():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def table(keep, tmp_path):
    table = Table(keep(Journal(tmp_path)))
    start_store(table)
    return table


def joined(table, *ports, **options):
    return Hardware(table, named_ports(ports), usb_ports=list, **options)


def quick(table, ports, usb, wait=0.3):
    host = Host(take=table.throw, usb_ports=lambda: usb, retry_after=0.02, answer_within=wait)
    return Dice(ports, host)


def thrown(table):
    return sorted(str(throw) for c in table.face_counts().values() for throw in c.elements())


def unread(board):
    with os.fdopen(os.open(board.port, os.O_RDONLY | os.O_NOCTTY), "rb") as hosts_end:
        return select.select([hosts_end], [], [], 0)[0]


def is_free(port):
    with suppress(OSError), open_port(port, 0):
        return True


def says(dice, words):
    return until(lambda: [part for part in dice.health() if words in str(part)], repr(words))[0]


def test_the_due_die_follows_the_game_and_its_undo(keep, table):
    dice = keep(VirtualDice())
    keep(joined(table, dice.port))
    until(lambda: dice.due == "d6")
    dice.throw(Throw("d6", 2))
    dice.throw(Throw("d6", 5))
    until(lambda: dice.due == "d12")
    table.undo()
    until(lambda: dice.due == "d6")


def test_a_die_that_is_not_due_is_acknowledged_and_never_saved_up(keep, table):
    dice = keep(VirtualDice())
    keep(joined(table, dice.port))
    dice.throw(Throw("d12", 3, "red"))
    assert str(table.snapshot().thrown.ignored) == "The d6 is due."
    dice.throw(Throw("d6", 1))
    dice.throw(Throw("d6", 1))
    assert (table.snapshot().live.entries, table.snapshot().status.due) == (2, "d12")


@pytest.mark.parametrize("ports", [1, 2])
def test_a_line_that_comes_while_a_throw_is_being_stored_is_ignored(keep, table, ports):
    boards = [keep(Socket()) for _ in range(ports)]
    keep(joined(table, *(board.port for board in boards)))
    with closing(sqlite3.connect(table.journal.path, isolation_level=None)) as slow_disk:
        slow_disk.execute("BEGIN IMMEDIATE")
        for board in (boards[0], boards[-1]):
            board.send(b"d6 4\n")
            until(lambda board=board: not unread(board))
    until(lambda: table.snapshot().thrown and table.snapshot().thrown.ignored)
    now = table.snapshot()
    assert str(now.thrown.ignored) == "It came together with the throw before."
    assert (now.live.entries, now.thrown.fits, len(thrown(table))) == (1, now.status, 2)


def test_plain_lines_count_however_quickly_they_come_in_turn(keep, table):
    board, entries = keep(Socket()), SimpleQueue()
    keep(joined(table, board.port))
    table.subscribe(lambda now: entries.put(now.live.entries))
    for count, line in enumerate([b"d6 4\n", b"d6 4\n", b"d12 1\n"] * 10):
        assert entries.get(timeout=30) == count
        board.send(line)
    assert entries.get(timeout=30) == 30


def test_a_repeat_counts_once_also_after_the_host_restarts(keep, tmp_path):
    board = keep(Socket())
    for life, seqs in enumerate([(5, 5), (5, 2, 9)], 1):
        with Journal(tmp_path) as journal, joined(table := Table(journal), board.port):
            board.send(*(f"ROLL 00c0ffee {seq} d6 {life}" for seq in seqs))
            board.expect(f"ACK 00c0ffee {seqs[-1]}", seqs.count(seqs[-1]))
            counted = thrown(table)
    assert counted == ["d6 1", "d6 2"]
    assert [ack.split()[2] for ack in board.heard("ACK")] == ["5", "5", "5", "2", "9"]


def test_a_rebooted_board_counts_from_one_again(keep, table):
    board = keep(Socket())
    keep(joined(table, board.port))
    board.send("ROLL 00000001 8 d6 1", b"ROLL 00000001 9 d", b"\n", "ROLL 00000002 1 d6 2")
    board.expect("ACK 00000002 1")
    assert thrown(table) == ["d6 1", "d6 2"]


def test_a_throw_that_the_disk_refuses_gets_no_ack_until_it_is_stored(keep, table):
    board, warnings = keep(Socket()), []
    hardware = keep(joined(table, board.port, warn=warnings.append))
    database = keep(closing(sqlite3.connect(table.journal.path, isolation_level=None)))
    database.execute(
        "CREATE TRIGGER full BEFORE INSERT ON throws BEGIN SELECT raise(ABORT, 'disk is full'); END"
    )
    board.send("ROLL 00c0ffee 1 d6 4")
    assert says(hardware, "disk is full").condition == "trouble"
    assert (board.heard("ACK"), table.snapshot().live.entries) == ([], 0)
    database.execute("DROP TRIGGER full")
    board.send("ROLL 00c0ffee 1 d6 4")
    board.expect("ACK 00c0ffee 1")
    until(lambda: len(warnings) == 2)
    assert (table.snapshot().live.entries, warnings[1][-6:]) == (1, "Ready.")


def test_several_ports_of_both_kinds(keep, table):
    six, twelve = keep(Socket()), keep(Socket())
    keep(joined(table, six.port, f"D12={twelve.port}"))
    six.send("ROLL 00c0ffee 1 d6 3")
    twelve.send(b"10\r\n10\r\n")
    until(lambda: len(thrown(table)) == 3)
    assert thrown(table) == ["d12 blue 4", "d12 blue 4", "d6 3"]


def test_dice_that_never_read_do_not_stall_the_host(keep):
    board, taken = keep(Socket()), []
    keep(Dice([NamedPort(board.port)], Host(take=lambda t, **_: taken.append(t), usb_ports=list)))
    board.send(*(f"ROLL 00c0ffee {seq} d6 3" for seq in range(1, 4001)))
    until(lambda: len(taken) == 4000)


def test_a_missing_port_is_retried_and_plain_lines_count_again_once_reopened(keep, table, tmp_path):
    name = tmp_path / "dice"
    dice = keep(quick(table, [NamedPort(str(name))], []))
    assert says(dice, "There is no such port.").condition == "trouble"
    for line in ("ROLL 00c0ffee 1 d6 1", b"d6 2\n"):
        with Socket() as board:
            name.symlink_to(board.port)
            board.expect("PING")
            board.send(line)
            says(dice, "eady")
            name.unlink()
        until(lambda: dice.health()[0].condition == "trouble")
    assert thrown(table) == ["d6 1", "d6 2"]


@pytest.mark.parametrize("named", [True, False])
def test_replugged_dice_are_followed_to_their_new_name(keep, table, named):
    first, second = keep(Socket()), keep(Socket())
    usb = [UsbPort(first.port, PICO, "e6614c")]
    dice = keep(quick(table, [NamedPort(first.port)] if named else [], usb, wait=60))
    first.send("ROLL 00000001 1 d6 1")
    first.expect("ACK")
    usb[:] = [UsbPort(second.port, PICO, "e6614c")]
    first.unplug()
    second.expect("PING")
    second.send("ROLL 00000002 1 d6 2")
    second.expect("ACK")
    assert thrown(table) == ["d6 1", "d6 2"]
    until(lambda: [str(part.part) for part in dice.health()] == [f"Dice on {second.port}"])


def test_the_search_tries_only_picos_and_lets_go_of_one_that_is_no_die(keep, table):
    modem, other, usb = keep(Socket()), keep(Socket()), []
    dice = keep(quick(table, [], usb))
    assert says(dice, "No electronic dice").condition == "absent"
    usb += [UsbPort(modem.port, (0x12D1, 0x1001)), UsbPort(other.port, PICO)]
    says(dice, "A board that doesn't answer")
    until(lambda: is_free(other.port))
    assert (modem.heard(), set(other.heard())) == ([], {"PING"})


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ("HELLO 2 00c0ffee d6", "They speak protocol 2"),
        ("HELLO 1 00c0ffee d6", "They have stopped answering."),
        (b"\xf8\x80\x00\x80", "pair it"),
        (b"4\n", "pair it"),
    ],
)
def test_trouble_is_put_in_plain_words(keep, table, sent, words):
    board = keep(Socket())
    dice = keep(quick(table, [NamedPort(board.port)], []))
    board.send(sent)
    assert says(dice, words).condition == "trouble"


def test_a_port_in_use_is_taken_once_it_is_free(keep, table):
    board = keep(Socket())
    with open_port(board.port, 0):
        dice = keep(quick(table, [NamedPort(board.port)], []))
        says(dice, "Another program has the port open.")
    board.expect("PING")


def test_listing_survives_a_port_that_vanishes_meanwhile(monkeypatch):
    monkeypatch.setattr(serial_ports, "comports", lambda: [int(None, 16)])
    assert serial_ports.plugged_in() == []


def test_the_cure_for_a_forbidden_port_is_dialout(tmp_path):
    _, cure = why_closed(str(tmp_path / "ttyACM0"), PermissionError(errno.EACCES, "denied"))
    assert str(cure).startswith("Add your user to dialout (sudo usermod -aG dialout ")


@pytest.mark.parametrize(
    "typed",
    [
        [""],
        ["d6="],
        ["d8=/x"],
        ["a\0b"],
        ["/x@fast"],
        ["/x@0"],
        ["@9600"],
        ["/x/y", "d6=/x/../x/y"],
    ],
)
def test_port_names_that_make_no_sense_are_refused(typed):
    with pytest.raises(BadInput, match="dice port"):
        named_ports(typed)
