"""The computer that is being set up: its files, under a root, and its commands."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.engine.errors import BadInput
from companion.storage.files import replacing


def run_for_real(command: Sequence[str], seconds: float) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            cwd="/",
            # Whatever root's own umask, the service's user must be able to read what is made.
            umask=0o022,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise BadInput(
            f"`{shlex.join(command)}` didn't end within {seconds:g} seconds, and was stopped. "
            "Repeat this command."
        ) from None
    except OSError as error:
        raise BadInput(f"`{command[0]}` can't be run: {error.strerror}.") from error
    if done.returncode:
        last_words = "\n".join((done.stderr or done.stdout).strip().splitlines()[-5:])
        raise BadInput(
            f"`{shlex.join(command)}` failed:\n{last_words}\nMend that, then repeat this command."
        )
    return done.stdout


@dataclass(frozen=True)
class System:
    root: Path
    runner: Callable[[Sequence[str], float], str]
    is_root: bool

    @classmethod
    def this_one(cls) -> "System":
        return cls(Path("/"), run_for_real, sys.platform != "win32" and os.geteuid() == 0)

    def path(self, place: str) -> Path:
        return self.root / place.lstrip("/")

    def run(self, *command: str | Path, seconds: float = 300) -> str:
        return self.runner([str(word) for word in command], seconds)

    def make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self.make_folder(folder.parent)
            folder.mkdir()
            folder.chmod(0o755)

    def write(self, place: str, text: str, mode: int = 0o644) -> None:
        """The file is whole or as it was, and a secret in it is never open to others."""
        path = self.path(place)
        self.make_folder(path.parent)
        with replacing(path) as draft:
            draft.write_text(text, encoding="utf-8")
            draft.chmod(mode)

    def link(self, place: str, target: str) -> None:
        path = self.path(place)
        self.make_folder(path.parent)
        draft = path.with_name(f".{path.name}.new")
        draft.unlink(missing_ok=True)
        draft.symlink_to(os.path.relpath(self.path(target), path.parent))
        draft.replace(path)

    def remove(self, *places: str) -> None:
        for place in places:
            self.path(place).unlink(missing_ok=True)
