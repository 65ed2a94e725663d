"""The camera's pages in a real browser, against `companion serve --camera FOLDER`."""

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck
from companion.virtual.frames import Conditions
from tests.support.cameras.camera import BAGGED, FULL, LOOSE, SIZE, Overhead, art, flat
from tests.support.cameras.photos import spread_photo
from tests.support.pages.access import check_screen
from tests.support.pages.browser import start_game, tap
from tests.support.server import until
from vision.deck.store import Deck
from vision.pictures import encode_jpeg, load_picture

# With five players, every publisher is in play.
FIVE = ("Ana", "Ben", "Cleo", "Dev", "Eli")


def rows_of(server):
    rows = server.state()["view"]["rows"]
    return tuple(tuple((s.get("comic") or {}).get("card") for s in row["slots"]) for row in rows)


def choose(page, field, picture):
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(picture)}
    page.locator(field).set_input_files(file)


def test_marking_the_rows_then_naming_a_slot_and_settling_a_mismatch(
    tmp_path, run_server, open_page
):
    overhead = Overhead(tmp_path, Conditions(surface="wood", tilt=20, turned=3), marked=False)
    deck = Deck(overhead.data / "decks" / "practice")
    deck.forget("Rat Man 4")
    overhead.show(FULL)
    server = run_server("serve", "--camera", overhead.folder)
    page = open_page(server.link, 360, 780, has_touch=True)
    start_game(page, "Bagged & Boarded", "Scorekeeper", FIVE)
    expect(page.locator("#camera-panel")).to_contain_text("aren't marked yet")
    tap(page, "Set up the camera")
    expect(page.locator("#marking polygon")).to_have_count(10)

    tap(page, "Mark by hand")
    box = page.locator(".viewfinder img").bounding_box()
    for x, y in flat(overhead.scene.draw(FULL).rows) / np.array(SIZE):
        page.touchscreen.tap(box["x"] + x * box["width"], box["y"] + y * box["height"])
    corner = page.locator("#marking circle").first
    before = corner.bounding_box()
    page.mouse.move(before["x"] + 20, before["y"] + 20)
    page.mouse.down()
    page.mouse.move(before["x"] + 26, before["y"] + 20)
    page.mouse.up()
    assert corner.bounding_box()["x"] == pytest.approx(before["x"] + 6, abs=1)
    tap(page, "Save")
    expect(page.locator("#reading .chip")).to_have_text(
        [*LOOSE[:3], "not known", LOOSE[4], *BAGGED]
    )

    check_screen(page)
    tap(page, "Done", "What is in Reserve Loose 4?")
    check_screen(page)
    entry, pictures = server.state()["entry"], deck.entries()
    tap(page, "It's face down")
    expect(page.locator("#toast")).to_contain_text("a card is face down")
    expect(page.locator("#undo")).to_contain_text("a card is face down")
    tap(page, "Undo")
    expect(page.locator("#toast")).to_contain_text("Taken back")
    assert (server.state()["entry"], deck.entries()) == (entry, pictures)
    tap(page, "What is in Reserve Loose 4?")
    tap(page, page.get_by_role("button", name="Rat Man 4").last, "OK")
    assert rows_of(server) == FULL
    assert "Rat Man 4" in deck.ids()
    expect(page.locator(".slot .name-tag:visible")).to_have_text(flat(FULL))

    bought = ((None, *LOOSE[1:]), BAGGED)
    overhead.show(bought)
    until(lambda: rows_of(server) == bought, "the purchase")
    server.post("api/undo")
    server.kill()
    server.start()
    page.reload()
    expect(page.locator("#mismatch")).to_contain_text("Reserve Loose 1 is empty")
    assert rows_of(server) == FULL
    tap(page, "Take the camera's rows")
    assert rows_of(server) == bought
    expect(page.locator("#camera-panel")).to_contain_text("watching the rows")


def test_rows_are_turned_and_swapped_and_two_names_for_a_card_are_mended(
    tmp_path, run_server, open_page
):
    overhead = Overhead(tmp_path, marked=False, learnt=False)
    deck = Deck(overhead.data / "decks" / "my-box")
    deck.enrol_all((card, art(card)) for card in flat(FULL))
    overhead.show(FULL)
    server = run_server("serve", "--camera", overhead.folder)
    page = open_page(server.link + "camera")
    chips = page.locator("#reading .chip")
    tap(page, "Swap the rows", "Save")
    expect(chips).to_have_text([*BAGGED, *LOOSE])
    tap(page, "Turn round", "Save")
    expect(chips).to_have_text([*LOOSE[::-1], *BAGGED[::-1]])

    deck.enrol("The Troll 5", art("The Troll 2"))
    tap(page, page.get_by_role("link", name="Your deck"), "Find duplicates")
    expect(page.locator("#overlay .known")).to_have_text(["The Troll 2", "The Troll 5"])
    tap(page, "The Troll 5", "Forget it", "Find duplicates")
    expect(page.locator("#overlay")).to_contain_text("Every picture shows a different card")
    assert sorted(deck.ids()) == sorted(flat(FULL))

    page.reload()
    head_up = load_picture(deck.jpeg("Rat Man 1"))
    tap(page, "Rat Man 1", "Turn round")
    turned = load_picture(deck.jpeg("Rat Man 1"))
    assert np.abs(turned[::-1, ::-1].astype(int) - head_up).mean() < 5


