"""What `--camera` names, and whether it works."""

import os
from contextlib import closing
from pathlib import Path

from companion.devices.camera.live import PiCamera, Stream, Webcam
from companion.devices.camera.recordings import Folder, Video
from companion.devices.camera.shots import PART, Source, Trouble
from companion.devices.health import Health
from companion.engine.errors import BadInput
from companion.engine.names import quoted
from vision.pictures import SUFFIXES

# OpenCV and FFmpeg would write their own account of every fault to the terminal.
QUIET = {"OPENCV_LOG_LEVEL": "SILENT", "OPENCV_FFMPEG_LOGLEVEL": "-8"}

_SCHEMES = ("http", "https", "rtsp", "rtsps")


def source_named(typed: str) -> Source:
    """A camera that isn't there yet may be plugged in later; a file that isn't there is a slip."""
    name = typed.strip()
    scheme, is_url, rest = name.partition("://")
    if is_url:
        if scheme.lower() not in _SCHEMES or not rest:
            raise BadInput("--camera: a stream's address starts with http://, https:// or rtsp://.")
        return Stream(f"{scheme.lower()}://{rest}")
    if name.lower() == "picamera":
        return PiCamera()
    if name.isascii() and name.isdigit() and len(name) <= 3:
        return Webcam(int(name))
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown user)
    if name.startswith(("/dev/video", "/dev/v4l/")):
        return Webcam(path)
    if name and os.path.isdir(path):  # noqa: PTH112 (Path's own raises where it may not look)
        return Folder(path)
    if os.path.isfile(path):  # noqa: PTH113
        return Folder(path) if path.suffix.lower() in SUFFIXES else Video(path)
    raise BadInput(
        f"--camera: there is no file or folder {quoted(name)}. Name a camera's number or device, "
        "picamera, a stream's URL, a video file or a folder of pictures."
    )


def check_camera(source: str | None) -> Health:
    """Take one picture. With no source, open nothing and say which cameras there are."""
    if source is None:
        found = ", ".join(map(str, sorted(Path("/dev").glob("video?"))))
        state = f"None was named, but there is {found}." if found else "None was named or found."
        return Health(PART, "absent", state, "Name one with --camera to have it tried.")
    os.environ.update(QUIET)
    named = source_named(source)
    try:
        with closing(named.shots()) as shots:
            shot = next(shots)
    except Trouble as trouble:
        return trouble.health
    if isinstance(shot, Trouble):
        return shot.health
    height, width = shot.picture.shape[:2]
    return Health(PART, "ok", f"A picture of {width} × {height} came from {named}.")
