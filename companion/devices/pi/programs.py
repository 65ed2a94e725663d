"""The system's own programs, and the power switch."""

import subprocess
from typing import Literal

from companion.engine.errors import Refusal

_PATIENCE = 60


def run(*command: str, given: str = "") -> str:
    """A secret is `given` on standard input, since anyone can read a command line."""
    try:
        done = subprocess.run(
            command,
            input=given,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE,
        )
    except subprocess.TimeoutExpired:
        raise Refusal.say("%(program)s didn't answer.", program=command[0]) from None
    except OSError as error:
        why = error.strerror
        raise Refusal.say(
            "%(program)s can't be run (%(why)s).", program=command[0], why=why
        ) from None
    if done.returncode:
        why = done.stderr.strip().partition("\n")[0].rstrip(".")
        raise Refusal.say("%(program)s says: %(why)s.", program=command[0], why=why)
    return done.stdout


def switch(how: Literal["poweroff", "reboot"]) -> None:
    """systemd stops the service first, so the journal is closed."""
    run("systemctl", "--no-ask-password", how)
