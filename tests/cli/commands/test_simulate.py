import json
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from companion.cli.main import main
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.edition.facts import Prices
from companion.storage.editions import save_edition
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS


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
        (("bag-or-basket", "--sweep", "prices.purze=1"), "Did you mean “prices.purse”?"),
        (("bag-or-basket", "--sweep", "prices=1"), "no setting"),
        (("bag-or-basket", "--sweep", "prices.purse"), "has no values"),
        (("bag-or-basket", "--sweep", "prices.purse=100,2.50"), "write 250"),
        (("bag-or-basket", "--sweep", "plea.penalty=out,jail"), "“jail”"),
        (("bag-or-basket", "--sweep", "prices.half=5,5000"), "more than the full price"),
        (("bag-or-basket", "--sweep", "dice.red=1", "--sweep", "dice.red=2"), "twice"),
        (("bag-or-basket", "--sweep", f"plea.fine={','.join(map(str, range(101)))}"), "is 100"),
        (("bagged-and-boarded", "--sweep", "x=1", "--sheets", "sheets"), "can't go with"),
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


def test_a_sweep_plays_the_same_seeds_under_every_combination(tmp_path):
    how, report = ("bag-or-basket", "--games", 2, "--seed", 5, "--json"), tmp_path / "sweep.html"
    sweeps = ("--sweep", "Shopping.Goods= 0, 4,", "--sweep", "plea.penalty=out,Fine")
    games = lines(simulate(*how, *sweeps, "--jobs", 2, "--bots", "purposeful", "--report", report))
    assert [(game["settings"], game["seed"]) for game in games] == [
        ({"shopping.goods": goods, "plea.penalty": penalty}, seed)
        for goods in (0, 4)
        for penalty in ("out", "fine")
        for seed in (5, 6)
    ]
    for plain, swept in zip(lines(simulate(*how, "--jobs", 1)), games, strict=False):
        assert plain | {"seconds": 0} == swept | {"seconds": 0, "settings": {}}
    most = [max(p["full"] + p["half"] + p["stolen"] for p in game["players"]) for game in games]
    assert most == [30] * 4 + [4] * 4
    assert "plea.penalty=fine" in report.read_text(encoding="utf-8")


def test_stored_games_give_the_pace_and_stand_beside_the_bots(tmp_path, monkeypatch):
    plugin, data, report = PLUGINS["bag-or-basket"], tmp_path / "data", tmp_path / "report.html"
    people, entries = plugin.people(Seating(Level.ASSISTANT, PLAYERS[:4]), 3), 0
    start = datetime.now(UTC)
    with Journal(data, GAMES) as journal:
        table = Table(journal)
        table.start(plugin.game, people.setup)
        for entries, played in enumerate(play_out(plugin.game, people), 1):
            # Half a minute an entry, and supper after the tenth.
            at = start + timedelta(seconds=30 * entries, hours=entries > 10)
            monkeypatch.setattr("companion.storage.journal.now", at.isoformat)
            table.submit(played.command)
    pace = (entries - 1) / 2 / played.after.throw
    how = ("--games", 1, "--seed", 0, "--json", "--report", report, "--data", data)
    (game,) = lines(simulate("bag-or-basket", *how))
    assert game["minutes"] == pytest.approx(pace * game["rounds"], abs=0.2)
    page = report.read_text(encoding="utf-8")
    assert "People, same rules and table size <small>1 game" in page
    length = page.partition('<th scope="row">Length, by the throw')[2].partition("</tr>")[0]
    assert f"<b>{played.after.throw}.0</b>" in length.split("<td>")[2]
