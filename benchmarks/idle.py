"""CPU time and memory of `companion serve` while a game waits under a still 1080p camera.

python -m benchmarks.idle [--seconds 20] [--source NAME]...

The stream is MJPEG on loopback, at 30 noisy frames a second. Its baseline is a program that only
reads that stream with OpenCV, frame by frame. A second camera has the displays: another such
stream with two, or a folder's picture of a whole table with six, as a phone would send.

`--source rtsp-30` and `rtsp-5` are H.264 at those rates. They need scripts/rtsp.sh.
"""

import argparse
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import cv2

from benchmarks.camera_zones import dealt
from benchmarks.served import ask, cpu_seconds, running, served
from companion.devices.camera.cards import enrol_practice_deck
from companion.devices.camera.check import source_named
from companion.devices.camera.zones.marks import (
    FORMAT,
    CameraSetup,
    Marks,
    as_marks,
    load_setup,
    save_setup,
)
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck, cards_of
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.frames import Conditions, Scene, WholeTable
from companion.virtual.play import PLAYERS
from tests.support.cameras.rtsp_camera import RtspCamera, h264
from tests.support.processes import family
from vision.pictures import load_picture

TARGETS = {1: (0.05, 300), 2: (0.08, 500)}
"""Of a core, and megabytes, by the number of cameras."""
FRAMES_A_SECOND = 30
SOURCES = ("folder", "stream", "two-streams", "stream-and-table")

_PLAIN_READER = """
import cv2, sys
stream = cv2.VideoCapture(sys.argv[1])
print("open", flush=True)
while stream.read()[0]: pass
"""
_open = build_opener(ProxyHandler({})).open


def lay_the_table(data: Path) -> tuple[list[bytes], str]:
    """Stores the deck and the marks. Returns some frames of full rows, and one of their cards."""
    enrol_practice_deck(data / "decks", cards_of(default_edition()))
    deck = PracticeDeck()
    cards = Random(0).sample(list(deck.covers), 10)
    scene = Scene(deck.picture, Conditions(surface="wood", tilt=15, turned=4, blur=0.7, noise=3))
    frames = [scene.draw((tuple(cards[:5]), tuple(cards[5:])), take=take) for take in range(7)]
    marks = as_marks(frames[0].rows, frames[0].picture)
    save_setup(data / "camera.json", CameraSetup(FORMAT, marks))
    with Journal(data) as journal:
        seating = Seating(Level.SCOREKEEPER, PLAYERS[:6], camera=True)
        Table(journal).start(GAME, Collectors(seating, 0).setup)
    quality = [cv2.IMWRITE_JPEG_QUALITY, 85]
    return [cv2.imencode(".jpg", f.picture, quality)[1].tobytes() for f in frames], cards[-1]


def draw_whole_table(file: Path) -> Marks:
    cards = cards_of(default_edition())
    rows, patches = dealt(cards, 6, 0)
    scene = WholeTable(cards.picture, 6, Conditions(surface="wood", noise=2))
    frame = scene.draw(rows, tuple(patches))
    cv2.imwrite(str(file), frame.picture)
    return as_marks(frame.patches, frame.picture)


@contextmanager
def phone(jpegs: list[bytes]) -> Iterator[str]:
    class Streamer(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            due = time.monotonic()
            with suppress(OSError):
                for jpeg in cycle(jpegs):
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}"
                    self.wfile.write(head.encode() + b"\r\n\r\n" + jpeg + b"\r\n")
                    due = max(due + 1 / FRAMES_A_SECOND, time.monotonic())
                    time.sleep(max(0, due - time.monotonic()))

        def log_message(self, *_: object, **__: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Streamer) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/video"
        server.shutdown()


def cpu_share(processes: list[Path], seconds: float) -> float:
    before, began = cpu_seconds(processes), time.monotonic()
    time.sleep(seconds)
    return (cpu_seconds(processes) - before) / (time.monotonic() - began)


