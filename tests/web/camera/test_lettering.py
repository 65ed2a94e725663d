"""Teaching cards by their print, in a real browser against `companion serve`."""

import pytest
from playwright.sync_api import expect

from companion.games.bagged_boarded.printing.covers import Cover, Star, draw_cover
from companion.games.bagged_boarded.printing.practice_deck import as_picture
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.editions import owners_edition
from companion.virtual.frames import CLEAN, Scene
from tests.support.cameras.camera import SIZE, Overhead, art
from tests.support.cameras.photos import spread_photo
from tests.support.pages.access import check_screen
from tests.support.pages.browser import tap
from tests.support.server import until
from vision.deck.store import Deck
from vision.pictures import encode_jpeg

pytestmark = pytest.mark.usefixtures("reader")
READING_MS = 120_000  # On a busy machine, the camera's process comes last.


def with_a_new_hero(card):
    if not card.startswith("Night Owl"):
        return art(card)
    return as_picture(draw_cover(Cover("Owl Press", (Star("Night Owl", 9),), int(card[-1]))))


def test_a_row_is_confirmed_with_one_tap_and_a_new_hero_joins_the_box(
    tmp_path, run_server, open_page
):
    overhead = Overhead(tmp_path, learnt=False)
    overhead.scene = Scene(with_a_new_hero, CLEAN, SIZE)
    loose = (None, None, "Night Owl 3", "The Troll 2", "Rat Man 4")
    overhead.show((loose, (None,) * 5))
    server = run_server("serve", "--camera", overhead.folder)
    deck = Deck(server.data / "decks" / "my-box")
    game = {"game": "bagged-and-boarded", "level": "scorekeeper", "players": ["Ana", "Ben"]}
    server.post("api/games", game)

    def in_the_game():
        slots = server.state()["view"]["rows"][0]["slots"]
        return tuple((slot.get("comic") or {}).get("card") for slot in slots)

    page = open_page(server.link)
    asked = page.locator("#camera-panel .unsure")
    expect(asked).to_have_text(
        ["The Troll 2?", "Rat Man 4?", "New: Night Owl 3?"], timeout=READING_MS
    )
    check_screen(page)
    assert (in_the_game(), deck.entries()) == ((None,) * 5, [])

    shown = page.get_by_role("button", name="Yes to all 2").get_attribute("data-body")
    assert server.post("camera/yes", shown.replace("Man 4", "Man 5").encode())[0] == 409
    tap(page, "Yes to all 2")
    assert sorted(deck.ids()) == ["Rat Man 4", "The Troll 2"]
    assert server.post("camera/yes", shown.encode())[0] == 409
    tap(page, "Undo")
    assert not deck.ids()
    tap(page, "Yes to all 2", "New: Night Owl 3?")
    check_screen(page)
    page.locator("#overlay .new-series [name=number]").fill("9")
    tap(page, "Yes, add it")
    expect(page.locator("body")).to_contain_text("No card has the number")
    page.locator("#overlay .new-series [name=number]").fill("3")
    tap(page, "Yes, add it")
    until(lambda: in_the_game() == loose, "the row")

    loose = (None, "Night Owl 5", *loose[2:])
    overhead.show((loose, (None,) * 5))
    expect(asked).to_have_text(["Night Owl 5?"], timeout=READING_MS)
    tap(page, "Yes", within="#camera-panel")
    assert in_the_game() == loose
    assert sorted(deck.ids()) == sorted(loose[1:])


def test_a_batch_needs_no_order_and_teaches_the_box_a_hero(run_server, open_page):
    cards = ["The Troll 5", "Night Owl 2", "Rat Man 1", "Night Owl 4"]
    photo = spread_photo([with_a_new_hero(card) for card in cards], 2, size=(900, 1100))
    server = run_server("serve")
    deck = Deck(server.data / "decks" / "my-box")
    page = open_page(server.link + "deck/batch", 360, 780)
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(photo)}
    page.locator("[name=photo]").set_input_files(file)
    names = page.locator("figcaption")
    expect(names).to_have_text(
        ["The Troll 5", "New: Night Owl 2?", "Rat Man 1", "New: Night Owl 4?"], timeout=READING_MS
    )
    check_screen(page)
    tap(page, "New: Night Owl 2?")
    page.locator("#overlay [name=name]").fill(" ")
    tap(page, "Yes, add it")
    assert owners_edition(server.data, GAME) == GAME.default_edition()
    page.locator("#overlay [name=name]").fill("Night Owl")
    tap(page, "Yes, add it")
    expect(names).to_have_text(cards, timeout=READING_MS)
    assert not deck.ids()
    tap(page, "Learn these cards")
    assert sorted(deck.ids()) == sorted(cards)
    assert "Night Owl" in owners_edition(server.data, GAME).catalogue.heroes


def test_after_a_game_the_strip_offers_to_teach_the_rest(tmp_path, run_server, open_page):
    overhead = Overhead(tmp_path)
    deck, last = Deck(overhead.data / "decks" / "practice"), ["Rat Man 4", "The Troll 2"]
    for card in last:
        deck.forget(card)
    server = run_server("serve", "--camera", overhead.folder)
    game = {"game": "bagged-and-boarded", "level": "assistant", "players": ["Ana", "Ben"]}
    server.post("api/games", game)
    page = open_page(server.link)
    expect(page.locator("#panels")).not_to_contain_text("Packing up?")
    server.post("api/command", {"command": {"type": "EndGame"}})
    for seat in (0, 1):
        for part in (
            {"type": "DeclareComics", "zone": "bagged"},
            {"type": "DeclareMoney", "part": "cash"},
        ):
            server.post("api/command", {"command": {**part, "seat": seat}})
    expect(page.locator("#panels")).to_contain_text("Packing up?")
    tap(page, "Packing up? Teach the camera its other 2 cards")
    expect(page.locator("#unknown")).to_have_text("Still unknown: Rat Man 4, The Troll 2")

    deck.enrol_all((card, art(card)) for card in last)
    page.goto(server.link)
    expect(page.locator("#panels")).to_contain_text("Rematch")
    expect(page.locator("#panels")).not_to_contain_text("Packing up?")
