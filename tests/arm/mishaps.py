"""Power cuts, a full disk, and a clock that has forgotten the time."""

import json
import subprocess
import threading
import time
from contextlib import suppress
from itertools import count
from random import Random

from tests.arm.devices import SHUTDOWN, unwire, wire
from tests.arm.table import (
    DATA,
    GONE,
    get,
    link,
    post,
    set_cash,
    soon,
    start_store,
    state,
    tracebacks,
    up,
)
from tests.support.server import fetch

SLOWER = 20
"""Roughly, than a Pi. The kernel must wait as much longer before it writes unasked."""
FILL_UP = "sudo dd if=/dev/zero of=/filler bs=4K oflag=append conv=notrunc || sync"


class Evening:
    """A game that is tapped at without rest. It remembers each entry that was answered."""

    def __init__(self, pi, pause=0):
        self.pi, self.pause, self.answered, self._amounts = pi, pause, {}, count(1)
        up(pi)
        start_store(pi)
        self.game = state(pi)["game"]

    def cut(self, moment, **next_boot):
        """Plays until `moment` returns, cuts the power, and sees the game come back."""
        over = threading.Event()
        hand = threading.Thread(target=self._tap, args=(over,))
        hand.start()
        try:
            moment()
            self.pi.cut_power()
        finally:
            over.set()
            hand.join()
        self.pi.boot(**next_boot)
        now = state(self.pi)
        assert now["game"] == self.game
        assert now["entry"] >= max(self.answered)

    def _tap(self, over):
        while not over.wait(self.pause):
            command = set_cash(next(self._amounts))
            with suppress(*GONE):
                self.answered[post(self.pi, "api/command", {"command": command})["entry"]] = command

    def check(self):
        record = json.loads(self.pi.run(f"sudo companion games export {self.game} --data {DATA}"))
        stored = {line["record"].get("number"): line["record"] for line in record["log"]}
        for entry, command in self.answered.items():
            assert command.items() <= stored[entry]["command"].items(), (entry, stored[entry])
        assert "damaged" not in self.pi.run(f"sudo ls {DATA}")
        return f"{len(self.answered):,} answered entries, none lost"


def _unsynced_writes_are_lost(pi):
    """Or the cuts would prove nothing. Both writes reach the disk, and one is synced."""
    up(pi)
    write = "dd of=probe bs=4096 count=1 oflag=direct iflag=fullblock conv=notrunc"
    pi.run(f"yes synced | {write}; sync; sleep 6; sync; yes unsynced | {write}")
    pi.boot()
    assert pi.run("head -1 probe") == "synced"


def cuts_in_play(pi, cuts=40):
    _unsynced_writes_are_lost(pi)
    rng, evening = Random(0), Evening(pi)
    for _ in range(cuts):
        so_far = len(evening.answered)

        def moment(so_far=so_far):
            soon(lambda: len(evening.answered) > so_far, "a tap to be taken")
            time.sleep(rng.uniform(0, 3))

        evening.cut(moment)
    return f"{cuts} cuts: {evening.check()}"


def cuts_in_updates(pi):
    """Three while it builds, one as the new copy takes over, six while it sets the service up."""
    up(pi, online=True)
    rng, evening = Random(0), Evening(pi, pause=2)
    update, options = "companion/.venv/bin/companion pi install", "companion pi install"
    plan = [(update, b"Installing", rng.uniform(0, 120)) for _ in range(3)]
    plan += [(update, b"Setting up", 0)]
    plan += [(options, b"Setting up", rng.uniform(0, 20)) for _ in range(6)]
    for command, words, delay in plan:
        patience = f"echo {30_00 * SLOWER} | sudo tee /proc/sys/vm/dirty_expire_centisecs"
        typed = pi.ssh(f"{patience}; sudo {command}")
        with subprocess.Popen(typed, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as installer:

            def moment(words=words, delay=delay, installer=installer):
                assert any(line.startswith(words) for line in installer.stdout)
                time.sleep(delay)

            evening.cut(moment, online=True)
    pi.run(f"sudo {options}")
    return f"{len(plan)} cuts: {evening.check()}"


def full_disk(pi):
    """Filled by root, to the last block. It refuses taps, boots into the game, and recovers."""
    up(pi)
    start_store(pi)
    pi.run("sudo fallocate --length $(($(stat -f -c %f /) * 4 - 40000))K /filler")
    pi.run(FILL_UP)
    for cash in range(5000):
        status, answer = fetch(link(pi) + "api/command", {"command": set_cash(cash)})
        if status != 200:
            break
    assert status == 507, answer
    before = state(pi)
    for restart in (pi.cut_power, pi.shut_down):
        restart()
        pi.boot()
        assert state(pi)["view"] == before["view"]
        assert "Cleo" in get(pi, "")
        pi.run(FILL_UP)
    pi.run("sudo rm /filler; sync")
    post(pi, "api/command", {"command": set_cash(1)})


def old_clock(pi):
    """The newest game is still the one on the table, and the tablet sets the time."""
    up(pi)
    start_store(pi)
    pi.run("sudo systemctl stop systemd-timesyncd; sudo rm /var/lib/systemd/timesync/clock")
    earlier = state(pi)["game"]
    assert up(pi, clock="2001-01-01")["game"] == earlier
    assert int(pi.run("date +%s")) < time.time() - 86400
    start_store(pi)
    newest = state(pi)["game"]
    assert up(pi, clock="2001-01-01")["game"] == newest

    post(pi, "settings/clock", {"now": time.time(), "zone": "Europe/Berlin"})
    assert abs(int(pi.run("date +%s")) - time.time()) < 30
    assert pi.run("timedatectl show --value -p Timezone -p NTP").split() == ["Europe/Berlin", "yes"]
    assert not tracebacks(pi)


def shutdown_button(pi):
    game = up(pi)["game"]
    wire(pi)
    pi.drive(SHUTDOWN, high=False)
    soon(lambda: not pi.running, "the machine to switch itself off")
    assert up(pi)["game"] == game
    unwire(pi)
