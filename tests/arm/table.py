"""The installed table, as a tablet on the same network reaches it."""

import re
from contextlib import suppress
from http.client import HTTPException
from time import sleep

from tests.support.server import fetch, until
from tests.support.store import NAMES

SERVICE = "tabletop-companion"
DATA = f"/var/lib/{SERVICE}"
GONE = (OSError, HTTPException)


def path(pi):
    """The host's, as the installer printed it."""
    return (pi.folder / "link").read_text()


def note_link(pi, printed):
    (pi.folder / "link").write_text(re.search(r"/t/[^/\s]+/", printed)[0])


def link(pi):
    return f"http://127.0.0.1:{pi.port}{path(pi)}"


def get(pi, route):
    status, body = fetch(link(pi) + route)
    assert status == 200, (route, status, body)
    return body


def post(pi, route, body=None):
    status, answer = fetch(link(pi) + route, {} if body is None else body)
    assert status == 200, (route, status, answer)
    return answer


def soon(condition, what, seconds=300):
    """It asks seldom, since each question takes the machine's time."""
    return until(lambda: condition() or sleep(1), what, seconds)


def state(pi):
    """Once the table is up."""

    def answer():
        assert pi.running, "the machine stopped: see console.log"
        with suppress(*GONE):
            return get(pi, "api/state")

    return soon(answer, "the table", 900)


def up(pi, **how):
    """A clean start, if the machine is off or must be booted otherwise."""
    if how or not pi.running:
        pi.shut_down()
        pi.boot(**how)
    return state(pi)


def start_store(pi):
    post(pi, "api/games", {"game": "bag-or-basket", "level": "scorekeeper", "players": NAMES})


def set_cash(cash):
    return {"type": "SetCash", "shopper": 0, "cash": cash}


def health(pi, part):
    """That part's line on the Devices page, as plain text."""
    rows = re.findall(r"(?s)<li>.*?</li>", get(pi, "devices"))
    lines = (" ".join(re.sub("<.*?>", "", row).split()) for row in rows)
    return " | ".join(line for line in lines if part in line)


def tracebacks(pi):
    log = pi.run(f"sudo journalctl --boot --unit {SERVICE} --output cat")
    return log if "Traceback" in log else ""
