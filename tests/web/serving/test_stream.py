"""What a page is sent down its stream, and how the server treats slow and large requests."""

import http.client
import json
import re
import socket
import time
from contextlib import closing
from urllib.parse import urlencode, urlsplit

from flask import Flask, g, has_request_context, request
from hypothesis import given
from hypothesis import strategies as st

from tests.support.server import fetch, until
from web.serving.fragments import fragment
from web.serving.pushed_page import changes
from web.serving.server import listen, serving
from web.serving.stream import Streams

CHROMES_ACCEPT = (
    "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,"
    "*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"
)


def patched(old, sent):
    return [
        line for each in sent for line in ([each] if isinstance(each, str) else old[slice(*each)])
    ]


def body(page):
    return re.sub(r'data-news="\w+"', "", page[page.index("<body") :])


def connected(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60))


def next_update(stream):
    until(lambda: stream.readline() == b"event: page\n")
    return stream.readline().removeprefix(b"data: ")


def start(server):
    form = urlencode({"level": "scorekeeper", "player": list("ABCD")}, doseq=True).encode()
    assert server.post("new/bag-or-basket", form)[0] == 200


@given(st.lists(st.sampled_from("abcde")), st.lists(st.sampled_from("abcdefg")))
def test_the_changes_turn_the_old_lines_into_the_new_and_repeat_none(old, new):
    sent = changes(old, new)
    assert patched(old, sent) == new
    assert not set(old) & {each for each in sent if isinstance(each, str)}


def test_a_phone_is_sent_its_own_page_and_then_only_what_changed(server):
    start(server)
    server.post("api/throw", {"die": "d6", "face": 2})
    link = server.post("seats/1/link")[1]["link"]
    with connected(server) as client:
        client.request("GET", urlsplit(link).path + "events?page=")
        stream = client.getresponse()
        lines = patched([], json.loads(next_update(stream))["changes"])
        assert body("\n".join(lines)) == body(fetch(link)[1])

        take = {"type": "Take", "seat": 0, "throw": 1, "stand": 3, "into": "handbag"}
        server.post("api/command", {"command": take})
        sent = next_update(stream)
    page = fetch(link)[1]
    assert body("\n".join(patched(lines, json.loads(sent)["changes"]))) == body(page)
    assert len(sent) < len(page) / 10


def test_a_seats_stream_is_refused_the_hosts_pages(server):
    start(server)
    with connected(server) as client:
        link = server.post("seats/1/link")[1]["link"]
        client.request("GET", urlsplit(link).path + "events?page=devices")
        assert json.loads(next_update(client.getresponse())).keys() == {"news"}


def test_a_device_with_no_link_is_refused_before_its_body(server):
    with connected(server) as client:
        client.request("POST", "/t/none/photos/read", headers={"Content-Length": "200000000"})
        assert client.getresponse().status == 403


def test_a_request_past_its_limit_is_told_the_limit(server):
    assert server.post("api/command", b" " * 70_000) == (
        413,
        {"error": "That is larger than the limit of 64 KB.", "waivable": False},
    )


def test_a_body_that_comes_in_chunks_is_read(server):
    start(server)
    with connected(server) as client:
        body = iter([b'{"die": "d6",', b' "face": 4}'])
        client.request("POST", urlsplit(server.link).path + "api/throw", body)
        assert json.load(client.getresponse())["face"] == 4


def test_a_download_outlasts_a_reader_that_pauses(server):
    """The pause is the input here: the server once gave up on a reader after 8 seconds."""
    with connected(server) as client:
        client.sock = socket.socket()
        client.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.sock.connect(("127.0.0.1", server.port))
        client.request("GET", urlsplit(server.link).path + "print/a4/bag-or-basket.pdf")
        answer = client.getresponse()
        first = answer.read(1000)
        time.sleep(12)
        assert len(first + answer.read()) == int(answer.headers["Content-Length"]) > 50_000


def test_a_browser_is_refused_with_a_page_and_a_script_with_json(server):
    address = server.link + "new/chess"
    assert "<html" in fetch(address, None, {"Accept": CHROMES_ACCEPT})[1]
    assert "error" in fetch(address, None, {"Accept": "*/*"})[1]


def test_a_fragment_is_drawn_once_and_can_reach_no_visitor():
    drawn = []

    def macro(name):
        drawn.append(name)
        return f"{name} {has_request_context()}"

    with Flask("any").test_request_context():
        pages = [fragment(macro, name) for name in ("Ana", "Ben", "Ana")]
    assert (pages, drawn) == (["Ana False", "Ben False", "Ana False"], ["Ana", "Ben"])


def test_nothing_of_a_large_upload_is_left_for_the_connections_next_request(table):
    app = Flask("leaks")

    @app.post("/")
    def remember():
        time.sleep(0.1)
        before, g.size = g.get("size"), len(request.get_data())
        return {"before": before}

    def haltingly():
        """Past 64 KB the server stops reading, and it is the request that has it go on."""
        yield bytes(100_000)
        time.sleep(0.2)
        yield b"!"

    with listen("127.0.0.1", 0) as listener, serving(app, Streams(table), listener):
        port = listener.getsockname()[1]
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            for _ in range(3):
                time.sleep(0.1)  # One that follows at once counts as pipelined, and is spared.
                connection.request("POST", "/", haltingly(), {"Content-Length": "100001"})
                assert json.load(connection.getresponse()) == {"before": None}
