"""Whole games of Bag or Basket? in a real browser, against `companion serve`."""

from contextlib import suppress
from itertools import count

import msgspec
import pytest
from playwright.sync_api import TimeoutError as Gone
from playwright.sync_api import expect

from companion.engine.commands import Throw
from companion.games.bag_or_basket.bots.shopper import RECKLESS
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from companion.virtual.dice import VirtualDice
from tests.games.bag_or_basket import oracle
from tests.games.bag_or_basket.playing import (
    ANA,
    ASSISTANT,
    BEN,
    NAMES,
    SCOREKEEPER,
    Play,
    last_state,
    shoppers,
    steps,
)
from tests.support.pages.access import check_screen
from tests.support.pages.browser import (
    YES,
    aim_anew,
    at_most_taps,
    count_taps,
    on_plain_http,
    settle,
    start_game,
    tap,
)
from tests.support.server import fetch

TITLE = "Bag or Basket?"
OUTCOMES = {"empty": "Empty handbag", "wrong": "Wrong guess", "caught": "Caught"}


@pytest.fixture
def dice():
    with VirtualDice() as board:
        yield board


def eventful_game(level):
    """The first true game in which a shopper is barred, and Ana is both detective and suspect."""
    for seed in count():
        people = shoppers(ASSISTANT, 4, seed, temperaments=dict.fromkeys(range(4), RECKLESS))
        barred = len(last_state(people).in_store) < 4
        anas = {type(act) for act in people.acts if getattr(act, "seat", None) == ANA}
        if barred and anas >= {cmd.Accuse, cmd.Show}:
            return shoppers(level, 4, seed, temperaments=dict.fromkeys(range(4), RECKLESS))
    raise AssertionError


def caught_up(page, entry):
    page.locator(f"#board[data-entry='{entry}']").wait_for()


def answer(page, command):
    """One tap for each step of a challenge."""
    match command:
        case cmd.NobodyThere():
            tap(page, "Nobody there", within="#task")
        case cmd.Settle(outcome=outcome):
            tap(page, OUTCOMES[outcome], within="#task")
        case cmd.Challenge(shopper=seat) | cmd.Plead(thrower=seat):
            tap(page, NAMES[seat], within="#task")
        case cmd.Show(stand=stand) | cmd.Accuse(stand=stand):
            name = GAME.default_edition().stand(stand).name
            tap(page, page.locator("#task button", has_text=name))
        case cmd.ConfirmWinner():
            tap(page, "Confirm the winner", YES)


def add_up(page, seat, *counts):
    tap(page, page.locator(f"#shopper-{seat} button"))
    for number in counts:
        page.locator("#overlay input:visible").fill(str(number))
        page.keyboard.press("Enter")
    settle(page)


def expect_the_winner(page, people):
    truth = oracle.recount(people)
    (winner, *_) = truth.winners()
    expect(page.locator("#winner")).to_contain_text(NAMES[winner])
    figures = truth.figures(winner)
    shown = [
        figures["full"],
        figures["half"],
        figures["stolen"],
        30,
        f"${truth.cash(winner) // 100}",
    ]
    expect(page.locator(f"#receipt-{winner} dd")).to_have_text(list(map(str, shown)))


