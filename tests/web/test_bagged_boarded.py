"""Whole games of Bagged & Boarded in a real browser. Amounts are worked out from the rules."""

import re

from playwright.sync_api import expect

from tests.support.browser import scrolls_sideways, start_game, tap
from tests.support.camera import BARE, SIZE, Overhead

TITLE = "Bagged & Boarded"
PUBLISHERS = ("Monster Comics", "Inaction Comic Company", "New World Comics")
ANA, BEN = "#player-0", "#player-1"


def start(page, level, names, *endgame):
    ticks = [page.locator("label.choice", has_text=text).first for text in (*PUBLISHERS, *endgame)]
    start_game(page, TITLE, level, names, *ticks)


def mark_rows(page, rows):
    tap(page, "Menu", "Camera", "Mark by hand")
    picture = page.locator(".viewfinder svg")
    scale = picture.bounding_box()["width"] / SIZE[0]
    for x, y in (corner for row in rows for corner in row):
        picture.click(position={"x": float(x) * scale, "y": float(y) * scale})
    tap(page, "Save the rows")


def pick(page, *cards):
    """Tick these cards in the open sheet, and confirm."""
    tap(page, *(page.locator(f"#overlay [data-value='\"{card}\"']") for card in cards), "Done")


def display(page, who, hero, *issues):
    tap(page, "Display", hero, within=who)
    pick(page, *(f"{hero} {issue}" for issue in issues))


def declare(page, seat, what, amount):
    tap(page, f"Declare {what}", within=f"#to-do-{seat}")
    page.locator("#overlay .amount").fill(amount)
    tap(page, "Done")


def declare_bagged(page, seat, *cards):
    tap(page, "Declare bagged comics", within=f"#to-do-{seat}")
    pick(page, *cards)


def answer(page, question, *taps):
    expect(page.locator(".question").first).to_contain_text(question)
    tap(page, *taps, within="#now")


def expect_cash(page, *amounts):
    expect(page.locator(".cash")).to_have_text(list(amounts))


def expect_row(page, side, cards, prices):
    row = page.locator(f"#row-{side}")
    expect(row.locator(".slot .panel p > b")).to_have_text(list(cards))
    expect(row.locator(".price-tag")).to_have_text(list(prices))


def expect_score(page, seat, *parts):
    """Cash, sets, autographs, slabs, bagged, endgame and the total."""
    expect(page.locator(f"#score-{seat} .money")).to_have_text(list(parts))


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

    tap(page, "Chores", "4", within=ANA)
    tap(phone, "Chores", "6", "Buy", "Mail Order", "2")
    expect_cash(page, "30¢", "10¢")
    display(page, ANA, "Rat Man", 1, 2, 3)
    tap(page, "Sell Rat Man's superpower")
    expect_cash(page, "50¢", "10¢")
    expect_row(page, "loose", loose[1:], ["10¢", "5¢", "5¢", "5¢"])

    loose[1] = None
    overhead.show((loose, bagged))
    answer(phone, "Who bought Rat Man 4?", "I bought it")
    expect_cash(page, "50¢", "0¢")
    loose = [None, None, None, None, "Garfunkle 1"]
    overhead.show((loose, bagged))
    expect(page.locator("#now")).to_contain_text("2 sank")
    loose[3] = "Rat Man 4"
    overhead.show((loose, bagged))
    answer(page, "Who sold Rat Man 4?", "Ben", "Loose")
    expect_cash(page, "50¢", "10¢")
    bagged[0] = None
    overhead.show((loose, bagged))
    answer(page, "Who bought Rat Man 5?", "Ben")
    expect(page.locator("#toast")).to_contain_text("Ben has")
    tap(page, "OK")
    answer(page, "Who bought Rat Man 5?", "Ana")
    expect_cash(page, "30¢", "10¢")
    bagged = [None, None, None, "Bicyclops 4", "The Troll 4"]
    overhead.show((loose, bagged))
    expect_row(page, "bagged", bagged[3:], ["10¢"] * 2)
    tap(page, "End day")
    loose[1:3] = "The Pacifier 1", "Gorgonzilla 2"
    bagged[:3] = "Rat Man 6", "Haberdash 5", "Garfunkle 5"
    overhead.show((loose, bagged))
    expect_row(page, "loose", loose[1:], ["5¢", "5¢", "10¢", "5¢"])
    expect(page.locator("#row-bagged .price-tag")).to_have_text(["20¢", *["10¢"] * 4])

    tap(page, "Autograph", within=ANA)
    pick(page, "Rat Man 5")
    display(page, ANA, "Rat Man", 5)
    expect(page.locator("#track-4")).to_contain_text("Rat Man")
    tap(page, "Grade", "Rat Man", within=ANA)
    expect_cash(page, "15¢", "10¢")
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

    server.kill()
    server.start()
    tap(page, "End day")
    expect(phone.locator(".headline")).to_have_text("The last day")
    assert not scrolls_sideways(phone)
    tap(page, "End the last day")
    declare_bagged(page, 0, "The Troll 5")
    declare_bagged(phone, 1, "Gorgonzilla 8", "Gumslinger 2")

    # Gorgonzilla 8 is a crossover with Rat Man, who is worth 30¢.
    expect_score(page, 0, "35¢", "$2.50", "20¢", "$1.00*", "10¢", "$1.20", "$5.35*")
    expect_score(page, 1, "50¢", "$4.50", "0¢", "0¢", "20¢", "0¢", "$5.20")
    expect(phone.locator(".verdict")).to_have_text("Ana wins with $5.35.")


