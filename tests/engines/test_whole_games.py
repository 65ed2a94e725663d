"""Every move of a game by its buttons, and the fullest pages at every size."""

from functools import cache, partial
from urllib.parse import urljoin

import msgspec
import pytest

from companion.engine.commands import Throw
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.virtual.play import PLAYERS, play_out
from tests.support.pages.browser import YES
from tests.support.pages.finger import Finger, Page
from tests.support.server import fetch
from tests.web.test_layout import (  # noqa: F401
    NAMES,
    PHONE,
    SHOP,
    STORE,
    TABLETS,
    UPRIGHT,
    in_the_shop,
    in_the_store,
    walk,
)
from web.access import path_for

pytestmark = [pytest.mark.long, pytest.mark.timeout(3600)]
EACH_GAME = pytest.mark.parametrize("plugin", [SHOP, STORE], ids=lambda plugin: plugin.game.id)

# A press restyles its button. If that moves it, the finger comes up on something else.
JUMPY = """() => [...document.querySelectorAll(".button")].filter((button) => {
    const { x, y } = button.getBoundingClientRect();
    button.style.transform = "translateY(0)";
    const now = button.getBoundingClientRect();
    button.style.transform = "";
    return Math.hypot(now.x - x, now.y - y) > 1;
}).map((button) => `moves when pressed: ${button.textContent.trim()}`)"""
ASKED = (
    """() => document.querySelector("#overlay fieldset[data-field]:not([hidden])").dataset.field"""
)


def way_to(command, options, links):
    """The first of these screens that has buttons for it, and which they are."""
    for link in links:
        elements = cache(partial(elements_at, link))
        ways = [way for each in options for way in Finger(elements, each, command).from_address("")]
        if ways:
            return link, min((way.taps for way in ways), key=len)
    raise AssertionError(f"No button leads to {command}")


def elements_at(link, address):
    return Page(str(fetch(urljoin(link, address))[1])).elements


@EACH_GAME
def test_a_whole_game_on_a_tablet_and_phones(walk, open_page, plugin):  # noqa: F811
    game, table = plugin.game, walk.table
    people = plugin.people(Seating(Level.SCOREKEEPER, PLAYERS[: game.players[0]]), 1)
    table.start(game, people.setup)
    seats = range(game.players[0])
    host = walk.origin + path_for(walk.keys.host())
    own = [walk.origin + path_for(walk.keys.seat(table.snapshot().live.id, each)) for each in seats]
    walk.go()
    screens = {host: walk.page} | {link: open_page(link, *PHONE) for link in own}

    for entry, played in enumerate(play_out(game, people)):
        command = played.command
        if isinstance(command, Throw):
            table.submit(command)
            continue
        seat = getattr(command, "seat", None)
        offered = [each for who in (None, *seats) for each in game.options(played.before, who)]
        options = [each for each in offered if each.covers(command)]
        link, taps = way_to(command, options, [host] if seat is None else [own[seat], host])
        screen = screens[link]
        screen.until(partial(screen.texts, f"body[data-seen='{entry}'] > #toast"), f"entry {entry}")
        for selector in taps:
            if selector.endswith((".amount", " input")):
                field = "cents" if selector.endswith("input") else screen.evaluate(ASKED)
                screen.type(f"{selector}:not([hidden] *)", getattr(command, field))
            else:
                screen.tap(selector)
        if YES in screen.texts("#overlay:not([hidden]) button"):
            screen.tap(YES)
        entered = table.snapshot().live.head.command
        assert msgspec.to_builtins(entered) == msgspec.to_builtins(command), screen.picture("wrong")

    assert table.snapshot().live.status.over
    for screen in screens.values():
        screen.expect(f"body[data-seen='{entry + 1}'] > #toast", "")


@EACH_GAME
def test_the_fullest_pages(walk, plugin):  # noqa: F811
    seating = Seating(Level.REFEREE, NAMES[: plugin.game.players[-1]], camera=plugin is SHOP)
    for kind, seat in walk.moments(
        plugin, seating, in_the_shop if plugin is SHOP else in_the_store
    ):
        look(walk, kind, (UPRIGHT, TABLETS[0]) if seat is None else (PHONE,))
    walk.check()


def look(walk, where, sizes):  # noqa: F811
    walk.note(where, walk.page.evaluate("[innerWidth, innerHeight]"), walk.page.evaluate(JUMPY))
    for size in sizes:
        walk.look(where, [size])
        walk.page.picture(f"{where} {size[0]}")
