"""Installs the table as a service, and removes it. Either is safe to repeat."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from companion.devices.settings import FILE_NAME, default_settings_text, load_settings
from companion.engine.errors import BadInput
from companion.pi.choices import HOTSPOT_ADDRESS, Choices, save_choices
from companion.pi.program import FOLDER, install_program, remove_program
from companion.pi.system import System
from companion.table.journal import Journal
from companion.table.keys import Keys
from companion.table.lock import sole_server

NAME = "tabletop-companion"
"""Of the service, its user and its hotspot's connection."""
DATA = f"/var/lib/{NAME}"
UNIT = f"/etc/systemd/system/{NAME}.service"
USER = f"/etc/sysusers.d/{NAME}.conf"
# Before ModemManager's own rules, which start at 77.
UDEV_RULE = f"/etc/udev/rules.d/70-{NAME}.rules"
POLKIT_RULE = f"/etc/polkit-1/rules.d/70-{NAME}.rules"
HOTSPOT_UNIT = f"/etc/systemd/system/{NAME}-hotspot.service"
HOTSPOT_SCRIPT = f"{FOLDER}/hotspot.sh"
HOTSPOT_PROFILE = f"/etc/NetworkManager/system-connections/{NAME}.nmconnection"

_HOTSPOT_NEEDS = {"/usr/bin/nmcli": "network-manager", "/usr/sbin/dnsmasq": "dnsmasq-base"}


def install(
    system: System,
    choices: Choices,
    games: Path,
    tell: Callable[[str], object],
    *,
    new_link: bool = False,
) -> None:
    """`games` is a data folder that the service starts with a copy of, if it has none yet."""
    _check(system, choices)
    tell(f"Installing the program in {FOLDER}. That takes a few minutes, and the internet.")
    install_program(system)
    save_choices(system, choices)

    tell(f"Setting up the user and the service {NAME}.")
    system.write(USER, _text("user.conf"))
    system.run("systemd-sysusers", system.path(USER))
    _prepare_data(system, games, tell, new_link=new_link)
    system.write(UDEV_RULE, _text("dice.rules"))
    system.write(POLKIT_RULE, _text("power-off.rules"))
    system.write(UNIT, _text("table.service", ARGUMENTS=_serve_arguments(choices)))
    system.run("udevadm", "control", "--reload")
    system.run("udevadm", "trigger", "--subsystem-match=tty")
    if choices.hotspot:
        _install_hotspot(system, choices)
    else:
        _remove_hotspot(system)
    system.run("systemctl", "daemon-reload")
    system.run("systemctl", "enable", f"{NAME}.service")
    system.run("systemctl", "restart", f"{NAME}.service")
    # systemd would hide a table that can't start, by starting it again and again.
    system.run("sleep", "15")
    if system.run("systemctl", "show", "--value", "--property=NRestarts", NAME).strip() != "0":
        raise BadInput(
            f"The service is installed, but keeps stopping. Is something else on port "
            f"{choices.port}? `journalctl -u {NAME}` has the cause."
        )


def remove(system: System) -> None:
    """The games stay, and so do the user who owns them and the choices."""
    if system.path(UNIT).exists():
        system.run("systemctl", "disable", "--now", f"{NAME}.service")
        system.remove(UNIT)
        system.run("systemctl", "daemon-reload")
    system.remove(USER, UDEV_RULE, POLKIT_RULE)
    remove_program(system)
    # Last, since it may cut the very connection that this command came over.
    _remove_hotspot(system)


def host_key(data: Path, *, renew: bool = False) -> str:
    with Journal(data) as journal:
        keys = Keys(journal)
        return keys.renew() if renew else keys.host()


def _check(system: System, choices: Choices) -> None:
    """Everything that can be known to go wrong, before anything is changed."""
    model = b""
    with suppress(OSError):
        model = system.path("/proc/device-tree/model").read_bytes()
    if b"Raspberry Pi" not in model:
        raise BadInput("This is no Raspberry Pi. On other computers, run `companion serve`.")
    if not system.path("/usr/lib/aarch64-linux-gnu").is_dir():
        raise BadInput("This takes the 64-bit Raspberry Pi OS, on a Pi 4 or 5.")
    for program, package in _HOTSPOT_NEEDS.items():
        if choices.hotspot and not system.path(program).exists():
            raise BadInput(f"The hotspot needs {program}: sudo apt install {package}")
    load_settings(system.path(DATA))


def _prepare_data(
    system: System, games: Path, tell: Callable[[str], object], *, new_link: bool
) -> None:
    data = system.path(DATA)
    if not data.exists() and (games / "journal.sqlite3").exists():
        tell(f"Copying the games and decks of {games}.")
        draft = data.with_name(f".{NAME}.new")
        shutil.rmtree(draft, ignore_errors=True)
        with sole_server(games):
            shutil.copytree(games, draft)
        draft.rename(data)
    system.make_folder(data)
    data.chmod(0o750)
    if not (data / FILE_NAME).exists():
        system.write(f"{DATA}/{FILE_NAME}", default_settings_text())
    # Made before the service starts, so that it and the card have the same.
    host_key(data, renew=new_link)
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
    if choices.camera:
        words += ["--camera", _unit_quoted(choices.camera)]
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
