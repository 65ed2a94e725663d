"""Using a page as a player does."""

import socket

from playwright.sync_api import Page

PLAIN_HTTP_HOST = socket.gethostname().lower().partition(".")[0] + ".local"


def on_plain_http(link):
    """The same loopback server by a name. Browsers give 127.0.0.1 powers that a Pi doesn't get."""
    return link.replace("127.0.0.1", PLAIN_HTTP_HOST, 1)


def settle(page: Page):
    """Wait until the last tap has been answered and the page shows its result."""
    page.locator("html:not([data-busy])").wait_for(state="attached")
    page.wait_for_load_state()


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
        target.click()
        settle(page)


def start_game(page: Page, title, level, names, *ticks):
    """From any page with the host's menu. `ticks` are further choices on the set-up page."""
    page.goto(page.evaluate("location.origin + document.body.dataset.root") + "new")
    tap(page, title)
    if page.locator("input[name=player]").count() == 0:
        page.get_by_text("Skip").first.click()
        page.locator("input[name=player]").first.wait_for()
    tap(page, level)
    boxes = page.locator("input[name=player]").all()
    for box, name in zip(boxes, [*names, *[""] * (len(boxes) - len(names))], strict=True):
        box.fill(name)
    tap(page, *ticks, "Start the game")
    page.locator("#board").wait_for()


def scrolls_sideways(page: Page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