def test_an_assistant_game_with_no_camera(run_server, open_page):
    page = open_page(run_server("serve").link)
    start(page, "Assistant", ["Ana", "<b>Ben"], "settled by hand")
    expect(page.locator(BEN)).to_contain_text("<b>Ben")
    expect(page.locator(".cash, .rack")).to_have_count(0)
    display(page, BEN, "The Troll", 1, 2, 3, 4)
    expect(page.locator("#to-do-1")).to_contain_text("30¢")
    tap(page, "Keep The Troll's superpower", "Celebrity Sighting")
    tap(page, page.get_by_label("All that <b>Ben can do"), "Use Celebrity Sighting")
    tap(page, "Autograph", "Bagged", within=BEN)
    pick(page, "The Troll 5", "Garfunkle 1")
    tap(page, "Sell", "Displayed", within=BEN)
    tap(page, page.locator("#overlay [data-value='\"The Troll 4\"']"))
    expect(page.locator("#track-3")).to_contain_text("The Troll")

    tap(page, "Correct", "End the game now")
    for seat, cash, by_hand in ((0, "1.55", "25c"), (1, "0,35", "0")):
        declare(page, seat, "cash", cash)
        declare(page, seat, "endgame money", by_hand)
        declare_bagged(page, seat)
    expect_score(page, 1, "35¢", "$1.00", "0¢", "0¢", "45¢", "0¢", "$1.80")
    expect(page.locator(".verdict")).to_have_text("Ana and <b>Ben share the win with $1.80 each.")


def claim(page, action, row=0):
    tap(page, page.locator(f"#action-{action} [data-row='{row}']"))


def boost(page, name, label):
    tap(page, page.get_by_label(re.compile(f"^{name}: {label}")))


def chores(page, name, cubes):
    boost(page, name, "Chores")
    tap(page, str(cubes))


def sink_both(page):
    tap(page, "Sink Reserve Loose", "Sink Reserve Bagged")


def test_a_referee_game_to_its_end(run_server, open_page):
    page = open_page(run_server("serve").link)
    start(page, "Referee", ["Ana", "Ben"])
    expect(page.locator(".checklist")).to_contain_text("7 to the Bargain Bin")
    tap(page, "The table is set", "The draft is done")
    # 78 cards, less 13 in piles, 9 in the rows and 16 drafted.
    expect(page.locator("#piles dd")).to_have_text(["40", "0", "7", "4", "1", "5"])

    claim(page, "display")  # Ana has 11 cubes on the first day, and now 9.
    claim(page, "mail_order")  # Ben has 10.
    boost(page, "Ben", "Mail Order: draw 2 more")
    expect(page.locator("#action-display [data-row='1']")).to_be_disabled()
    tap(page, page.get_by_label("Claim Reserve Loose, Slot 2"))  # Ana travels too, and has 7.
    claim(page, "early_bedtime")  # Ben has 8.
    expect(page.locator("#turn-order li")).to_contain_text(["7 cubes", "8 cubes"])
    chores(page, "Ana", 7)
    chores(page, "Ben", 8)

    expect(page.locator("#to-do-1")).to_contain_text("Draw 7, buy up to 2")
    tap(page, "Buy 2", "Buy from slot 2", "Garfunkle")
    expect_cash(page, "40¢", "20¢")
    sink_both(page)
    display(page, "#to-do-0", "Rat Man", 1, 2, 3)
    tap(page, "Sell Rat Man's superpower")
    expect(page.locator(".headline")).to_contain_text("Clean-up")
    tap(page, "End day", "Correct", "Day", "Today is the last day")

    expect(page.locator("#turn-order li")).to_contain_text(["Ben", "Ana"])
    chores(page, "Ben", 12)
    claim(page, "grade")
    chores(page, "Ana", 9)
    sink_both(page)
    tap(page, "Grade", "Rat Man", within="#to-do-0")
    declare_bagged(page, 1, "Rat Man 4", *(f"Bicyclops {issue}" for issue in (1, 2, 3, 4)))
    expect_score(page, 0, "90¢", "$1.00", "0¢", "$1.00*", "0¢", "0¢", "$2.90*")
    expect_score(page, 1, "80¢", "0¢", "0¢", "0¢", "30¢", "0¢", "$1.10")


def test_six_long_names_fit_a_tablet_and_a_small_phone(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link)
    names = [letter * 24 for letter in "WMOQHN"]
    for level in ("Scorekeeper", "Referee"):
        page.set_viewport_size({"width": 1024, "height": 768})
        start_game(page, TITLE, level, names)
        if level == "Referee":
            tap(page, "The table is set", "The draft is done")
        lowest = page.locator("#actions" if level == "Referee" else "#player-5").bounding_box()
        assert lowest["y"] + lowest["height"] <= 768
        page.set_viewport_size({"width": 360, "height": 740})
        assert not scrolls_sideways(page)
        phone = open_page(server.post("seats/0/link")[1]["link"], 360, 740)
        assert not scrolls_sideways(phone)
        sizes = [each.bounding_box() for each in phone.locator("#shop button:visible").all()]
        assert min(min(size["width"], size["height"]) for size in sizes) >= 44
        phone.close()