def test_teaching_a_batch_then_mending_it_and_scoring_from_a_photo(tmp_path, run_server, open_page):
    cards = list(PracticeDeck().covers)[:10]
    server = run_server("serve")
    deck = Deck(server.data / "decks" / "my-box")
    page = open_page(server.link + "deck", 360, 780)
    tap(page, "Teach many at once")
    laid = [art(card) for card in cards if card != "The Pacifier 3"]
    choose(page, "[data-upload]", spread_photo(laid, 5, Conditions(turned=4), (1800, 1000)))
    expect(page.locator("figure")).to_have_count(9)
    tap(page, page.get_by_text("It's a later one").nth(2))
    check_screen(page)
    tap(page, "Learn these cards")
    learnt = deck.jpegs(deck.entries())
    tap(page, "Start with another card", page.get_by_label("The Pacifier 1"))
    choose(page, "[data-upload]", spread_photo(laid[-3:], 3, Conditions(), (1400, 800)))
    expect(page.get_by_text("Already learnt")).to_have_count(2)
    expect(page.get_by_role("button", name="Learn all, replacing 2 pictures")).to_be_visible()
    tap(page, "Learn only the new cards", "‹ Back")
    assert (deck.jpegs(learnt), len(deck.ids())) == (learnt, 10)
    tap(page, page.get_by_role("button", name="Undo Learnt The Pacifier 3."))
    expect(page.locator("#known")).to_contain_text("knows 9 of 156")
    check_screen(page)

    first, second = deck.jpeg("The Pacifier 1"), deck.jpeg("The Pacifier 2")
    for _ in range(2):
        tap(page, "The Pacifier 1")
        tap(page, page.locator("#overlay").get_by_role("button", name="The Pacifier 2"))
        first, second = second, first
        assert (deck.jpeg("The Pacifier 1"), deck.jpeg("The Pacifier 2")) == (first, second)

    with page.expect_download() as download:
        tap(page, "Export")
    page.get_by_label("A new deck's name").fill("Zoë's <b>")
    tap(page, "Start it")
    expect(page.locator("#known")).to_contain_text("Zoë's <b> knows 0 of 156")
    page.locator("[data-upload]").set_input_files(download.value.path())
    expect(page.locator("#known")).to_contain_text("knows 9 of 156")
    tap(page, "The Pacifier 1", "Turn round")
    page.locator("[data-upload]").set_input_files(download.value.path())
    expect(page.locator("#question")).to_contain_text("replace yours of The Pacifier 1.")
    tap(page, "Yes, go on")
    expect(page.locator("#toast")).to_contain_text("Replaced The Pacifier 1.")

    start_game(page, "Bagged & Boarded", "Assistant", FIVE)
    pairing = {"type": "PairHeroes", "hero": "The Pacifier", "issue": 6, "partner": "Gorgonzilla"}
    server.post("api/command", {"command": pairing})
    server.post("api/command", {"command": {"type": "EndGame"}})
    page.reload()
    check_screen(page)
    tap(page, page.get_by_role("button", name="Declare bagged").first)
    page.locator("[data-photo]").set_input_files(
        {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"no picture"}
    )
    expect(page.locator("#toast")).to_contain_text("“notes.txt”: not a JPEG")
    pile = [art(card) for card in ("Gorgonzilla 2", "The Pacifier 4", "The Pacifier 6")]
    choose(page, "[data-photo]", spread_photo(pile, 3, Conditions(turned=9), (1400, 800)))
    # The crossover is ticked under both of its heroes, and counts once.
    expect(page.locator("#overlay [aria-pressed=true]")).to_have_count(4)
    expect(page.locator("#overlay output")).to_have_text("3")
    expect(page.locator("#toast")).to_contain_text("Gorgonzilla 2, The Pacifier 4, The Pacifier 6")


def test_a_hero_whom_the_catalogue_lacks_is_named_while_teaching(tmp_path, run_server, open_page):
    def not_here(name, number):
        page.get_by_text("Not here", exact=True).click()
        page.get_by_label("A new hero?").fill(name)
        page.get_by_label("Number").fill(number)
        check_screen(page)
        tap(page, "Add")

    deck = Deck(tmp_path / "data" / "decks" / "my-box")
    deck.enrol("Rat Man 1", art("Rat Man 1"))
    page = open_page(run_server("serve").link + "deck", 360, 780)
    expect(page.locator("#deck")).to_contain_text("Unnamed publisher 6")
    expect(page.locator("#deck")).not_to_contain_text("Night Light Books")
    tap(page, "Rat Man 1")
    expect(page.locator("#overlay .group")).to_have_count(16)
    not_here("Night Owl", "4")
    expect(page.locator(".known")).to_have_text("Night Owl 4")
    assert deck.ids() == ["Night Owl 4"]

    tap(page, "Teach many at once", "Start with another card")
    not_here("Day Lark", "1")
    expect(page.locator(".order li").first).to_have_text("Day Lark 1")
    expect(page.locator("#batch")).to_contain_text("We made up names such as Kid Kumquat.")
