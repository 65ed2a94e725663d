"""Puts the firmware on a Pico that runs MicroPython, with mpremote."""

import subprocess
import sys
from pathlib import Path
from time import monotonic, sleep

import firmware
from companion.devices.checks import check_dice
from companion.devices.dice.port import READY
from companion.devices.dice.serial_ports import (
    PICO,
    PORT_ERRORS,
    NamedPort,
    UsbPorts,
    open_port,
    why_closed,
)
from companion.devices.health import Health
from companion.engine.errors import BadInput

PATIENCE = 120

GET_MICROPYTHON = (
    "A new Pico needs MicroPython first: hold BOOTSEL while you plug it in, and copy the UF2 file "
    "for your board from micropython.org onto the drive that appears."
)

# Runs on the board. Somebody's own main.py is set aside, under a name that is still free.
_PREPARE = """
import os
names = os.listdir()
if "firmware" not in names:
    os.mkdir("firmware")
if "main.py" in names:
    with open("main.py", "rb") as file:
        ours = b"from firmware.pico import run" in file.read(1000)
    if not ours:
        aside = "main.py.old"
        while aside in names:
            aside += ".old"
        os.rename("main.py", aside)
        print("Kept the board's own main.py as", aside)
"""


def only_pico(usb_ports: UsbPorts) -> str:
    picos = [usb.path for usb in usb_ports() if usb.usb_id == PICO]
    if not picos:
        raise BadInput(f"No Pico with MicroPython is plugged in. {GET_MICROPYTHON}")
    if len(picos) > 1:
        raise BadInput(f"Several Picos are plugged in: {', '.join(picos)}. Name one with --dice.")
    return picos[0]


def flash_firmware(path: str) -> list[str]:
    """Copy the firmware and restart the board. Returns what there is to tell its owner."""
    try:
        open_port(path, 0).close()
    except PORT_ERRORS as error:
        raise BadInput(f"{path}: {' '.join(map(str, why_closed(path, error)))}") from error
    folder = Path(firmware.__file__).parent
    modules = sorted(str(file) for file in folder.glob("*.py") if file.name != "main.py")
    command = [
        *(sys.executable, "-m", "mpremote", "connect", f"port:{path}"),
        *("exec", _PREPARE, "+"),
        *("fs", "cp", *modules, ":firmware/", "+"),
        # Last, so that a new board never starts on half of the firmware.
        *("fs", "cp", str(folder / "main.py"), ":main.py", "+"),
        "reset",
    ]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE
        )
    except subprocess.TimeoutExpired:
        raise BadInput(f"{path}: MicroPython doesn't answer. {GET_MICROPYTHON}") from None
    if done.returncode:
        said = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        raise BadInput(
            f"{path}: the firmware could not be copied ({said}). Plug the board in again and "
            f"repeat this. {GET_MICROPYTHON}"
        )
    return [line.strip() for line in done.stdout.splitlines() if line.startswith("Kept")]


def wait_for_dice(port: NamedPort, patience: float = 15.0) -> Health | None:
    """After its restart the board leaves USB for a moment, and then should answer as dice."""
    give_up_at = monotonic() + patience
    while monotonic() < give_up_at:
        # First, or our open port would make the board come back under another name.
        sleep(0.5)
        (health,) = check_dice([port], patience=1.0)
        if str(health.state).startswith(READY):
            return health
    return None
