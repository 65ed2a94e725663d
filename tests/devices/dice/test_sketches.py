"""Pairing and reading on a made-up clock. A sketch is its banner, and what a throw prints."""

from itertools import count, cycle
from random import Random

import pytest

from companion.devices.dice.sketches.lesson import Lesson
from companion.devices.dice.talk import Talk
from companion.engine.commands import FACES
from companion.engine.errors import Refusal
from tests.support.dice.sketch_board import misheard

NOISE = bytes(Random(1).randrange(128, 256) for _ in range(40))
ESP32 = "ets Jun  8 2016 00:22:57\r\nrst:0x1 (POWERON_RESET),boot:0x13\r\nload:0x3fff0030,len:4\r\n"
CHATTER = (
    "Dice v2 ready\nEnter 1 to roll\nRolling...\nButton pressed on pin 2\nSeed: 512\nSeed: 3\n"
)
rng, counter = Random(), count()


def frames(form, waits):
    return [step for wait in waits for step in (form % rng.randint(1, 6), wait)]


SKETCHES = {
    "words": (CHATTER, lambda n: [f"face is: {n}\r\n"]),
    "chatty": (CHATTER, lambda n: ["Rolling...\n", 0.4, f"It landed on : {n}\nEnter 1 to roll\n"]),
    "remark": ("", lambda n: [f"Got a {n}{'! Bad luck' if n == 2 else '!'}\n"]),
    "odd or even": ("", lambda n: [f"{n} ({'odd' if n % 2 else 'even'})\n"]),
    "cheers": ("", lambda n: [f"{'Wow' if n > 4 else 'Hm'}, it shows {n}\n"]),
    "umlaut": (NOISE, lambda n: [f"Würfel: {n}\n"]),
    "cyrillic": ("Кубик 1\n", lambda n: [f"🎲 Выпало {n}\n"]),
    "json": (ESP32, lambda n: [f'{{"n": {next(counter)}, "roll": {n}, "x": {rng.gauss():.2f}}}\n']),
    "cr": ("", lambda n: [f"{n}\r"]),
    "line end first": ("Hi", lambda n: [f"\nRolled {n}"]),
    "no line end": ("", lambda n: [f"{n},"]),
    "prompt": ("Dice\nPress> ", lambda n: [f"Got {n}\nPress> "]),
    "drawn out": ("", lambda n: ["Rolling", 0.3, ".", 0.3, ".", 0.3, f" {n}\n"]),
    "coloured": ("", lambda n: [f"\x1b[1;32m[{next(counter) * 37:5}] {n}\x1b[0m\n"]),
    "two dice": ("", lambda n: [f"Die 1: {n}\nDie 2: {rng.randint(1, 6)}\n"]),
    "told twice": ("", lambda n: [f"Got {n}\nd6 {n}\n{n}\n"]),
    "two lines": ("", lambda n: [f"Face:\n{n}\nStreak:\n{rng.randint(1, 6)}\n"]),
    "face at start": ("Dice\nShows 3\n", lambda n: [f"Shows {n}\n"]),
    "animated": (CHATTER, lambda n: [*frames("is %d\n", [0.08] * rng.randint(2, 9)), f"is {n}\n"]),
    "sly frames": ("", lambda n: ["4\n", 0.05, "1\n", 0.05, "6\n", 0.05, f"{n}\n"]),
    "slowing": ("", lambda n: [*frames("%d\n", [0.05, 0.1, 0.2, 0.3]), f"{n}\n"]),
    "all at once": ("", lambda n: ["Go\n", *frames("%d\n", [0] * 5), f"{n}\n"]),
    "then a result": ("", lambda n: [*frames("%d\n", [0.05] * 5), f"Result: {n}\n"]),
    "overwritten": ("", lambda n: [*frames("\r%d", [0.1] * 4), f"\r{n}\n"]),
}  # fmt: skip


class Wire:
    def __init__(self, hear):
        self.hear, self.now = hear, 0.0

    def play(self, *steps):
        for step in steps:
            if isinstance(step, str | bytes):
                self.hear(step.encode() if isinstance(step, str) else step, self.now)
                continue
            for _ in range(round(step / 0.05)):
                self.now += 0.05
                self.hear(b"", self.now)


