"""The keyboard reaches everything, and shows where it is."""

import pytest
from playwright.sync_api import expect

from tests.support.pages.browser import settle, start_game, tap

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eli", "Fay"]
ZOOMED = {"width": 590, "height": 410}
"""An 1180×820 tablet at 200%."""

FAULT_OF_STOP = """async () => {
    await new Promise((drawn) => requestAnimationFrame(drawn));
    const stop = document.activeElement;
    if (stop === document.body || stop.visited) return "round";
    stop.visited = true;
    const ringed = stop.matches(".choice > input") ? stop.nextElementSibling : stop;
    const { x, y, width, height } = ringed.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 20));
    const name = stop.outerHTML.slice(0, 120);
    const bar = (each) => each && !each.contains(stop)
        && (/sticky|fixed/.test(getComputedStyle(each).position) || bar(each.parentElement));
    if (!top || bar(top)) return `covered: ${name}`;

    const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const light = (colour) => channels(colour).slice(0, 3)
        .map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, v, at) => sum + v * [0.2126, 0.7152, 0.0722][at], 0.05);
    let behind = ringed.parentElement;
    while (channels(getComputedStyle(behind).backgroundColor)[3] < 1) behind = behind.parentElement;
    const ring = getComputedStyle(ringed);
    const pair = [ring.outlineColor, getComputedStyle(behind).backgroundColor].map(light);
    const contrast = Math.max(...pair) / Math.min(...pair);
    if (ring.outlineStyle !== "solid" || contrast < 3) return `ring of ${contrast}: ${name}`;
}"""


def faults_of_stops(page, key="Tab"):
    faults = []
    page.evaluate("for (const each of document.querySelectorAll('*')) each.visited = false")
    for stops in range(400):
        page.keyboard.press(key)
        if (fault := page.evaluate(FAULT_OF_STOP)) == "round" and stops > 1:
            break
        faults.append(fault)
    assert stops > 4
    return [fault for fault in faults if fault not in (None, "round")]


@pytest.mark.parametrize(
    ("title", "form"),
    [
        pytest.param("Bag or Basket?", "new/bag-or-basket", marks=pytest.mark.long),
        ("Bagged & Boarded", "box"),
    ],
)
def test_at_double_size_every_stop_is_in_sight_and_plainly_ringed(server, open_page, title, form):
    page = open_page(server.link)
    start_game(page, title, "Scorekeeper", NAMES)
    server.post("api/throw", {"die": "d6", "face": 4})
    seat = server.post("seats/1/link")[1]["link"]
    page.set_viewport_size(ZOOMED)
    for link, scheme, key in (
        (server.link, "light", "Tab"),
        (seat, "dark", "Shift+Tab"),
        (seat, "light", "Tab"),
        (server.link + form, "dark", "Tab"),
    ):
        page.emulate_media(color_scheme=scheme)
        page.goto(link)
        assert faults_of_stops(page, key) == [], link


def test_a_sheet_keeps_the_focus_and_no_entry_loses_it(server, open_page):
    page = open_page(server.link)

    def enter(button):
        page.locator("body").dispatch_event("input")  # Or it counts as an unsteady second press.
        button.press("Enter")
        settle(page)

    def first_offer(times, offer="[data-command]"):
        for _ in range(times):
            before = server.state()["entry"]
            enter(page.locator(f"#board {offer}:not(:disabled)").filter(visible=True).first)
            assert server.state()["entry"] > before
            expect(page.locator("#board:focus-within")).to_be_attached()

    start_game(page, "Bagged & Boarded", "Referee", NAMES)
    first_offer(4)  # The set-up, the draft and two claims.
    start_game(page, "Bag or Basket?", "Referee", NAMES)
    page.goto(server.post("seats/0/link")[1]["link"])
    first_offer(1)  # A square of the floor.
    page.goto(server.link)
    start_game(page, "Bag or Basket?", "Scorekeeper", NAMES)
    first_offer(1, "[data-post='api/throw']")

    menu = page.get_by_role("button", name="Menu")
    enter(menu)
    for key in ("Tab", "Shift+Tab"):
        reached = set()
        for _ in range(20):
            page.keyboard.press(key)
            reached.add(page.locator("#overlay :focus").inner_text())
        assert reached == set(page.locator("#overlay :is(a, button)").all_inner_texts())
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()

    tap(page, "Menu", "Dice")
    page.route("**/api/throw", lambda route: route.fulfill(status=409, json={"error": "No."}))
    enter(page.locator("#overlay [data-post]").last)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="OK", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#overlay:focus-within")).to_be_attached()
