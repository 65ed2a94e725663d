"""A whole game with a camera, in a real browser. Amounts are worked out from the rules."""

from playwright.sync_api import expect

from tests.games.bagged_boarded.web.playing import (
    ANA,
    BEN,
    TITLE,
    declare_bagged,
    display,
    expect_cash,
    expect_score,
    photograph,
    pick,
    start,
)
from tests.support.cameras.camera import BARE, SIZE, Overhead
from tests.support.pages.access import check_screen
from tests.support.pages.browser import at_most_taps, tap


def mark_rows(page, rows):
    tap(page, "Menu", "Camera", "Mark by hand")
    picture = page.locator(".viewfinder svg")
    scale = picture.bounding_box()["width"] / SIZE[0]
    for x, y in (corner for row in rows for corner in row):
        picture.click(position={"x": float(x) * scale, "y": float(y) * scale})
    tap(page, "Save")


def answer(page, question, *taps):
    expect(page.locator(".question").first).to_contain_text(question)
    tap(page, *taps, within="#now")


def expect_row(page, side, cards, prices):
    row = page.locator(f"#row-{side}")
    expect(row.locator(".slot .panel p > b")).to_have_text(list(cards))
    expect(row.locator(".price-tag")).to_have_text(list(prices))


def test_a_scorekeeper_game_with_the_rows_read_from_pictures(run_server, open_page, tmp_path):
    overhead = Overhead(tmp_path, marked=False)
    loose = [None, "Rat Man 4", "Garfunkle 1", "Haberdash 2", "The Flush 3"]
    bagged = ["Rat Man 5", "Bicyclops 4", "The Troll 4", "Quokkamole 5", "Gumslinger 1"]
    overhead.show((loose, bagged))
    server = run_server("serve", "--camera", overhead.folder, "--deck", "practice")
    page = open_page(server.link + "new")
    mark_rows(page, overhead.scene.draw(BARE).rows)
    expect(page.locator("#reading")).to_contain_text("Gumslinger 1")

    start(page, "Scorekeeper", ["Ana", "Ben"], "Fan Club: Monster Comics")
    phone = open_page(server.post("seats/1/link")[1]["link"], 390, 844)
    expect_row(page, "loose", loose[1:], ["5¢"] * 4)
    expect_row(page, "bagged", bagged, ["10¢"] * 5)

    with at_most_taps(page, 2):
        tap(page, "Chores", "4", within=ANA)
    tap(phone, "Chores", "6")
    expect_cash(page, "30¢", "40¢")
    with at_most_taps(page, 3):
        tap(page, "Buy", "Mail Order", "2", within=BEN)
    expect_cash(page, "30¢", "10¢")
    with at_most_taps(page, 3 + 2):
        display(page, ANA, "Rat Man", 1, 2, 3)
    tap(page, "Sell Rat Man's superpower")
    expect_cash(page, "50¢", "10¢")
    expect_row(page, "loose", loose[1:], ["10¢", "5¢", "5¢", "5¢"])

    loose[1] = None
    overhead.show((loose, bagged))
    answer(phone, "Who bought Rat Man 4?", "I bought it")
    expect_cash(page, "50¢", "0¢")
    loose = [None, None, None, None, "Garfunkle 1"]
    with at_most_taps(page, 0):
        overhead.show((loose, bagged))
        expect_row(page, "loose", loose[4:], ["5¢"])
    expect(page.locator("#now")).to_contain_text("2 sank")
    loose[3] = "Rat Man 4"
    overhead.show((loose, bagged))
    with at_most_taps(page, 2):
        answer(page, "Who sold Rat Man 4?", "Ben", "Loose")
    expect_cash(page, "50¢", "10¢")
    bagged[0] = None
    overhead.show((loose, bagged))
    answer(page, "Who bought Rat Man 5?", "Ben")
    expect(page.locator("#toast")).to_contain_text("Ben has")
    tap(page, "OK")
    check_screen(page)
    with at_most_taps(page, 1):
        answer(page, "Who bought Rat Man 5?", "Ana")
    expect_cash(page, "30¢", "10¢")
    bagged = [None, None, None, "Bicyclops 4", "The Troll 4"]
    overhead.show((loose, bagged))
    expect_row(page, "bagged", bagged[3:], ["10¢"] * 2)
    tap(page, "End day")
    loose[1:3] = "The Pacifier 1", "Gorgonzilla 2"
    bagged[:3] = "Rat Man 6", "Haberdash 5", "Garfunkle 5"
    with at_most_taps(page, 0):
        overhead.show((loose, bagged))
        expect_row(page, "loose", loose[1:], ["5¢", "5¢", "10¢", "5¢"])
    expect(page.locator("#row-bagged .price-tag")).to_have_text(["20¢", *["10¢"] * 4])

    tap(page, "Autograph", within=ANA)
    pick(page, "Rat Man 5")
    display(page, ANA, "Rat Man", 5)
    expect(page.locator("#track-4")).to_contain_text("Rat Man")
    tap(page, "Grade", "Rat Man", within=ANA)
    expect_cash(page, "15¢", "10¢")
    with at_most_taps(page, 1):
        tap(page, "Undo")
    expect_cash(page, "30¢", "10¢")
    tap(page, "Redo")
    for who, hero in ((BEN, "Bicyclops"), (BEN, "The Troll"), (ANA, "Quokkamole")):
        display(page, who, hero, 1, 2, 3)
        tap(page, f"Sell {hero}'s superpower")
    expect(page.locator("#countdown")).to_contain_text("1 more hero")
    display(page, BEN, "Catamaran Man", 1, 2, 3, 4, 5)
    tap(page, "Keep Catamaran Man's superpower", "Electric Scooter")
    expect(page.locator(BEN)).to_contain_text("Electric Scooter")
    expect(page.locator("#track-5")).to_contain_text("40¢*")
    expect(page.locator("#countdown")).to_contain_text("Day 3 is the last day")

    tap(page, "End day")
    expect(phone.locator(".headline")).to_have_text("The last day")
    check_screen(phone)
    tap(page, "End the last day")
    with at_most_taps(page, 4 - 1):  # The shutter is the fourth.
        tap(page, "Declare bagged comics", within="#to-do-0")
        photograph(page, "The Troll 5")
        tap(page, "Done")
    declare_bagged(phone, 1, "Gorgonzilla 8", "Gumslinger 2")

    for question, reply in (("Gorgonzilla 8", "Rat Man"), ("Which publisher", "Monster Comics")):
        expect(page.locator("#box-question")).to_contain_text(question)
        tap(page, "Answer", reply)
    expect(phone.locator("#before-the-winner")).to_contain_text("The host is checking")
    tap(page, page.locator(".guesses li", has_text="Do your slabs").get_by_text("Yes", exact=True))

    # Gorgonzilla 8 is a crossover with Rat Man, who is worth 30¢.
    expect_score(page, 0, "35¢", "$2.50", "20¢", "$1.00", "10¢", "$1.20", "$5.35")
    expect_score(page, 1, "50¢", "$4.50", "0¢", "0¢", "20¢", "0¢", "$5.20")
    expect(phone.locator(".verdict")).to_have_text("Ana wins with $5.35.")

    first = server.state()["game"]
    with at_most_taps(page, 3):
        tap(page, "New game", TITLE, "Start the game")
    again = server.state()
    assert (again["players"], again["status"]["level"]) == (["Ana", "Ben"], "scorekeeper")
    assert again["game"] != first
