"""A page on slow Wi-Fi, which shows before its scripts have come."""

from contextlib import contextmanager

from playwright.sync_api import expect

from companion.engine.editions import edition_toml
from companion.storage.editions import owners_edition, shipped_editions
from tests.support.games import GAMES
from tests.support.pages.browser import settle, start_game
from tests.support.store import NAMES

STORE = GAMES["bag-or-basket"]


@contextmanager
def before_its_scripts(page, address):
    held = []
    page.route("**/send.js", lambda route: held.append(route))
    with page.expect_request("**/send.js"):
        page.goto(address, wait_until="commit")
    yield
    page.unroute("**/send.js")  # which lets the held request go
    assert len(held) == 1
    settle(page)


def test_an_early_tap_counts_once_however_often_it_is_tried(server, open_page):
    page = open_page(server.link)
    start_game(page, STORE.title, "Assistant", NAMES)
    with before_its_scripts(page, server.link):
        page.locator("#board").get_by_role("button", name="Throw the d6").click(click_count=3)
    assert server.state()["entry"] == 1


def test_an_early_form_or_file_is_sent(server, open_page):
    page, address = open_page(server.link), server.link + f"editions/{STORE.id}"
    with before_its_scripts(page, address):
        page.get_by_label("This edition's name").fill("Zoë's")
        page.keyboard.press("Enter")
    expect(page).to_have_url(address)
    assert owners_edition(server.data, STORE).name == "Zoë's"

    _, other, *_ = shipped_editions(STORE).values()
    file = {"name": "other.toml", "mimeType": "text/plain", "buffer": edition_toml(other).encode()}
    with before_its_scripts(page, address):
        page.locator("#edition-file").set_input_files(file)
    assert owners_edition(server.data, STORE) == other
