"""The service's own copy of the companion, which needs nothing from anybody's home folder."""

import json
import logging
import shutil
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import unquote, urlsplit

from companion.engine.errors import BadInput
from companion.pi.system import System

log = logging.getLogger(__name__)

FOLDER = "/opt/tabletop-companion"
CURRENT = f"{FOLDER}/current"
COMMAND = "/usr/local/bin/companion"
SLOTS = ("a", "b")

_HERE = Path(__file__).resolve().parents[2]
"""The checkout, or else site-packages."""


def install_program(system: System) -> None:
    """Build it beside the one in use, so that an update that fails leaves the table working."""
    if _HERE.is_relative_to(system.path(FOLDER).resolve()):
        return  # We are that copy, and only the choices change.
    source = pip_source(_HERE, distribution("tabletop-companion").read_text("direct_url.json"))
    slot = next(slot for slot in SLOTS if slot != system.path(CURRENT).resolve().name)
    venv = system.path(f"{FOLDER}/{slot}")
    system.make_folder(venv.parent)
    # The system's own Python and packages, because lgpio comes from there.
    system.run("/usr/bin/python3", "-m", "venv", "--clear", "--system-site-packages", venv)
    system.run(venv / "bin/python", "-I", "-m", "pip", "install", "--quiet", *source, seconds=3600)
    system.run(venv / "bin/companion", "serve", "--help")
    try:
        system.run(venv / "bin/companion", "cards", "get-reader", seconds=1800)
    except BadInput as error:
        log.warning("The camera won't guess untaught cards, but all else works. %s", error)
    # pip syncs nothing, so a power cut could keep the link and lose what it leads to.
    system.run("sync", "--file-system", venv)
    system.link(CURRENT, f"{FOLDER}/{slot}")
    if not system.path(COMMAND).exists():
        system.link(COMMAND, f"{CURRENT}/bin/companion")


def remove_program(system: System) -> None:
    folder = system.path(FOLDER)
    if system.path(COMMAND).resolve().is_relative_to(folder.resolve()):
        system.remove(COMMAND)
    if folder.exists():
        shutil.rmtree(folder)


def pip_source(here: Path, direct_url: str | None) -> list[str]:
    """pip's arguments for this very program: its checkout, or whatever it was installed from."""
    lock = here / "requirements/run.lock"
    if lock.exists():
        return ["--constraint", str(lock), str(here)]
    origin = json.loads(direct_url or "{}")
    url = origin.get("url", "")
    address = urlsplit(url)
    if not url or (address.scheme == "file" and not Path(unquote(address.path)).exists()):
        raise BadInput(
            f"{url or 'What this companion was installed from'} is gone, and the service needs "
            "a copy. Run this from a clone of the project."
        )
    if vcs := origin.get("vcs_info"):
        return [f"{vcs['vcs']}+{url}@{vcs['commit_id']}"]
    return [url]
