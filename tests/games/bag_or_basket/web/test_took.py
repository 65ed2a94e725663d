"""Entering a good: one tap on a phone, and two on the shared screen, which learns no secret."""

import msgspec
from playwright.sync_api import expect

from companion.engine.commands import Throw
from companion.games.bag_or_basket.model.commands import SetCash, Take
from tests.games.bag_or_basket.playing import ANA, BEN, NAMES
from tests.support.pages.access import check_screen
from tests.support.pages.browser import YES, at_most_taps, tap


def start(server, *commands):
    form = ["level=scorekeeper", *(f"player={name}" for name in NAMES[:4])]
    server.post("new/bag-or-basket", "&".join(form).encode())
    send(server, *commands)


def send(server, *commands):
    for command in commands:
        assert server.post("api/command", {"command": msgspec.to_builtins(command)})[0] == 200


def good(page, stand, into):
    return page.locator(f"#wanted-{stand} .into-{into}")


def test_with_no_phone_a_good_is_two_taps_and_the_sheet_is_blind_to_the_list(server, open_page):
    start(server, Throw("d6", 1), Throw("d6", 1), Throw("d12", 4, "red"))
    page = open_page(server.link, 1024, 768)
    ana, sheet = page.locator("#shopper-0 button"), page.locator("#overlay .check-list")
    tap(page, ana)
    check_screen(page)
    blank = sheet.inner_html()
    tap(page, "Close")

    with at_most_taps(page, 2):
        tap(page, ana, good(page, 16, "basket"))
    tap(page, ana, "Throw 1", good(page, 1, "handbag"))
    expect(ana.locator(".goods")).to_contain_text("2")
    send(server, SetCash(ANA, 300))
    tap(page, ana)
    assert sheet.inner_html() == blank

    tap(page, "Throw 2", good(page, 1, "basket"))
    expect(page.locator("#toast")).to_contain_text("Ana already has 1 Bread")
    tap(page, good(page, 2, "basket"))
    expect(page.locator("#toast")).to_contain_text("more than Ana has left")
    tap(page, "Open Ana's seat", YES)
    expect(page.locator("#stand-16")).to_contain_text("$5")
    expect(page.locator("#stand-1")).to_contain_text("stolen")
    log = open_page(server.link + "log").locator("main")
    expect(log.get_by_text("An entry for Ana was refused on the tablet.")).to_have_count(2)
    expect(log).not_to_contain_text("Bread")


def test_on_a_phone_a_good_is_one_tap_and_no_button_moves(server, open_page):
    start(server, Throw("d6", 1), Take(BEN, 1, 3, "basket"), SetCash(BEN, 900), Throw("d6", 1))
    phone = open_page(server.post(f"seats/{BEN}/link")[1]["link"], 360, 740)
    check_screen(phone)
    expect(good(phone, 2, "basket")).to_be_disabled()
    below = good(phone, 5, "handbag").bounding_box()
    with at_most_taps(phone, 1):
        tap(phone, good(phone, 2, "handbag"))
    expect(phone.locator("#stand-2")).to_contain_text("stolen")
    expect(good(phone, 5, "handbag")).to_be_disabled()
    assert good(phone, 5, "handbag").bounding_box() == below