def megabytes(processes: list[Path], field: str = "VmRSS") -> float:
    """Summed, so the libraries that they share count once for each."""
    found = (re.findall(rf"{field}:\s*(\d+)", (each / "status").read_text()) for each in processes)
    return sum(int(kilobytes) for (kilobytes,) in found) * 1024 / 1e6


def send_photo(link: str, jpeg: bytes) -> None:
    head = b'--x\r\nContent-Disposition: form-data; name="photo"; filename="a.jpg"\r\n\r\n'
    kind = {"Content-Type": "multipart/form-data; boundary=x"}
    _open(Request(link + "photos/read", head + jpeg + b"\r\n--x--\r\n", kind)).close()


def serve(
    data: Path, sources: list[str], patches: Marks, card: str, photo: bytes, seconds: float
) -> list[float]:
    """CPU, memory, its peak so far, and memory once a photo has been scored."""
    with served(data, str(data / "no-dice"), *(f"--camera={each}" for each in sources)) as server:
        link = server.link
        marks = {"patches": dict(enumerate(patches)), "game": ask(link + "api/state")["game"]}
        ask(f"{link}camera/rows?camera={quote(str(source_named(sources[-1]).name))}", marks)
        patience = time.monotonic() + 300
        while card not in (page := _open(link + "camera").read().decode()) or (
            page.count(">Watched<") < len(patches)
        ):
            if time.monotonic() > patience:
                raise SystemExit("The camera never read every zone.")
            time.sleep(0.5)
        _open(link).close()
        with _open(link + "events"):
            time.sleep(3)
            processes = family(server.pid)
            idle = [cpu_share(processes, seconds), megabytes(processes)]
            peak = megabytes(processes, "VmHWM")
            send_photo(link, photo)
            time.sleep(3)
            return [*idle, peak, megabytes(processes)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--source", choices=(*SOURCES, "rtsp-30", "rtsp-5"), action="append")
    args = parser.parse_args()
    missed = False
    with TemporaryDirectory() as folder:
        data, pictures = Path(folder, "data"), Path(folder, "pictures")
        jpegs, card = lay_the_table(data)
        pictures.mkdir()
        (pictures / "1.jpg").write_bytes(jpegs[0])
        print(f"{'':30}{'one core':>9}{'MB':>6}{'at peak':>9}{'after a photo':>15}")
        for cameras, (most_cpu, most_megabytes) in TARGETS.items():
            print(f"{f'Target with {cameras}: under':30}{most_cpu:9.1%}{most_megabytes:6}")
        table = Path(folder, "table.jpg")
        with phone(jpegs) as stream, phone(jpegs) as second, ExitStack() as cameras_on:
            with running("-c", _PLAIN_READER, stream) as (reader, _):
                time.sleep(3)
                plain = family(reader)
                share = cpu_share(plain, args.seconds / 4)
                print(f"{'Baseline: decoding the stream':30}{share:9.1%}{megabytes(plain):6.0f}")
            stored = load_setup(data / "camera.json")
            for name in args.source or SOURCES:
                save_setup(data / "camera.json", stored)
                sources, patches = [str(pictures) if name == "folder" else stream], Marks()
                if name == "two-streams":
                    sources, patches = [stream, second], stored.rows
                elif name == "stream-and-table":
                    sources, patches = [stream, str(table)], draw_whole_table(table)
                elif rate := int(name.partition("rtsp-")[2] or 0):
                    frames = h264([load_picture(jpeg) for jpeg in jpegs], 2 * rate)
                    sources = [cameras_on.enter_context(RtspCamera(data, frames, rate)).address]
                share, idle, peak, later = serve(
                    data, sources, patches, card, jpegs[0], args.seconds
                )
                print(f"{name:30}{share:9.1%}{idle:6.0f}{peak:9.0f}{later:15.0f}", flush=True)
                most_cpu, most_megabytes = TARGETS[len(sources)]
                missed |= share >= most_cpu or idle >= most_megabytes
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
