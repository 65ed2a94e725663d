"""One file for a bug report. It holds no key, password, player's name or anything of a hand."""

import logging
import platform
import re
import traceback
from collections import deque
from collections.abc import Iterable
from datetime import datetime
from importlib.metadata import distributions

from companion.devices.chosen import Devices
from companion.devices.health import Health
from companion.table.table import Table

KEPT = 200
_ADDRESS = re.compile(r"(\w+://|/t/)\S+")


class Recent(logging.Handler):
    """The latest warnings. Of a fault only the place and kind: its values may be a hand's cards."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: deque[str] = deque(maxlen=KEPT)

    def note(self, text: str) -> None:
        self.lines.append(f"{datetime.now():%Y-%m-%d %H:%M:%S} {text[:8000]}")

    def emit(self, record: logging.LogRecord) -> None:
        first_line = str(record.msg).partition("\n")[0]
        lines = [f"{record.name}: {first_line}"]
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])
            lines += [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
            lines.append(record.exc_info[0].__name__)
        self.note("\n    ".join(lines))


def report(table: Table, devices: Devices, findings: Iterable[Health], recent: Recent) -> str:
    live, chosen = table.snapshot().live, devices.chosen
    cameras = ", ".join(str(feed.source.name) for feed in devices.camera.feeds if feed.source)
    game = live and (
        f"{live.game.id}, {live.status.level.value}, {len(live.players)} players, "
        f"entry {live.head.number} of {live.entries}"
    )
    sections = {
        "Tabletop companion": [
            f"{datetime.now().astimezone():%Y-%m-%d %H:%M %z}",
            f"Python {platform.python_version()} on {platform.platform()}",
            f"Games stored: {table.journal.count_games()}",
            f"On the table: {game or 'nothing'}",
        ],
        "Settings": [
            f"Cameras: {cameras or 'none'}" + " (a flag)" * chosen.camera_is_flagged,
            f"Dice: {', '.join(chosen.dice) or 'any'}" + " (a flag)" * chosen.dice_are_flagged,
            str(devices.hardware.pins),
        ],
        "Findings": [f"[{health.condition}] {health}" for health in findings],
        "Since the start": list(recent.lines),
        "Packages": sorted({f"{each.name} {each.version}" for each in distributions()}),
    }
    text = "\n".join(
        line for title, lines in sections.items() for line in (f"## {title}", *lines, "")
    )
    text = text.replace(str(table.journal.path.parent.absolute()), "DATA")
    # A home folder is named after its owner.
    return _ADDRESS.sub(r"\1…", re.sub(r"(?i)([/\\](?:home|users)[/\\])[^/\\\n]+", r"\1…", text))
