"""Pictures from the disk: a video file, or a folder."""

import re
import stat
import time
from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import ClassVar

import cv2

from companion.devices.camera.errors import reason_of
from companion.devices.camera.sources.capture import leave_jpegs_packed, retrieved
from companion.devices.camera.sources.shots import LOOKS_A_SECOND, PART, Shot, Trouble
from companion.devices.health import Health
from companion.engine.words import Words, say
from vision.errors import VisionError
from vision.pictures import load_picture, meant_as_picture

_POLL = 0.1
_TIME_TO_WRITE = 1.0

_Version = tuple[str, int, int]
"""A file's name, time and size: a picture that is written again is a new one."""


@dataclass(frozen=True)
class Video:
    """Played once, at its own speed. Its last frame then stays in view."""

    path: Path
    live: ClassVar[bool] = False

    @property
    def name(self) -> Words:
        return say("the video %(path)s", path=self.path)

    def shots(self) -> Generator[Shot | Health, None, None]:
        capture = cv2.VideoCapture(str(self.path.absolute()), cv2.CAP_FFMPEG)
        try:
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # Not the default in OpenCV 4.11.
            if not capture.get(cv2.CAP_PROP_ORIENTATION_META):  # Packed frames aren't turned.
                leave_jpegs_packed(capture)
            shot = retrieved(capture, 0) if capture.grab() else None
            if shot is None:
                raise Trouble(
                    say("%(path)s can't be played.", path=self.path),
                    say("Name a video, a picture or a folder of them."),
                )
            yield replace(shot, posed=True, recorded=True)
            rate = capture.get(cv2.CAP_PROP_FPS)
            rate = rate if 0 < rate < 1000 else 25
            step = max(1, round(rate / LOOKS_A_SECOND))
            for frame in count(1):
                if not capture.grab():
                    break
                if frame % step == 0:
                    due = time.monotonic() + step / rate
                    shot = retrieved(capture, frame / rate) or shot
                    yield replace(shot, recorded=True)
                    time.sleep(max(0, due - time.monotonic()))
            ended = Trouble(
                say("The video %(path)s has ended.", path=self.path), say("Enter the rest by hand.")
            ).health
            yield replace(shot, time=frame / rate, posed=True, recorded=True, ending=ended)
        finally:
            capture.release()


@dataclass(frozen=True)
class Folder:
    """Taken in name order, then watched for new pictures. One picture may stand for a folder."""

    path: Path
    from_the_last: bool = False
    live: ClassVar[bool] = False

    @property
    def name(self) -> Words:
        return say("the folder %(path)s", path=self.path) if self.path.is_dir() else str(self.path)

    def shots(self) -> Generator[Shot | Health, None, None]:
        at_first = self._pictures()
        taken = set(list(at_first)[:-1] if self.from_the_last else ())
        if not at_first:
            yield Trouble(
                say("%(path)s holds no picture yet.", path=self.path),
                say("Put a JPEG, PNG, WebP or HEIC there."),
            ).health
        failed: _Version | None = None
        ended = Health(
            PART,
            "ok",
            say("There is no more to read in %(source)s.", source=self.name),
            say("New pictures are awaited."),
        )
        while True:
            started = time.thread_time()
            pictures = self._pictures()
            # A large folder is looked at less often, so that watching it stays cheap.
            pause = max(_POLL, 50 * (time.thread_time() - started))
            taken &= pictures.keys()
            new = [(version, file) for version, file in pictures.items() if version not in taken]
            for version, file in new:
                try:
                    picture = load_picture(file)
                except VisionError as error:
                    if failed != version:  # It may only be half written.
                        failed = version
                        time.sleep(_TIME_TO_WRITE)
                        break
                    yield Trouble(reason_of(error), say("It was skipped.")).health
                else:
                    shot = Shot(picture, 0, file.name, posed=True, recorded=version in at_first)
                    yield replace(shot, ending=ended) if version == new[-1][0] else shot
                taken.add(version)
            time.sleep(pause)

    def _pictures(self) -> dict[_Version, Path]:
        try:
            files = [self.path] if self.path.is_file() else list(self.path.iterdir())
        except OSError as error:
            raise Trouble(
                say("%(path)s can't be read: %(cause)s.", path=self.path, cause=error.strerror)
            ) from error
        pictures = {}
        for file in sorted(files, key=_name_order):
            if not file.name.startswith(".") and meant_as_picture(file):
                try:
                    facts = file.stat()
                except OSError:
                    continue
                if stat.S_ISREG(facts.st_mode):  # Reading a pipe might never end.
                    pictures[file.name, facts.st_mtime_ns, facts.st_size] = file
        return pictures


def _name_order(file: Path) -> list[str | int]:
    """As people count: 2 comes before 10."""
    parts = re.split(r"([0-9]+)", file.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
