import json
import signal
import subprocess

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from tests.devices.bench import Socket
from tests.support.dice.sketch_board import SketchBoard
from tests.support.server import COMPANION, until


@pytest.fixture
def board():
    with Socket() as board:
        yield board


@pytest.fixture
def watch(board):
    started = []

    def watch(*words, prefix=""):
        pings = len(board.heard("PING"))
        command = [*COMPANION, "dice", "watch", "--dice", prefix + board.port, *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, text=True, **pipes))
        board.expect("PING", pings + 1)
        return started[-1]

    yield watch
    for process in started:
        with process:
            process.kill()


def printed(process):
    out, errors = process.communicate(timeout=60)
    assert process.returncode == 0, errors
    return [json.loads(line) for line in out.splitlines()], errors


def test_each_throw_is_printed_once_and_none_is_acknowledged_unprinted(board, watch):
    process = watch("--json", "--count", "3", prefix="d6=")
    board.send(b"2\n", *["ROLL 00c0ffee 1 d6 4"] * 2, b"3\n", "ROLL 00c0ffee 2 d6 9")
    board.send("ROLL 00c0ffee 2 d12 B4", "ROLL 00c0ffee 3 d6 1")
    throws, errors = printed(process)
    assert throws == [
        {"die": "d6", "face": 2},
        {"die": "d6", "face": 4},
        {"die": "d12", "face": 4, "dot": "blue"},
    ]
    assert board.heard("ACK") == ["ACK 00c0ffee 1", "ACK 00c0ffee 1", "ACK 00c0ffee 2"]
    assert "Repeats: 1. Lines skipped: 2." in errors

    again = watch("--json", "--count", "1")
    board.send("ROLL 00c0ffee 2 d12 B4", "ROLL 00c0ffee 3 d6 1")
    assert printed(again)[0] == [{"die": "d6", "face": 1}]


def test_throws_are_printed_as_they_come_until_ctrl_c(board, watch):
    process = watch()
    board.send("ROLL 00c0ffee 1 d12 R2")
    assert process.stdout.readline() == "d12 red 2\n"
    process.send_signal(signal.SIGINT)
    assert printed(process)[0] == []


@pytest.mark.parametrize("command", ["watch", "flash"])
@pytest.mark.parametrize(
    ("name", "cause"), [("gone", "There is no such port."), ("file", "That is not a serial port.")]
)
def test_a_port_that_will_not_open_ends_it_with_one_message(tmp_path, command, name, cause):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(main, ["dice", command, "--dice", str(tmp_path / name)])
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert f"{tmp_path / name}: {cause}" in result.stderr


def test_a_garbled_memory_of_throws_does_not_stop_the_watch(tmp_path, board, watch):
    (tmp_path / "watched-dice.json").write_text('{"x":' + "[" * 100_000)
    process = watch("--json", "--count", "1", "--data", str(tmp_path))
    board.send("ROLL 00c0ffee 1 d6 4")
    assert printed(process)[0] == [{"die": "d6", "face": 4}]


def test_what_a_newer_companion_remembers_is_left_untouched(tmp_path, board):
    newer = tmp_path / "watched-dice.json"
    newer.write_text('{"format": 2}')
    words = ["dice", "watch", "--dice", board.port, "--data", str(tmp_path)]
    result = CliRunner().invoke(main, words)
    assert (result.exit_code, newer.read_text()) == (2, '{"format": 2}')


def test_a_sketch_is_paired_at_its_rate_and_then_watched(tmp_path):
    def throws(*faces):
        return [(0.1, b"Dice v2 ready\r\n"), *((0.3, b"Got a %d!\r" % face) for face in faces)]

    def run(*words):
        result = CliRunner().invoke(main, ["dice", *words, "--json"])
        assert result.exit_code == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    with SketchBoard(57600, lambda: throws(*[4, 1, 6] * 99)) as board:
        paired = run("pair", "--dice", f"d6={board.port}", "--faces", "4,1,6")
        assert paired == [{"die": "d6", "baud": 57600}]
        board.script = lambda: throws(2, 2, 5)
        until(lambda: not board.is_open)
        (tmp_path / "alias").symlink_to(board.port)
        watched = run("watch", "--dice", str(tmp_path / "alias"), "--count", "3")
    assert [throw["face"] for throw in watched] == [2, 2, 5]


def test_a_rate_may_be_named_by_hand():
    with SketchBoard(9600, lambda: [(0.2, b"5\r")] * 99) as board:
        words = ["dice", "watch", "--dice", f"d6={board.port}@9600", "--count", "1"]
        assert CliRunner().invoke(main, words).stdout == "d6 5\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("pair --dice /x", "as d6=/x"),
        ("pair --dice d6=/x --faces 4,1,7", "1 to 6"),
        ("pair --dice d6=/x --faces 4,4,4", "not all the same"),
        ("pair --dice d6=/x --faces four", "as numbers"),
        ("pair --dice d6=/x/y --faces 4,1,6", "/x/y: There is no such port."),
        ("pair --dice d6=/x/y", "/x/y: There is no such port."),
        ("watch --dice pixels", "None is paired."),
    ],
)
def test_what_cannot_be_paired_or_watched_is_refused(words, cause):
    result = CliRunner().invoke(main, ["dice", *words.split()])
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True), result.stderr
