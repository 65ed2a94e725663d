"""On one 1024×768 tablet: nobody's entry moves another's buttons, and slips are caught."""

from playwright.sync_api import expect

from tests.games.bagged_boarded.web.playing import ANA, BEN, PUBLISHERS, start, tick
from tests.support.pages.access import check_screen
from tests.support.pages.browser import YES, tap

NAMES = ["Ana", "Ben", "Cleo", "Dev"]
TAP_AS_IT_CHANGES = """() => {
    const box = document.querySelector("#now > .balloon > .prompt .button").getBoundingClientRect();
    const hit = () => document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    window.landed = new Promise((done) => document.addEventListener("table:updated",
        () => done(hit().closest("button")?.textContent ?? "nothing")));
}"""


def places(page, selector):
    # Playwright scrolls the page to get at a button that takes no tap yet.
    expect(page.locator("[data-held]")).to_have_count(0)
    boxes = [each.bounding_box() for each in page.locator(selector).all()]
    assert boxes
    return [(round(box["x"]), round(box["y"])) for box in boxes]


def scrolls(page):
    """Without the warning about the dice port that test servers are given."""
    return page.locator("#panels").evaluate("""panels => {
        const warnings = panels.querySelectorAll("a.warn");
        warnings.forEach((each) => (each.hidden = true));
        const scrolls = document.documentElement.scrollHeight > innerHeight;
        warnings.forEach((each) => (each.hidden = false));
        return scrolls;
    }""")


def test_an_assistant_table(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link, 1024, 768)
    start(page, "Assistant", NAMES)
    before = places(page, ".everyday .button")
    pair = {"type": "PairHeroes", "hero": "Rat Man", "issue": 6, "partner": "The Troll"}
    server.post("api/command", {"command": pair})
    expect(page.locator(".latest")).to_contain_text("Rat Man shares issue 6")

    tap(page, "Display", within=BEN)
    check_screen(page)
    tick(page, "The Troll", 1, 2)
    tap(page, "Done")
    expect(page.locator("#toast")).to_contain_text("A set of The Troll needs 1 more")
    tap(page, page.locator("#toast button"))
    tick(page, "The Troll", 3)
    tap(page, page.locator("#onward-0 .job-display"))
    tick(page, "The Troll", 6)
    tick(page, "Rat Man", 1, 2, 3, 6)  # The crossover moves over.
    for hero in ("Garfunkle", "Bicyclops", "Haberdash", "Quokkamole", "The Flush"):
        tick(page, hero, 1, 2, 3)
    # Meanwhile one of them turns up elsewhere: the sets before it are entered, and the rest wait.
    server.post("api/command", {"command": {"type": "Sign", "seat": 2, "cards": ["Quokkamole 3"]}})
    tap(page, "Done")
    expect(page.locator("#toast")).to_contain_text("Quokkamole 3 is one of Cleo's")
    expect(page.locator("#overlay output")).to_have_text("Quokkamole 1, 2, 3; The Flush 1, 2, 3")
    tap(page, page.locator("#toast button"))
    tick(page, "Quokkamole", 3, 4)
    tap(page, "Done")
    expect(page.locator(f"{ANA} .set")).to_have_count(6)
    expect(page.locator(f"{BEN} .issue")).to_have_text(["1", "2", "3"])
    assert places(page, ".everyday .button") == before
    tap(page, page.locator("#now summary"), "Keep The Troll's superpower", "Electric Scooter")
    expect(page.locator(BEN)).to_contain_text("Electric Scooter")

    tap(page, page.get_by_label("All that Ana can do"), "Autograph")
    assert page.locator("#overlay form").evaluate("form => form.scrollHeight == form.clientHeight")
    tap(page, "Close", "End day")
    expect(page.locator(".latest")).to_contain_text("Ana's superpower counts as sold, for 30¢")

    tap(page, "Correct", "End the game now", YES)
    before = places(page, "#to-do-3 .button")
    tap(page, "Declare bagged comics", "Done", "Declare cash", within=ANA)
    page.locator(".amount").fill("35")
    expect(page.locator(".amount-field")).to_have_text("¢")
    page.locator(".amount").fill("0.35")
    expect(page.locator(".amount-field")).to_have_text("$")
    tap(page, "Done")
    assert places(page, "#to-do-3 .button") == before


def test_a_refereed_table(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link, 1024, 768)
    start(page, "Referee", [*NAMES, "Eli", "Fay"])
    assert not scrolls(page)
    tap(page, "The table is set", "The draft is done")
    for row in range(3):
        tap(page, page.locator(f"#action-mail_order [data-row='{row}']"))
    for row in range(3):
        tap(page, page.locator(f"#action-sell [data-row='{row}']"))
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
    expect(page.locator("#action-sell .claimed:visible")).to_have_count(3)


def test_a_phone_holds_still_while_the_others_play(run_server, open_page):
    server = run_server("serve")
    form = "&".join(["level=scorekeeper", *(f"player={name}" for name in NAMES)])
    publishers = "".join(f'&answer-publishers="{name}"' for name in PUBLISHERS)
    server.post("new/bagged-and-boarded", (form + publishers).encode())
    phone = open_page(server.post("seats/0/link")[1]["link"], 390, 600)

    def shown(seat, hero, *issues):
        cards = [f"{hero} {issue}" for issue in issues]
        command = {"type": "Display", "seat": seat, "hero": hero, "cards": cards}
        entry = server.post("api/command", {"command": command})[1]["entry"]
        phone.locator(f"#board[data-entry='{entry}']").wait_for()

    before = places(phone, ".mine > .buttons .button")
    shown(0, "Rat Man", 1, 2, 3)
    shown(3, "Garfunkle", 1, 2, 3)
    assert places(phone, ".mine > .buttons .button")[:6] == before[:6]

    tap(phone, "Autograph")
    phone.locator(".filter").fill("Batman")
    expect(phone.locator(".no-match")).to_be_visible()
    phone.locator(".filter").fill("rat 5")
    expect(phone.locator("#overlay [data-value]:visible")).to_have_count(1)
    tap(phone, "Close")

    # Scrolled down to Dev's set, she doesn't lose it when the page grows above.
    phone.locator("#player-1").evaluate("row => row.scrollIntoView()")
    before = places(phone, "#player-3 .set")
    shown(0, "The Troll", 1, 2, 3, 4, 5)
    assert places(phone, "#player-3 .set") == before

    # The next superpower's button comes just where this one's is, as her finger lands.
    sell = phone.locator("#now > .balloon > .prompt .button").first
    expect(sell).to_contain_text("The Troll")
    phone.evaluate(TAP_AS_IT_CHANGES)
    command = {"type": "SellSuperpower", "seat": 0, "hero": "The Troll"}
    server.post("api/command", {"command": command})
    assert phone.evaluate("landed") == "nothing"
    tap(phone, "Sell Rat Man's superpower")
    expect(phone.locator(".mine .cash")).to_have_text("70¢")
