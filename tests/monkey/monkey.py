"""A tablet and three phones that tap what they see, at random, on the real server."""

import difflib
import json
import re
import sys
from contextlib import ExitStack, closing, suppress
from random import Random

import msgspec

from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.storage.journal import Journal
from companion.storage.keys import Visitor
from companion.storage.records import HeadMoved, Note, StoredEntry
from companion.table.table import Table
from companion.virtual.play import play_out
from tests.monkey.replica import Replica, Stored
from tests.monkey.screen import Screen
from tests.support.games import GAMES, PLUGINS
from tests.support.server import Server, fetch

NAMES = ("Ana", "Ben", "Cleo", "Dev")
CASES = [(game, level) for game in ("bag-or-basket", "bagged-and-boarded") for level in Level]
STEPS = {
    "tap": 66,
    "double_tap": 12,
    "undo": 4,
    "back": 4,
    "forward": 1,
    "reload": 1,
    "stale_tap": 5,
    "stalled_tap": 3,
    "write_a_note": 2,
    "restart": 0.5,
}
AMOUNTS = (
    "0",
    "1",
    "2",
    "3",
    "5",
    "10",
    "30",
    "120",
    "1.20",
    "-1",
    "99999999999999999999",
    "",
    "x",
)
ENTERS = (
    "[data-command], [data-post^='api/']:not(#bar *), "
    "fieldset:last-of-type .primary[data-next], [data-kind=Pick]:last-of-type [data-value]"
)
LEADS_ON = "[data-sheet]:not(#bar *), [data-value], [data-next], [data-agree]"
AT_LEISURE_MS = 5000
OF_THE_GAME = re.compile(r"(log(\?.*)?)?")
SECRET_LINE = r"{}(?: stole \d| bought \d+ \D+ for \$| moved:| jumped:| came into the store:)"
SEEDED = (
    "import random, runpy, secrets; secrets.choice = random.Random({}).choice; "
    "runpy.run_module('companion', run_name='__main__')"
)


def run(browser, folder, seed, steps, tally, cases=CASES, also=()):
    """So many steps in each game, and one of each kind in `also` somewhere."""
    with ExitStack() as parts:
        monkey = Monkey(parts, browser, folder, seed, cases, tally)
        rng = monkey.rng
        plans = [rng.choices(list(STEPS), list(STEPS.values()), k=steps) for _ in cases]
        for kind in also:
            rng.choice(plans).insert(rng.randrange(steps), kind)
        try:
            for game_id, plan in zip(monkey.games, plans, strict=True):
                monkey.sit_down(game_id)
                for kind in plan:
                    monkey.step(kind)
        except Exception as error:
            for screen in monkey.screens:
                with suppress(Exception):
                    screen.page.screenshot(path=folder / f"{screen.name}.png", timeout=5000)
            told = "\n".join(monkey.story)
            error.add_note(
                f"{told}\nSeed {seed}, {steps} steps a game. The screens are in {folder}."
            )
            raise


def deal(journal, game_id, level, rng):
    """Stores a game that bots have played for a while, since a monkey would never get far."""
    game, table = GAMES[game_id], Table(journal)
    people = PLUGINS[game_id].people(Seating(level, NAMES), rng.randrange(10**6))
    commands = [played.command for played in play_out(game, people, most=400)]
    table.start(game, people.setup)
    near_the_end = len(commands) - rng.randint(1, 12)
    for command in commands[: rng.choice([0, near_the_end, *rng.sample(range(len(commands)), 3)])]:
        table.submit(command)
    return table.snapshot().live.id


