"""“Score a finished game”, in a real browser against the real server."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from companion.games.bagged_boarded.edition.catalogue import Told
from companion.games.bagged_boarded.edition.mending import Mend, mended
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.owners_editions import EditionStore
from tests.games.bagged_boarded.web.playing import photograph
from tests.support.cameras.camera import copy_practice_deck
from tests.support.pages.access import check_screen
from tests.support.pages.browser import tap
from tests.support.server import fetch


def mark(page, tool, hero, *issues):
    page.locator(f"[name=tool][value={tool}]").check()
    for issue in issues:
        page.locator(f'[data-title="{hero} {issue}"]').click()


def test_a_game_is_tapped_in_and_survives_a_refusal_and_a_reload(run_server, open_page):
    page = open_page(run_server("serve").link, 360, 740)
    tap(page, "Score a finished game")
    page.get_by_label("Name").fill("<script>")
    page.get_by_label("Cash").fill("0,355")
    mark(page, "displayed", "The Troll", 1, 6)
    mark(page, "signed", "The Troll", 6)
    page.get_by_label("Slab on The Troll").fill("90c")
    page.get_by_label("Endgame card 1").select_option(label="Fan Club: Monster Comics")

    tap(page, "Player 3")
    page.get_by_label("Name").fill("李")
    page.get_by_label("settled by hand").fill("0.25")
    mark(page, "bagged", "The Troll", 6)
    expect(page.locator("#toast")).to_contain_text("<script> has The Troll 6")
    tap(page, "OK")
    mark(page, "bagged", "Rat Man", 1)
    mark(page, "bagged", "Gorgonzilla", 7)
    mark(page, "loose", "Gorgonzilla", 1)

    check_screen(page)
    tap(page, "Add it up")
    expect(page.locator("#toast")).to_contain_text("<script>'s set of The Troll has 2")
    page.reload()
    tap(page, "<script>")
    mark(page, "displayed", "The Troll", 2, 3)
    tap(page, "Add it up")
    expect(page.locator("#toast")).to_contain_text("<script>'s cash: “$0,355”")
    page.get_by_label("Cash").fill("0,35")
    tap(page, "Start afresh", "Bring it back", "Add it up")
    for question, answer in [
        ("Who else is on the cover of Gorgonzilla 7?", "The Troll"),
        ("Which publisher is on the covers of The Troll?", "Monster Comics"),
    ]:
        expect(page.locator("#before-the-winner")).to_contain_text(question)
        check_screen(page)
        tap(page, answer, within="#before-the-winner")

    # Four Trolls make him 30¢, so Gorgonzilla 7, which he is in, is 15¢ bagged; Rat Man 1 is 5¢.
    first, second = page.locator("#score-0"), page.locator("#score-1")
    expect(first.locator("dd")).to_have_text(["35¢", "$1.50", "20¢", "90¢", "0¢", "$1.20"])
    expect(second.locator("dd")).to_have_text(["0¢", "0¢", "0¢", "0¢", "20¢", "25¢"])
    expect(page.locator(".verdict")).to_have_text("<script> wins with $4.15.")
    expect(page.get_by_text("half of The Troll's 30¢")).to_be_visible()
    check_screen(page)


def test_a_photo_of_a_display_puts_a_crossover_in_its_set(run_server, open_page, tmp_path):
    copy_practice_deck(tmp_path / "data")
    page = open_page(run_server("serve", "--deck", "practice").link + "score")
    photograph(page, "The Troll 1", "The Troll 2", "Rat Man 6")
    tap(page, "Add it up")
    expect(page.locator(".verdict")).to_have_text("Player 1 wins with $1.00.")


def test_a_malformed_sheet_is_refused_with_a_reason(run_server):
    address = run_server("serve").link + "score"
    for sheet in ("", "[]", '{"players": [7]}', '{"players": {"a": 1}}', '{"a":' + "[" * 50_000):
        status, answer = fetch(address, urlencode({"sheet": sheet}).encode())
        assert (status, bool(answer["error"])) == (400, True)


def test_a_crossover_is_scored_by_its_cover_and_not_by_our_guess(server):
    def add_up(**fields):
        sets = [{"hero": "The Troll", "issues": [1, 2, 3, 6]}]
        # We guess that Rat Man 6 is The Troll 6, and that he is on Gorgonzilla 7.
        ben = {"name": "Ben", "bagged": ["Gorgonzilla 7"], "loose": ["Rat Man 6"]}
        sheet = json.dumps({"players": [{"name": "Ana", "sets": sets}, ben]})
        answer = fetch(server.link + "score", urlencode({"sheet": sheet, **fields}).encode())[1]
        return answer.get("sheet") or answer["error"]

    asked, place = "Who else is on the cover of Gorgonzilla 7?", "Gorgonzilla%207"
    assert asked in add_up()
    assert "if what we assumed is right" in add_up(place=place, later="yes")
    assert "two different heroes" in add_up(place=place, name="gorgonzilla")
    assert asked in add_up()
    # Night Owl has nothing on display, so it is half of 10¢, and not of The Troll's 30¢.
    for again in (add_up(place=place, name="Night Owl"), add_up(place=place, answer="The Troll")):
        assert "Gorgonzilla &amp; Night Owl 7" in again or "Night Owl &amp; Gorgonzilla 7" in again
        assert ("10¢" in again, "30¢" in again, "assumed" in again) == (True, False, False)


def test_a_crossover_leaves_its_set_only_when_asked_to(server, open_page):
    told = Mend(Told("Rat Man", 6, "The Troll"))
    EditionStore(server.data).revise(GAME, lambda edition: mended(edition, told))
    page = open_page(server.link + "score")
    mark(page, "displayed", "The Troll", 6)
    mark(page, "displayed", "Rat Man", 6)
    expect(page.locator("#toast")).to_contain_text("crossover that Player 1 has as The Troll 6")
    ticked = page.locator("[data-card][aria-pressed=true]")
    expect(ticked).to_have_attribute("data-title", "The Troll 6")
    tap(page, "Move it to Rat Man")
    expect(ticked).to_have_attribute("data-title", "Rat Man 6")


def test_a_hero_of_the_real_box_takes_a_placeholders_place(server, open_page):
    page = open_page(server.link + "score", 360, 740)
    expect(page.locator(".hero-row:visible")).to_have_count(16)
    expect(page.locator("#score")).not_to_contain_text("Oddball Press")
    mark(page, "displayed", "Rat Man", 1, 2, 3)
    page.get_by_text("Not here").click()
    page.get_by_label("The hero, as on the cover").fill("?!")
    tap(page, "Add")
    expect(page.locator("#toast")).to_contain_text("isn't a name")
    page.get_by_label("The hero, as on the cover").fill("Night Owl")
    check_screen(page)
    tap(page, "Add")
    mark(page, "displayed", "Night Owl", 1, 2, 3, 4)
    tap(page, "Add it up")
    expect(page.locator(".verdict")).to_have_text("Player 1 wins with $2.50.")
