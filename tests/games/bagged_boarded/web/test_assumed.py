"""The questions before a winner is named, and where an unchecked number travels."""

import csv
import json
from urllib.parse import parse_qs, urlsplit

from click.testing import CliRunner
from playwright.sync_api import expect

from companion.cli.main import main
from companion.engine.commands import EndGame
from companion.engine.editions import Mark
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.editions import owners_edition
from companion.storage.journal import Journal
from tests.games.bagged_boarded.web.playing import start
from tests.games.bagged_boarded.web.test_score_page import mark
from tests.support.pages.access import check_screen
from tests.support.pages.browser import tap
from tests.web.editions.test_edition_forms import Owner

TRACK = "Does your track show 40¢ at five issues?"
SLABS = "Do your slabs for two players show $1.00, 90¢, 80¢?"


def play(server, page):
    """Ana has a set of five with the top slab, $3.50. Ben has $3.25 and half of 40¢."""
    start(page, "Assistant", ["Ana", "Ben"])
    shown = [f"Rat Man {issue}" for issue in (1, 2, 3, 4, 6)]
    for command in (
        {"type": "Display", "seat": 0, "hero": "Rat Man", "cards": shown},
        {"type": "Grade", "seat": 0, "hero": "Rat Man"},
        {"type": "SetEndgameCards", "complete": True},
        {"type": "EndGame"},
        {"type": "DeclareComics", "seat": 0, "zone": "bagged"},
        {"type": "DeclareComics", "seat": 1, "zone": "bagged", "cards": ["Rat Man 5"]},
        {"type": "DeclareMoney", "seat": 0, "part": "cash", "cents": 0},
        {"type": "DeclareMoney", "seat": 1, "part": "cash", "cents": 325},
    ):
        status, answer = server.post("api/command", {"command": command})
        assert status == 200, answer


def answer(page, question, *labels):
    line = page.locator(".guesses li", has_text=question)
    tap(page, *(line.get_by_text(label, exact=True) for label in labels))
    return line


def games(server, *arguments):
    return CliRunner().invoke(main, ["games", *arguments, "--data", str(server.data)]).stdout


def test_the_tablet_asks_once_for_good_and_the_winner_follows(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link, 360, 740)
    play(server, page)
    expect(page.locator(".guesses form > b")).to_have_text([TRACK, SLABS])
    expect(page.locator("body")).not_to_contain_text("wins")
    answer(page, TRACK, "Another amount").locator("[data-money]").fill("20")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("can't be worth less")
    answer(page, TRACK).locator("[data-money]").fill("60")
    answer(page, SLABS, "Yes")
    check_screen(page)
    answer(page, TRACK, "Save")
    expect(page.locator(".verdict")).to_have_text("Ben wins with $3.55.")
    expect(page.locator("#final .assumed")).to_have_count(0)

    own = owners_edition(server.data, GAME)
    assert own.hero_track == (10, 20, 30, 60, 60, 60, 70)
    assert [own.mark("hero_track", space) for space in (3, 4)] == [Mark.CHECKED, Mark.ASSUMED]
    play(server, page)
    expect(page.locator(".verdict")).to_have_text("Ben wins with $3.55.")


def test_what_is_left_unchecked_travels_with_the_result(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link)
    play(server, page)
    answer(page, SLABS, "Yes")
    answer(page, TRACK, "Can't check now")
    expect(page.locator(".verdict")).to_have_text(
        "Ana wins with $3.50, if what we assumed is right."
    )
    told = "Hero value at five issues: 40¢"
    expect(page.locator("#caveat")).to_contain_text(told)
    state = server.state()
    assert state["status"]["assumed"] == ["hero_track.4"]

    # As the first release left it, with no word of what is assumed.
    cache = json.loads((server.data / "shelf.cache").read_text())
    del cache["format"], cache["games"][state["game"]][1]["assumed"]
    (server.data / "shelf.cache").write_text(json.dumps(cache))
    assert json.loads(games(server, "list", "--json"))["assumed"] == ["hero_track.4"]
    assert "assumed" in games(server, "list")
    sheet = games(server, "export", state["game"], "--format", "csv")
    *_, winner, second = csv.DictReader(sheet.splitlines())
    assert (told in winner["assumed"], second["text"]) == (True, "$3.45*")
    link = games(server, "export", state["game"], "--format", "bgstats")
    assert told in json.loads(parse_qs(urlsplit(link).query)["data"][0])["comments"]
    for address, words in {
        "games": "Won by Ana, if what we assumed is right",
        f"games/{state['game']}": told,
        f"games/{state['game']}/replay?at=99": "Ana wins with $3.50, if",
    }.items():
        page.goto(server.link + address)
        expect(page.locator("main")).to_contain_text(words)

    page.goto(server.link)
    tap(page, page.get_by_text("Check them now"))
    answer(page, TRACK, "Yes")
    expect(page.locator(".verdict")).to_have_text("Ana wins with $3.50.")
    assert json.loads(games(server, "list", "--json"))["assumed"] == []
    record = server.data / "record.json"
    record.write_text(games(server, "export", state["game"]))
    assert "already" in games(server, "import", str(record))


def test_the_score_page_asks_too(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link + "score")
    mark(page, "displayed", "Rat Man", 1, 2, 3, 4, 6)
    tap(page, "Player 2")
    page.get_by_label("Cash").fill("225")
    mark(page, "bagged", "Rat Man", 5)
    tap(page, "Add it up")
    answer(page, TRACK, "Can't check now")
    expect(page.locator(".verdict")).to_contain_text("Player 1 wins with $2.50, if")
    assert owners_edition(server.data, GAME) == GAME.default_edition()
    tap(page, "Close", "Add it up")
    answer(page, TRACK, "Another amount").locator("[data-money]").fill("0,60")
    answer(page, TRACK, "Save")
    expect(page.locator(".verdict")).to_have_text("Player 2 wins with $2.55.")
    tap(page, "Close", "Add it up")
    expect(page.locator(".verdict")).to_have_text("Player 2 wins with $2.55.")


def graded_and_ended(owner):
    owner.box.start(
        GAME, Seating(Level.SCOREKEEPER, ("Ana", "Ben")), {"publishers": ["Monster Comics"]}, None
    )
    for command in (
        c.Display(0, "Rat Man", ("Rat Man 1", "Rat Man 2", "Rat Man 3")),
        c.SetSlab(0, "Rat Man", 100),
        EndGame(),
        c.DeclareComics(0, "bagged"),
        c.DeclareComics(1, "bagged"),
    ):
        owner.table.submit(command)
    return owner.table.snapshot().live


def test_the_demo_names_its_winner_without_waiting(tmp_path):
    with Journal(tmp_path) as journal:
        owner = Owner(journal, tmp_path)
        owner.table.virtual = True
        graded_and_ended(owner)
        page = owner.app.test_client().get(owner.root.removesuffix("editions/")).text
    assert "if what we assumed is right" in page


def test_an_answer_counts_once_and_only_for_the_question_that_was_shown(tmp_path):
    with Journal(tmp_path) as journal:
        owner = Owner(journal, tmp_path)
        live = graded_and_ended(owner)
        yes = {
            "game": live.id,
            "place": "player_counts.1.slabs",
            "question": SLABS,
            "answer": "yes",
        }
        assert "Another game" in owner.post("check", yes | {"game": "0"})["error"]
        assert "has changed" in owner.post("check", yes | {"question": TRACK})["error"]
        assert [owner.post("check", yes) for _ in range(2)] == [{}, {}]
        assert owner.table.snapshot().live.entries == live.entries + 1
