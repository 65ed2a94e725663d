"""Dice, a camera, pins and a stick, through the kernel's drivers and as the service's own user."""

import base64
import gzip
import re
import subprocess
import urllib.request
from contextlib import contextmanager
from time import sleep
from urllib.parse import urlencode

import cv2
import numpy as np

from firmware import wiring
from tests.arm.table import (
    get,
    health,
    link,
    post,
    soon,
    start_store,
    state,
    tracebacks,
    up,
)
from tests.support.dice.pico import Pico
from tests.support.server import fetch

CONNECTED = "✓ Connected"
RED, BLUE, BUZZER, THROW, UNDO, SHUTDOWN = 2, 3, 4, 5, 6, 7


@contextmanager
def plugged_in(pi):
    """The machine's own USB gadget has a Pico's id, and its far end leads to the firmware."""
    with Pico() as pico:
        pico.power_on()
        pi.run("sudo modprobe dummy_hcd; sudo modprobe g_serial idVendor=0x2e8a idProduct=0x0005")
        wire = pi.ssh("sudo socat /dev/ttyGS0,rawer,ignoreeof STDIO")
        with subprocess.Popen(wire, stdin=pico.hosts_end, stdout=pico.hosts_end) as cable:
            try:
                soon(lambda: "LED" in pico.lit(), "the Pico's light")
                yield pico
            finally:
                cable.kill()
                pi.run("sudo modprobe -r dummy_hcd", check=False)


def dice(pi):
    """Plugged in late, pulled, and put back."""
    up(pi)
    for _ in range(2):
        start_store(pi)
        assert CONNECTED not in health(pi, "ttyACM")
        with plugged_in(pi) as pico:
            soon(lambda: str(wiring.LIGHTS["d6"]["glow"]) in pico.lit(), "the d6's glow")
            assert CONNECTED in health(pi, "ttyACM")
            assert "ID_MM_DEVICE_IGNORE=1" in pi.run("udevadm info /dev/ttyACM*")
            before = state(pi)["entry"]
            pico.switch(wiring.BUTTONS["d6"], closed=True)
            sleep(0.3)
            pico.switch(wiring.BUTTONS["d6"], closed=False)
            soon(lambda before=before: state(pi)["entry"] > before, "the throw")
        soon(lambda: CONNECTED not in health(pi, "ttyACM"), "the dice to be missed")
        assert state(pi)["entry"] == before + 1
    assert not tracebacks(pi)


def camera(pi):
    """The kernel's vivid driver: chosen on the tablet, pulled, and put back."""
    up(pi)
    plug = "sudo modprobe vivid node_types=1 num_inputs=1 input_types=0"
    pi.run(plug + "; udevadm settle")
    post(pi, "settings/camera", b"add=0:640x360")  # Full HD would take all of its one core.
    _sees_colour_bars(pi)
    for cable, wanted in (("unbind", "There is no camera"), ("bind", "rows aren")):
        pi.run(f"echo vivid.0 | sudo tee /sys/bus/platform/drivers/vivid/{cable}")
        soon(lambda wanted=wanted: wanted in health(pi, "amera"), f"the camera's {cable}")
    _sees_colour_bars(pi)
    assert not tracebacks(pi)
    post(pi, "settings/camera", b"drop=0:640x360")


def _sees_colour_bars(pi):
    address = link(pi) + "camera/picture.jpg"
    soon(lambda: fetch(address)[0] == 200, "a picture")
    with urllib.request.urlopen(address) as answer:
        picture = cv2.imdecode(np.frombuffer(answer.read(), np.uint8), cv2.IMREAD_COLOR)
    height, width, _ = picture.shape
    assert (width, height) == (640, 360)
    bars = picture[-height // 8, width // 16 :: width // 8] > 100
    # White, yellow, cyan, green, magenta, red, blue and black, as blue, green and red.
    assert ["".join(map(str, bar.astype(int))) for bar in bars] == [
        *("111", "011", "110", "010", "101", "001", "100", "000")
    ]


def wire(pi):
    """The emulated chip has only six free pins, so there is one lane's pair of lamps."""
    for button in (THROW, UNDO, SHUTDOWN):
        pi.drive(button, high=True)
    parts = {"red": RED, "blue": BLUE, "buzzer": BUZZER}
    parts |= {"throw": THROW, "undo": UNDO, "shutdown": SHUTDOWN, "enabled": "on"}
    post(pi, "settings/pins", urlencode(parts).encode())
    assert CONNECTED in health(pi, "Lamps"), health(pi, "Lamps")


def unwire(pi):
    """lgpio polls its buttons, which would take a fifth of the emulator's time."""
    post(pi, "settings/pins", b"red=&blue=&buzzer=&throw=&undo=&shutdown=")


def press(pi, button, seconds=0.5):
    pi.drive(button, high=False)
    sleep(seconds)
    pi.drive(button, high=True)


def pins(pi):
    """Real gpiozero and lgpio. The pins are read and driven from outside the machine."""
    up(pi)
    for change in (wire, unwire, wire):
        change(pi)
    start_store(pi)
    first = state(pi)["entry"]
    press(pi, THROW)
    soon(lambda: state(pi)["entry"] == first + 1, "the throw button")
    press(pi, UNDO)
    soon(lambda: state(pi)["entry"] == first, "the undo button")

    for face, lamp in ((1, RED), (7, BLUE)):
        start_store(pi)
        soon(lambda: not pi.high_pins() & {RED, BLUE}, "the lamps to go out")
        while state(pi)["status"]["due"] != "d12":
            post(pi, "api/throw", {"die": "d6", "face": 1})
        post(pi, "api/throw", {"die": "d12", "face": face})
        soon(lambda lamp=lamp: pi.high_pins() & {RED, BLUE} == {lamp}, "a lamp")
    unwire(pi)
    assert not tracebacks(pi)


def stick(pi):
    """Plugged in late, written to, and pulled without a word."""
    up(pi)
    blank = pi.run("/sbin/mkfs.vfat -C stick 20000 >&2; gzip <stick | base64; rm stick")
    (pi.folder / "stick.img").write_bytes(gzip.decompress(base64.b64decode(blank)))
    for copies in (1, 2, 3):
        pi.monitor("drive_add 0 if=none,id=stick,format=raw,file=stick.img")
        pi.monitor("device_add usb-storage,id=plug,drive=stick,removable=on")
        soon(lambda: fetch(link(pi) + "backup/stick", {})[0] == 200, "a copy on the stick", 90)
        found = re.findall(r'stick/restore\?file=([^"]*)', get(pi, "backup"))
        assert len(found) == copies, found
        pi.monitor("device_del plug")
        soon(lambda: not pi.run("ls /dev/sd*", check=False), "its end")
    assert not tracebacks(pi)
