"""Every page at the fullest table, with the longest names: nothing is clipped or covered."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.cli.camera_options import open_camera
from companion.cli.service import common_features
from companion.devices.hardware import Hardware
from companion.engine.commands import StepDown
from companion.engine.game import Seating
from companion.engine.seats import Level, Viewer
from companion.games.bag_or_basket.plugin import PLUGIN as STORE
from companion.games.bagged_boarded.plugin import PLUGIN as SHOP
from companion.storage.keys import Keys
from companion.storage.records import CAMERA, HOST
from companion.table.dealer import OwnersBox
from companion.virtual.play import play_out
from scripts.languages import read
from tests.support.games import PLUGINS
from tests.support.long import all_long_but
from tests.support.pages.access import check_screen
from tests.support.pages.browser import settle, tap
from tests.support.pages.languages import TAG, longer, write_pseudo
from web.access import path_for
from web.app import create_app
from web.catalogues import SHIPPED
from web.serving.server import listen, serving
from web.serving.stream import Streams

NAMES = (
    "Wolfeschlegelsteinhausen",
    "Maximiliana Featherstone",
    "W" * 24,
    "Bartholomew Higginbottom",
    "Anne-Marie Montgomery II",
    "Oluwadamilare Adebayo Jr",
    "Guadalupe Hernandez Ruiz",
    "Venkatanarasimharajuvari",
)
PHONE, UPRIGHT = (360, 640), (768, 1024)
TABLETS = ((1024, 768), (1180, 820), (1366, 1024))
ZOOMED = ((512, 384), (683, 512))  # The smallest and the largest tablet at 200%.
SHARED_SIZES = (PHONE, ZOOMED[1], UPRIGHT, *TABLETS)
SEAT_SIZES = (PHONE, ZOOMED[0], TABLETS[0])
LEVELS = all_long_but([Level.SCOREKEEPER], Level)

FAULTS = (Path(__file__).parents[1] / "support/pages/layout_faults.js").read_text()
OUT_OF_SIGHT = """([selector, scrolled]) => {
    scrollTo(0, scrolled);
    const lost = [...document.querySelectorAll(selector)].filter((each) => {
        const { x, top, bottom, width } = each.getBoundingClientRect();
        const shows = (y) => each.contains(document.elementFromPoint(x + width / 2, y));
        return each.checkVisibility() && !(shows(top + 3) && shows(bottom - 3));
    });
    scrollTo(0, 0);
    return lost.map((each) => `out of sight: ${selector} "${each.innerText.slice(0, 30)}"`);
}"""


class Walk:
    """One browser page, resized in place, and the faults that it has met."""

    def __init__(self, table, keys, origin, open_page):
        self.table, self.keys, self.origin = table, keys, origin
        self.page = open_page(origin + path_for(keys.host()))
        self.faults, self.opened, self.seat = {}, set(), None

    def moments(self, plugin, seating, kind_of, only=None):
        """Plays a game, and stops at the last, and so the fullest, moment of each kind."""
        game, people = plugin.game, plugin.people(seating, 3)
        played, state, last = list(play_out(game, people)), game.begin(people.setup), {}
        for number in range(len(played) + 1):
            last |= {kind: (number, seat) for kind, seat in kind_of(state)}
            state = game.play(state, played[number].command) if number < len(played) else state
        last = {kind: last[kind] for kind in only or last}
        self.park()
        self.table.start(game, people.setup)
        entered = 0
        for kind, (number, seat) in sorted(last.items(), key=lambda item: item[1][0]):
            if number > entered:
                self.park()
            for each in played[entered:number]:
                self.table.submit(each.command, CAMERA if each.by_camera else HOST)
            entered = number
            self.go(seat)
            yield kind, seat

    def park(self):
        """An open page would follow every entry. A blank one would cost the browser a process."""
        self.page.goto(f"{self.origin}{path_for(self.keys.host())}static/icon.svg")

    def go(self, seat=None, route=""):
        live, self.seat = self.table.snapshot().live, seat
        key = self.keys.host() if seat is None else self.keys.seat(live.id, seat)
        assert self.page.goto(self.origin + path_for(key) + route).ok, route

    def look(self, where, sizes=None, in_sight=()):
        """`in_sight` has selectors, each with its sizes and how far down the page is scrolled."""
        self.page.evaluate("document.body.style.opacity = 0")  # Laid out, but not painted.
        for size in sizes or (SHARED_SIZES if self.seat is None else SEAT_SIZES):
            self.page.set_viewport_size({"width": size[0], "height": size[1]})
            found = self.page.evaluate(FAULTS)
            for selector, on, scrolled in in_sight:
                if size in on:
                    found += self.page.evaluate(OUT_OF_SIGHT, [selector, scrolled])
            self.note(where, size, found)
        self.page.evaluate("document.body.style.opacity = ''")

    def note(self, where, size, found):
        for fault in found:
            self.faults.setdefault(fault, f"{where} at {size[0]}x{size[1]}")

    def look_inside(self, where, sizes=SEAT_SIZES):
        """Each kind of sheet and drawer, the first time that a page offers it."""
        openers = self.page.locator("[data-sheet]:enabled, #board summary").filter(visible=True)
        names = openers.evaluate_all(
            "all => all.map((each) => each.dataset.sheet ?? each.closest('details').className)"
        )
        for number, name in enumerate(names):
            if (kind := re.sub(r"seat=\d|&answers=.*|\d", "", name)) in self.opened:
                continue
            self.opened.add(kind)
            opener = openers.nth(number).element_handle()
            opener.evaluate("opener => opener.click()")
            settle(self.page)
            self.look(f"{where}, {kind}", sizes)
            closer = self.page.locator(".sheet > header [data-close], details[open] > summary")
            closer.evaluate_all("all => all.forEach((each) => each.click())")
            expect(self.page.locator("#overlay")).to_be_hidden()

    def follow_links(self, plugin, sizes):
        """All that the menu leads to, link by link."""
        root = self.page.url
        self.page.locator("[data-sheet$='sheet/more']").click()
        settle(self.page)
        to_see, met = [], set()
        while True:
            links = "all => all.filter((a) => !a.download).map((a) => a.href)"
            for link in self.page.locator("a[href]").evaluate_all(links):
                route = link.removeprefix(root).partition("#")[0]
                kind = route.partition("?")[0]
                is_file = re.search(r"\.pdf|/(export|record|csv|bgstats)$|/ask$", kind)
                if link.startswith(root) and kind and kind not in met and not is_file:
                    met.add(kind)
                    others = (each.game.id for each in (STORE, SHOP) if each is not plugin)
                    if not any(other in kind for other in others):
                        to_see.append(route)
            if not to_see:
                break
            self.go(None, route := to_see.pop())
            self.look(route, sizes)
        return met

    def look_at_hand_over(self, seat):
        self.park()
        self.table.submit(StepDown(Level.ASSISTANT), HOST)
        self.go(seat)
        assert self.page.locator(".hand-over").count()
        self.look("hand-over")
        self.check_access(seat)
        self.table.undo()

    def check_access(self, seat):
        """On a tablet in the light, or a phone in the dark."""
        width, height = TABLETS[0] if seat is None else PHONE
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(color_scheme="light" if seat is None else "dark")
        check_screen(self.page)

    def check(self):
        assert not self.faults, "\n".join(f"{at}: {fault}" for fault, at in self.faults.items())


@pytest.fixture
def walk(table, tmp_path, open_page):
    data, keys, streams = tmp_path / "data", Keys(table.journal), Streams(table)
    with (
        open_camera(table, data, None, None, streams.repaint) as camera,
        Hardware.real(table, data, ["no-dice"], print, streams.repaint) as hardware,
        listen("127.0.0.1", 0) as listener,
    ):
        features = common_features(table, data, hardware, camera)
        box = OwnersBox(table, data, has_camera=False)
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with serving(create_app(PLUGINS, table, keys, box, streams, features), streams, listener):
            walk = Walk(table, keys, origin, open_page)
            yield walk
            walk.park()


def in_the_store(state):
    """The kinds of screen that this moment has, each with whose it is."""
    view = STORE.game.view(state, Viewer())
    stage = "over" if view.ending else view.stage
    if view.camera and stage == "none":
        stage = "verdict"
    yield f"{stage}, shared", None
    if view.level is Level.ASSISTANT:
        return
    camera = view.camera
    if view.due:
        yield f"{stage}, thrower", view.due[1]
    if camera and stage != "moves" and (stage == "challenge" or not view.due):
        yield f"{stage}, seat", camera.shopper if stage in ("show", "plead") else camera.detective
    for each in view.shoppers:
        if each.doing or (each.barred and not view.ending):
            yield each.doing or "barred", each.seat
    if sum(bool(each.pickup) for each in view.shoppers) >= 6:
        yield "six pick-ups", 0


@pytest.mark.parametrize("level", LEVELS)
def test_bag_or_basket(walk, level):
    met = set()
    for kind, seat in walk.moments(STORE, Seating(level, NAMES), in_the_store):
        met.add(kind)
        in_sight = [(".shopper, #now button", TABLETS, 0)] if seat is None else []
        if seat is not None and level is not Level.ASSISTANT:
            in_sight.append(("#task > :first-child", [PHONE], 0))
        if level is Level.REFEREE:
            in_sight += [(".shopper", [PHONE], scrolled) for scrolled in (0, 400)]
        if kind == "barred":
            assert walk.page.locator("#barred", has_text="You are barred").count() == 1
            in_sight.append(("#barred", SEAT_SIZES, 0))
        walk.look(kind, in_sight=in_sight)
        if level is Level.SCOREKEEPER or kind in ("starting", "moving"):
            walk.look_inside(kind)
        if kind in ("plead, shared", "plead, seat", "moving", "browsing", "over, shared"):
            walk.check_access(seat)
        if kind == "moving":
            walk.look_at_hand_over(seat)
    walk.check()
    assert {"plead, shared", "over, shared"} <= met
    assert level is Level.ASSISTANT or "barred" in met
    assert level is not Level.REFEREE or "six pick-ups" in met


def in_the_shop(state):
    view = SHOP.game.view(state, Viewer())
    stage = "ended" if view.ending else view.referee.stage if view.referee else "open"
    if view.score:
        stage = "score"
    elif any(not asked.optional for asked in view.questions):
        stage = "question"
    elif stage == "resolving" and view.referee.action in ("sell", "display", "mail_order"):
        stage = view.referee.action
    elif stage == "ended" and len(view.waiting_for) < 4:
        return
    yield f"{stage}, shared", None
    yield f"{stage}, seat", next(iter(view.waiting_for), 0)


@pytest.mark.parametrize("level", LEVELS)
def test_bagged_and_boarded(walk, level):
    met = set()
    seating = Seating(level, NAMES[:6], camera=level is not Level.ASSISTANT)
    for kind, seat in walk.moments(SHOP, seating, in_the_shop):
        met.add(kind)
        walk.look(kind, in_sight=[("#actions, .checklist", TABLETS, 0)] if seat is None else [])
        if level is Level.SCOREKEEPER or kind in ("claiming, shared", "resolving, shared"):
            walk.look_inside(kind)
        if level is not Level.ASSISTANT and kind.startswith(("setup", "claim", "sell", "open")):
            walk.check_access(seat)
        if kind == "cleanup, shared":
            walk.look_at_hand_over(seat)
        if kind.startswith("score") and level is Level.SCOREKEEPER:
            walk.check_access(seat)
            while (later := walk.page.get_by_text("Can't check now")).count():
                tap(walk.page, later.first)
            assert walk.page.locator(".ranking").count()
            walk.look("the ranking")
            walk.check_access(seat)
    walk.check()
    assert {"ended, shared", "score, shared"} <= met


@pytest.mark.parametrize(
    "plugin", all_long_but([SHOP], [STORE, SHOP]), ids=lambda plugin: plugin.game.id
)
def test_the_pages_round_a_game(walk, plugin):
    seating = Seating(Level.SCOREKEEPER, NAMES[: plugin.game.players[-1]])
    list(walk.moments(plugin, seating, lambda state: [("the end", None)]))
    met = walk.follow_links(plugin, (PHONE, ZOOMED[0], TABLETS[-1]))
    walk.check()
    assert {"log", "seats", f"new/{plugin.game.id}"} <= met


@pytest.fixture
def longer_words(table):
    write_pseudo(read(SHIPPED / "de.po"), table.journal.path.parent, longer)


def test_the_fullest_pages_hold_words_that_are_40_percent_longer(longer_words, walk):
    walk.page.set_extra_http_headers({"Accept-Language": TAG})
    for plugin, kind_of, kinds in (
        (STORE, in_the_store, ("plead, shared", "moving")),
        (SHOP, in_the_shop, ("claiming, shared", "claiming, seat")),
    ):
        seating = Seating(Level.REFEREE, NAMES[: plugin.game.players[-1]])
        met = []
        for kind, seat in walk.moments(plugin, seating, kind_of, kinds):
            met.append(walk.page.locator("html").get_attribute("lang"))
            walk.look(kind, TABLETS[:1] if seat is None else (PHONE,))
        assert met == [TAG, TAG]
    walk.check()


@pytest.mark.long
@pytest.mark.timeout(900)
@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("plugin", "kind_of"), [(STORE, in_the_store), (SHOP, in_the_shop)], ids=["store", "shop"]
)
def test_every_page_holds_words_that_are_40_percent_longer(
    longer_words, walk, plugin, kind_of, level
):
    walk.page.set_extra_http_headers({"Accept-Language": TAG})
    sizes, camera = (PHONE, TABLETS[0]), plugin is SHOP and level is not Level.ASSISTANT
    seating = Seating(level, NAMES[: plugin.game.players[-1]], camera=camera)
    for kind, _ in walk.moments(plugin, seating, kind_of):
        assert walk.page.locator("html").get_attribute("lang") == TAG
        walk.look(kind, sizes)
        if level is Level.SCOREKEEPER:
            walk.look_inside(kind, sizes)
    if level is Level.SCOREKEEPER:
        walk.go()
        assert "log" in walk.follow_links(plugin, sizes)
    walk.check()
