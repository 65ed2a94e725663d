"""Using a page as a player does."""

import math
import socket
from contextlib import contextmanager

from playwright.sync_api import Page

PLAIN_HTTP_HOST = socket.gethostname().lower().partition(".")[0] + ".local"
YES = "Yes, go on"


def on_plain_http(link):
    """The same loopback server by a name. Browsers give 127.0.0.1 powers that a Pi doesn't get."""
    return link.replace("127.0.0.1", PLAIN_HTTP_HOST, 1)


def settle(page: Page):
    """Wait until the last tap has been answered and the page shows its result."""
    page.locator("html:not([data-busy])").wait_for(state="attached")
    page.wait_for_load_state()


def aim_anew(page: Page):
    """Move the pointer away, so that the next tap isn't taken for an unsteady finger's second."""
    page.mouse.move(0, 0)


def tap(page: Page, *labels, within=None):
    """Tap these buttons or links in turn: in the open sheet, or else within that selector.

    A label is a button's whole first line, or a locator.
    """
    for label in labels:
        target = label
        if isinstance(label, str):
            in_sheet = page.locator("#overlay").is_visible()
            scope = page.locator("#overlay" if in_sheet else within or "body")
            tappable = scope.locator("button, a, label.choice, [role=button]").filter(visible=True)
            line = page.get_by_text(label, exact=True).or_(
                page.get_by_text(f"{label}…", exact=True)
            )
            target = tappable.filter(has=line).or_(tappable.and_(line))
        aim_anew(page)
        target.click()
        settle(page)
    aim_anew(page)


SPOT = """async (selector) => {
    const root = document.documentElement;
    while (root.hasAttribute("data-busy")) await new Promise((done) => setTimeout(done, 5));
    const target = [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
    if (!target) return false;
    const { x, y, width, height } = target.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    return target.contains(document.elementFromPoint(...spot)) && spot;
}"""


def touch(page: Page, *selectors):
    """Quicker than `tap`, for many taps on a still page. Each must be in sight, unscrolled."""
    for selector in selectors:
        spot = page.evaluate(SPOT, selector)
        assert spot, f"{selector} is out of sight"
        aim_anew(page)
        page.mouse.click(*spot)
    page.evaluate(SPOT, "body")


def count_taps(page: Page):
    """How many there have been since the last count, across page loads."""
    counter = """if (!window.counting)
            addEventListener("pointerdown", () => sessionStorage.taps++, true);
        window.counting = true;"""
    counted = page.evaluate(f"{counter} Number(sessionStorage.taps)")
    if math.isnan(counted):
        page.add_init_script(counter)
    page.evaluate("sessionStorage.taps = 0")
    return 0 if math.isnan(counted) else counted


@contextmanager
def at_most_taps(page: Page, budget):
    count_taps(page)
    yield
    assert min(1, budget) <= count_taps(page) <= budget


def start_game(page: Page, title, level, names, *ticks):
    """From any page with the host's menu. `ticks` are further choices on the set-up page."""
    page.goto(page.evaluate("location.origin + document.body.dataset.root") + "new")
    tap(page, title, level)
    boxes = page.locator("input[name=player]").all()
    for box, name in zip(boxes, [*names, *[""] * (len(boxes) - len(names))], strict=True):
        box.fill(name)
    tap(page, *ticks, "Start the game")
    page.locator("#board").wait_for()


def scrolls_sideways(page: Page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
