"""Two games that differ only in one player's secret look the same to everyone else."""

import html
import re
from urllib.parse import urlencode, urljoin

import pytest

from tests.support.server import fetch

NAMES = ["Ana", "Ben", "Cleo", "Dev"]
PUBLISHERS = ['"Monster Comics"', '"Inaction Comic Company"', '"New World Comics"']


def pick_up(stand, into):
    return {"type": "Take", "seat": 1, "throw": 1, "stand": stand, "into": into}


def list_comic(card):
    return {"type": "NoteComics", "seat": 1, "zone": "bagged", "cards": [card]}


def all_that_is_shown(link, game):
    """Each page, the CSV, and every sheet that one or two taps open."""
    shown = {route: fetch(link + route) for route in ("", "log", "api/state", "sheet/rules")}
    shown["csv"] = fetch(f"{link}games/{game}/csv")
    for _ in range(2):
        for address in re.findall(
            r'data-sheet="([^"]+)"', str([body for _, body in shown.values()])
        ):
            route = urljoin(link, html.unescape(address)).removeprefix(link)
            shown[route] = shown.get(route) or fetch(link + route)
    shown["another's sheet"] = fetch(link + "sheet?seat=1")
    own = re.compile(rf"/t/\w+|{game}|data-(stamp|news)=\S+|'revision': \d+|\d+-\d+-\d+T[\d:+]+")
    return {route: own.sub("", str(answer)) for route, answer in shown.items()}


@pytest.mark.parametrize(
    ("game_id", "players", "secrets"),
    [
        ("bag-or-basket", 4, (pick_up(16, "handbag"), pick_up(3, "basket"))),
        ("bagged-and-boarded", 2, (list_comic("Rat Man 4"), list_comic("Bicyclops 2"))),
    ],
)
def test_a_secret_changes_nothing_that_another_is_sent(run_server, game_id, players, secrets):
    server, seen = run_server("serve"), []
    form = {"level": "scorekeeper", "player": NAMES[:players], "answer-publishers": PUBLISHERS}
    for secret in secrets:
        assert server.post(f"new/{game_id}", urlencode(form, doseq=True).encode())[0] == 200
        game = server.state()["game"]
        other, owner = (server.post(f"seats/{seat}/link")[1]["link"] for seat in (0, 1))
        server.post("api/throw", {"die": "d6", "face": 3})
        assert fetch(owner + "api/command", {"command": secret})[0] == 200
        if secret["type"] == "NoteComics":  # which makes no entry to undo
            server.post("api/command", {"command": {"type": "DoChores", "seat": 1, "cubes": 1}})
        outsiders = [fetch(other + "api/command", {"command": each}) for each in secrets]
        for move in ("undo", "redo"):
            outsiders += [server.post(f"api/{move}"), fetch(other + "api/undo", {})]
            outsiders += [all_that_is_shown(link, game) for link in (server.link, other)]
        seen.append((outsiders, all_that_is_shown(owner, game)))
    (outsiders_one, owner_one), (outsiders_two, owner_two) = seen
    assert outsiders_one[-2]["csv"].startswith("(200,")
    assert outsiders_one == outsiders_two
    assert owner_one[""] != owner_two[""]
