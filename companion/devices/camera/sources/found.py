"""The cameras that are plugged in. None of them is switched on."""

import logging
from pathlib import Path

import cv2

from companion.devices.camera.sources.live import BACKEND, PiCamera
from companion.engine.words import Words, say

log = logging.getLogger(__name__)

BY_ID = Path("/dev/v4l/by-id")
_RIBBON = ("unicam", "rp1-cfe")
"""The receivers of a Pi 4 and a Pi 5, which are there only with a camera module."""


def cameras_found() -> dict[str, Words]:
    """Each one's name, by what `--camera` would take for it."""
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        cameras = sorted(enumerate_cameras(BACKEND), key=lambda camera: camera.index)
    except Exception:  # Each system has errors of its own, and a camera can still be typed.
        log.warning("The cameras could not be listed", exc_info=True)
        return {}
    if BACKEND != cv2.CAP_V4L2:
        return {str(camera.index): camera.name for camera in cameras}
    # A number may change with each boot. A Pi also lists its codecs, which aren't on USB.
    lasting = {str(link.resolve()): str(link) for link in BY_ID.glob("*")}
    found: dict[str, Words] = {
        lasting.get(each.path, each.path): each.name for each in cameras if each.vid and each.path
    }
    if any(camera.name.startswith(_RIBBON) for camera in cameras):
        found["picamera"] = PiCamera().name
        found["picamera:4608x2592"] = say("the Pi's Camera Module 3, at 12 megapixels")
    return found