class Monkey:
    def __init__(self, parts, browser, folder, seed, cases, tally):
        self.rng, self.story, self.tally = Random(seed), [], tally
        self.journal = parts.enter_context(Journal(folder / "data", GAMES))
        self.games = [deal(self.journal, *case, self.rng) for case in cases]
        program = (sys.executable, "-c", SEEDED.format(seed))
        self.server = Server(folder / "data", "serve", program=program)
        parts.callback(self.server.stop)
        self.replica = Replica(self.journal, folder / "replica")
        self.screens = [
            parts.enter_context(closing(Screen(browser, self.server.port, name, seat)))
            for name, seat in (("tablet", None), *zip(NAMES, range(3), strict=False))
        ]
        self.holder = self.screens[0]
        self.lent = {}
        self.notes = {}
        self.checked = {}
        self.may_know = {}
        self.stored = self._on_disk = None

    def read(self):
        lists = [path.read_bytes() for path in sorted(self.server.data.glob("note-pads/lists/*"))]
        on_disk = self.journal.last_opened(), self.journal.stamps(), lists
        if on_disk != self._on_disk:
            self.stored, self._on_disk = Stored(self.journal), on_disk
        return self.stored

    def sit_down(self, game_id):
        for screen in self.screens:
            screen.page.goto("about:blank")
            screen.network.heard()
        assert self.server.post(f"games/{game_id}/resume")[0] == 200
        history = self.read().history
        level = history.setup.seating.level
        self.story.append(f"{history.game.title}, {level} level, from entry {history.head.number}")
        for screen in self.screens:
            if screen.seat is not None:
                self.server.post(f"seats/{screen.seat}/link")
            screen.open(self.own_key(screen))
        self.may_know = {screen: {screen.seat} for screen in self.screens}
        self.check()

    def own_key(self, screen):
        return self.journal.keys()[
            (None, None) if screen.seat is None else (self.stored.history.id, screen.seat)
        ]

    def visitor(self, screen):
        """The tablet may see the seat that the log says was opened on it, and no other."""
        if screen.seat is not None or screen.key == self.own_key(screen):
            return Visitor(screen.seat is None, screen.seat)
        if screen.key not in self.lent:
            notes = [each.text for each in self.read().records if isinstance(each, Note)]
            name, _, rest = notes[-1].partition("'s ")
            assert rest == "seat was opened on the tablet.", (
                "a seat is open with no note in the log"
            )
            self.lent[screen.key] = NAMES.index(name)
        return Visitor(True, self.lent[screen.key])

    def step(self, kind):
        if self.rng.random() < (0.15 if self.holder.look("monkey.after().inSheet") else 0.6):
            self.holder = self.rng.choice([self.screens[0], *self.screens])
        self.may_know = {screen: {self.visitor(screen).seat} for screen in self.screens}
        if self.stored.over:
            self.may_know = {screen: {0, 1, 2, 3} for screen in self.screens}
        self.story.append(f"{len(self.story)}. {kind}:")
        self.tally.update(["steps", kind])
        getattr(self, kind)(self.holder)
        self.check()

    def tell(self, words):
        self.story[-1] += f" {words}"

    # What a monkey does.

    def tap(self, screen, only="*", meanwhile=lambda aim: None):
        if screen.look("monkey.after().field") and self.rng.random() < 0.7:
            typed = self.rng.choice(AMOUNTS)
            screen.page.locator("#overlay fieldset:not([hidden]) .amount").fill(typed)
            self.tell(f"[types {typed!r}]")
        before, stirs = self.read(), screen.look("monkey.after().stirs")
        aim = screen.look("([chance, only]) => monkey.aim(chance, only)", [self.rng.random(), only])
        assert aim, f"{screen.name} has nothing to tap"
        self.tell(f"{screen.name} taps “{aim['label']}”")
        who = self.visitor(screen)
        self.may_know[screen].add(who.seat)  # One step can open a seat and close it.
        screen.posts.clear()
        screen.click(aim["spot"], AT_LEISURE_MS)
        meanwhile(aim)
        screen.wait_until(lambda: not screen.look("monkey.isBusy()"), "is never answered")
        if not aim["isChoice"]:
            stirred = lambda: screen.look("monkey.after().stirs") != stirs  # noqa: E731
            screen.wait_until(stirred, "the tap did nothing")
        self.account_for(screen, who, aim, before)
        return aim

    def double_tap(self, screen):
        if self.rng.random() < 0.5:
            self.get_ready(screen)
        if self.rng.random() < 0.5:

            def at_once(aim):
                if counts_once(aim):
                    screen.click(aim["spot"], self.rng.randint(40, 390))

            aim = self.tap(screen, meanwhile=at_once)
            assert aim["inForm"] or len(screen.posts) <= 1, "a double tap was sent twice"
        elif counts_once(aim := self.tap(screen)):
            screen.settle()
            gap = self.rng.randint(40, 690 if screen.posts else 390)
            self.tell(f"and again {gap} ms later")
            before = dict(screen.posts), len(screen.sheets), screen.page.url
            screen.click(aim["spot"], gap)
            screen.settle()
            after = screen.posts, len(screen.sheets), screen.page.url
            assert after == before, "an unsteady second tap counted"

    def undo(self, screen):
        screen.page.keyboard.press("Escape")
        self.tap(screen, "#undo, #redo")

    def back(self, screen):
        self.tell(screen.name)
        in_sheet, address = screen.look("monkey.after().inSheet"), screen.page.url
        screen.travel(-1)
        if in_sheet:
            assert screen.page.url == address, "Back left the page, and not only its sheet"
            screen.wait_until(lambda: not screen.look("monkey.after().inSheet"), "keeps its sheet")

    def forward(self, screen):
        self.tell(screen.name)
        screen.travel(1)

    def reload(self, screen):
        self.tell(screen.name)
        screen.page.reload()

    def get_ready(self, screen):
        """Go through sheets until the next tap can enter something."""
        for _ in range(4):
            if screen.look("([on, to]) => monkey.sees(on) && !monkey.sees(to)", [LEADS_ON, ENTERS]):
                self.tap(screen, LEADS_ON)
                self.find_the_way(screen)
                self.tell("and")

    def stale_tap(self, screen):
        """It hears nothing of what another enters, and then taps what it still shows."""
        other = self.rng.choice([each for each in self.screens if each is not screen])
        for each in (screen, other):
            self.get_ready(each)
        self.check_page(screen, self.read())
        screen.network.dropping = ["news"]
        self.tap(other, f"{ENTERS}, #undo")
        self.tell("and, on a stale page,")

        def catch_up(aim):
            screen.network.come_back()
            screen.look("dispatchEvent(new Event('online'))")

        self.tap(screen, f"{ENTERS}, #undo", catch_up)

    def stalled_tap(self, screen):
        self.get_ready(screen)
        losing = self.rng.choice(["requests", "answers", "answers"])
        screen.network.dropping, screen.network.lost_a_post = [losing], False
        reset = self.rng.random() < 0.8
        self.tell(f"with its {losing} lost{'' if reset else ' in silence'},")

        def come_back(aim):
            if aim["wanted"]:
                screen.wait_until(
                    lambda: screen.network.lost_a_post or not screen.look("monkey.isBusy()"),
                    "sends nothing",
                )
            screen.network.come_back(reset=reset or not screen.network.lost_a_post)

        self.tap(screen, ENTERS, come_back)

    def write_a_note(self, screen):
        pad = screen.page.locator("[data-notes]")
        if screen.look("monkey.after().inSheet") or not pad.count():
            return self.tap(screen)
        note = f"secret{self.rng.randrange(10**9):09}"
        self.notes[note] = self.visitor(screen).seat
        self.tell(f"{screen.name} writes {note}")
        pad.fill(note)
        pad.blur()
        return screen.page.locator("[data-notes][data-synced]").wait_for()

    def restart(self, screen):
        self.server.kill()
        assert "Traceback" not in self.server.output, self.server.output
        self.server.start()
        for each in self.screens:
            each.wait_until(lambda each=each: self.is_of_this_run(each), "never catches up")

    def is_of_this_run(self, screen):
        this_run = re.search(r'data-stamp="(\w+)-', fetch(self.server.link + "log")[1])[1]
        return screen.look("run => monkey.isOfRun(run)", this_run)

    # What must hold.

    def account_for(self, screen, who, aim, before):
        """Each request was entered once, as it was meant, or the page has said why not."""
        now, after = self.read(), screen.look("monkey.after()")
        new = [each for each in now.records[len(before.records) :] if not isinstance(each, Note)]
        assert screen.posts or not enters(aim), "the tap sent nothing"
        assert all(each.sender == who.sender for each in new[:1]), f"entered as {new[0].sender}"
        unanswered = []
        for (route, _), body in screen.posts.items():
            if new and is_record_of(route, body, new[0]):
                if isinstance(new.pop(0), HeadMoved):
                    check_taken_back(route, body, now.history)
                    new.clear()  # What lay over a seat's entry is entered again.
                self.tally["entered"] += 1
            elif is_on_the_list(body.get("command", {}), now):
                self.tally["listed"] += 1
            else:
                unanswered.append((route, body))
        if aim["inForm"] and new and is_record_of("", {"command": {"type": "FixEdition"}}, new[0]):
            del new[0]  # The question about an assumed number is a plain form.
        assert not new, f"nobody asked for {new}"
        if "command" in aim["data"] and not aim["inForm"] and not unanswered:
            check_as_seen(aim["seen"], before.history, now.history)
        if unanswered:
            self.tally["answered"] += 1
            ignored = screen.page.locator("#ignored-throw")
            if unanswered[0][0] == "api/throw" and not (after["said"] or after["asks"]):
                screen.wait_until(ignored.count, "a throw was dropped with no word")
            else:
                assert after["said"] or after["asks"], f"dropped with no word: {unanswered}"
        if after["said"]:
            self.tell(f"({after['said']})")

    def find_the_way(self, screen):
        """Back to the game, from any other page or from a link that has ended."""
        if screen.page.url != "about:blank":
            screen.settle()
            ended = screen.look("!document.body.dataset.root")
            if screen.seat is not None:
                ended |= screen.key != self.own_key(screen)
            if not ended and OF_THE_GAME.fullmatch(screen.route(screen.page.url)):
                return
        screen.open(self.own_key(screen))
        screen.settle()

    def check(self):
        stored = self.read()
        for screen in self.screens:
            self.find_the_way(screen)
            if self.checked.get(screen) != (stored, screen.page.url) or screen is self.holder:
                self.check_page(screen, stored)
            self.check_heard(screen, self.may_know[screen] | {self.visitor(screen).seat})
            assert not screen.faults, f"{screen.name}: {screen.faults}"
        assert "Traceback" not in self.server.output, self.server.output

    def check_page(self, screen, stored):
        who, route = self.visitor(screen), screen.route(screen.page.url)
        paths = [f"/t/{screen.key}/{each}" for each in (route, "log", *screen.sheets)]
        screen.sheets.clear()
        drawn = self.replica.draw(stored, who, paths)

        def difference():
            return screen.look("html => monkey.difference(html)", drawn[0])

        screen.wait_until(lambda: not difference(), lambda: f"against the journal, {difference()}")
        assert not (twice := screen.look("monkey.idsTwice()")), f"{screen.name} repeats ids {twice}"
        twins = self.replica.draw(stored, who, paths, in_disguise=True)
        for path, true, twin in zip(paths, drawn, twins, strict=True):
            if true != twin:
                lines = difflib.unified_diff(true.split("\n"), twin.split("\n"), n=0, lineterm="")
                shown = "\n".join(line[:300] for line in list(lines)[2:12])
                raise AssertionError(f"{screen.name} sees another's secret in {path}:\n{shown}")
        self.checked[screen] = stored, screen.page.url

    def check_heard(self, screen, may_know):
        heard = screen.network.heard()
        secrets = [note for note, seat in self.notes.items() if seat != screen.seat]
        if screen.seat is None:
            secrets = [note for note in secrets if self.notes[note] not in may_know]
        else:
            keys = self.journal.keys().items()
            secrets += [*self.lent, *(key for (_, seat), key in keys if seat != screen.seat)]
        if self.stored.history.game.id == "bag-or-basket" and not self.stored.over:
            secrets += [SECRET_LINE.format(n) for s, n in enumerate(NAMES) if s not in may_know]
        for secret in secrets:
            found = re.search(secret, heard)
            assert not found, f"{screen.name} was sent another's secret: {found[0]}"


