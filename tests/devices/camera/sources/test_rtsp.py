"""H.264 from a real RTSP server. These wait out real time limits, so all are long."""

import signal
import subprocess
import time
from contextlib import closing
from itertools import islice
from urllib.parse import quote

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.devices.camera.check import source_named
from companion.devices.camera.sources.shots import BEHIND, Shot, Trouble
from tests.support.cameras.camera import BAGGED, FULL, LOOSE, Overhead, flat
from tests.support.cameras.rtsp_camera import FFMPEG, MEDIAMTX, RtspCamera, h264
from tests.support.pages.browser import start_game
from tests.support.processes import family
from tests.support.server import COMPANION, fetch, until

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not (FFMPEG and MEDIAMTX), reason="scripts/rtsp.sh installs the server"),
]
WRONG_PASSWORD, WRONG_PATH = "password is wrong", "path is wrong"


def greys(levels, frames):
    return h264([np.full((240, 320, 3), level, np.uint8) for level in levels], frames)


def first_of(address):
    with closing(source_named(address).shots()) as shots:
        return next(shots)


def test_rows_are_read_through_a_stall_and_a_restart(tmp_path, run_server, open_page):
    scene = Overhead(tmp_path).scene

    def filmed(loose):
        return h264([scene.draw((loose, BAGGED)).picture], 10)

    def in_play():
        rows = server.state()["view"]["rows"]
        return [(slot.get("comic") or {}).get("card") for row in rows for slot in row["slots"]]

    with RtspCamera(tmp_path, filmed(LOOSE)) as camera:
        server = run_server("serve", "--camera", camera.address)
        page = open_page(server.link)
        start_game(page, "Bagged & Boarded", "Assistant", ("Ana", "Ben", "Cleo", "Dev", "Eli"))
        until(lambda: in_play() == flat(FULL), "the rows")
        strip, gone = (
            page.locator("#camera-panel"),
            f"No pictures come from the stream at {camera.host}",
        )

        camera.stalled = True
        expect(strip).to_contain_text(gone)
        camera.stalled = False
        expect(strip).to_contain_text("watching the rows")

        camera.stop()
        expect(strip).to_contain_text(gone)
        camera.start()
        expect(strip).to_contain_text("watching the rows")
        assert in_play() == flat(FULL)

        camera.frames = filmed((None, *LOOSE[1:]))
        until(lambda: in_play() == [None, *flat(FULL)[1:]], "the card to leave")
        page.goto(server.link + "camera")
        expect(page.locator("#reading .chip").last).to_have_text(BAGGED[-1])


def test_a_wrong_password_is_named_shown_nowhere_and_not_hammered(tmp_path, run_server, open_page):
    with RtspCamera(tmp_path, greys([100], 5)) as camera:
        address = camera.address.replace("hunter2", "hunter3")
        server = run_server("serve", "--camera", address)
        page = open_page(server.link, 360, 780)
        start_game(page, "Bagged & Boarded", "Assistant", ("Ana", "Ben"))
        expect(page.locator("#camera-panel")).to_contain_text(WRONG_PASSWORD)
        calls = camera.log.count("] opened")
        time.sleep(4)
        assert camera.log.count("] opened") == calls
        doctor = [*COMPANION, "doctor", "--dice", tmp_path / "no-dice", "--camera", address]
        done = subprocess.run(doctor, capture_output=True, text=True)
    told = [server.output, done.stdout + done.stderr]
    told += [fetch(server.link + route)[1] for route in ("camera", "settings")]
    assert all(WRONG_PASSWORD in each for each in told)
    told += [(each / "cmdline").read_text() for each in family(server.process.pid)]
    told += [str(each.read_bytes()) for each in server.data.rglob("*") if each.is_file()]
    assert "hunter" not in "".join([*told, page.content(), str(server.state())])


@pytest.mark.parametrize(("method", "odd"), [("basic", '@ü %41+/?#&"\\'), ("digest", "@+[1]#$;=")])
def test_each_fault_of_an_address_is_told_from_the_others(tmp_path, method, odd):
    with RtspCamera(tmp_path, greys([100], 5), 30, odd, method) as camera:
        as_told = odd.translate({ord(sign): quote(sign, safe="") for sign in "%/?#"})
        for typed in (as_told, quote(odd, safe="")):
            assert isinstance(first_of(f"rtsp://ana:{typed}@{camera.host}/live"), Shot)
        for login, path, cause in [
            (f"ana:{as_told}@", "/evil", WRONG_PATH),
            (f"ana:{as_told}x@", "/live", WRONG_PASSWORD),
            (f"ben:{as_told}@", "/live", WRONG_PASSWORD),
            ("", "/live", WRONG_PASSWORD),
        ]:
            with pytest.raises(Trouble) as trouble:
                first_of(f"rtsp://{login}{camera.host}{path}")
            assert cause in str(trouble.value.health)


def test_a_stream_with_key_frames_16_seconds_apart_is_joined(tmp_path):
    with RtspCamera(tmp_path, greys([100], 48), rate=3) as camera:
        time.sleep(1)
        assert first_of(camera.address).picture.mean() == pytest.approx(100, abs=6)


def test_a_stall_brings_no_old_frames(tmp_path):
    with RtspCamera(tmp_path, greys([100], 10)) as camera:
        shots = source_named(camera.address).shots()
        times = [shot.time for shot in islice(shots, 4)]
        camera.server.send_signal(signal.SIGSTOP)
        with pytest.raises(Trouble, match="No pictures"):
            times += (shot.time for shot in shots)
    assert np.diff(times).max() < 5


def test_a_machine_that_decodes_too_slowly_skips_to_the_present(tmp_path, monkeypatch):
    real = cv2.VideoCapture

    class AThirdAsFast:
        def __init__(self, *arguments):
            self.capture = real(*arguments)

        def __getattr__(self, name):
            time.sleep(0.3 * (name == "grab"))
            return getattr(self.capture, name)

    monkeypatch.setattr(cv2, "VideoCapture", AThirdAsFast)
    # The picture is a clock, which brightens by five levels a second.
    seconds = [greys([20 + 5 * second], 10) for second in range(45)]
    with RtspCamera(tmp_path, flat(seconds)) as camera:
        began, lags, news = time.monotonic(), [], []
        with closing(source_named(camera.address).shots()) as shots:
            while time.monotonic() < began + 30:
                if isinstance(shot := next(shots), Shot):
                    lags.append(shot.time - began - (shot.picture.mean() - 20) / 5)
                else:
                    news.append(shot)
    assert BEHIND in news
    assert max(lags) < 12  # It would have come to 20.
