import re

import pytest

from tests.engines import browsers
from tests.engines.gate import Gate
from tests.engines.screen import Screen

NOTED = """Array.from({ length: localStorage.length }, (_, n) => localStorage.key(n))
    .filter((key) => key.startsWith("error: "))"""


def logged(home):
    """Firefox writes a page's errors to its log."""
    return re.findall(r"JavaScript error: http:.*", (home / "log").read_text(errors="replace"))


@pytest.fixture(params=["webkit", "firefox"])
def engine(request):
    return request.param


@pytest.fixture
def open_page(engine, tmp_path):
    """As elsewhere, but each page is a window of that engine. A script's error fails the test."""
    home, screens = tmp_path / "home", []
    home.mkdir()
    with Gate() as gate, getattr(browsers, engine)(home, gate) as browser:

        def open_one(link, width=1024, height=768):
            if screens:
                browser.switch_to.new_window("window")
            screens.append(screen := Screen(browser, tmp_path))
            screen.set_viewport_size({"width": width, "height": height})
            if link:
                screen.goto(link)
            return screen

        yield open_one
        # One error of our own making shows that they are noted.
        first = screens[0]
        first.until(lambda: first.evaluate("setTimeout(() => provoked())"), "the last page")
        errors = first.until(lambda: first.evaluate(NOTED) + logged(home), "the provoked error")
        assert len(errors) == 1, "\n".join(errors)
