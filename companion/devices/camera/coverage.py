"""Which camera watches which zone of the table. Each has a child process, so it fails alone."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from msgspec import structs

from companion.devices.camera.child import HUNG, STOPPED, Child
from companion.devices.camera.entering.reconcile import tracked_rows
from companion.devices.camera.entering.reconciler import Reconciler
from companion.devices.camera.sources.recordings import Folder
from companion.devices.camera.sources.shots import (
    BEHIND,
    PART,
    RESTLESS,
    STARTING,
    UNSTEADY,
    Source,
)
from companion.devices.camera.worker import Finished, News, Orders, Worker
from companion.devices.camera.zones.marks import (
    FORMAT,
    CameraSetup,
    Marks,
    Patch,
    Patches,
    carried,
    check_marks,
    check_patches,
    load_setup,
    save_setup,
)
from companion.devices.camera.zones.patch_watch import PatchesMoved, PatchNews
from companion.devices.camera.zones.row_reader import Observation
from companion.devices.health import Health
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import Words, say
from companion.table.listener import Listener
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from vision.deck.store import Deck
from vision.track.views import AS_IT_COMES, View

Told = TypeVar("Told")

MOST_CAMERAS = 4
"""Each takes some 200 MB."""
_OBEYS_WITHIN = 60

_ABSENT = Health(
    PART,
    "absent",
    say("There is no camera."),
    say("A spare phone can be one: see the Camera page."),
)
_UNMARKED = Health(
    PART, "trouble", say("The rows aren't marked yet."), say("Mark them on the camera's picture.")
)
_AWAY = Health(
    PART,
    "trouble",
    say("The camera over the rows is missing."),
    say("Bring it back, or mark the rows on another."),
)
_LOST = Health(
    PART,
    "trouble",
    say("The rows aren't where they were marked."),
    say("Put the camera back and uncover them, or mark them again."),
)
_NO_CAMERA = say("That camera is missing. Bring it back, or mark the display on another.")
_UNREAD = UNSTEADY.state


class Feed:
    """One camera. Its marks are stored under its `key`."""

    def __init__(
        self,
        key: str,
        source: Source | None,
        briefing: Callable[["Feed"], tuple[Source | None, Orders]],
        hear: Callable[["Feed", News | Health], None],
    ) -> None:
        self.key, self.source = key, source
        self.child = Child(partial(briefing, self), partial(hear, self))
        self.health = STARTING
        self.observation: Observation | None = None
        self.patches: dict[int, Words] = {}
        """Those that have been looked at, each with what keeps it from being read, if anything."""
        self.finished = ""
        self.playing = False


class Coverage:
    deck: Deck

    def __init__(
        self,
        table: Table,
        data: Path,
        warn: Callable[[str], object],
        repaint: Callable[[], object],
        counts: tuple[int, ...],
    ) -> None:
        self.counts = counts
        self.feeds: tuple[Feed, ...] = ()
        self._table, self._warn, self._repaint = table, warn, repaint
        self._file = data / "camera.json"
        self._setup = CameraSetup(FORMAT)
        # What can't be read, such as a newer release's, has been told of; play goes on without it.
        with suppress(BadInput):
            self._setup = load_setup(self._file)
        self.named: tuple[Source, ...] = ()
        self._phones: Mapping[str, Source] = {}
        self._game: str | None = None
        self._tracked = self._running = False
        self._lock, self._swapping = threading.RLock(), threading.RLock()
        self._finished = threading.Condition()
        self.reconciler = Reconciler(table, repaint)

    def __enter__(self) -> Self:
        self._listener = Listener(self._table, "camera", self._follow_game)
        self._running = True
        self._start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._swapping:
            self._running = False
            self._listener.close()
            for feed in self.feeds:
                feed.child.close()
        self.reconciler.close()

    @property
    def main(self) -> Feed:
        """The camera over the rows, or else one that works. It reads photos too."""
        holder = self._holder()
        return holder or min(self.feeds, key=lambda feed: feed.health.condition != "ok")

    @property
    def child(self) -> Child:
        return self.main.child

    @property
    def attached(self) -> bool:
        return self.feeds[0].source is not None

    @property
    def marks(self) -> Marks:
        return self.rows_in(self.main)

    @property
    def has_rows(self) -> bool:
        return self._holder() is not None

    @property
    def last_observation(self) -> Observation | None:
        return self.main.observation

    @property
    def is_behind(self) -> bool:
        """Nothing is wrong, but the last reading may no longer hold."""
        return self.main.health in (BEHIND, UNSTEADY)

    def rows_in(self, feed: Feed) -> Marks:
        return self._setup.rows if feed.key == self._setup.camera else ()

    def view_of(self, feed: Feed) -> View:
        return self._setup.views.get(feed.key, AS_IT_COMES)

    def patches_in(self, feed: Feed) -> Patches:
        return {seat: p.corners for seat, p in self._patches().items() if p.camera == feed.key}

    def earlier_patches_in(self, feed: Feed, players: Sequence[str]) -> Patches:
        """Those that were marked last, for as many players. Who has stayed keeps theirs."""
        setup = self._setup
        if len(players) != len(setup.players):
            return {}
        newcomers = (seat for seat, name in enumerate(players) if name not in setup.players)
        now = [players.index(n) if n in players else next(newcomers, -1) for n in setup.players]
        here = {seat: p.corners for seat, p in setup.patches.items() if p.camera == feed.key}
        return {new: here[old] for old, new in enumerate(now) if old in here and new >= 0}

    def health(self) -> Health:
        feed = self.main
        if not self.attached:
            return _ABSENT
        if feed.health.condition != "ok":
            return feed.health
        if len(self.rows_in(feed)) != len(self.counts):
            return _AWAY if self._setup.rows and not self._holder() else _UNMARKED
        if feed.observation is None:
            return STARTING
        return feed.health if feed.observation.sighting else _LOST

    def patch_troubles(self) -> dict[int, Words]:
        """For each seat that has a patch, what keeps it from being watched, if anything."""
        feeds = {feed.key: feed for feed in self.feeds if feed.source}

        def trouble(seat: int, feed: Feed | None) -> Words:
            if feed is None:
                return _NO_CAMERA
            # Rows that don't come to rest are no trouble of the patches'.
            if feed.health == BEHIND or (feed.health.condition != "ok" and feed.health != RESTLESS):
                return feed.health.state
            return feed.patches.get(seat, _UNREAD)

        return {s: trouble(s, feeds.get(p.camera)) for s, p in sorted(self._patches().items())}

    def check_room(self) -> None:
        """For one more camera. Phones count too."""
        _check_count(len(self.feeds) + 1)

    def use_sources(self, named: Sequence[Source]) -> None:
        with self._swapping:
            self._use(tuple(named), self._phones)

    def use_phone(self, key: str, phone: Source | None) -> None:
        with self._swapping:
            others = {each: source for each, source in self._phones.items() if each != key}
            self._use(self.named, {**others, key: phone} if phone else others)

    def mark(self, marks: Marks, feed: Feed | None = None) -> None:
        self.mark_zones(feed or self.main, marks, None)

    def mark_patches(self, patches: Patches, feed: Feed | None = None) -> None:
        """All of this camera's. They hold for the game on the table: next time, people move."""
        self.mark_zones(feed or self.main, None, patches)

    def mark_zones(self, feed: Feed, rows: Marks | None, patches: Patches | None) -> None:
        if self._running:
            self._listener.catch_up()
        live, changes = self._table.snapshot().live, dict[str, object]()
        if rows is not None:
            if len(rows) != len(self.counts):
                raise Refusal.say("Mark all %(count)s rows.", count=len(self.counts))
            check_marks(rows)
            changes.update(rows=rows, camera=feed.key)
        with self._lock:
            before = self._patches()
            check_patches(
                self.patches_in(feed) if patches is None else patches, rows or self.rows_in(feed)
            )
            if patches is not None:
                seats = range(len(live.players)) if live and live.game.patch_rules else ()
                if not all(seat in seats for seat in patches):
                    raise Refusal.say("Displays are marked for the players of a game in play.")
                after = {seat: patch for seat, patch in before.items() if patch.camera != feed.key}
                after |= {seat: Patch(feed.key, corners) for seat, corners in patches.items()}
                if live:
                    changes.update(patches=after, game=live.id, players=live.players)
            self._store(**changes)
        self._drop(*(seat for seat in before if before[seat] != self._patches().get(seat)))
        if rows is None:
            self._order(Worker.place, self.patches_in)
        else:
            self._begin_afresh()

    def mirror(self, feed: Feed) -> None:
        """For a picture with nothing in it that is known, and could tell."""
        with self._lock:
            setup, old = self._setup, self.view_of(feed)
            new = old.in_a_mirror()
            patches = {
                seat: Patch(p.camera, *carried((p.corners,), old, new))
                if p.camera == feed.key
                else p
                for seat, p in setup.patches.items()
            }
            rows = carried(self.rows_in(feed), old, new) or setup.rows
            self._store(views={**setup.views, feed.key: new}, rows=rows, patches=patches)
        self._begin_afresh()

    def wait_for(self, name: str, timeout: float) -> bool:
        """Whether the table has dealt with a folder's picture of this name, within the time."""
        with self._finished:
            return self._finished.wait_for(
                lambda: any(feed.finished == name for feed in self.feeds), timeout
            )

    def _use(self, named: tuple[Source, ...], phones: Mapping[str, Source]) -> None:
        """What moved while a zone had no camera is shown, and not entered."""
        sources: dict[str, Source | None] = {}
        for source in named:
            key = str(source.name)
            while key in sources:  # A stream's name is only its host.
                key += "+"
            sources[key] = source
        sources |= phones
        _check_count(len(sources))
        with self._swapping:
            with self._lock:
                first, before, holder = next(iter(sources), None), self.feeds, self._holder()
                if first and first not in self._setup.views and self._setup.camera not in sources:
                    self._setup = self._setup.handed_to(first)
                kept = {(feed.key, feed.source): feed for feed in before}
                self.feeds = tuple(
                    kept.get(each) or Feed(*each, self._briefing, self._hear)
                    for each in (sources or {self._setup.camera: None}).items()
                )
                self.named, self._phones = named, phones
            for feed in before:
                if feed not in self.feeds:
                    feed.child.close()
                    self._drop(*feed.patches)
            if self._holder() is not holder:
                self._begin_afresh()
            self._start()
        self._repaint()

    def _start(self) -> None:
        for feed in self.feeds:
            if feed.source and self._running:
                feed.child.start()

    def _holder(self) -> Feed | None:
        return next((feed for feed in self.feeds if self.rows_in(feed)), None)

    def _patches(self) -> Mapping[int, Patch]:
        setup, live = self._setup, self._table.snapshot().live
        return setup.patches if live and live.id == setup.game else {}

    def _looked_at(self) -> set[int]:
        return {seat for feed in self.feeds for seat in [*feed.patches]}

    def _drop(self, *seats: int) -> None:
        for seat in seats:
            for feed in self.feeds:
                feed.patches.pop(seat, None)
            self.reconciler.see_patch(seat, None)

    def _begin_afresh(self) -> None:
        # The same cards may now be read in other slots, or by other names: that is no move.
        self.reconciler.lose_track()
        self._order(Worker.obey, self._orders)

    def _order(self, method: Callable[[Worker, Told], None], told: Callable[[Feed], Told]) -> None:
        main = self.main
        answers = {feed: feed.child.tell(method, told(feed)) for feed in self.feeds}
        with suppress(Refusal, TimeoutError):  # A child that starts later is briefed then.
            answers[main].result(_OBEYS_WITHIN)
        self._play_or_pause()
        self._repaint()

    def _store(self, **changes: object) -> None:
        with self._lock:
            setup: CameraSetup = structs.replace(self._setup, format=FORMAT, **changes)
            in_use = [setup.camera, *(patch.camera for patch in setup.patches.values())]
            keys = [*in_use, *(feed.key for feed in self.feeds)]
            setup = structs.replace(setup, views={k: setup.views.get(k, AS_IT_COMES) for k in keys})
            save_setup(self._file, setup)
            self._setup = setup

    def _orders(self, feed: Feed) -> Orders:
        """Until some camera has the rows, each looks for the printed mat."""
        counts = self.counts if self.rows_in(feed) or not self._setup.rows else ()
        rows, patches = self.rows_in(feed), self.patches_in(feed)
        return Orders(self.deck.folder, rows, counts, self.view_of(feed), patches)

    def _briefing(self, feed: Feed) -> tuple[Source | None, Orders]:
        source, rows = feed.source, tracked_rows(self._table.snapshot().live)[1]
        if isinstance(source, Folder) and rows and any(map(any, rows)):
            # This game is under way: the older pictures are its past, not its next moves.
            source = replace(source, from_the_last=True)
        feed.playing = False
        return source, self._orders(feed)

    def _follow_game(self, snapshot: Snapshot) -> None:
        rows, game = tracked_rows(snapshot.live)[1], snapshot.live.id if snapshot.live else None
        if game != self._game:
            self._drop(*self._looked_at())
        with self._lock:
            recounted = rows and (counts := tuple(map(len, rows))) != self.counts
            self.counts = counts if recounted else self.counts
            for feed in self.feeds:
                if game != self._game:
                    feed.child.tell(Worker.place, {})  # Nothing is remembered from another game.
                    feed.child.tell(Worker.place, self.patches_in(feed))
                if recounted:
                    feed.child.tell(Worker.obey, self._orders(feed))
            self._tracked, self._game = bool(rows), game
            self._play_or_pause()

    def _play_or_pause(self) -> None:
        """A recording runs only while a game can take what it shows."""
        with self._lock:
            for feed in self.feeds:
                has_zones = (self.rows_in(feed) and feed.observation) or self.patches_in(feed)
                if (playing := bool(self._tracked and has_zones)) != feed.playing:
                    feed.playing = playing
                    feed.child.tell(Worker.play, playing)

    def _hear(self, feed: Feed, news: News | Health) -> None:
        if feed not in self.feeds:
            return
        before, its_own, troubles = self.health(), feed.health, self.patch_troubles()
        match news:
            case Health():
                feed.health = news
                if news in (STOPPED, HUNG):
                    self._hear_of_rows(feed, Observation("", (), unbroken=False))
                    self._drop(*feed.patches)
            case Observation():
                self._hear_of_rows(feed, news)
            case PatchNews(seat, reading, trouble) if seat in self.patches_in(feed):
                self.reconciler.see_patch(seat, reading)
                feed.patches[seat] = trouble or ("" if reading else _UNREAD)
            case PatchesMoved(old, now):
                with self._lock, suppress(Refusal):  # The child goes on following them regardless.
                    if old == self.patches_in(feed):
                        moved = {seat: Patch(feed.key, corners) for seat, corners in now.items()}
                        self._store(patches={**self._setup.patches, **moved})
            case Finished(name):
                with self._finished:
                    feed.finished = name
                    self._finished.notify_all()
        was, health = (before, self.health()) if feed is self.main else (its_own, feed.health)
        if health != was and "trouble" in (health.condition, was.condition):
            self._warn(str(health))
        if (self.health(), feed.health, self.patch_troubles()) != (before, its_own, troubles):
            self._repaint()
        self._play_or_pause()

    def _hear_of_rows(self, feed: Feed, news: Observation) -> None:
        with self._lock, suppress(Refusal):  # The child goes on following them, stored or not.
            if (holder := self._holder()) not in (feed, None):
                return
            if news.followed:
                found = {"rows": news.marks, "camera": feed.key} if news.marks else {}
                self._store(views={**self._setup.views, feed.key: news.view}, **found)
            if holder is None and self._holder():
                for other in set(self.feeds) - {feed}:
                    other.child.tell(Worker.obey, self._orders(other))
        self.reconciler.see(news.sighting, unbroken=news.unbroken)
        feed.observation = news if news.sighting or news.lost else None


def _check_count(cameras: int) -> None:
    if cameras > MOST_CAMERAS:
        raise Refusal.say("A table has at most %(most)s cameras.", most=MOST_CAMERAS)
