"""A tablet or a phone, with all that it has sent and all that went wrong in it."""

import json
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.support.pages.relay import Relay

PATIENCE_SECONDS = 60
"""It only keeps a failure from hanging."""


class Screen:
    def __init__(self, browser, port, name, seat):
        self.name, self.seat = name, seat
        self.network = Relay(port)
        self.posts, self.sheets, self.faults = {}, [], []
        self._now = 0
        width, height = (1180, 820) if seat is None else (360, 740)
        self._device = browser.new_context(
            viewport={"width": width, "height": height}, reduced_motion="reduce"
        )
        self._device.add_init_script(path=Path(__file__).with_name("eyes.js"))
        self.page = page = self._device.new_page()
        self._browser = self._device.new_cdp_session(page)
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.on("request", self._sent)
        page.on("response", lambda got: got.status < 500 or self.faults.append(f"500: {got.url}"))
        page.on("pageerror", lambda error: self.faults.append(f"script error: {error.stack}"))
        page.on("dialog", lambda dialog: dialog.accept())

    def close(self):
        self._device.close()
        self.network.close()

    def _sent(self, request):
        route = self.route(request.url)
        if request.method == "POST" and route.startswith("api/"):
            # A request that is tried again is one request.
            self.posts[route, request.post_data] = json.loads(request.post_data)
        elif request.method == "GET" and route.startswith("sheet"):
            self.sheets.append(route)

    @staticmethod
    def route(address):
        return address.split("/", 5)[-1]

    @property
    def key(self):
        return urlsplit(self.page.url).path.split("/")[2]

    def open(self, key):
        self.page.goto(f"http://127.0.0.1:{self.network.port}/t/{key}/")

    def look(self, script, argument=None):
        """The script's value, on whichever page comes to rest."""
        for _ in range(50):
            try:
                return self.page.evaluate(script, argument)
            except Error as error:
                if "navigat" not in error.message:
                    raise
        raise AssertionError(f"{self.name} never stops loading pages")

    def wait_until(self, condition, what):
        """Unlike a plain sleep, this lets the browser's events in."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert not self.faults, f"{self.name}: {self.faults}"
            assert time.monotonic() < deadline, f"{self.name}: {what() if callable(what) else what}"
            self.page.wait_for_timeout(15)

    def settle(self):
        self.wait_until(lambda: self.look("monkey.isCalm()"), "stays busy or out of touch")

    def click(self, spot, after_ms):
        self._now += after_ms
        self.look("now => sessionStorage.now = now", self._now)
        self.page.mouse.click(*spot)

    def travel(self, by):
        """The browser's Back or Forward. Back passes through the step that closed sheets leave."""
        passes = by < 0 and self.look("history.state === 'sheet' && !monkey.after().inSheet")
        goal = self._place()[0] + by * (1 + passes)
        if 0 <= goal < self._place()[1]:
            self.look("by => void setTimeout(() => history.go(by))", by)
            self.wait_until(lambda: self._place()[0] == goal, "Back or Forward leads nowhere")
            self.look("0")

    def _place(self):
        """Where it is in its history, and how long that is."""
        while True:
            with suppress(Error):  # Chromium doesn't answer between two pages.
                history = self._browser.send("Page.getNavigationHistory")
                return history["currentIndex"], len(history["entries"])
            self.look("0")