def pair(lesson, banner, tell, baud, faces, gap, taps=False):
    """The board restarts whenever the lesson has its port opened."""
    wire = Wire(lambda data, now: lesson.hear(misheard(data, baud, lesson.rates.rate), now))
    for face in faces:
        while lesson.rates.wants_restart:
            lesson.opened(wire.now)
            wire.play(0.3, banner, 2)
        wire.play(*tell(face), gap)
        if taps:
            lesson.tell(face)
        if lesson.pairing or lesson.failure:
            break
    wire.play(4)
    return lesson.pairing


def reader(pairing, die=None):
    read = []
    talk = Talk(lambda throw, serial: read.append(throw), port_die=die, pairing=pairing)
    return Wire(talk.hear), read


@pytest.mark.parametrize(
    ("baud", "faces", "gap"),
    [(9600, [4, 1, 6], 2), (115200, [4, 1, 6] * 20, 0.6), (57600, [1, 2, 3] * 9, 1.2)],
)
@pytest.mark.parametrize("style", SKETCHES)
def test_after_pairing_each_throw_is_read_once(style, baud, faces, gap):
    rng.seed(style)
    banner, tell = SKETCHES[style]
    pairing = pair(Lesson("d6", faces=faces[:3]), banner, tell, baud, faces, gap)
    assert pairing.baud == baud
    wire, read = reader(pairing, "d6")
    thrown = [rng.randint(1, 6) for _ in range(24)]
    for n, face in enumerate(thrown):
        wire.play(*([banner, 0.5] if n % 8 == 0 else []), *tell(face), 0.7)
    assert [throw.face for throw in read] == thrown


def test_taps_go_on_until_a_counter_cannot_be_taken_for_the_face():
    lesson, throws = Lesson("d6"), count(1)
    tell = lambda n: [f"Face {n}, throw {next(throws)}\n"]  # noqa: E731
    wire, read = reader(pair(lesson, "", tell, 9600, [1, 2, 3, 2, 5], 2, taps=True))
    wire.play("Face 6, throw 1\n")
    assert (lesson.faces[:4], read) == ([1, 2, 3, 2], [FACES["d6"][5]])


def test_a_busy_machine_takes_no_frame_for_the_last():
    rng.seed(1)
    lesson = Lesson("d6", faces=[4, 1, 6])
    wire, read = reader(pair(lesson, *SKETCHES["animated"], 9600, [4, 1, 6], 2))
    wire.play("is 2\n")
    wire.now += 0.6
    wire.play("is 3\nis 5\n", 0.7)
    assert [throw.face for throw in read] == [5]


def test_a_tap_needs_a_throw():
    lesson = Lesson("d6")
    pair(lesson, "", lambda n: [f"{n}\n"], 9600, [3], 1, taps=True)
    with pytest.raises(Refusal, match="Throw it again"):
        lesson.tell(3)


@pytest.mark.parametrize("baud", [1200, 19200, 74880])
def test_a_rare_rate_is_found(baud):
    lesson = Lesson("d6", faces=[4, 1, 6])
    assert pair(lesson, *SKETCHES["words"], baud, cycle([4, 1, 6]), 2).baud == baud


def test_a_d12_may_print_its_dot_and_our_own_lines_still_count():
    tell = lambda n: [f"It is {'blue' if n > 6 else 'red'} {(n - 1) % 6 + 1}\n"]  # noqa: E731
    wire, read = reader(pair(Lesson("d12", faces=[4, 11, 7]), "", tell, 9600, [4, 11, 7], 2), "d12")
    wire.play("It is blue 6\nd6 2\n9\nIt is red 0\nIt is 13\nIt is -1\nIt is 2.5\nIt is 3 pm\n")
    assert [str(throw) for throw in read] == ["d12 blue 6", "d6 2", "d12 blue 3"]


@pytest.mark.parametrize(
    ("said", "why"),
    [("", "Nothing came"), (NOISE, "Only junk"), ("Seed: 512\n", "last line was: Seed: 512")],
)
def test_a_pairing_that_fails_says_why(said, why):
    lesson = Lesson("d6", 9600, [4, 1, 6])
    assert pair(lesson, "", lambda n: [said], 9600, cycle([4, 1, 6]), 20) is None
    assert why in str(lesson.failure)


def test_a_paired_sketch_is_written_to_once_and_never_if_that_throws_it():
    for provoked, first in (("", b"PING"), ("Got 3\n", b"")):
        lesson = Lesson("d6", faces=[4, 1, 6])
        pairing = pair(lesson, provoked, lambda n: [f"Got {n}\n"], 9600, [4, 1, 6], 2)
        talk = Talk(print, pairing=pairing)
        assert [talk.say("d6", now)[:4] for now in (0, 5)] == [first, b""]