def test_an_assistant_game_on_one_tablet(run_server, open_page, dice):
    tablet = open_page(run_server("serve", "--dice", dice.port).link)
    start_game(tablet, TITLE, "Assistant", NAMES[:4])
    dice.throw(Throw("d12", 1, "red"))
    expect(tablet.locator("#ignored-throw")).to_contain_text("Ignored")
    add_up(tablet, ANA, 26, 0, 4)
    expect(tablet.locator("#claim-0")).to_contain_text("doesn't add up")
    expect(tablet.locator("#claim-0")).to_contain_text("for $260 of $250")

    people = eventful_game(ASSISTANT)
    count_taps(tablet)
    after_a_camera = False
    for entry, (command, _) in enumerate(steps(people), start=2):
        truth = oracle.recount(people)
        if isinstance(command, Throw):
            assert count_taps(tablet) <= (3 if after_a_camera else 0)
            said = tablet.locator("#due").inner_text()
            dice.throw(command)
            after_a_camera = command.dot == "blue"
            if "plea" not in said:
                assert said.split()[1:] == [NAMES[truth.thrower], "throws", "the", command.die]
        elif isinstance(command, cmd.Claim):
            add_up(tablet, command.seat, command.full, command.half, command.stolen)
        else:
            answer(tablet, command)
        caught_up(tablet, entry)
        if isinstance(command, Throw) and command.dot:
            sign = {"red": "Special", "blue": "Camera"}[command.dot]
            expect(tablet.locator(f"#lane-{command.face}.lit-{command.dot}")).to_contain_text(sign)
    expect_the_winner(tablet, people)
    expect(tablet.locator(".receipt", has_text="Barred")).to_have_count(len(truth.out))


@pytest.mark.long
def test_a_scorekeeper_game_on_four_phones_that_sleep_and_outlive_the_server(
    run_server, open_page, dice
):
    server = run_server("serve", "--dice", dice.port)
    tablet = open_page(on_plain_http(server.link), 1280, 800)
    start_game(tablet, TITLE, "Scorekeeper", NAMES[:4])
    links = [server.post(f"seats/{seat}/link")[1]["link"] for seat in range(4)]
    phones = [open_page(on_plain_http(link), 390, 844) for link in links]
    phones[ANA].get_by_label("Note pad").fill("Ben: something blue")
    phones[ANA].reload()
    expect(phones[ANA].locator("[data-synced]")).to_have_value("Ben: something blue")
    links[ANA] = server.post(f"seats/{ANA}/link?renew=1")[1]["link"]  # She has lost her phone.
    phones[ANA].context.close()
    phones[ANA] = open_page(on_plain_http(links[ANA]), 390, 844)
    expect(phones[ANA].get_by_label("Note pad")).to_have_value("Ben: something blue")
    for phone in phones:
        count_taps(phone)
        phone.context.set_offline(True)
    people = eventful_game(SCOREKEEPER)

    for entry, (command, state) in enumerate(steps(people), start=1):
        if isinstance(command, Throw):
            assert all(count_taps(phone) <= 2 for phone in phones), "a challenge, for each person"
            dice.throw(command)
        elif isinstance(command, cmd.ConfirmWinner):
            caught_up(tablet, entry - 1)
            assert tablet.locator("#cash, #check-list, .pickup").count() == 0
            answer(tablet, command)
        elif isinstance(command, cmd.Take) and state.throw % 12 != 3:
            # Most of the shopping is sent just as a phone sends it, to save time.
            body = {"command": msgspec.to_builtins(command)}
            assert fetch(links[command.seat] + "api/command", body)[0] == 200
        else:
            phone = phones[command.seat]
            phone.context.set_offline(False)
            caught_up(phone, entry - 1)
            if isinstance(command, cmd.Take):
                count_taps(phone)
                tap(phone, phone.locator(f"#wanted-{command.stand} .into-{command.into}"))
                cash = oracle.recount(people).cash(command.seat) // 100
                expect(phone.locator("#cash")).to_have_text(f"${cash}")
                assert count_taps(phone) == 1
            else:
                answer(phone, command)
            phone.context.set_offline(True)
        if entry == 40:
            server.kill()
            expect(tablet.locator("#offline")).to_be_visible()
            server.start()
            expect(phones[ANA].get_by_label("Note pad")).to_have_value("Ben: something blue")
    for page in (tablet, *phones):
        page.context.set_offline(False)
        expect_the_winner(page, people)


