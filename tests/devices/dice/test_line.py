import tracemalloc
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.devices.dice.line import LineSplitter, seal
from companion.devices.dice.talk import Talk
from companion.engine.commands import Throw
from tests.devices.bench import sealed

ROLL = sealed("ROLL 00c0ffee 7 d12 B4")
ACK = sealed("ACK 00c0ffee 7")


def talk_to(**options):
    stored = []
    return Talk(lambda throw, serial: stored.append((str(throw), serial)), **options), stored


def test_the_checksum_is_the_standard_crc_32():
    assert seal("123456789") == b"123456789 *cbf43926\n"


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
@pytest.mark.parametrize(
    ("said", "meant"), [("d6 4", "d6 4"), ("d12 R1", "d12 red 1"), ("d12 B6", "d12 blue 6")]
)
def test_a_roll_needs_no_hello_and_is_acknowledged(said, meant, end):
    talk, stored = talk_to()
    answer = talk.hear(sealed(f"ROLL 00c0ffee 3 {said}").replace(b"\n", end), 0)
    assert stored == [(meant, ("00c0ffee", 3))]
    assert answer == sealed("ACK 00c0ffee 3")


def test_a_boot_in_capitals_is_the_same_boot_and_is_answered_as_it_was_spelt():
    talk, stored = talk_to()
    assert talk.hear(sealed("ROLL 00C0FFEE 1 d6 1"), 0) == sealed("ACK 00C0FFEE 1")
    assert stored == [("d6 1", ("00c0ffee", 1))]


@pytest.mark.parametrize(
    "line",
    [
        *(
            sealed(f"ROLL 00c0ffee 1 {face}")
            for face in ("d6 0", "d6 7", "d6 R4", "d12 4", "d12 B7", "d12 G1", "d20 4", "d6 4 4")
        ),
        *(sealed(f"ROLL 00c0ffee {seq} d6 4") for seq in ("0", "-1", "1.0", "²", "9" * 19)),
        sealed("ROLL c0ffee 1 d6 4"),
        sealed("HELLO 2 00c0ffee d6"),
        sealed("d6 4"),
        sealed("PING"),
        ROLL.upper().replace(b"D12", b"d12"),
        ROLL[:-11] + b"\n",
        ROLL[5:],
        b"\xff\x00\n",
    ],
)
def test_a_damaged_unknown_or_impossible_line_is_counted_and_not_acknowledged(line):
    talk, stored = talk_to()
    assert (talk.hear(line, 0), stored, talk.skipped) == (b"", [], 1)


@pytest.mark.parametrize(
    ("line", "port_die", "meant"),
    [
        ("d6 4", None, "d6 4"),
        ("D6: 4", None, "d6 4"),
        ("  d6 = 4 ", None, "d6 4"),
        ("d12=10", None, "d12 blue 4"),
        ("d12 6", None, "d12 red 6"),
        ("d12 7", None, "d12 blue 1"),
        ("d12 blue 4", None, "d12 blue 4"),
        ("D12: Red 2", "d6", "d12 red 2"),
        ("4", "d6", "d6 4"),
        ("4", "d12", "d12 red 4"),
        ("12", "d12", "d12 blue 6"),
        *((line, "d6", None) for line in ("0", "7", "-4", "4.0", "4 4", "d64", "blue 4", "d6")),
        *((line, None, None) for line in ("4", "d12 13", "d12 blue 7", "d121", "d6 4 cats")),
    ],
)
def test_what_home_made_dice_print(line, port_die, meant):
    talk, stored = talk_to(port_die=port_die)
    assert talk.hear(f"{line}\r\n{line}\n".encode(), 0) == b""
    assert (stored, talk.skipped) == (([(meant, None)] * 2, 0) if meant else ([], 2))


def test_after_a_checksummed_line_plain_ones_are_noise():
    talk, stored = talk_to(port_die="d6")
    talk.hear(b"d6 1\n" + ROLL[:-2] + b"\n2\n" + sealed("HELLO 1 00c0ffee d6") + b"d6 3\n4\n", 0)
    assert stored == [("d6 1", None), ("d6 2", None)]
    assert talk.skipped == 3


