"""The devices and fairness pages and the strip under the board, in a real browser."""

import pytest
from playwright.sync_api import expect

from companion.engine.commands import FACES, Throw
from companion.virtual.dice import VirtualDice
from tests.devices.bench import Socket, on_a_pty
from tests.support.dice.bluez import HANDLED, ROLLED, ROLLING, own_bluez
from tests.support.pages.access import check_screen
from tests.support.pages.browser import start_game, tap
from tests.support.server import until
from tests.support.store import NAMES


def test_missing_dice_are_named_then_found_then_judged(run_server, open_page, tmp_path):
    port = tmp_path / "<b>dice"
    server = run_server("serve", "--dice", port)
    assert f"Dice on {port}: There is no such port." in server.output
    page = open_page(server.link, 360, 740)
    start_game(page, "Bag or Basket?", "Assistant", NAMES)
    expect(page.locator("#panels")).to_contain_text(f"{port}: There is no such port. Plug the dice")

    with VirtualDice() as dice, on_a_pty(dice) as path:
        port.symlink_to(path)
        expect(page.locator("#panels")).to_contain_text("Ready: d6 and d12.")
        tap(page, "Menu", "Devices")
        for throw in (Throw("d6", 6), Throw("d6", 6), Throw("d12", 3, "blue")):
            dice.throw(throw)
        expect(page.locator("#lamps")).to_have_attribute("aria-label", "Lamps: blue in lane 3")
        expect(page.locator("#last-throw")).to_contain_text("It counted.")
        check_screen(page)

        tap(page, "Are the dice fair?")
        d6, d12 = page.locator(".tally").nth(0), page.locator(".tally").nth(1)
        expect(d6).to_contain_text("Too few throws to tell. It has 2 of the 30")
        for throw in [Throw("d6", 6)] * 28 + list(FACES["d12"]) * 5:
            dice.throw(throw)
        expect(d6).to_contain_text("This die looks loaded.")
        expect(d6).to_contain_text("Chi-square 150.0, 5 degrees of freedom, 30 throws.")
        expect(d12).to_contain_text("No sign of bias in 61 throws.")
        check_screen(page)
        port.unlink()
    page.goto(server.link)
    expect(page.locator("#panels .warn").first).to_contain_text(f"Dice on {port}")


def test_a_bounce_is_ignored_until_it_is_tapped_and_a_throw_ends_an_empty_lane(
    run_server, open_page
):
    with Socket() as die:
        server = run_server("serve", "--dice", die.port)
        page = open_page(server.link, 1024, 768)
        start_game(page, "Bag or Basket?", "Assistant", NAMES)
        die.send(b"d6 4\nd6 2\n")
        expect(page.locator("#ignored-throw")).to_contain_text("d6 2. Ignored: It came together")
        expect(page.locator("#last-throw")).to_contain_text("Move 4")
        check_screen(page)
        page.locator("#count-throw").dblclick()
        expect(page.locator("#last-throw")).to_contain_text("Move 2")
        expect(page.locator("#throw-before")).to_have_text("Before 4")
        expect(page.locator("#count-throw")).to_have_count(0)
        assert server.state()["entry"] == 2

        die.send(b"d12 blue 3\n")
        expect(page.locator("#or-throw")).to_contain_text("just throws the d6")
        check_screen(page)
        die.send(b"d6 5\n")
        expect(page.locator("#bar")).to_contain_text("The camera found nobody in lane 3.")


@pytest.mark.usefixtures("deck_drawn")
def test_the_demo_shows_the_lamps_on_screen(run_server, open_page):
    words = ("--game", "bag-or-basket", "--level", "assistant", "--seed", 1, "--pace", 60)
    server = run_server("demo", *words)
    # Bots at play put a lamp out again, or end the game, before a slow browser has seen it.
    until(lambda: server.state()["entry"] > 0, "the bots' first throw")
    server.post("demo/pause")
    page = open_page(server.link)
    expect(page.locator("#panels .lamp")).to_have_count(12)
    expect(page.locator("#panels .lamp.lit")).to_have_count(0)

    while server.state()["status"]["due"] == "d6":
        assert server.post("api/throw", {"die": "d6", "face": 6})[1]["ignored"] == ""
    server.post("api/throw", {"die": "d12", "face": 9})
    expect(page.locator("#panels .lamp.lit")).to_have_class("lamp blue lit")
    expect(page.locator("#lamps > span").filter(has=page.locator(".lit"))).to_have_text("3")


def test_dice_are_paired_on_the_tablet_and_a_lost_roll_is_asked_about(run_server, open_page):
    with own_bluez() as bluez, Socket() as sketch:
        six, _ = bluez.add("<Six>", 6, 2), bluez.add("Four", 6, 1)
        server = run_server("serve", "--dice", sketch.port)
        page = open_page(server.link, 360, 740)
        start_game(page, "Bag or Basket?", "Assistant", NAMES)
        tap(page, "Menu", "Devices", "Look for Pixels dice")
        devices = page.locator("#devices")
        page.get_by_role("button", name="Pair", exact=True).click()
        expect(devices).to_contain_text("Pixels <Six> (0001) Ready: d6.")

        tap(page, "Pair as a d12")
        for step, face in enumerate((4, 11, 6), 1):
            expect(devices).to_contain_text(f"Pairing, {step} of 3")
            sketch.send(b"Got a %d!\r\n" % face)
            expect(devices).to_contain_text(f"It last said: Got a {face}!")
            if step == 1:
                check_screen(page)
            page.get_by_role("button", name=str(face), exact=True).click()
        expect(devices).to_contain_text("Paired: d12, at 9600 baud.")
        expect(devices).not_to_contain_text("Four")
        assert server.state()["entry"] == 0

        page.goto(server.link)
        six.roll(3)
        expect(page.locator("#last-throw")).to_contain_text("Move 3")
        six.move(HANDLED, ROLLING)
        six.vanish()
        expect(page.locator("#lost-throw")).to_contain_text("The d6 lost its link in mid-roll.")
        six.move(ROLLED, face=5)
        six.in_reach = True
        expect(page.locator("#lost-throw")).to_contain_text("was out of touch")
        page.locator("#lost-throw").click()
        expect(page.get_by_role("dialog")).to_contain_text("It now shows d6 5.")
        check_screen(page)
        page.get_by_role("dialog").get_by_role("button", name="d6 5").click()
        expect(page.locator("#lost-throw")).to_have_count(0)
        expect(page.get_by_role("dialog")).to_have_count(0)
        sketch.send(b"Got a 9!\r\n")
        until(lambda: server.state()["entry"] == 3)
        server.stop()
