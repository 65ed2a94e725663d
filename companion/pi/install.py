"""Installs the table as a service, and removes it. Either is safe to repeat."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from companion.devices.gpio.settings import FILE_NAME, default_settings_text, load_settings
from companion.engine.errors import BadInput
from companion.engine.game import Games
from companion.pi.choices import HOTSPOT_ADDRESS, Choices, save_choices
from companion.pi.owners_games import bring_in, check_free
from companion.pi.program import FOLDER, install_program, remove_program
from companion.pi.system import System
from companion.storage.journal import FILE_NAME as JOURNAL
from companion.storage.journal import Journal
from companion.storage.keys import Keys

NAME = "tabletop-companion"
"""Of the service, its user and its hotspot's connection."""
DATA = f"/var/lib/{NAME}"
UNIT = f"/etc/systemd/system/{NAME}.service"
ENVIRONMENT = f"/etc/{NAME}.env"
USER = f"/etc/sysusers.d/{NAME}.conf"
# Before ModemManager's own rules, which start at 77.
UDEV_RULE = f"/etc/udev/rules.d/70-{NAME}.rules"
STICK_RULE = f"/etc/udev/rules.d/90-{NAME}-stick.rules"
STICKS = f"/media/{NAME}"
POLKIT_RULE = f"/etc/polkit-1/rules.d/70-{NAME}.rules"
HOTSPOT_UNIT = f"/etc/systemd/system/{NAME}-hotspot.service"
HOTSPOT_SCRIPT = f"{FOLDER}/hotspot.sh"
HOTSPOT_PROFILE = f"/etc/NetworkManager/system-connections/{NAME}.nmconnection"

_ELF_64_BIT = b"\x7fELF\x02"
_HOTSPOT_NEEDS = {"/usr/bin/nmcli": "network-manager", "/usr/sbin/dnsmasq": "dnsmasq-base"}


def install(
    system: System,
    installed: Games,
    choices: Choices,
    games: Path | None,
    tell: Callable[[str], object],
    *,
    new_link: bool = False,
) -> None:
    """`games` is a data folder whose games the service gets a copy of."""
    _check(system, choices)
    if games:
        check_free(games)
    tell(f"Installing the program in {FOLDER}. That takes a few minutes, and the internet.")
    install_program(system)
    save_choices(system, choices)

    tell(f"Setting up the user and the service {NAME}.")
    system.write(USER, _text("user.conf"))
    system.run("systemd-sysusers", system.path(USER))
    with _stopped(system):
        _prepare_data(system, installed, games, tell, new_link=new_link)
    system.write(UDEV_RULE, _text("dice.rules"))
    system.make_folder(system.path(STICKS))
    system.write(STICK_RULE, _text("stick.rules", STICKS=STICKS))
    system.write(POLKIT_RULE, _text("rights.rules"))
    # systemd reads quotes there as a shell does, and expands nothing.
    system.write(ENVIRONMENT, f"COMPANION_CAMERA={shlex.quote(choices.camera)}\n", 0o600)
    system.write(UNIT, _text("table.service", STICKS=STICKS, ARGUMENTS=_serve_arguments(choices)))
    system.run("udevadm", "control", "--reload")
    system.run("udevadm", "trigger", "--subsystem-match=tty")
    if choices.hotspot:
        _install_hotspot(system, choices)
    else:
        _remove_hotspot(system)
    system.run("systemctl", "daemon-reload")
    system.run("systemctl", "enable", f"{NAME}.service")
    system.run("systemctl", "restart", f"{NAME}.service")
    _check_it_stays_up(system, choices)
    if not system.path("/usr/lib/polkit-1/polkitd").exists():
        tell("For the tablet to set the Wi-Fi and clock, or shut down: sudo apt install polkitd")


def old_leaks(system: System, *, new_link: bool) -> list[str]:
    """What an installation with no private file has given away, and no update can take back."""
    unit = system.path(UNIT)
    if not unit.exists() or system.path(ENVIRONMENT).exists():
        return []
    leaks = []
    if not new_link:
        leaks.append(
            "A lid card made before this update lets every guest be the host. To end it: "
            "sudo companion pi install --new-link"
        )
    if b"://" in unit.read_bytes():
        leaks.append(
            "Until this update, every user of this Pi could read the camera's address. If it holds "
            "a password, change that on the camera, then: sudo companion pi install --camera ask"
        )
    return leaks


def reopen_hotspot(system: System, tell: Callable[[str], object]) -> None:
    """An open hotspot keeps its old password, and its guests, until it is opened again."""
    active = system.run("nmcli", "--terse", "--fields", "NAME", "connection", "show", "--active")
    if NAME in active.splitlines():
        tell("The hotspot now drops everyone. Join it again with the password above.")
        system.run("sleep", "3")  # These words may have to cross that very hotspot.
        system.run("nmcli", "--wait", "0", "connection", "up", "id", NAME)


def remove(system: System) -> None:
    """The games stay, and so do the user who owns them and the choices."""
    if system.path(UNIT).exists():
        system.run("systemctl", "disable", "--now", f"{NAME}.service")
        system.remove(UNIT)
        system.run("systemctl", "daemon-reload")
    system.remove(ENVIRONMENT, USER, UDEV_RULE, STICK_RULE, POLKIT_RULE)
    remove_program(system)
    # Last, since it may cut the very connection that this command came over.
    _remove_hotspot(system)


