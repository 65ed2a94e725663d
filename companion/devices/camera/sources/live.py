"""Pictures as they happen: a USB webcam, a phone's stream, the Pi's camera module."""

import math
import os
import select
import subprocess
import sys
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

import cv2

from companion.devices.camera.sources.capture import MJPEG, leave_jpegs_packed, retrieved
from companion.devices.camera.sources.refusals import status_of
from companion.devices.camera.sources.shots import (
    BEHIND,
    LOOKS_A_SECOND,
    Shot,
    Trouble,
    shot_of_jpeg,
)
from companion.devices.health import Health
from companion.engine.words import Words, say

FULL_HD = (1920, 1080)

BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
"""Left to choose, OpenCV may take one that ignores our settings, or numbers cameras otherwise."""

_PATIENCE = 5
_WAITS_FOR_A_KEY_FRAME = 3
"""Nothing can be decoded before one, and at a low frame rate they may be 20 seconds apart."""
_ASK_AGAIN_AFTER = 0.3
_FRAME_WITHIN = 10.0
"""When its camera fails, rpicam-vid doesn't exit: it keeps trying, in silence."""
_LARGEST_FRAME = 16 * 2**20
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"


@dataclass(frozen=True)
class Webcam:
    device: int | Path
    size: tuple[int, int] = FULL_HD
    live: ClassVar[bool] = True

    @property
    def name(self) -> Words:
        return say("camera %(device)s", device=self.device)

    def shots(self) -> Generator[Shot, None, None]:
        device = self.device
        capture = cv2.VideoCapture(device if isinstance(device, int) else str(device), BACKEND)
        if not capture.isOpened():
            raise self._why_not()
        # Uncompressed, USB 2 carries too few frames of this size.
        capture.set(cv2.CAP_PROP_FOURCC, MJPEG)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self.size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self.size[1])
        yield from _newest(capture)
        raise Trouble(
            say("Camera %(device)s sends no pictures.", device=device),
            say("Check its cable. For the Pi's own camera module, choose picamera."),
        )

    def _why_not(self) -> Trouble:
        if BACKEND != cv2.CAP_V4L2:
            return Trouble(
                say("Camera %(device)s can't be opened.", device=self.device),
                say(
                    "Plug it in, close any program that uses it, and allow the camera in the "
                    "computer's privacy settings."
                ),
            )
        node = Path(f"/dev/video{self.device}") if isinstance(self.device, int) else self.device
        if not node.exists():
            return Trouble(
                say("There is no %(source)s.", source=self.name),
                say("Plug it in, and it will be found."),
            )
        if not os.access(node, os.R_OK | os.W_OK):
            return Trouble(
                say("This user may not open %(node)s.", node=node),
                say("Run `sudo usermod -aG video $USER`, then log in again."),
            )
        return Trouble(
            say("%(node)s can't be opened as a camera.", node=node),
            say("Close any program that uses it."),
        )


@dataclass(frozen=True)
class Stream:
    url: str = field(repr=False)
    """Any part of it but the host and port may be a password."""
    host: str
    """With the port. Empty if it can't be told from a password."""
    live: ClassVar[bool] = True

    @property
    def name(self) -> Words:
        return say("the stream at %(host)s", host=self.host) if self.host else say("the stream")

    def shots(self) -> Generator[Shot | Health, None, None]:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 1000 * _PATIENCE]
        limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, 1000 * _PATIENCE]
        timed = self.url.startswith("rtsp")  # Frames over HTTP have no times of their own.
        while True:
            capture = cv2.VideoCapture(self.url, cv2.CAP_FFMPEG, limits)
            if not capture.isOpened():
                raise self._trouble(status_of(self.url))
            try:
                frames = yield from _newest(capture, _WAITS_FOR_A_KEY_FRAME, timed=timed)
            except _FallenBehind:
                yield BEHIND  # Only a new connection is rid of the frames that wait.
                continue
            if timed or frames != 1:
                raise self._trouble(None)
            # Some cameras answer with one picture, and must be asked for each.
            time.sleep(_ASK_AGAIN_AFTER)

    def _trouble(self, status: int | None) -> Trouble:
        if status in (401, 403):
            return Trouble(
                say("The user name or password is wrong for %(source)s.", source=self.name),
                say(
                    "Put USER:PASSWORD@ before the host. In a password, write %(signs)s as "
                    "%(codes)s.",
                    signs="% / ? #",
                    codes="%25 %2F %3F %23",
                ),
                pause=60,  # Some cameras lock out whoever keeps trying.
            )
        if status == 404:
            return Trouble(
                say("The path is wrong for %(source)s.", source=self.name),
                say("Check what follows the port in its address."),
            )
        return Trouble(
            say("No pictures come from %(source)s.", source=self.name),
            say("Check the address, and that the camera or phone is awake and on this network."),
        )


