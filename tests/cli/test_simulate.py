import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from companion.cli.main import main
from companion.games.bag_or_basket.edition.facts import Prices
from companion.storage.editions import save_edition
from tests.support.games import GAMES


def simulate(*arguments):
    return CliRunner().invoke(main, ["simulate", *map(str, arguments)])


def lines(done):
    assert done.exit_code == 0, done.output
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_edition_from_a_file_is_played_and_reported(tmp_path, jobs):
    mine, report = tmp_path / "my rules.toml", tmp_path / "report.html"
    default = GAMES["bag-or-basket"].default_edition()
    save_edition(mine, replace(default, name="Pennies", prices=Prices(777, 7, 3)))
    how = ("--games", 3, "--seed", 0, "--jobs", jobs, "--json", "--report", report)
    games = lines(simulate("bag-or-basket", "--edition", mine, *how))
    for game in games:
        assert set(game["bots"]) == {"honest", "careful", "reckless"}
        for shopper, kind in zip(game["players"], game["bots"], strict=True):
            assert shopper["cash"] == 777 - 7 * shopper["full"] - 3 * shopper["half"]
            assert (shopper["stolen"] > 0) == (kind == "reckless")
    assert len(games) == 3
    page = report.read_text(encoding="utf-8")
    assert "Pennies" in page
    assert "<code>prices.purse</code></th><td><bdi>25000</bdi></td><td><bdi>777<" in page


def test_bagged_and_boarded_takes_house_rules_and_has_a_report(tmp_path):
    mine, report = tmp_path / "mine.toml", tmp_path / "report.html"
    save_edition(mine, replace(GAMES["bagged-and-boarded"].default_edition(), name="Ours"))
    how = ("--players", 2, "--games", 1, "--seed", 0, "--json", "--report", report)
    (game,) = lines(simulate("bagged-and-boarded", "--edition", mine, *how))
    best = max(player["total"] for player in game["players"])
    page = report.read_text(encoding="utf-8")
    assert f"The winner scores about ${best / 100:.2f}." in page
    assert f"A game takes about {game['rounds']} days." in page
    assert "Ours" in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("bag-or-basket", "--edition", "defualt"), "default"),
        (("bag-or-basket", "--edition", "missing.toml"), "missing.toml"),
        (("bag-or-basket", "--edition", "other.toml"), "not bag-or-basket"),
        (("bag-or-basket", "--report", "missing/report.html"), "can't be written"),
        (("bag-or-basket", "--report", "other.toml/report.html"), "can't be written"),
        (("bag-or-basket", "--report", "r" * 300), "can't be written"),
        (("bag-or-basket", "--report", "."), "is a directory"),
        (("bag-or-basket", "--report", "other.toml"), "looks like an edition"),
        (("bagged-and-boarded", "--bots", "mixed"), "one kind"),
    ],
)
def test_bad_input_is_refused_before_any_game(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    save_edition(tmp_path / "other.toml", GAMES["bagged-and-boarded"].default_edition())
    done = simulate(*arguments, "--games", 1, "--json")
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["other.toml"]
