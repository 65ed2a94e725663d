"""What the owner chose when installing. It is kept, so that an update needs no options and a
printed card stays true."""

import secrets

import msgspec
from msgspec import Struct

from companion.engine.errors import BadInput
from companion.pi.system import System
from companion.storage.files import UNREADABLE, read_json

PLACE = "/etc/tabletop-companion.json"
FORMAT = 1
HOTSPOT_ADDRESS = "10.42.0.1"

# None that can be taken for another on a printed card.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Choices(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    port: int = 8000
    camera: str = ""
    dice: tuple[str, ...] = ()
    hotspot: bool = False
    ssid: str
    password: str


def load_choices(system: System) -> Choices:
    """The last installation's, or else the defaults with a new name and password for the Wi-Fi."""
    path = system.path(PLACE)
    try:
        return read_json(path, Choices, FORMAT)
    except FileNotFoundError:
        return Choices(ssid=f"Tabletop-{_word()}", password=new_password())
    except PermissionError:
        raise BadInput(f"{path}: only root may read it. Run this with sudo.") from None
    except UNREADABLE as error:
        raise BadInput(
            f"{path}: it is damaged ({error}). Delete it, install again and print new cards."
        ) from None


def save_choices(system: System, choices: Choices) -> None:
    system.write(PLACE, msgspec.json.format(msgspec.json.encode(choices)).decode() + "\n", 0o600)


def new_password() -> str:
    return "-".join(_word() for _ in range(3))


def _word() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(4))
