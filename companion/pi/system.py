"""The computer that is being set up: its files, under a root, and its commands."""

import os
import shlex
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.engine.errors import BadInput


def run_for_real(command: Sequence[str]) -> str:
    try:
        # Whatever root's own umask, the service's user must be able to read what is made.
        done = subprocess.run(command, capture_output=True, text=True, cwd="/", umask=0o022)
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
    runner: Callable[[Sequence[str]], str]
    is_root: bool

    @classmethod
    def this_one(cls) -> "System":
        return cls(Path("/"), run_for_real, os.geteuid() == 0)

    def path(self, place: str) -> Path:
        return self.root / place.lstrip("/")

    def run(self, *command: str | Path) -> str:
        return self.runner([str(word) for word in command])

    def make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self.make_folder(folder.parent)
            folder.mkdir()
            folder.chmod(0o755)

    def write(self, place: str, text: str, mode: int = 0o644) -> None:
        """The file is whole or as it was, and a secret in it is never open to others."""
        draft = self._draft(place)
        draft.touch(0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(mode)
        draft.replace(self.path(place))

    def link(self, place: str, target: str) -> None:
        draft = self._draft(place)
        draft.symlink_to(os.path.relpath(self.path(target), draft.parent))
        draft.replace(self.path(place))

    def remove(self, *places: str) -> None:
        for place in places:
            self.path(place).unlink(missing_ok=True)

    def _draft(self, place: str) -> Path:
        path = self.path(place)
        self.make_folder(path.parent)
        draft = path.with_name(f".{path.name}.new")
        draft.unlink(missing_ok=True)
        return draft
