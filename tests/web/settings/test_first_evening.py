"""From an empty folder to two finished games and on to another machine, set up on the tablet."""

from contextlib import ExitStack

from playwright.sync_api import expect

from companion.engine.commands import Throw
from companion.virtual.dice import VirtualDice
from companion.virtual.frames import CLEAN, Scene
from tests.games.bag_or_basket.web.test_games import add_up
from tests.games.bagged_boarded.web.playing import declare_bagged, expect_cash
from tests.support.cameras.camera import BAGGED, FULL, LOOSE, SIZE, art, flat
from tests.support.cameras.network_camera import NetworkCamera
from tests.support.pages.browser import YES, start_game, tap
from tests.support.server import Server, fetch
from vision.deck.store import Deck
from vision.deck.zip_file import export_deck

FIVE = ("Ana", "Ben", "Cleo", "Dev", "Eli")


def use_camera(page, address):
    page.get_by_label("network camera's address").fill(address)
    tap(page, "Use it")
    expect(page.get_by_alt_text("What the camera sees")).to_be_visible()


def test_a_first_evening_with_no_flag_but_the_data_folder(tmp_path, run_server, open_page):
    friends = Deck(tmp_path / "a-friends-deck")
    friends.enrol_all((card, art(card)) for card in flat(FULL))
    deck = {"name": "box.zip", "mimeType": "application/zip", "buffer": export_deck(friends)}
    scene = Scene(art, CLEAN, SIZE)
    with ExitStack() as parts:
        camera = parts.enter_context(NetworkCamera(scene.draw(FULL).picture))
        dice = parts.enter_context(VirtualDice())
        server = run_server("serve", bare=True)
        page = open_page(server.link + "deck")
        with page.expect_response("**/deck/import"):
            page.locator("[data-upload]").last.set_input_files(deck)

        page.goto(server.link + "settings/dice")
        page.get_by_label("A further port").fill(dice.port)
        tap(page, "Save")
        expect(page.locator("#findings")).to_contain_text("Ready: d6 and d12")
        page.goto(server.link + "settings/camera")
        use_camera(page, camera.address)
        tap(page, "Mark the rows", "Save")
        expect(page.locator("#reading .chip")).to_have_text(flat(FULL))

        start_game(page, "Bagged & Boarded", "Scorekeeper", FIVE)
        expect(page.locator(".slot .name-tag:visible")).to_have_text(flat(FULL))
        tap(page, "Chores", "4", within="#player-0")
        camera.show(scene.draw(((None, *LOOSE[1:]), BAGGED)).picture)
        expect(page.locator(".question").first).to_contain_text(f"Who bought {LOOSE[0]}?")
        tap(page, "Ana", within="#now")
        expect_cash(page, "25¢", "10¢", "10¢", "10¢", "15¢")
        tap(page, "Correct", "End the game now", YES)
        for seat in range(1, 5):
            nothing = {"type": "DeclareComics", "seat": seat, "zone": "bagged", "cards": []}
            assert server.post("api/command", {"command": nothing})[0] == 200
        expect(page.get_by_role("button", name="Declare bagged")).to_have_count(1)
        declare_bagged(page, 0)
        tap(page, "We play without any", "Yes")
        expect(page.locator(".verdict")).to_contain_text("Ana wins")

        start_game(page, "Bag or Basket?", "Assistant", FIVE[:4])
        for face in (2, 5):
            dice.throw(Throw("d6", face))
        expect(page.locator("#due")).to_contain_text("d12")
        dice.throw(Throw("d12", 3, "red"))
        expect(page.locator("#lane-3.lit-red")).to_be_visible()
        add_up(page, 1, 25, 0, 5)
        tap(page, "Confirm the winner", YES)
        expect(page.locator("#winner")).to_contain_text("Ben")
        assert server.state()["status"]["over"]

        tap(page, "Menu", "Backup")
        with page.expect_download() as backup:
            tap(page, "Download a backup")
        server.stop()

        elsewhere = Server(tmp_path / "elsewhere", "serve", bare=True)
        parts.callback(elsewhere.stop)
        page = open_page(elsewhere.link + "backup", 390, 844)
        page.locator("[name=backup]").set_input_files(backup.value.path())
        expect(page.locator("#overlay")).to_contain_text("Games added: 2")
        page.goto(elsewhere.link + "settings")
        expect(page.locator("#findings")).to_contain_text("Ready: d6 and d12")
        expect(page.locator("#findings")).to_contain_text("so a backup lacks it")
        tap(page, "Choose the camera")
        use_camera(page, camera.address)
        tap(page, "Mark the rows")
        expect(page.locator("#reading .chip")).to_have_text(["empty", *flat(FULL)[1:]])
        assert "Won by" in fetch(elsewhere.link + "games")[1]
    assert "Traceback" not in elsewhere.output
