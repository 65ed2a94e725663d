"""“Check your box”, in a real browser against the real server."""

from playwright.sync_api import expect

from companion.engine.editions import Mark
from companion.games.bagged_boarded.edition.facts import GAME_ID
from companion.games.bagged_boarded.edition.parts import EndgameCard
from companion.storage.editions import owners_edition
from tests.games.bagged_boarded.web.playing import expect_cash, start
from tests.support.games import GAMES
from tests.support.pages.access import check_screen
from tests.support.pages.browser import at_most_taps, tap


def test_the_box_can_be_checked_before_the_first_game_which_uses_it(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link, 360, 740)
    tap(page, "Check your box")
    page.get_by_label("5 displayed").fill("45")
    page.get_by_role("group", name="Slots in Reserve Bagged").get_by_label("4").check()
    slabs = page.get_by_role("region", name="Slabs for 2")
    for nth, typed in enumerate(["60", "", "$1.10", "0,85", "5"], 1):
        slabs.get_by_label(f"The stack, amount {nth}").fill(typed)
    page.get_by_label("As in my box: Publisher 3").check()
    monster = page.get_by_role("region", name="Publisher 1")
    monster.get_by_label("shares issue 6 with").fill("The Troll")
    tap(page, "Add a card")
    card = page.locator(".cards li").last
    card.get_by_label("Name").fill("<b>Team-Up")
    card.get_by_label("It pays").select_option("for each")
    card.get_by_label("Of these").select_option("crossovers")
    card.get_by_label("Prizes, best first, amount 1").fill("15")
    check_screen(page)

    tap(page, "Save")
    expect(page.locator("#toast")).to_contain_text(
        "Publisher 1 › The fourth hero: The name “The Troll” is used twice"
    )
    expect(monster.get_by_label("The fourth hero")).to_be_focused()
    assert not (server.data / "editions").exists()
    monster.get_by_label("The fourth hero").fill("Gorgonzilla")
    tap(page, "Save", "Bagged & Boarded")
    expect(page.get_by_text("<b>Team-Up").first).to_be_visible()

    own = owners_edition(server.data, GAMES[GAME_ID])
    assert own.hero_track == (10, 20, 30, 45, 50, 60, 70)
    assert (own.reserve.bagged_slots, own.for_players(2).slabs) == (4, (110, 85, 60, 5))
    assert own.catalogue.card("Rat Man", 6).heroes == ("Rat Man", "Gorgonzilla")
    assert own.endgame_cards[1] == EndgameCard("<b>Team-Up", "each", (15,), crossover=True)
    checked = [own.mark("publishers", position, "heroes") is Mark.CHECKED for position in range(6)]
    assert checked == [True, False, True, False, False, False]
    assert own.mark("player_counts", 0, "slabs") is Mark.CHECKED
    assert own.assumed("player_counts", 1, "slabs")
    assert [own.mark("hero_track", space) for space in (3, 4)] == [Mark.CHECKED, Mark.ASSUMED]
    assert [own.mark("endgame_cards", card) for card in (0, 1)] == [Mark.STATED, Mark.CHECKED]

    page.goto(server.link)
    tap(page, "Check your box")
    expect(page.get_by_label("5 displayed")).to_have_value("45")
    tap(page, "Save")
    assert owners_edition(server.data, GAMES[GAME_ID]) == own


def test_a_new_install_starts_at_once_and_asks_a_number_once_it_is_paid(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link)
    question = page.locator(".guesses")

    with at_most_taps(page, 3):
        tap(page, "Bagged & Boarded", "Scorekeeper")
        page.get_by_label("Player 1", exact=True).fill("Ana")
        page.get_by_label("Player 2", exact=True).fill("Ben")
        tap(page, "Start the game")
    expect(page.locator(".headline")).to_contain_text("Day 1")

    def earn_and_sell():
        start(page, "Scorekeeper", ["Ana", "Ben"])
        cards = [f"Rat Man {issue}" for issue in range(1, 6)]
        command = {"type": "Display", "seat": 0, "hero": "Rat Man", "cards": cards}
        server.post("api/command", {"command": command})
        expect(page.get_by_text("earns a superpower", exact=True)).to_be_visible()
        expect(question).to_have_count(0)
        tap(page, "Sell Rat Man's superpower")

    earn_and_sell()
    expect_cash(page, "50¢", "10¢")
    expect(question).to_contain_text("Does your track show 40¢ at five issues?")
    tap(page, question.get_by_text("Another amount"))
    question.locator("[data-money]").fill("45")
    server.post("api/command", {"command": {"type": "DoChores", "seat": 1, "cubes": 1}})
    expect_cash(page, "50¢", "15¢")
    check_screen(page)
    tap(page, "Save")
    expect_cash(page, "55¢", "15¢")
    expect(question).to_have_count(0)

    earn_and_sell()
    expect_cash(page, "55¢", "10¢")
    expect(question).to_have_count(0)
