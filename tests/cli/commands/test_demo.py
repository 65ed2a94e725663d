import json
import socket
import subprocess
import sys

import pytest

from tests.support.games import GAMES
from tests.support.server import COMPANION


def companion(*arguments):
    return subprocess.run([*COMPANION, *map(str, arguments)], capture_output=True, text=True)


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.usefixtures("deck_drawn")
@pytest.mark.parametrize(
    ("game", "level", "players"),
    [
        pytest.param("bagged-and-boarded", "scorekeeper", 2, marks=pytest.mark.long),
        ("bag-or-basket", "referee", 5),
    ],
)
def test_the_demo_announces_each_entry_and_leaves_a_finished_game(game, level, players):
    how = ("--game", game, "--level", level, "--players", players, "--seed", 3)
    done = companion("demo", *how, "--port", 0, "--exit", "--json")
    announced = lines(done)
    (stored,) = lines(companion("games", "list", "--json"))
    assert announced == [
        {"game": stored["id"], "entry": number} for number in range(1, stored["entries"] + 1)
    ]
    assert (stored["game"], len(stored["players"]), stored["finished"]) == (game, players, True)
    assert "http://127.0.0.1:" in done.stderr

    # Through the pty, the recogniser and the journal, it is the game that the bare rules give.
    (simulated,) = lines(
        companion("simulate", game, "--players", players, "--games", 1, "--seed", 3, "--json")
    )
    assert stored["winners"] == simulated["winners"]


@pytest.mark.parametrize("game", GAMES)
def test_a_simulation_gives_the_same_games_on_any_number_of_cores(game):
    def results(*arguments):
        played = lines(companion("simulate", game, "--json", *arguments))
        return [result | {"seconds": 0} for result in played]

    both = results("--games", 3, "--seed", 10, "--jobs", 2)
    assert [result["seed"] for result in both] == [10, 11, 12]
    assert both[1:] == results("--games", 2, "--seed", 11, "--jobs", 1)


def test_a_simulated_games_sheet_scores_as_the_game_did(tmp_path):
    how = ("--games", 1, "--seed", 7, "--json", "--sheets", tmp_path / "sheets")
    (played,) = lines(companion("simulate", "bagged-and-boarded", *how))
    (scored,) = lines(companion("score", tmp_path / "sheets" / "7.toml", "--json"))
    assert (scored["players"], scored["winners"]) == (played["players"], played["winners"])


def test_a_simulations_summary_gives_each_seats_wins():
    how = ("simulate", "bag-or-basket", "--games", 4, "--seed", 1, "--bots", "one-purposeful")
    summary, games = companion(*how).stdout, lines(companion(*how, "--json"))
    assert "4 games" in summary
    for name in (player["name"] for player in games[0]["players"]):
        wins = sum(name in game["winners"] for game in games)
        assert f" {25 * wins}.0%" in next(line for line in summary.splitlines() if name in line)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("demo", "--players", 7), "is for 2 to 6 players, not 7"),
        (("simulate", "bag-or-basket", "--players", 3), "is for 4 to 8 players, not 3"),
        (("simulate", "bag-or-basket", "--sheets", "sheets"), "has no score sheet"),
        (("simulate", "chess"), "chess"),
        (("games", "list", "--data", f"{__file__}/data"), "can't be opened"),
    ],
)
def test_bad_input_ends_with_2_and_its_cause(arguments, cause):
    done = companion(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = companion("serve", "--host", "127.0.0.1", "--port", port)
    assert done.returncode == 2
    assert f"port {port}" in done.stderr


def test_help_loads_neither_opencv_nor_flask():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"cv2", "flask"}
