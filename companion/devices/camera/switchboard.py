"""The server's end of one link's calls: which phone holds it, and what that is asked for."""

import math
import threading
from collections.abc import Callable
from hashlib import sha256
from time import monotonic

from companion.devices.camera.coverage import Coverage, Feed
from companion.devices.camera.sources.phone import PICTURE_WANTED, SILENT_AFTER, Call, Phone
from companion.devices.camera.sources.shots import STARTING
from companion.devices.camera.zones.settling import ROWS, box_of
from companion.engine.errors import Refusal

_ASK_AFTER = 4.0


class Switchboard:
    """The first call adds the phone to the table's cameras."""

    def __init__(self, cameras: Coverage, link_key: str) -> None:
        self._cameras, self._phone = cameras, Phone()
        # This is stored with the marks, and so in backups, where a link's key must not be.
        self.name = f"phone {sha256(link_key.encode()).hexdigest()[:8]}"
        self._caller = ""
        self._called_at = self._sent_at = -math.inf
        self._asked = self._was_asked_for = False
        self._lock = threading.Lock()

    @property
    def feed(self) -> Feed | None:
        return next((feed for feed in self._cameras.feeds if feed.source is self._phone), None)

    @property
    def sending(self) -> bool:
        return (feed := self.feed) is not None and feed.health not in PICTURE_WANTED

    def take(
        self, call: Call, caller: str, is_new: bool, welcome: Callable[[], object]
    ) -> dict[str, object]:
        """Two phones' pictures must not mix, so a page that was just opened takes over."""
        with self._lock:
            now = monotonic()
            if not welcome():  # The link ended while the picture was on its way.
                raise Refusal.say("The link has ended.")
            if not self.feed:
                self._cameras.use_phone(self.name, self._phone)
            feed = self.feed
            assert feed
            if caller != self._caller:
                if call.leaving or not (is_new or now - self._called_at > SILENT_AFTER):
                    raise Refusal.say("Another phone has this link now.")
                self._caller, self._sent_at = caller, -math.inf
                if feed is self._cameras.main:
                    self._cameras.reconciler.lose_track()
            self._called_at = -math.inf if call.leaving else now
            if call.picture:
                self._sent_at, self._was_asked_for = now, self._asked
            feed.child.forward(call)
            self._asked = now - self._sent_at > _ASK_AFTER and self._needs_a_picture(feed)
            return {"send": self._asked, "watch": self._zones(feed)}

    def hang_up(self) -> None:
        with self._lock:
            self._cameras.use_phone(self.name, None)

    def _needs_a_picture(self, feed: Feed) -> bool:
        """Also once more where a slot is unsure, since the lens may have been finding its focus."""
        if self._sent_at == -math.inf or feed.health in (STARTING, *PICTURE_WANTED):
            return True
        rows = (seen := feed.observation) and seen.sighting
        return not self._was_asked_for and any(not s.sure for row in rows or () for s in row)

    def _zones(self, feed: Feed) -> dict[int, list[float]]:
        """Each one's box in the phone's own picture. Hands elsewhere don't matter."""
        rows, view = self._cameras.rows_in(feed), self._cameras.view_of(feed)
        zones = {s: box_of(each, view) for s, each in self._cameras.patches_in(feed).items()}
        if rows or not zones:
            zones[ROWS] = box_of(() if feed.observation and feed.observation.lost else rows, view)
        return zones
