"""The firmware's logic, which knows no pins, on a clock that the test turns."""

from collections import Counter
from random import Random

import pytest

from firmware import trigger
from firmware.board import Board
from firmware.faces import draw
from tests.devices.bench import sealed


class Bench:
    def __init__(self):
        self.board = Board(["d6", "d12"], Random(1).randbytes)
        self.link = self.board.link
        self.boot = self.link.outbox.split()[2].decode()
        self.now = 0
        self.sent = []

    def run(self, ms, hearing=None):
        for _ in range(0, ms, 10):
            if hearing and self.now % 1000 == 0:
                self.hear(hearing)
            self.board.step(self.now)
            lines, self.link.outbox = self.link.outbox.decode().splitlines(), b""
            self.sent += [(self.now, int(line.split()[2])) for line in lines if "ROLL" in line]
            self.now += 10

    def hear(self, text):
        self.link.hear(sealed(text), self.now)

    def throw(self, ms=1000, **options):
        self.board.throw("d6", self.now)
        self.run(ms, **options)

    def seqs(self):
        return sorted({seq for _, seq in self.sent})


@pytest.mark.parametrize(("die", "each"), [("d6", 42), ("d12", 21)])
def test_every_face_has_the_same_share_of_the_bytes(die, each):
    every_byte = iter(range(255, -1, -1))
    faces = Counter(draw(die, lambda _: bytes([next(every_byte)])) for _ in range(252))
    assert list(faces.values()) == [each] * (252 // each)
    assert next(every_byte, None) is None


def test_a_throw_is_repeated_every_250_ms_until_its_own_ack():
    bench = Bench()
    bench.throw()
    for stray in (f"ACK {bench.boot} 2", "ACK 00000000 1", "DUE d6"):
        bench.hear(stray)
    bench.link.hear(sealed(f"ACK {bench.boot} 1").replace(b" *", b"  "), bench.now)
    bench.run(500)
    bench.link.hear(sealed(f"ACK {bench.boot} 1").replace(b"\n", b"\r\n"), bench.now)
    bench.run(1000)
    assert [at - bench.sent[0][0] for at, _ in bench.sent] == [0, 250, 500, 750]


def test_while_a_host_answers_there_is_no_new_throw_until_the_ack():
    bench = Bench()
    for _ in range(10):
        bench.throw(3000, hearing="PING")
    bench.hear(f"ACK {bench.boot} 1")
    bench.run(2000)
    assert bench.seqs() == [1]
    bench.throw()
    assert bench.seqs() == [1, 2]


def test_with_no_host_it_gives_up_after_five_seconds_and_goes_on_as_plain_dice():
    bench = Bench()
    bench.hear("DUE d6")
    bench.throw(7000)
    assert bench.sent[-1][0] - bench.sent[0][0] == 4750
    shown = set()
    for _ in range(40):
        bench.throw()
        shown.add(tuple(bench.board.lights("d6")))
    assert len(shown) == 6
    assert not any("glow" in lights for lights in shown)
    bench.run(5000)
    bench.hear("PING")
    bench.throw()
    assert bench.seqs() == [1, 42]


def test_a_host_that_comes_back_within_five_seconds_of_a_plain_throw_gets_it():
    bench = Bench()
    bench.throw(6000)
    bench.throw(3000)
    bench.run(100, hearing="PING")
    assert bench.seqs() == [1, 2]


def test_its_own_echo_is_no_host():
    bench = Bench()
    bench.throw(9000, hearing=f"ROLL {bench.boot} 1 d6 1")
    assert len(bench.sent) == 20


def fired(switch, contact):
    """`contact` has a character for each 10 ms, and # is closed."""
    return sum(switch.fires(sign == "#", 10 * step) for step, sign in enumerate(contact))


REST = "." * 30


@pytest.mark.parametrize(
    ("switch", "contact", "throws"),
    [
        (trigger.button, REST + "#####", 1),
        (trigger.button, REST + "#.#.##########.#..#" + REST, 1),
        (trigger.button, REST + "#" * 2000 + ".#.#" + REST, 1),
        (trigger.button, REST + "####" + REST + "####", 2),
        (trigger.button, REST + "#" + REST, 0),
        (trigger.button, "#" * 500 + REST, 0),
        (trigger.shake_switch, REST + "#......." * 40 + REST, 1),
        (trigger.shake_switch, (REST + "##.#.#..#...#") * 5, 0),
    ],
    ids=["press", "bounce", "held", "twice", "spike", "stuck", "shaken", "knocked"],
)
def test_a_bout_of_contact_is_one_throw_at_most(switch, contact, throws):
    assert fired(switch(), contact) == throws
