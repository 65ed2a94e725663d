"""The real `companion` command as a child process, on loopback."""

import json
import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

COMPANION = (sys.executable, "-m", "companion")
PRECOMPILED = (sys.executable, "-P", str(Path(__file__).with_name("precompiled.py")))


def until(condition, what="a condition", seconds=60):
    """The condition's first true value. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def fetch(address, body=None, headers=None):
    """(status, JSON or text). With a body it is a POST; a dict goes as JSON."""
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    request = urllib.request.Request(address, data, headers or {})
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(request, timeout=60)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        text = response.read().decode(errors="replace")
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.loads(text) if is_json else text


class Server:
    """`Server(data, "serve", ...)` or `Server(data, "demo", ...)`; `link` is the host's."""

    def __init__(self, data: Path, command: str, *arguments, program=PRECOMPILED, bare=False):
        """With `bare` there is no flag but --data, and the environment keeps it on loopback."""
        self.data, self._bare = data, bare
        self._arguments = [*program, command, "--data", str(data), *map(str, arguments)]
        if command == "serve" and not bare:
            self._arguments += ["--host", "127.0.0.1"]
            if "--dice" not in arguments:
                # Naming a port keeps the search for dice away from this machine's own devices.
                self._arguments += ["--dice", str(data / "no-dice")]
        self._output = data.with_name(f"{data.name}.output")
        self.port = 0
        self.start()

    def start(self):
        """Also after `kill` or `stop`, on the same port."""
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                self._arguments + ([] if self._bare else ["--port", str(self.port)]),
                env=os.environ | {"COMPANION_HOST": "127.0.0.1", "COMPANION_PORT": str(self.port)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            found = until(self._printed_link, "the server's link", 120)
        except BaseException:
            self.kill()
            raise
        self.link, self.port = found[1], int(found[2])

    def _printed_link(self):
        running = self.process.poll() is None
        found = re.search(r"(http://127\.0\.0\.1:(\d+)/\S*)\n", self.output)
        assert found or running, self.output
        return found

    @property
    def output(self):
        return self._output.read_text()

    def state(self):
        status, body = fetch(self.link + "api/state")
        assert status == 200, body
        return body

    def post(self, route, body=None):
        return fetch(self.link + route, {} if body is None else body)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()
