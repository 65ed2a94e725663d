"""A first evening with a box that isn't ours, and what the next one remembers of it."""

from playwright.sync_api import expect

from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.editions import owners_edition
from tests.games.bagged_boarded.web.playing import ANA, BEN, TITLE, pick, tick
from tests.support.pages.access import check_screen
from tests.support.pages.browser import start_game, tap


def heroes(server):
    edition = server.state()["view"]["edition"]
    return {hero for publisher in edition["publishers"] for hero in publisher["heroes"]}


def start(server):
    game = {"game": "bagged-and-boarded", "level": "assistant", "players": ["Ana", "Ben"]}
    assert server.post("api/games", game)[0] == 200


def send(server, kind, **fields):
    assert server.post("api/command", {"command": {"type": kind, **fields}})[0] == 200


def test_mends_are_kept_unless_they_are_undone_or_the_host_says_otherwise(server):
    start(server)
    send(server, "RenameHero", hero="Mothball", name="Night Owl")
    send(server, "RenameHero", hero="The Spork", name="Undone")
    server.post("api/undo", {})
    start(server)
    assert {"Night Owl", "The Spork"} <= heroes(server)
    send(server, "NameHero", name="Borrowed")
    send(server, "KeepMends", keep=False)
    send(server, "RenameHero", hero="Night Owl", name="Day Owl")
    start(server)
    assert heroes(server) & {"Night Owl", "Day Owl", "Borrowed"} == {"Night Owl"}


def not_here(page, name, button="Not here"):
    page.locator("#overlay summary:visible", has_text=button).click()
    page.locator(".not-here[open] input").fill(name)
    check_screen(page)
    page.keyboard.press("Enter")


def test_a_first_evening(server, open_page):
    tablet = open_page(server.link)
    start_game(tablet, TITLE, "Scorekeeper", ["Ana", "Ben"])
    phone = open_page(server.post("seats/1/link")[1]["link"], 390, 844)

    tap(tablet, "Display", within=ANA)
    expect(tablet.locator("#overlay")).not_to_contain_text("Mothball")
    tick(tablet, "Hovergirl", 1, 2, 3)
    not_here(tablet, "Night Owl")
    tick(tablet, "Night Owl", 1, 2, 3, 8)
    tap(tablet, "Done")
    expect(tablet.locator(f"{ANA} .set > b")).to_have_text(["Hovergirl", "Night Owl"])

    tap(phone, "Autograph")
    not_here(phone, "Wombatt")
    pick(phone, "Wombatt 7")
    tap(tablet, "Correct", "Heroes and publishers", "Rename a hero", "Wombatt")
    tablet.locator("#overlay .amount").fill("Wombat")
    tap(tablet, "Done")
    expect(tablet.locator(BEN)).to_contain_text("Wombat 7")

    tap(tablet, "Correct", "Heroes and publishers", "Say who shares a crossover", "Hovergirl", "6")
    not_here(tablet, "Moon Moth")
    tap(tablet, "Moon Moth")
    expect(tablet.locator("header")).to_contain_text("Hovergirl shares issue 6 with Moon Moth.")

    send(
        server,
        "SetEndgameCards",
        cards=[{"card": "Fan Club", "publisher": "Monster Comics"}],
        complete=True,
    )
    send(server, "EndGame")
    for seat in (0, 1):
        send(server, "DeclareComics", seat=seat, zone="bagged")
    expect(tablet.locator("#box-question")).to_contain_text("Who else is on the cover of Wombat 7?")
    tap(tablet, "Answer")
    tap(tablet, "Night Owl", "Answer")
    not_here(tablet, "Dusk Press", "Publisher not here")
    tap(tablet, "Dusk Press")
    expect(tablet.locator("#box-question")).to_have_count(0)
    ben = server.state()["view"]["score"]["players"][1]
    assert (ben["bagged"], ben["endgame"]) == (45, 0)


def test_a_spelling_mended_in_the_editor_vouches_for_nothing_else(server, open_page):
    start(server)
    send(server, "MoveHero", hero="Mothball", publisher="Night Light Books")
    page = open_page(server.link)
    tap(page, "Menu", "Check your box")
    page.locator('input[value="Mothball"]').fill("Night Owl")
    page.locator('input[value="Night Light Books"]').fill("Dusk Press")
    tap(page, "Save")
    own = owners_edition(server.data, GAME)
    assert {"Snooze Button", "Night Owl", "Dusk Press"} & own.made_up == {"Snooze Button"}
    assert not own.grouping.knows_partner("Night Owl", 6)
    assert own.grouping.publishers("Night Owl") == ("Dusk Press",)
