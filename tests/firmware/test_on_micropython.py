"""The firmware as it is flashed, on real MicroPython over a pty."""

import os
import time

import pytest

from companion.devices.hardware import Hardware
from companion.storage.journal import Journal
from companion.table.table import Table
from tests.devices.bench import End, sealed
from tests.support.dice import dice_faces, dice_soak
from tests.support.dice.pico import Pico
from tests.support.server import until
from tests.support.store import start_store

pytestmark = pytest.mark.usefixtures("micropython")

# From hardware.md: how many pips hang on each pin, and the dots.
PIPS = {"d6": {"2": 1, "3": 2, "4": 2, "5": 2}, "d12": {"16": 1, "17": 2, "18": 2, "19": 2}}
DOTS = {"20": "red", "21": "blue"}
GLOW = {"d6": "6", "d12": "22"}
BUTTON = {"d6": 7, "d12": 26}


def shown(pico, die):
    lit = pico.lit()
    dots = [dot for pin, dot in DOTS.items() if pin in lit and die == "d12"]
    return " ".join([die, *dots, str(sum(pips for pin, pips in PIPS[die].items() if pin in lit))])


def press_until(pico, pin, done):
    """With a bounce, held down, and as a player does again if the die didn't notice."""

    def press():
        time.sleep(0.15)
        for closed in (True, False, True, False, True):
            pico.switch(pin, closed=closed)
            time.sleep(0.002)
        let_go_at = time.monotonic() + 10
        until(lambda: done() or time.monotonic() > let_go_at)
        pico.switch(pin, closed=False)
        return done()

    until(press, "a throw")


def test_a_round_of_the_game_with_only_the_pins_replaced(tmp_path):
    with Pico() as pico, Journal(tmp_path) as journal:
        table = Table(journal)
        start_store(table)
        pico.power_on()
        with Hardware.virtual(table, pico.port) as hardware:
            for entry, die in enumerate(("d6", "d6", "d12"), 1):
                until(lambda die=die: pico.lit() & set(GLOW.values()) == {GLOW[die]})
                press_until(pico, BUTTON[die], lambda n=entry: table.snapshot().live.entries == n)
                assert shown(pico, die) == str(table.snapshot().live.head.command)
            assert "LED" in pico.lit()
            assert str(hardware.health()[0].state) == "Ready: d6 and d12."


@pytest.mark.parametrize("die", ["d6", "d12"])
def test_the_lights_show_every_face_as_it_is_sent(die):
    with Pico(hasty=True) as pico:
        host, seen = End(pico.hosts_end), set()
        pico.power_on()
        boot = host.expect("HELLO").split()[2]

        for seq in range(1, 500):
            pico.switch(BUTTON[die], closed=False)
            for _ in range(4):  # Each answer takes the board a step, with the button up.
                hellos = len(host.heard("HELLO"))
                host.send("PING")
                host.expect("HELLO", hellos + 1)
            pico.switch(BUTTON[die], closed=True)
            face = host.expect(f"ROLL {boot} {seq} ").split()[-1]
            meant = f"{die} {face.replace('R', 'red ').replace('B', 'blue ')}"
            assert shown(pico, die) == meant
            host.send(f"ACK {boot} {seq}")
            seen.add(face)
            if len(seen) == int(die[1:]):
                return
        pytest.fail(f"only {seen} came up")


def test_a_jumper_leaves_one_die_and_a_shake_throws_it():
    with Pico(grounded=[28]) as pico:
        host = End(pico.hosts_end)
        pico.power_on()
        assert host.expect("HELLO").endswith(" d12")

        def shake():
            time.sleep(0.3)
            for _ in range(20):
                pico.switch(27, closed=True)
                pico.switch(27, closed=False)
                time.sleep(0.02)
            return host.heard("ROLL")

        assert " 1 d12 " in until(shake)[0]


def test_each_power_up_has_a_new_boot_and_ctrl_c_still_gets_in():
    with Pico() as pico:
        host = End(pico.hosts_end)
        pico.power_on()
        first = host.expect("HELLO")
        pico.power_on()
        assert host.expect("HELLO", 2) != first
        pico.interrupt()
        until(lambda: not pico.running)
        assert b"The dice failed" not in os.read(pico.hosts_end, 9999)


def test_it_plays_on_when_nobody_reads_and_survives_an_endless_line():
    with Pico(hasty=True) as pico:
        host = End(pico.hosts_end)
        pico.power_on()
        # More answers than the pty holds, and more noise than the board has memory.
        host.send(sealed("PING") * 4000, b"x" * 170_000, b"\n", "DUE d12")
        until(lambda: GLOW["d12"] in pico.lit())
        press_until(pico, BUTTON["d6"], lambda: shown(pico, "d6") != "d6 0")
        assert 100 < len(host.heard("HELLO")) < 1000


def test_a_short_soak_loses_invents_and_doubles_nothing(tmp_path):
    tap = dice_soak.soak(tmp_path, throws=500, boards=3, seed=1, upset_every=100)
    fates, faults = dice_soak.audit(tmp_path, tap)
    assert not faults
    assert fates["entered in a game"] > 50 < fates["shown as ignored"]
    assert len(tap.harms) == 7

    stored = next(serial for serial, sends in tap.sends.items() if sends == 1)
    tap.faces[stored] = ("d6", 7, None)
    tap.faces["0", 1] = tap.faces["0", 2] = ("d6", 1, None)
    assert dice_soak.audit(tmp_path, tap)[1] == {"invented": 1, "lost": 1}


@pytest.mark.parametrize("die", ["d6", "d12"])
def test_the_faces_pass_both_tests_and_each_catches_its_own_kind_of_cheat(die):
    def passes(rule):
        chances = dice_faces.chances(die, dice_faces.drawn(die, rule, 30_000, seed=1))
        return [chance > dice_faces.FAILS_BELOW for chance in chances]

    fair = dice_faces.FIRMWARE
    assert passes(fair) == [True, True]
    assert passes(f"faces[0] if entropy(1)[0] < 8 else {fair}") == [False, True]
    assert passes(f"face if entropy(1)[0] < 16 else {fair}") == [True, False]
