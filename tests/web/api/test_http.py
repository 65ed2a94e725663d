"""The routes of docs/http.md, against the real server."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from html import unescape
from urllib.parse import urlencode, urlsplit

import pytest

from companion.engine.commands import Throw
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.storage.records import Sender
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from tests.support.games import GAMES, PLUGINS
from tests.support.server import Server, fetch, until
from tests.support.store import start_store
from web.access import path_for
from web.app import create_app
from web.serving.server import listen, serving
from web.serving.stream import Streams

NAMES = ["<script>", "=1+1", "Zoë", "李"]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("http") / "data", "serve", "--pace", 0)
    yield server
    assert server.stop() == 0
    assert "Traceback" not in server.output, server.output


def start(server, level="scorekeeper", names=NAMES, **fields):
    form = urlencode({"level": level, "player": names, **fields}, doseq=True).encode()
    return server.post("new/bag-or-basket", form)


@pytest.fixture
def server(running):
    assert start(running)[0] == 200
    running.post("api/throw", {"die": "d6", "face": 3})
    return running


def take(seat, stand, into="handbag"):
    return {"command": {"type": "Take", "seat": seat, "throw": 1, "stand": stand, "into": into}}


def seat_link(server, seat):
    return server.post(f"seats/{seat}/link")[1]["link"]


@pytest.mark.parametrize("route", ["", "api/state", "events", "static/base.css", "log"])
@pytest.mark.parametrize("prefix", ["/", "/t/", "/t/0123456789abcdef01234567/"])
def test_without_a_link_there_is_nothing_to_see(running, prefix, route):
    status, body = fetch(f"http://127.0.0.1:{running.port}{prefix}{route}")
    assert (status, body[:33]) == (403, "This link doesn't open the table.")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Host": "elsewhere.test"},
        {"Host": f"{socket.gethostname()}.elsewhere.test"},
    ],
    ids=["origin", "host", "look-alike host"],
)
def test_a_request_from_another_site_is_refused(server, headers):
    status, _ = fetch(server.link + "api/undo", {}, headers)
    assert (status, server.state()["entry"]) == (403, 1)


def test_the_table_answers_to_its_own_names(server):
    for name in ("localhost", "[::1]", socket.gethostname().partition(".")[0] + ".local"):
        assert fetch(server.link + "log", None, {"Host": f"{name}:{server.port}"})[0] == 200


def test_a_seat_has_its_own_business_and_none_of_the_hosts(server):
    link = seat_link(server, 1)
    assert fetch(link + "api/command", take(1, 7))[0] == 200
    assert fetch(link + "api/command", take(0, 7))[0] == 409
    for route in ("seats/0/link", "seats/0/open", "seats/close", "new/bag-or-basket"):
        assert fetch(link + route, {})[0] == 403
    for route in ("seats", "new", "games", "devices"):
        assert fetch(link + route)[0] == 403
    assert fetch(link + "sheet?corrections=1")[0] == fetch(link + "sheet?seat=0")[0] == 409


def test_a_pick_up_reaches_only_its_owner(server):
    own, other = seat_link(server, 1), seat_link(server, 2)
    fetch(own + "api/command", take(1, 16))
    assert "Seafoods" in fetch(own + "log")[1]
    for link in (other, server.link):
        assert "Seafoods" not in fetch(link + "log")[1]
        assert fetch(link + "api/state")[1]["view"]["shoppers"][1]["book"] is None


def test_opening_a_seat_is_noted_and_its_link_ends_when_it_is_closed(server):
    opened = f"http://127.0.0.1:{server.port}" + server.post("seats/2/open")[1]["go"]
    assert fetch(opened + "api/state")[1]["seat"] == 2
    assert "Zoë's seat was opened on the tablet." in unescape(fetch(server.link + "log")[1])
    assert server.link.endswith(fetch(opened + "seats/close", {})[1]["go"])
    assert fetch(opened)[0] == 403


def test_names_stay_text(server):
    assert server.state()["players"] == NAMES
    for route in ("", "log", "seats", "games", "new/bag-or-basket"):
        status, page = fetch(server.link + route)
        assert status == 200
        assert "&lt;script&gt;" in page
        assert "<script>" not in page


@pytest.mark.parametrize(
    ("route", "body", "status", "reason"),
    [
        ("api/command", take(0, 31), 409, "numbered 1 to 30"),
        ("api/command", take(9, 1), 409, "seat"),
        ("api/command", take(0, 1, "pocket"), 400, "pocket"),
        ("api/command", {"command": {"type": "Cheat"}}, 400, "Cheat"),
        ("api/command", take(0, 1) | {"game": "other"}, 409, "Another game"),
        ("api/command", take(0, 1) | {"money": {"stand": "lots"}}, 400, "lots"),
        ("api/command", b"{", 400, "truncated"),
        ("api/command", b'{"id": "\xff"}', 400, "UTF-8"),
        ("api/command", b'{"command": {"x": ' + b"[" * 50_000, 400, ""),
        ("api/command", b" " * 70_000, 413, ""),
        ("api/throw", {"die": "d6", "face": 7}, 400, "no face 7"),
        ("api/throw", {"die": "d6", "face": 2, "dot": "red"}, 400, "no face red 2"),
        ("api/throw", {"die": "d20"}, 400, "d20"),
        ("api/jump", {"entry": 99}, 409, "no line 99"),
        ("api/redo", {}, 409, "nothing to redo"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_names_its_cause_and_changes_nothing(server, route, body, status, reason):
    before = server.state()
    got, answer = server.post(route, body)
    assert got == status
    assert reason in answer["error"]
    # The log notes a refusal that could have told the host a secret.
    assert server.state() | {"revision": 0} == before | {"revision": 0}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"names": NAMES[:3]}, "for 4 to 8 players, not 3"),
        ({"names": ["Ana", "ANA", "b", "c"]}, "Two players"),
        ({"level": "expert"}, "Pick a level"),
        ({"bots": 2}, "only sit in at Referee level"),
    ],
)
def test_a_game_that_cannot_be_seated_leaves_the_old_one_on_the_table(server, fields, reason):
    before = server.state()["game"]
    assert reason in start(server, **fields)[1]["error"]
    assert server.state()["game"] == before


def test_a_plain_d12s_seven_to_twelve_are_blue(server):
    server.post("api/throw", {"die": "d6"})
    answer = server.post("api/throw", {"die": "d12", "face": 10})[1]
    assert (answer["face"], answer["dot"], answer["ignored"]) == (4, "blue", "")


def test_one_request_sent_eight_times_at_once_counts_once(server):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(server.post, ["api/throw"] * 8, [{"id": "a", "die": "d6"}] * 8))
    assert [body for _, body in answers].count({"repeat": True}) == 7
    assert server.state()["entry"] == 2


def test_the_stream_tells_of_a_change_and_ends_when_its_link_is_revoked(server):
    path = urlsplit(seat_link(server, 0)).path
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as client:
        client.request("GET", path + "events")
        stream = client.getresponse()
        first = stream.readline()
        server.post("api/undo")
        assert until(lambda: stream.readline() not in (first, b"\n"))
        server.post("seats/0/link?renew")
        stream.read()
        assert stream.isclosed()


def test_the_stream_tells_of_a_throw_that_counts_and_of_no_other(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as client:
        client.request("GET", urlsplit(seat_link(server, 2)).path + "events")
        stream = client.getresponse()
        stream.readline()
        assert server.post("api/throw", {"die": "d12", "face": 1})[1]["ignored"]
        server.post("api/throw", {"die": "d6", "face": 5})
        until(lambda: stream.readline() == b"event: throw\n")
        told = json.loads(stream.readline().removeprefix(b"data: "))
    assert (told["die"], told["face"], told["dot"]) == ("d6", 5, None)
    assert "5" in told["line"]


def test_the_stream_tells_of_each_throw_of_a_bot_however_fast_play_goes_on(tmp_path):
    with Journal(tmp_path, GAMES) as journal, listen("127.0.0.1", 0) as listener:
        table, keys = Table(journal), Keys(journal)
        start_store(table)
        streams = Streams(table)
        app = create_app(
            PLUGINS, table, keys, OwnersBox(table, tmp_path, has_camera=False), streams
        )
        client = http.client.HTTPConnection(*listener.getsockname(), timeout=60)
        with serving(app, streams, listener), closing(client):
            client.request("GET", path_for(keys.host()) + "events")
            stream = client.getresponse()
            stream.readline()
            for face in range(1, 7):
                table.submit(Throw("d6", face), Sender("bot", 0))
                table.undo()
            last, faces = f"data: {streams.stamp(table.snapshot().revision)}\n".encode(), []
            while (line := stream.readline()) != last:
                if line == b"event: throw\n":
                    faces.append(json.loads(stream.readline().removeprefix(b"data: "))["face"])
    assert faces == [1, 2, 3, 4, 5, 6]


def test_a_request_that_fails_is_logged_without_its_key(tmp_path, caplog):
    def failing(environ, start_response):
        raise RuntimeError("out of order")

    with Journal(tmp_path, GAMES) as journal, listen("127.0.0.1", 0) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/t/s3cret/log"
        with serving(failing, Streams(Table(journal)), listener):
            assert fetch(address)[0] == 500
    assert "out of order" in caplog.text
    assert "s3cret" not in caplog.text


def test_alone_among_bots_undo_takes_back_ones_own_move_and_the_bots_play_on(running):
    start(running, "referee", ["Ana"], bots=3)

    def placed():
        return sum(bool(shopper["square"]) for shopper in running.state()["view"]["shoppers"])

    def come_in(link):
        option = fetch(link + "api/state")[1]["options"][0]
        answers = {blank["field"]: blank["choices"][0]["value"] for blank in option["blanks"]}
        assert fetch(link + "api/command", {"command": option["command"] | answers})[0] == 200

    phone = seat_link(running, 0)
    for link in (running.link, phone):
        running.post("api/jump", {"entry": 0})
        come_in(phone)
        until(lambda: placed() == 4, "the bots to place their pawns")
        assert fetch(link + "api/undo", {}) == (200, {})
        assert running.state()["view"]["shoppers"][0]["square"] is None
        until(lambda: placed() == 3, "the bots to stand in the store again")


def test_a_killed_server_resumes_the_game_under_the_same_links(server):
    link, seat = server.link, seat_link(server, 1)
    fetch(seat + "api/command", take(1, 16))
    before = fetch(seat + "api/state")[1]
    server.kill()
    server.start()
    assert server.link == link
    assert fetch(seat + "api/state")[1] | {"revision": 0} == before | {"revision": 0}
