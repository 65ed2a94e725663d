"""An RTSP camera on loopback: H.264 from FFmpeg, served by MediaMTX."""

import json
import re
import shutil
import socket
import subprocess
import threading
import time
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tests.support.server import until

_INSTALLED = Path(__file__).parents[3] / ".venv/rtsp/bin"
FFMPEG, MEDIAMTX = (
    shutil.which(name, path=_INSTALLED) or shutil.which(name) for name in ("ffmpeg", "mediamtx")
)
_FFMPEG = f"{FFMPEG} -loglevel quiet"


def h264(pictures: list, frames: int) -> list[bytes]:
    """A key frame and those that follow it. Packed once, they cost next to nothing to send."""
    height, width = pictures[0].shape[:2]
    command = (
        f"{_FFMPEG} -f rawvideo -pix_fmt bgr24 -s {width}x{height} -i - -pix_fmt yuv420p "
        "-c:v libx264 -preset veryfast -tune zerolatency -threads 1 -x264-params aud=1 -f h264 -"
    )
    raw = b"".join(pictures[frame % len(pictures)].tobytes() for frame in range(frames))
    packed = subprocess.run(command.split(), input=raw, capture_output=True, check=True).stdout
    return re.split(b"(?=\0\0\0\1\x09)", packed)[1:]


class RtspCamera:
    """Ana may watch `/live`. It sends `frames` round and round, or none while `stalled`."""

    def __init__(self, folder: Path, frames, rate=10, password="hunter2", method="basic"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.host = f"127.0.0.1:{free.getsockname()[1]}"
        self.address = f"rtsp://ana:{password}@{self.host}/live"
        self.frames, self.stalled, self._rate = frames, False, rate
        self._settings, self._log = folder / "mediamtx.yml", folder / "mediamtx.log"
        if method == "basic":  # Only as a hash may it have any character.
            password = "sha256:" + b64encode(sha256(password.encode()).digest()).decode()
        settings = dict.fromkeys(["rtmp", "hls", "webrtc", "srt"], False) | {
            "rtspAddress": self.host,
            "rtspTransports": ["tcp"],
            "rtspAuthMethods": [method],
            "readTimeout": "1h",
            "authInternalUsers": [
                {"user": "any", "permissions": [{"action": "publish"}]},
                {"user": "ana", "pass": password, "permissions": [{"action": "read"}]},
            ],
            "paths": {"all_others": {}},
        }
        self._settings.write_text(json.dumps(settings))

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("w") as log:
            self.server = subprocess.Popen([MEDIAMTX, self._settings], stdout=log, stderr=log)
        until(lambda: "[RTSP]" in self.log, "MediaMTX")
        command = (
            f"{_FFMPEG} -probesize 32 -r {self._rate} -f h264 -i - -c copy "
            f"-f rtsp -rtsp_transport tcp rtsp://{self.host}/live"
        )
        self._sender = subprocess.Popen(command.split(), stdin=subprocess.PIPE, bufsize=0)
        threading.Thread(target=self._send, args=[self._sender], daemon=True).start()
        until(lambda: "is publishing" in self.log, "the stream")
        return self

    def stop(self, *_):
        for process in (self.server, self._sender):
            process.kill()
            process.wait()

    __enter__, __exit__ = start, stop

    def _send(self, sender):
        due = time.monotonic()
        with suppress(OSError), sender.stdin as pipe:
            while sender.returncode is None:
                for frame in self.frames:
                    if not self.stalled:
                        pipe.write(frame)
                    due += 1 / self._rate
                    time.sleep(max(0, due - time.monotonic()))
