"""A script does what the tablet does, and the description tells the truth about it."""

import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from tests.support.games import GAMES, PLUGINS
from web.access import path_for
from web.app import create_app
from web.serving.stream import Streams

NAMES = ["Ana", "Ben", "Cleo", "Dev"]
STORE = {"game": "bag-or-basket", "level": "scorekeeper", "players": NAMES}


class Script:
    """Holds every answer, and every body that is accepted, to the description."""

    def __init__(self, table):
        keys, data = Keys(table.journal), table.journal.path.parent
        app = create_app(
            PLUGINS, table, keys, OwnersBox(table, data, has_camera=False), Streams(table)
        )
        self.client, self.link = app.test_client(), path_for(keys.host())
        self.spec = self.client.get(f"{self.link}api/openapi.json").json

    def fits(self, part, value):
        schema = part["content"]["application/json"]["schema"]
        return Draft202012Validator(schema | {"components": self.spec["components"]}).is_valid(
            value
        )

    def __call__(self, route, body=None, link=None):
        method = "get" if body is None else "post"
        answer = self.client.open((link or self.link) + route, method=method, json=body)
        described = self.spec["paths"]["/" + re.sub(r"\d+", "{seat}", route)][method]
        assert self.fits(described["responses"][str(answer.status_code)], answer.json), answer.json
        if answer.status_code == 200 and body:
            assert self.fits(described["requestBody"], body)
        return answer.status_code, answer.json


@pytest.fixture
def script(table):
    return Script(table)


def test_the_description_is_openapi_and_has_just_the_documented_routes(script):
    spec = script.spec
    OpenAPIV31SpecValidator(spec).validate()
    manual = (Path(__file__).parents[3] / "docs/http.md").read_text()
    documented = re.findall(r"`(GET|POST) (\S+?)`", manual)
    assert {(m.lower(), "/" + path.replace("/N/", "/{seat}/")) for m, path in documented} == {
        (method, path) for path, methods in spec["paths"].items() for method in methods
    }
    assert script.link not in str(spec)
    body = spec["paths"]["/api/command"]["post"]["requestBody"]
    assert not script.fits(body, {"command": {"type": "Take", "seat": "Ana"}})


@pytest.mark.parametrize("game", GAMES)
def test_a_script_starts_plays_and_renames(script, game):
    assert script("api/state")[1]["game"] is None
    asked = {"game": game, "level": "referee", "players": NAMES, "id": "once"}
    status, started = script("api/games", asked)
    assert (status, list(started)) == (200, ["game"])
    assert script("api/games", asked) == (200, {"repeat": True})
    for _ in range(3):
        state = script("api/state")[1]
        if not state["options"]:
            assert script("api/throw", {"die": state["status"]["due"]})[0] == 200
            continue
        command, blanks = state["options"][0]["command"], state["options"][0]["blanks"]
        for blank in blanks:
            values = [choice["value"] for choice in blank["choices"]]
            command[blank["field"]] = values[: blank["least"]] if "least" in blank else values[0]
        assert script("api/command", {"command": command})[0] == 200
    assert script("api/rename", {"seat": 0, "name": "Anna", "colour": "blue"}) == (200, {})
    for route, body in (("undo", {}), ("redo", {}), ("jump", {"entry": 1})):
        assert script(f"api/{route}", body) == (200, {})
    state = script("api/state")[1]
    assert (state["game"], state["players"]) == (started["game"], ["Anna", *NAMES[1:]])
    assert state["colours"] == ["blue", "red", "green", "purple"]
    seat = script("seats/1/link", {})[1]["link"]
    assert script("api/games", STORE, seat)[0] == 403
    assert script("api/rename", {"seat": 0, "name": "X"}, seat)[0] == 403


def test_a_bad_request_says_why_and_leaves_the_game_on_the_table(script):
    assert script("api/rename", {"seat": 0, "name": "Ana"})[0] == 409
    started = script("api/games", STORE | {"answers": {"still_on_d12": True}})[1]["game"]
    assert script("api/state")[1]["view"]["edition"]["switches"]["still_on_d12"]
    for change, why in (
        ({"game": "bag or basket"}, "Did you mean “bag-or-basket”"),
        ({"level": "judge"}, "$.level"),
        ({"players": NAMES[:3]}, "4 to 8 players"),
        ({"players": [*NAMES, "ANA"]}, "Two players are called"),
        ({"players": "Ana"}, "$.players"),
        ({"bots": [3]}, "No bot can sit there"),
        ({"colours": ["red", "red"]}, "colour of their own"),
        ({"answers": {"still_on_d12": 1}}, "false, true"),
        ({"answers": {"stil_on_d12": True}}, "Did you mean"),
        ({"seats": 4}, "unknown field"),
    ):
        status, answer = script("api/games", STORE | change)
        assert (status in (400, 409), why in answer["error"]) == (True, True), answer
    assert script("api/rename", {"seat": 0, "name": "X", "game": "other"})[0] == 409
    assert script("api/state")[1]["game"] == started


def test_a_latecomers_link_ends_with_their_seat(script):
    game = script("api/games", STORE)[1]["game"]
    script("api/command", {"command": {"type": "Join", "name": "Eve"}})
    seat = script("seats/4/link", {})[1]["link"]
    assert script("api/state", link=seat)[1]["seat"] == 4
    script("api/undo", {})
    assert script.client.get(seat).status_code == 403
    script.client.post(f"{script.link}seats/join", data={"game": game, "name": "Flo"})
    assert script("api/state")[1]["players"][4] == "Flo"
    assert script.client.get(seat).status_code == 403