@dataclass(frozen=True)
class PiCamera:
    """Through rpicam-vid, which Pi OS Lite has: OpenCV opens the module but can't read it."""

    size: tuple[int, int] = FULL_HD
    live: ClassVar[bool] = True

    @property
    def name(self) -> Words:
        return say("the Pi's camera")

    def shots(self) -> Generator[Shot, None, None]:
        width, height = self.size
        # The Pi packs each frame in software, and has little memory for a camera's buffers.
        rate = "2 --buffer-count 3" if width * height > 4_000_000 else LOOKS_A_SECOND
        command = (
            f"rpicam-vid -t 0 -n --codec mjpeg -q 85 --width {width} --height {height} "
            f"--framerate {rate} --flicker-period {_flicker_period()}us --flush -o -"
        )
        try:
            program = subprocess.Popen(
                command.split(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        except OSError as error:
            raise Trouble(
                say("The program rpicam-vid is missing."),
                say("Run `sudo apt install rpicam-apps`."),
            ) from error
        with program:
            assert program.stdout
            try:
                for jpeg in _jpegs(program.stdout.fileno()):
                    if shot := shot_of_jpeg(jpeg, time.monotonic()):
                        yield shot
            finally:
                program.kill()
        raise Trouble(
            say("The Pi's camera sends no pictures."),
            say("Check its ribbon cable, and that `rpicam-hello --list-cameras` lists it."),
        )


def _flicker_period() -> int:
    """Of lamps on the mains: mostly 60 Hz in the Americas' time zones, and 50 Hz elsewhere."""
    return 8333 if time.timezone >= 3 * 3600 else 10000


class _FallenBehind(Exception):
    """Frames come faster than this machine decodes them."""


def _newest(
    capture: cv2.VideoCapture, tries: int = 1, *, timed: bool = False
) -> Generator[Shot, None, int]:
    """Take every frame, lest they go stale, but convert only a few a second. Returns how many."""
    try:
        leave_jpegs_packed(capture)
        due, frames, least_lag = 0.0, 0, math.inf
        fresh = any(capture.grab() for _ in range(tries))
        while fresh:
            frames += 1
            if (now := time.monotonic()) >= due:
                due = now + 1 / LOOKS_A_SECOND
                if timed:
                    lag = now - capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                    if lag > (least_lag := min(lag, least_lag)) + _PATIENCE:
                        raise _FallenBehind
                if shot := retrieved(capture, now):
                    yield shot
            # After each wait in vain, OpenCV hands out an old frame that its decoder still held.
            asked = time.monotonic()
            fresh = capture.grab() and time.monotonic() - asked < _PATIENCE
        return frames
    finally:
        capture.release()


def _jpegs(pipe: int) -> Iterator[bytes]:
    waiting = b""
    while len(waiting) < _LARGEST_FRAME and select.select([pipe], [], [], _FRAME_WITHIN)[0]:
        if not (more := os.read(pipe, 2**20)):
            return
        *whole, waiting = (waiting + more).split(_JPEG_END)
        if whole and (start := whole[-1].find(_JPEG_START)) >= 0:
            yield whole[-1][start:] + _JPEG_END
