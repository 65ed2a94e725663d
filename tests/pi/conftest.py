"""A scratch root that looks like a Pi. Its commands are recorded, and none is run."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.engine.errors import BadInput
from companion.pi.system import System


class ScratchPi:
    def __init__(self, root):
        self.root = root
        self.commands = []
        self.failing = None
        self.restarts = 0
        self.crashes = 0
        self.state = "active"
        self.connections = "lo\n"
        self.put("usr/bin/python3", "\x7fELF\x02")
        self.put("proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0\0")
        self.put("usr/bin/nmcli")
        self.put("usr/sbin/dnsmasq")

    def put(self, place, text=""):
        path = self.root / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)

    def companion(self, *words, is_root=True, typed=None):
        self.commands = []
        system = System(self.root, self._record, is_root)
        return CliRunner().invoke(main, ["pi", *map(str, words)], typed, obj=system)

    def does(self, *words):
        result = self.companion(*words)
        assert result.exit_code == 0, (result.output, result.exception)
        return result.output

    def text(self, place):
        return (self.root / place).read_text()

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {str(path.relative_to(self.root)): path.read_bytes() for path in paths}

    def _record(self, command, seconds):
        self.commands.append(" ".join(command).replace(str(self.root), ""))
        if self.failing in command:
            raise BadInput(f"{self.failing} failed")
        if "pip" in command:
            self.put(Path(command[0]).with_name("companion").relative_to(self.root), "#!/bin/sh\n")
        # As systemd 252 does for a unit that waits to restart: only reset-failed clears the count.
        if "reset-failed" in command:
            self.restarts = 0
        if "sleep" in command:
            self.restarts += self.crashes
        answers = {
            "--property=NRestarts": f"{self.restarts}\n",
            "--property=ActiveState": f"{self.state}\n",
            "--active": self.connections,
        }
        return "".join(answers.get(word, "") for word in command)


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path / "root")
