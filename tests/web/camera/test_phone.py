"""A phone as the camera, against a plain `companion serve`."""

import json
import ssl
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import quote, urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.cameras.camera import BAGGED, FULL, LOOSE, SIZE, Overhead
from tests.support.pages.access import check_screen
from tests.support.pages.browser import PLAIN_HTTP_HOST, on_plain_http, start_game, tap
from tests.support.pages.chromium import chromium_path
from tests.support.server import fetch, until
from vision.pictures import encode_jpeg, load_picture

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Lens:
    """Chromium's fake camera reads its one frame from this file anew each time."""

    def __init__(self, file):
        self.file = file
        file.touch()

    def show(self, picture):
        head = f"YUV4MPEG2 W{SIZE[0]} H{SIZE[1]} F5:1 Ip A1:1 C420jpeg\nFRAME\n"
        with self.file.open("r+b") as film:
            film.write(head.encode() + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())


@pytest.fixture
def lens(tmp_path):
    return Lens(tmp_path / "lens.y4m")


@pytest.fixture
def phone(browser, lens):
    flags = [
        "--disable-gpu",
        f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1",
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={lens.file}",
    ]
    with browser.browser_type.launch(executable_path=chromium_path(), args=flags) as chromium:
        page = chromium.new_page(viewport={"width": 360, "height": 700}, ignore_https_errors=True)
        errors = []
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


def rows_of(server):
    rows = server.state()["view"]["rows"]
    return tuple(tuple((s.get("comic") or {}).get("card") for s in row["slots"]) for row in rows)


def test_an_evening_under_a_phone(tmp_path, run_server, open_page, lens, phone):
    scene = Overhead(tmp_path).scene
    lens.show(scene.draw(FULL).picture)
    server = run_server("serve")
    tablet = open_page(on_plain_http(server.link))
    tap(tablet, "Camera", "Use a phone")
    link = tablet.locator("code").inner_text()
    assert link.startswith(f"https://{PLAIN_HTTP_HOST}:")
    check_screen(tablet)

    phone.goto(link)
    tap(tablet, "See its picture")
    expect(tablet.locator("#reading .chip")).to_have_text([*LOOSE, *BAGGED])
    start_game(tablet, "Bagged & Boarded", "Scorekeeper", ("Ana", "Ben", "Cleo", "Dev", "Eli"))
    strip = tablet.locator("#camera-panel")
    expect(strip).to_contain_text("watching the rows")
    assert rows_of(server) == FULL
    expect(phone.locator("#state")).to_contain_text("This phone is a camera")

    with phone.expect_request("**/picture?*") as next_call:
        pass
    assert "content-type" not in next_call.value.headers, "a still scene is not sent again"
    bought = ((None, *LOOSE[1:]), BAGGED)
    lens.show(scene.draw(bought).picture[::-1, ::-1].copy())  # The phone has turned its screen.
    until(lambda: rows_of(server) == bought, "the purchase")

    phone.evaluate(HIDE, True)
    expect(strip).to_contain_text("The phone has stopped sending")
    phone.evaluate(HIDE, False)
    expect(strip).to_contain_text("watching the rows")

    server.stop()
    expect(phone.locator("#state")).to_contain_text("Out of touch")
    server.start()
    expect(phone.locator("#state")).to_contain_text("This phone is a camera")
    tablet.goto(on_plain_http(server.link) + "camera")
    expect(tablet.locator("#reading .chip")).to_have_text(["empty", *LOOSE[1:], *BAGGED])

    tap(tablet, "Phones", "End this link", "Yes, go on")
    expect(phone.locator("#state")).to_contain_text("This link has ended")
    expect(tablet.locator("#reading")).to_contain_text("There is no camera")


def call(server, address, body=None):
    """Trusting the stored certificate alone, which must so be the one served, for this host."""
    parts = urlsplit(address)
    trust = ssl.create_default_context(cafile=server.data / "phone/certificate.pem")
    with closing(HTTPSConnection(parts.netloc, context=trust, timeout=60)) as line:
        line.request("GET" if body is None else "POST", f"{parts.path}?{parts.query}", body)
        answer = line.getresponse()
        text = answer.read()
        return answer.status, json.loads(text) if text.startswith(b"{") else text


def test_the_link_sends_pictures_and_nothing_else_until_it_is_ended(run_server):
    def shade_seen(phone):
        name = urlsplit(phone["go"]).query.replace("phone=", "camera=")
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as line:
            line.request("GET", urlsplit(server.link).path + f"camera/picture.jpg?{name}")
            answer = line.getresponse()
            return answer.status == 200 and round(load_picture(answer.read()).mean(), -1)

    dark, light = (encode_jpeg(np.full((240, 320, 3), shade, np.uint8)) for shade in (50, 200))
    server = run_server("serve")
    made = server.post("camera/phone")[1]
    link = made["link"]
    assert server.post("camera/phone")[1]["link"] == link
    stored = server.data / "phone/link.json"
    port, key = urlsplit(link).port, link.split("/")[-2]
    assert stored.stat().st_mode & 0o777 == 0o600
    first_format = {"format": 1, "port": port, "host": "127.0.0.1", "keys": [key]}
    assert json.loads(stored.read_text()) == first_format

    for route in ("api/state", "events", "camera/picture.jpg", "camera/phone", "log"):
        assert call(server, link + route) == (404, {"error": "This link can only send pictures."})
        assert fetch(f"http://127.0.0.1:{server.port}/t/{key}/{route}")[0] == 403
    status, answer = call(server, link + "picture?from=a", b"no picture")
    assert (status, "not a JPEG" in answer["error"]) == (400, True)

    first_answer = {"send": True, "watch": {"-1": [0, 0, 1, 1]}}
    assert call(server, link + "picture?from=a", b"") == (200, first_answer)
    assert call(server, link + "picture?from=b&new=1", light)[0] == 200
    assert call(server, link + "picture?from=a", dark)[0] == 409
    assert call(server, link + "picture?from=b&moving=[", b"")[0] == 400
    until(lambda: shade_seen(made) == 200, "the picture of the phone that took over")
    call(server, link + "picture?from=b&moving=" + quote('{"-1":40}'), b"")
    until(lambda: "doesn't come to rest" in server.output, "word of the movement")

    second = server.post("camera/phone?another=1")[1]
    call(server, second["link"] + "picture?from=c", dark)
    until(lambda: shade_seen(second) == 50, "the second link's picture")
    server.post("camera/phone/end?" + urlsplit(made["go"]).query)
    assert call(server, link + "picture?from=b", light)[0] == 403
    assert (shade_seen(made), shade_seen(second)) == (False, 50)
    assert key not in stored.read_text() + server.output