def test_with_every_colour_shown_a_challenge_is_still_two_taps(run_server, open_page):
    server = run_server("serve")
    form = [
        "level=scorekeeper",
        "answer-show_every_colour=true",
        *(f"player={n}" for n in NAMES[:4]),
    ]
    server.post("new/bag-or-basket", "&".join(form).encode())
    game = Play(SCOREKEEPER, 4, show_every_colour=True).give(BEN, [30, 16, 18]).camera_on(BEN)
    for command in game.commands:
        assert server.post("api/command", {"command": msgspec.to_builtins(command)})[0] == 200
    ana, ben = (open_page(server.post(f"seats/{s}/link")[1]["link"], 360, 740) for s in (ANA, BEN))
    with at_most_taps(ana, 2), at_most_taps(ben, 2):
        answer(ana, cmd.Challenge(ANA, BEN))
        check_screen(ana)
        answer(ana, cmd.Accuse(ANA, 18))
        expect(ben.locator("#task")).to_contain_text("Show one disc")
        answer(ben, cmd.Show(BEN, 18))
        answer(ben, cmd.Plead(BEN, 2))
    expect(ana.locator("#verdict")).to_contain_text("Ben is caught with 18 Stationery")


def test_a_pick_up_keeps_the_price_of_the_throw_on_which_it_was_begun(run_server, open_page, dice):
    page = open_page(run_server("serve", "--dice", dice.port).link, 390, 844)
    start_game(page, TITLE, "Scorekeeper", NAMES[:4])
    for throw in (Throw("d6", 1), Throw("d6", 1), Throw("d12", 4, "red"), Throw("d6", 1)):
        dice.throw(throw)
    tap(page, page.locator("#shopper-0 button"))
    dice.throw(Throw("d6", 2))
    caught_up(page, 5)
    tap(page, page.locator("#wanted-16 .into-basket"))
    tap(page, page.locator("#shopper-0 button"), "Open Ana's seat", YES)
    expect(page.locator("#cash")).to_have_text("$245")
    tap(page, "Missed an entry", "Throw 2", "17 Baby Care", "Basket")
    expect(page.locator("#cash")).to_have_text("$235")
    tap(page, page.locator("#cash"))
    expect(page.locator("#toast")).to_contain_text("less $15 for 1 at full price and 1 on special")
    tap(page, "Rules")
    expect(page.locator("#overlay [aria-current]")).to_contain_text("Throwing and moving")


def test_a_referee_game_with_one_person_three_bots_and_no_pieces(run_server, open_page):
    server = run_server("serve", "--pace", 0)
    page = open_page(server.link)
    tap(page, TITLE)
    expect(page.get_by_role("group", name="Discs")).to_be_hidden()
    tap(page, "Referee")
    expect(page.get_by_role("group", name="Discs")).to_be_visible()
    start_game(page, TITLE, "Referee", ["Ana"], page.locator("label:has([name=bots][value='3'])"))
    expect(page.locator("#shopper-1 .player")).to_have_text("2 Bot 2")
    tap(page, "Open Ana's seat", YES)
    expect(page.locator(".square")).to_have_count(98)
    expect(page.locator(".square.shaded")).to_have_count(20)
    tap(page, page.locator("#start-B8"), "Throw the d6")

    ways_on = ".target.move, #shelf button, .answers button, .throw .primary"
    while not page.locator("#winner").count():
        page.locator(f"{ways_on}, #winner").first.wait_for()
        # She walks to where there is something new, and takes the first thing offered.
        for choice in ("#stops button:has(.good-name)", ways_on):
            if page.locator(choice).count():
                aim_anew(page)
                with suppress(Gone):
                    page.locator(choice).first.click(timeout=3000)
                break
        settle(page)

    state = server.state()
    expect(page.locator("#winner")).to_contain_text(state["players"][state["status"]["winners"][0]])
    full, half, stolen, goods, cash = page.locator("#receipt-0 dd").all_inner_texts()
    assert int(goods) == int(full) + int(half) + int(stolen) > 0
    assert cash == f"${250 - 10 * int(full) - 5 * int(half)}"
