"""On one 1024×768 tablet: nobody's entry moves another's buttons, and slips are caught."""

from playwright.sync_api import expect

from tests.support.access import check_screen
from tests.support.browser import tap
from tests.web.bagged_boarded.playing import ANA, BEN, display, pick, start

NAMES = ["Ana", "Ben", "Cleo", "Dev"]


def places(page, selector):
    boxes = [each.bounding_box() for each in page.locator(selector).all()]
    assert boxes
    return [(round(box["x"]), round(box["y"])) for box in boxes]


def scrolls(page):
    return page.evaluate("document.documentElement.scrollHeight > innerHeight")


def test_an_assistant_table(run_server, open_page):
    page = open_page(run_server("serve").link, 1024, 768)
    start(page, "Assistant", NAMES)
    before = places(page, ".everyday .button")

    tap(page, "Display", within=BEN)
    check_screen(page)
    tap(page, "The Troll")  # A hero's name leads to the titles, and to the photo button.
    pick(page, "The Troll 1", "The Troll 2", "The Troll 3")
    for hero in ("Rat Man", "Garfunkle", "Bicyclops"):
        display(page, ANA, hero, 1, 2, 3, 4)
    assert places(page, ".everyday .button") == before
    tap(page, page.locator("#now summary"), "Keep The Troll's superpower", "Electric Scooter")
    expect(page.locator(BEN)).to_contain_text("Electric Scooter")

    tap(page, "Autograph", within=ANA)
    page.locator(".filter").fill("Batman")
    expect(page.locator(".no-match")).to_be_visible()
    page.locator(".filter").fill("rat 5")
    expect(page.locator(".no-match")).to_be_hidden()
    tap(page, "Close", "End day")
    expect(page.locator(".latest")).to_contain_text("Ana's superpower counts as sold, for 30¢")

    tap(page, "Correct", "End the game now")
    before = places(page, "#to-do-3 .button")
    tap(page, "Declare bagged comics", "Done", "Declare cash", within=ANA)
    page.locator(".amount").fill("35")
    expect(page.locator("#overlay")).to_contain_text("That is 35 dollars")
    page.locator(".amount").fill("0.35")
    expect(page.locator("#overlay")).not_to_contain_text("That is")
    tap(page, "Done")
    assert places(page, "#to-do-3 .button") == before


def test_a_refereed_table(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link, 1024, 768)
    start(page, "Referee", NAMES)
    assert not scrolls(page)
    tap(page, "The table is set", "The draft is done")
    for row in range(3):
        tap(page, page.locator(f"#action-mail_order [data-row='{row}']"))
    tap(page, page.locator("#action-sell [data-row='0']"))
    assert not scrolls(page)
    for seat, player in enumerate(server.state()["view"]["players"]):
        chores = {"type": "DoChores", "seat": seat, "cubes": player["cubes"]}
        assert server.post("api/command", {"command": chores})[0] == 200

    expect(page.locator("#now")).to_contain_text("Ana, Ben and Cleo. What you buy is bagged.")
    assert not scrolls(page)
    before = places(page, "#to-do-2 .button")
    tap(page, "Pass", within=ANA)
    tap(page, "Pass", within=BEN)
    assert places(page, "#to-do-2 .button") == before
    tap(page, page.get_by_text("Time cubes", exact=True))
    expect(page.locator("#action-sell .claimed")).to_be_visible()
