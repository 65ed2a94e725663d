import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice
from random import Random
from urllib.parse import urlencode, urlsplit

import pytest

from tests.support.games import GAMES
from tests.support.long import all_long_but
from tests.support.server import fetch, until
from web.serving.stream import MOST_STREAMS

NAMES = list("ABCDEFGH")


def start(server, game_id, level, names):
    form = urlencode({"level": level, "player": names}, doseq=True).encode()
    assert server.post(f"new/{game_id}", form)[0] == 200


def open_stream(server, pages):
    client = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    pages.enter_context(closing(client))
    client.request("GET", urlsplit(server.link).path + "events")
    return pages.enter_context(client.getresponse())


def test_fifty_pages_and_eight_seats_sending_at_once_end_in_the_same_state(run_server):
    server = run_server("serve")
    start(server, "bag-or-basket", "scorekeeper", NAMES)
    links = [server.post(f"seats/{seat}/link")[1]["link"] for seat in range(8)]

    def take(seat, throw):
        command = {"type": "Take", "seat": seat, "throw": throw, "stand": throw, "into": "basket"}
        return fetch(links[seat] + "api/command", {"command": command})

    with ExitStack() as pages, ThreadPoolExecutor(8) as phones:
        streams = [open_stream(server, pages) for _ in range(50)]
        answers = []
        for throw in range(1, 7):
            server.post("api/throw", {"die": "d6" if throw % 3 else "d12", "face": 1})
            answers += phones.map(take, range(8), [throw] * 8)
        assert len({body["entry"] for _, body in answers}) == 48
        state = server.state()
        assert [shopper["goods"] for shopper in state["view"]["shoppers"]] == [6] * 8
        last = f"-{state['revision']}\n".encode()
        for stream in streams:
            assert any(line.endswith(last) for line in islice(stream, 200))


def test_one_page_too_many_is_refused_and_closed_pages_free_their_places(run_server):
    server = run_server("serve")
    with ExitStack() as pages:
        assert {open_stream(server, pages).status for _ in range(MOST_STREAMS)} == {200}
        assert open_stream(server, pages).status == 503
        assert server.state()["game"] is None
    with ExitStack() as pages:
        for _ in range(MOST_STREAMS):
            until(lambda: open_stream(server, pages).status == 200, "a free place")


ODD_VALUES = [None, True, -1, 0, 99, 10**30, 1.5, "", "Rat Man 9", "\x00", "李" * 999, [], [[]], {}]


@pytest.mark.parametrize(
    "level", all_long_but(["referee"], ["assistant", "scorekeeper", "referee"])
)
@pytest.mark.parametrize("game_id", GAMES)
def test_no_garbled_command_gives_a_500_or_changes_the_game_by_being_refused(
    run_server, game_id, level
):
    server, rng = run_server("serve"), Random(game_id + level)
    start(server, game_id, level, NAMES[:4])
    kinds = GAMES[game_id].command_type.__args__
    state, refused = server.state(), 0
    for _ in range(150):
        kind = rng.choice([kind for kind in kinds if kind.__name__ not in ("EndGame", "StepDown")])
        command = {"type": kind.__name__}
        command |= {field: rng.choice(ODD_VALUES) for field in kind.__struct_fields__[:-1]}
        if state["options"] and rng.random() < 0.7:
            option = rng.choice(state["options"])
            command = option["command"] | {
                blank["field"]: rng.choice([c["value"] for c in blank.get("choices", [])] or [1])
                for blank in option["blanks"]
            }
            if rng.random() < 0.7:
                command[rng.choice([*command, "anyway"])] = rng.choice(ODD_VALUES)
        if rng.random() < 0.3:
            command["anyway"] = True
        body = json.dumps({"command": command}).encode()
        status, answer = server.post("api/command", body)
        assert status in (200, 400, 409), (command, answer)
        before, state = state, server.state()
        if status != 200:
            refused += 1
            assert answer["error"]
            assert state == before
        if state["status"]["due"]:
            server.post("api/throw", {"die": state["status"]["due"], "face": rng.randint(1, 6)})
            state = server.state()
    assert refused > 50
    assert fetch(server.link)[0] == 200