def enters(aim):
    data = aim["data"]
    return not aim["inForm"] and ("command" in data or "api/" in data.get("post", ""))


def counts_once(aim):
    """Not a button that is meant to be repeated, nor a tick, since the next tick has no wait."""
    return aim["isButton"] and not aim["isChoice"] and aim["data"].get("repeats") != ""


def is_record_of(route, body, record):
    if route in ("api/undo", "api/redo", "api/jump"):
        return isinstance(record, HeadMoved)
    if not isinstance(record, StoredEntry):
        return False
    entered = json.loads(bytes(record.command))
    sent = body.get("command") or {"type": "Throw", "die": body["die"]}
    typed = body.get("money", {})
    return all(
        entered.get(field, value) == value for field, value in sent.items() if field not in typed
    )


def is_on_the_list(command, stored):
    if command.get("type") not in ("NoteComics", "ForgetComics"):
        return False
    zones = {each.card: each.zone for each in stored.lists[command["seat"]]}
    return all(zones.get(card, "") == command.get("zone", "") for card in command.get("cards", ()))


def check_taken_back(route, body, history):
    if route == "api/undo":
        assert history.trace.entry.first_number == body["entry"], "Undo took back another entry"
    elif route == "api/jump":
        assert history.head.number == body["entry"], "the game went back to another line"


def check_as_seen(seen, before, now):
    if len(now.entries) > len(before.entries):
        with suppress(Refusal):
            meant = now.game.decide(now.entries[seen].state, now.head.command)
            assert set(map(msgspec.json.encode, meant)) <= set(
                map(msgspec.json.encode, now.head.events)
            ), f"on the page the tap meant {meant}, but it did {now.head.events}"
