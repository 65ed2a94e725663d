"""The camera inside the real server: what it refuses, and that it ends with it."""

import os
import signal
import socket
import subprocess
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.devices.camera import child
from companion.devices.camera.sources.live import PiCamera
from companion.devices.camera.worker import Orders
from tests.support.cameras.camera import Overhead
from tests.support.pages.browser import start_game
from tests.support.processes import family
from tests.support.server import COMPANION, fetch, until


def test_a_source_that_is_not_there_ends_serve_with_one_message(tmp_path):
    arguments = ["--host", "127.0.0.1", "--port", "0", "--dice", tmp_path / "no-dice"]
    done = subprocess.run(
        [*COMPANION, "serve", *arguments, "--camera", "nowhere.mp4"], capture_output=True, text=True
    )
    assert done.returncode == 2
    assert "there is no file or folder “nowhere.mp4”" in done.stderr


def test_bad_requests_are_refused_and_the_child_ends_with_a_killed_server(tmp_path, run_server):
    overhead = Overhead(tmp_path, learnt=False)
    (overhead.folder / "0.jpg").write_text("no picture")
    server = run_server("serve", "--camera", overhead.folder)
    until(lambda: "0.jpg: not a JPEG" in server.output, "the unreadable picture's message")
    assert fetch(server.link + "camera/picture.jpg")[0] == 409
    stored = (server.data / "camera.json").read_bytes()
    for route, body, cause in [
        ("camera/rows", {"rows": []}, "Mark all 2 rows"),
        ("camera/rows", {"rows": [[[0, 0]] * 4] * 2}, "too small"),
        ("camera/rows", b"[" * 9999, "Expected `object`"),
        ("camera/slots/1", {"card": "Rat Mam 4"}, "Did you mean “Rat Man”"),
        ("camera/slots/1", {"card": "Rat Man 4"}, "has changed since"),
        ("camera/take", {}, "nothing that differs"),
        ("deck/forget", {"picture": "Rat Man 4"}, "has no card"),
        ("deck/use", b"deck=../elsewhere", "can't name a deck"),
        ("deck/import", b"", "Choose a file"),
        ("deck/batch/change", {"version": "old", "change": "learn"}, "have changed since"),
    ]:
        status, answer = server.post(route, body)
        assert status in (400, 409)
        assert cause in answer["error"]
    assert (server.data / "camera.json").read_bytes() == stored
    assert fetch(server.link + "covers/Rat%20Man%204.jpg")[0] == 200
    assert fetch(server.link + "covers/Rat%20Man%209.jpg")[0] == 404

    reader = child_of(server)
    server.kill()
    until(lambda: not is_running(reader), "the child to end")


@pytest.fixture
def dead_address(monkeypatch):
    """A port of ours that refuses, with OpenCV and FFmpeg asked to say all that they know."""
    for name, value in [("LOG_LEVEL", "VERBOSE"), ("VIDEOIO_DEBUG", "1"), ("FFMPEG_DEBUG", "1")]:
        monkeypatch.setenv(f"OPENCV_{name}", value)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{port.getsockname()[1]}"
        yield host, f"http://ana:hunter2@{host}/hunter2/v.cgi?pwd=hunter2"


def test_a_password_is_on_no_page_in_no_output_and_in_no_command_line(run_server, dead_address):
    host, address = dead_address
    server = run_server("serve", "--camera", address, "--camera", f"{address}&lens=2")
    until(lambda: f"No pictures come from the stream at {host}." in server.output, "the trouble")
    page = str(fetch(server.link + "camera")[1])
    commands = [(process / "cmdline").read_text() for process in family(server.process.pid)]
    assert (host in page, len(commands)) == (True, 3)
    assert "hunter2" not in "".join([page, server.output, *commands])


def test_the_doctor_takes_an_address_from_the_environment(tmp_path, monkeypatch, dead_address):
    host, address = dead_address
    monkeypatch.setenv("COMPANION_CAMERA", address)
    command = [*COMPANION, "doctor", "--dice", tmp_path / "no-dice", "--data", tmp_path]
    said = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ).stdout
    assert f"No pictures come from the stream at {host}." in said
    assert "hunter2" not in said


def test_a_video_that_has_ended_says_so_under_the_game(tmp_path, run_server, open_page):
    Overhead(tmp_path, learnt=False)
    file = tmp_path / "evening.avi"
    video = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"MJPG"), 10, (320, 240))
    for _ in range(3):
        video.write(np.full((240, 320, 3), 90, np.uint8))
    video.release()
    server = run_server("serve", "--camera", file)
    page = open_page(server.link)
    start_game(page, "Bagged & Boarded", "Scorekeeper", ("Ana", "Ben"))
    until(lambda: "evening.avi has ended" in server.output, "the end")
    expect(page.locator("#camera-panel")).to_contain_text("evening.avi has ended")
    expect(page.locator("#camera-panel")).not_to_contain_text("watching the rows")


def test_a_child_that_hangs_is_reported_and_replaced_with_its_rpicam_vid(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.defpath}")
    (tmp_path / "rpicam-vid").write_text("#!/bin/sh\nexec sleep 9999")
    (tmp_path / "rpicam-vid").chmod(0o755)
    news = SimpleQueue()

    def rpicam_vid():
        return until(lambda: family(reader.process.pid)[1:], "rpicam-vid")[0].name

    def next_trouble():
        while getattr(heard := news.get(timeout=120), "condition", "") != "trouble":
            pass
        return heard

    orders = Orders(tmp_path / "deck", (), (5, 5))
    with closing(child.Child(lambda: (PiCamera(), orders), news.put)) as reader:
        reader.start()
        first, hung = rpicam_vid(), reader.process
        hung.send_signal(signal.SIGALRM)  # What its deadline for a picture does.
        assert next_trouble() == child.HUNG
        until(lambda: not is_running(first), "the first rpicam-vid to end")
    assert not is_running(reader.process.pid)


def test_a_child_that_falls_silent_is_reported_and_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(child, "_BEHIND_AFTER", 0.1)
    monkeypatch.setattr(child, "_SLOW_AFTER", 0.1)
    monkeypatch.setattr(child, "_PATIENCE", 1)
    news, orders = SimpleQueue(), Orders(tmp_path / "deck", (), (5, 5))
    with closing(child.Child(lambda: (None, orders), news.put)) as reader:
        reader.start()
        frozen = reader.process
        frozen.send_signal(signal.SIGSTOP)
        assert [news.get(timeout=60) for _ in range(3)] == [child.BEHIND, child.SLOW, child.STOPPED]
        until(lambda: reader.process is not frozen, "another child")
        assert frozen.returncode == -signal.SIGKILL


def child_of(server):
    _, reader = family(server.process.pid)
    return reader.name


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False
