import os
import struct
import sys
import threading
from base64 import b64encode
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from companion.devices.camera import check_camera
from companion.devices.camera.check import source_named
from companion.devices.camera.sources import live, recordings
from companion.devices.camera.sources.live import PiCamera, Stream, Webcam
from companion.devices.camera.sources.recordings import Folder
from companion.devices.camera.sources.shots import Trouble, shot_of_jpeg
from companion.engine.errors import BadInput
from vision.pictures import encode_jpeg


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def level(shot):
    return round(shot.picture.mean(), -1)


def test_names_of_cameras():
    assert source_named(" 0 ") == Webcam(0)
    assert str(source_named("/dev/video2").device) == "/dev/video2"
    assert source_named("PiCamera") == PiCamera()
    assert source_named("picamera:4608x2592") == PiCamera((4608, 2592))
    assert source_named("1:3840x2160") == Webcam(1, (3840, 2160))
    assert source_named("RTSP://127.0.0.1/live") == Stream("rtsp://127.0.0.1/live", "127.0.0.1")


@pytest.mark.parametrize("name", ["", "no-such-folder", "ftp://127.0.0.1/", "http://", "x" * 999])
def test_a_name_that_means_nothing_is_refused(name):
    with pytest.raises(BadInput, match="--camera"):
        source_named(name)


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("rtsp://ana:se@cret@127.0.0.1:8554/live?token=secret", "the stream at 127.0.0.1:8554"),
        ("http://localhost/v.cgi?user=ana&pwd=secret", "the stream at localhost"),
        ("rtsp://[::1]:554/user=ana_password=secret/0", "the stream at [::1]:554"),
        ("http://localhost:81#secret", "the stream at localhost:81"),
        ("http://localhost/v.cgi?pwd=se@cret", "the stream"),
        ("rtsp://ana:12/cret@localhost/live", "the stream"),
    ],
)
def test_of_a_stream_only_the_host_and_port_are_shown(address, shown):
    stream = source_named(address)
    assert (str(stream.name), stream.url) == (shown, address)
    assert "cret" not in repr(stream)


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://ana:se/cret@localhost/live",
        "rtsp://ana:secret",
        "http://localhost&pwd=secret",
        "http://[::1/secret",
        "http://localhost/secret\udcff",
        "rtps://ana:secret@localhost",
        "rtsp:/ana:secret@localhost",
        "ana:secret@localhost",
        "localhost/v.cgi?pwd=secret",
        "127.0.0.1/secret/video",
    ],
)
def test_a_mistyped_address_is_refused_and_not_shown(address):
    with pytest.raises(BadInput, match="--camera") as refusal:
        source_named(address)
    assert "cret" not in str(refusal.value)


def test_a_missing_webcam_says_so(tmp_path):
    with pytest.raises(Trouble, match="There is no camera"):
        next(Webcam(tmp_path / "video0").shots())


def test_a_folder_is_taken_in_order_and_then_watched(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "_TIME_TO_WRITE", 0)
    for name, shade in [("day 10.PNG", 30), ("day 2.jpg", 20), (".hidden.jpg", 90)]:
        cv2.imwrite(str(tmp_path / name), grey(shade))
    (tmp_path / "notes.txt").write_text("not a picture")
    (tmp_path / "day 3.jpg").write_text("nor is this")
    os.mkfifo(tmp_path / "a pipe.jpg")
    shots = Folder(tmp_path).shots()
    assert (level(first := next(shots)), first.ending) == (20, None)
    assert "day 3.jpg: not a JPEG" in str(next(shots).state)
    assert level(last := next(shots)) == 30
    assert "no more to read in the folder" in str(last.ending.state)
    for shade in (40, 200):
        cv2.imwrite(str(tmp_path / "again.jpg"), grey(shade))
        os.utime(tmp_path / "again.jpg", (shade, shade))
        assert level(next(shots)) == shade


def test_a_picture_or_a_video_is_known_by_its_content(tmp_path):
    for name, shade in [("1.jfif", 10), ("2", 20)]:
        (tmp_path / name).write_bytes(encode_jpeg(grey(shade)))
    shots = Folder(tmp_path).shots()
    assert [level(next(shots)), level(next(shots))] == [10, 20]
    assert source_named(str(tmp_path / "2")) == Folder(tmp_path / "2")
    video = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    video.write(grey(50))
    video.release()
    misnamed = (tmp_path / "a.avi").rename(tmp_path / "a.png")
    assert level(next(source_named(str(misnamed)).shots())) == 50


def test_a_folder_can_start_from_its_last_picture(tmp_path):
    for shade in (10, 20):
        cv2.imwrite(str(tmp_path / f"{shade}.jpg"), grey(shade))
    assert level(next(Folder(tmp_path, from_the_last=True).shots())) == 20


def test_a_video_is_sampled_by_its_own_clock(tmp_path):
    file = tmp_path / "evening.avi"
    video = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for frame in range(5):
        video.write(grey(50 * frame))
    video.release()
    shots = list(source_named(str(file)).shots())
    assert [(shot.time, level(shot)) for shot in shots[:3]] == [(0, 0), (0.2, 100), (0.4, 200)]
    assert [shot.posed for shot in shots] == [True, False, False, True]
    assert [bool(shot.ending) for shot in shots] == [False, False, False, True]