def host_key(data: Path) -> str:
    """It only reads, since a file that root wrote there would lock the table out."""
    if (data / JOURNAL).exists():
        with Journal(data) as journal:
            if key := journal.keys().get((None, None)):
                return key
    raise BadInput(f"{data}: no table has run there, so it has no link yet.")


def check_machine(system: System) -> None:
    model = b""
    with suppress(OSError):
        model = system.path("/proc/device-tree/model").read_bytes()
    if b"Raspberry Pi" not in model:
        raise BadInput("This is no Raspberry Pi. On other computers, run `companion serve`.")
    # Not the kernel's word: 32-bit Pi OS boots a 64-bit kernel on a Pi 4 or 5.
    if not system.path("/usr/bin/python3").read_bytes().startswith(_ELF_64_BIT):
        raise BadInput(
            "This Raspberry Pi OS is 32-bit. On a Pi 4 or 5, write Raspberry Pi OS (64-bit) to the "
            "card with Raspberry Pi Imager."
        )


def _check(system: System, choices: Choices) -> None:
    """Everything that can be known to go wrong, before anything is changed."""
    for program, package in _HOTSPOT_NEEDS.items():
        if choices.hotspot and not system.path(program).exists():
            raise BadInput(f"The hotspot needs {program}: sudo apt install {package}")
    load_settings(system.path(DATA))


def _check_it_stays_up(system: System, choices: Choices) -> None:
    """systemd would hide a table that can't start, by starting it again and again."""
    # A restart doesn't always set the count of restarts back, and this does.
    system.run("systemctl", "reset-failed", f"{NAME}.service")
    system.run("sleep", "15")
    restarts, state = (
        system.run("systemctl", "show", "--value", f"--property={fact}", NAME).strip()
        for fact in ("NRestarts", "ActiveState")
    )
    if (restarts, state) != ("0", "active"):
        raise BadInput(
            f"The service is installed, but keeps stopping. Is something else on port "
            f"{choices.port}? `journalctl -u {NAME}` has the cause."
        )


@contextmanager
def _stopped(system: System) -> Iterator[None]:
    """An older program must not go on writing to games that this one has opened."""
    if not system.path(UNIT).exists():
        yield
        return
    system.run("systemctl", "stop", f"{NAME}.service")
    try:
        yield
    except BaseException:
        system.run("systemctl", "start", f"{NAME}.service")
        raise


def _prepare_data(
    system: System,
    installed: Games,
    games: Path | None,
    tell: Callable[[str], object],
    *,
    new_link: bool,
) -> None:
    data = system.path(DATA)
    system.make_folder(data.parent)
    try:
        if games:
            bring_in(installed, games, data, tell)
        system.make_folder(data)
        data.chmod(0o750)
        if not (data / FILE_NAME).exists():
            system.write(f"{DATA}/{FILE_NAME}", default_settings_text())
        # Made before the service starts, so that it and the card have the same.
        with Journal(data) as journal:
            keys = Keys(journal)
            keys.renew() if new_link else keys.host()
    finally:
        if data.exists():
            system.run("chown", "--recursive", "--no-dereference", f"{NAME}:", data)


def _install_hotspot(system: System, choices: Choices) -> None:
    blanks = {"SSID": choices.ssid, "PASSWORD": choices.password, "ADDRESS": HOTSPOT_ADDRESS}
    system.write(HOTSPOT_PROFILE, _text("hotspot.nmconnection", **blanks), 0o600)
    system.write(HOTSPOT_SCRIPT, _text("hotspot.sh"), 0o755)
    system.write(HOTSPOT_UNIT, _text("hotspot.service"))
    system.run("nmcli", "connection", "reload")
    # Not started: the network stays as it is until the next boot.
    system.run("systemctl", "enable", f"{NAME}-hotspot.service")


def _remove_hotspot(system: System) -> None:
    if system.path(HOTSPOT_UNIT).exists():
        system.run("systemctl", "disable", "--now", f"{NAME}-hotspot.service")
        system.remove(HOTSPOT_UNIT, HOTSPOT_SCRIPT)
    if system.path(HOTSPOT_PROFILE).exists():
        system.remove(HOTSPOT_PROFILE)
        system.run("nmcli", "connection", "reload")


def _serve_arguments(choices: Choices) -> str:
    words = ["--host", "0.0.0.0", "--port", str(choices.port), "--data", DATA]
    for port in choices.dice:
        words += ["--dice", _unit_quoted(port)]
    return " ".join(words)


def _unit_quoted(word: str) -> str:
    """One word of a unit's command line, where % and $ have meanings of their own."""
    escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "$": "$$"}
    return f'"{word.translate(str.maketrans(escapes))}"'


def _text(name: str, **blanks: str) -> str:
    text = (files("companion.pi") / "files" / name).read_text(encoding="utf-8")
    for blank, value in blanks.items():
        text = text.replace(f"@{blank}@", value)
    return text