def test_a_home_made_die_that_echoes_the_host_is_still_heard():
    talk, stored = talk_to()
    talk.hear(talk.say("d6", 0) + b"d6 3\n", 0)
    assert stored == [("d6 3", None)]


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("piece", [1, 1000])
@pytest.mark.parametrize(("length", "throws"), [(96, 2), (97, 1), (98, 1), (500, 1)])
def test_a_line_over_96_bytes_is_dropped_whole(length, throws, piece, end):
    talk, stored = talk_to()
    data = b"d6 4".ljust(length) + end + b"d6 5" + end
    for start in range(0, len(data), piece):
        talk.hear(data[start : start + piece], 0)
    assert (len(stored), talk.skipped, stored[-1][0]) == (throws, 2 - throws, "d6 5")


def test_memory_is_bounded_on_an_endless_line():
    talk, stored = talk_to()
    chunk = b"d6 4 " * 800
    tracemalloc.start()
    for _ in range(5000):
        talk.hear(chunk, 0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    talk.hear(b"\n" + ROLL, 0)
    assert peak < 10 * len(chunk)
    assert (len(stored), talk.skipped) == (1, 1)


def test_ping_comes_first_and_due_after_each_hello_and_change():
    talk, _ = talk_to()
    assert talk.say(None, 0) == sealed("PING")
    assert talk.say("d6", 0.1) == sealed("DUE d6")
    assert talk.say("d6", 0.2) == b""
    talk.hear(sealed("HELLO 1 00c0ffee d6,d12"), 0.3)
    assert talk.say("d6", 0.3) == sealed("DUE d6")
    assert talk.say(None, 0.4) == sealed("DUE none")
    assert talk.say(None, 2.5) == sealed("PING")


def test_a_pico_that_was_only_found_is_no_die_until_it_says_so():
    talk, stored = talk_to(named=False)
    talk.hear(b"d6 4\n", 0)
    assert (talk.say("d6", 0), stored) == (sealed("PING"), [])


PIECES = [b"\n", b"\r", b" ", b"*", b"d6", b"d12", b"4", b"blue", b"=", b"x" * 50, ROLL, ROLL[:20]]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=9)))
def test_how_the_stream_is_cut_up_makes_no_difference(pieces):
    whole, in_pieces = LineSplitter(), LineSplitter()
    assert whole.feed(b"".join(pieces)) == [line for p in pieces for line in in_pieces.feed(p)]


def _mangled(line, rng):
    line = bytearray(line)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(line) + 1)
        patch = rng.choice([rng.randbytes(rng.randrange(3)), rng.choice(PIECES), b"9" * 20])
        line[start : start + rng.randrange(4)] = patch
    return bytes(line)


def test_fuzzed_lines_invent_no_throw_and_never_hide_the_next():
    rng = Random(1)
    talk, stored = talk_to(port_die="d6")
    talk.hear(ROLL, 0)
    for _ in range(30_000):
        assert talk.hear(_mangled(ROLL, rng) + b"\n" + ROLL, 0).endswith(ACK)
    assert set(stored) == {("d12 blue 4", ("00c0ffee", 7))}


def test_fuzzed_text_under_a_true_checksum_gives_only_throws_that_can_be_stored():
    rng, taken = Random(2), []
    for text in (b"ROLL 00c0ffee 7 d12 B4", b"HELLO 1 00c0ffee d6,d12", b"d12 blue 4"):
        for _ in range(2000):
            talk = Talk(lambda *throw_and_serial: taken.append(throw_and_serial), port_die="d6")
            mangled = _mangled(text, rng)
            talk.hear(mangled + b"\n" + sealed(mangled.decode("latin-1")), 0)
    assert len(taken) > 20
    assert all(isinstance(throw, Throw) for throw, _ in taken)
    assert all(0 < serial[1] < 2**63 for _, serial in taken if serial)


@pytest.mark.parametrize("junk", [b"\x00", b"\xff\xfe", b"\r\x7f", b"\x80" * 500])
@pytest.mark.parametrize("piece", [1, 1000])
@pytest.mark.parametrize("line", [b"d6 4\n", b"4\r\n", b"d6 4".ljust(96) + b"\n", ROLL])
def test_junk_ahead_of_a_line_costs_no_throw(junk, piece, line):
    talk, stored = talk_to(port_die="d6")
    data = junk + line
    for start in range(0, len(data), piece):
        talk.hear(data[start : start + piece], 0)
    assert [throw for throw, _ in stored] == ["d12 blue 4" if line == ROLL else "d6 4"]
    assert talk.skipped == 0