@pytest.mark.parametrize("codec", ["mp4v", "MJPG"])
def test_a_video_from_a_phone_held_upright_is_turned(tmp_path, codec):
    file, frame = tmp_path / "phone.mov", grey(0)
    frame[:, :16] = 200
    video = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*codec), 10, (64, 48))
    video.write(frame)
    video.release()
    # The track header's matrix for a quarter turn clockwise, which brings the left edge to the top.
    raw = bytearray(file.read_bytes())
    struct.pack_into(">5i", raw, raw.index(b"tkhd") + 44, 0, 1 << 16, 0, -1 << 16, 0)
    file.write_bytes(raw)
    picture = next(source_named(str(file)).shots()).picture
    assert picture.shape == (64, 48, 3)
    assert picture[:12].min() > 150 > picture[20:].max()


def test_the_check_says_what_came_or_why_nothing_did(tmp_path):
    assert "holds no picture" in str(check_camera(str(tmp_path)).state)
    (tmp_path / "film.mp4").write_text("not a video")
    assert "can't be played" in str(check_camera(str(tmp_path / "film.mp4")).state)
    cv2.imwrite(str(tmp_path / "one.png"), grey(0))
    assert "64 × 48" in str(check_camera(str(tmp_path / "one.png")).state)


def test_an_mjpeg_stream_is_read_until_it_ends():
    class Phone(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            jpeg = encode_jpeg(grey(120))
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
            with suppress(OSError):
                self.wfile.write((head.encode() + jpeg + b"\r\n") * 40)

    with ThreadingHTTPServer(("127.0.0.1", 0), Phone) as phone:
        threading.Thread(target=phone.serve_forever, args=[0.01], daemon=True).start()
        shots = source_named(f"http://127.0.0.1:{phone.server_port}/video").shots()
        shot = next(shots)
        assert shot.jpeg
        assert level(shot) == 120
        with pytest.raises(Trouble, match="No pictures come from the stream"):
            list(shots)
        phone.shutdown()


def test_an_address_that_answers_with_one_jpeg_is_asked_again_and_again(monkeypatch):
    monkeypatch.setattr(live, "_ASK_AGAIN_AFTER", 0)

    class Cheap(BaseHTTPRequestHandler):
        shade = 40

        def do_GET(self):
            jpeg = encode_jpeg(grey(Cheap.shade))
            self.send_response(200 if Cheap.shade else 503)
            self.send_header("Content-Type", "image/jpeg")
            self.send_header("Content-Length", len(jpeg))
            self.end_headers()
            self.wfile.write(jpeg)

    with ThreadingHTTPServer(("127.0.0.1", 0), Cheap) as camera:
        threading.Thread(target=camera.serve_forever, args=[0.01], daemon=True).start()
        for path in ("capture", "shot.jpg"):
            shots = source_named(f"http://127.0.0.1:{camera.server_port}/{path}").shots()
            for Cheap.shade in (40, 90, 140):
                assert level(next(shots)) == Cheap.shade
        Cheap.shade = 0
        with pytest.raises(Trouble, match="No pictures come from the stream"):
            next(shots)
        camera.shutdown()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("ana:[1]%2F@{}/lost", "path is wrong"),
        ("ana:[2]@{}/lost", "password is wrong"),
        ("{}/video", "password is wrong"),
        ("ana:[1]%2F@{}/video", "No pictures"),
    ],
)
def test_a_camera_that_refuses_is_asked_why(address, cause):
    class Locked(BaseHTTPRequestHandler):
        def do_GET(self):
            known = self.headers["Authorization"] == "Basic " + b64encode(b"ana:[1]/").decode()
            self.send_response({"/video": 503}.get(self.path, 404) if known else 401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Locked) as camera:
        threading.Thread(target=camera.serve_forever, args=[0.01], daemon=True).start()
        stream = source_named("http://" + address.format(f"127.0.0.1:{camera.server_port}"))
        with pytest.raises(Trouble, match=cause):
            next(stream.shots())
        camera.shutdown()


def test_the_pi_camera_is_read_through_a_stand_in_for_rpicam_vid(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "sudo apt install rpicam-apps" in str(check_camera("picamera").cure)
    jpeg = encode_jpeg(grey(70))
    program = tmp_path / "rpicam-vid"
    program.write_text(
        f"#!{sys.executable}\nimport os, time\n"
        f"os.write(1, {b'torn' + jpeg[:100]!r}); time.sleep(0.05); os.write(1, {jpeg[100:]!r})"
    )
    program.chmod(0o755)
    with closing(PiCamera().shots()) as shots:
        assert level(next(shots)) == 70
        with pytest.raises(Trouble, match="sends no pictures"):
            next(shots)


def test_an_rpicam_vid_that_stays_alive_and_silent_is_given_up_and_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(live, "_FRAME_WITHIN", 0.1)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.defpath}")
    (tmp_path / "rpicam-vid").write_text("#!/bin/sh\nexec sleep 9999")
    (tmp_path / "rpicam-vid").chmod(0o755)
    with pytest.raises(Trouble, match="sends no pictures"):
        next(PiCamera().shots())


def test_jpeg_frames_stay_packed_and_other_codecs_are_decoded(tmp_path):
    for codec, glanced_at in [("MJPG", (12, 16)), ("mp4v", (48, 64, 3))]:
        file = tmp_path / f"{codec}.avi"
        video = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*codec), 10, (64, 48))
        video.write(grey(100))
        video.release()
        shot = next(source_named(str(file)).shots())
        assert (shot.frame.shape, shot.picture.shape, level(shot)) == (glanced_at, (48, 64, 3), 100)


@pytest.mark.parametrize("spoilt", [b"", b"\xff\xd8\xff\xd9", encode_jpeg(grey(9))[:60]])
def test_a_spoilt_frame_is_dropped(spoilt):
    assert shot_of_jpeg(spoilt, 0) is None
