"""What `--camera` names, and whether it works."""

import os
import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from companion.devices.camera.child import Child
from companion.devices.camera.sources.found import cameras_found
from companion.devices.camera.sources.live import PiCamera, Stream, Webcam
from companion.devices.camera.sources.recordings import Folder, Video
from companion.devices.camera.sources.shots import BEHIND, PART, Source
from companion.devices.health import Health
from companion.engine.errors import BadInput
from companion.engine.names import quoted
from companion.engine.words import say
from vision.pictures import is_picture

_SIZED = re.compile(r"(?P<camera>.+):(?P<width>[1-9][0-9]{2,3})[xX×](?P<height>[1-9][0-9]{2,3})")
_ADDRESS = re.compile(
    r"(?P<scheme>https?|rtsps?)://(?:[^/?#]*@)?"
    r"(?P<host>(?:[\w.-]+|\[[\w:.%]+\])(?::[0-9]{0,5})?)(?P<path>[/?#].*)?",
    re.IGNORECASE,
)
STREAM_FORM = say(
    "A stream's address is http://, https:// or rtsp://, then any USER:PASSWORD@, then "
    "HOST:PORT/PATH. In a password, write / ? # as %(codes)s.",
    codes="%2F %3F %23",
)


def source_named(typed: str) -> Source:
    """A camera that isn't there yet may be plugged in later; a file that isn't there is a slip."""
    name = typed.strip()
    if "://" in name:
        return _stream(name)
    if sized := _SIZED.fullmatch(name):
        camera, size = sized["camera"], (int(sized["width"]), int(sized["height"]))
        if isinstance(source := source_named(camera), PiCamera | Webcam):
            return replace(source, size=size)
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
        # Bare MJPEG is one JPEG after another, so it begins as a picture does.
        is_still = is_picture(path) and path.suffix.lower() not in (".mjpeg", ".mjpg")
        return Folder(path) if is_still else Video(path)
    # An address that was typed without its scheme must not be shown either.
    begins = path.parts[0] if len(path.parts) > 1 else "."
    is_path = os.path.isdir(begins) and not re.search("[:@?=&]", name)  # noqa: PTH112
    raise BadInput(
        f"--camera: there is no file or folder {quoted(name) if is_path else 'of that name'}. "
        "Name a camera's number or device, picamera, a stream's URL, a video file or a folder of "
        "pictures."
    )


def _stream(url: str) -> Stream:
    address = _ADDRESS.fullmatch(url)
    if not address or not url.isprintable():
        raise BadInput(f"--camera: {STREAM_FORM}")
    # In rtsp://ana:12/34@cam, what stands for the host and port is half of a password.
    host = "" if "@" in (address["path"] or "") else address["host"]
    return Stream(address["scheme"].lower() + url[address.end("scheme") :], host)


def check_camera(source: str | None) -> Health:
    """Take one picture. With no source, open nothing and say which cameras there are."""
    if source is None:
        found = ", ".join(f"{name} ({source})" for source, name in cameras_found().items())
        state = f"None was named, but there is {found}." if found else "None was named or found."
        return Health(PART, "absent", state, "Choose one in Settings, or name it with --camera.")
    named, news = source_named(source), SimpleQueue[object]()
    with closing(Child(lambda: (named, None), news.put)) as child:
        child.start()
        # The child's deadlines see to it that something comes.
        health = next(each for each in iter(news.get, None) if each != BEHIND)
    assert isinstance(health, Health)
    return health
