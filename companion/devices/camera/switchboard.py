"""The server's end of a phone's calls: which phone is the camera, and what it is asked for."""

import math
import threading
from collections.abc import Callable
from time import monotonic

import numpy as np

from companion.devices.camera.camera import Camera
from companion.devices.camera.phone import PICTURE_WANTED, SILENT_AFTER, Call, Phone
from companion.devices.camera.shots import STARTING
from companion.engine.errors import Refusal
from vision.track.views import AS_IT_COMES

_ASK_AFTER = 4.0


class Switchboard:
    """The first call makes the phone the camera's source. Hanging up brings the old one back."""

    def __init__(self, camera: Camera) -> None:
        self._camera, self._phone = camera, Phone()
        self._displaced = camera.source
        self._caller = ""
        self._called_at = self._sent_at = -math.inf
        self._asked = self._was_asked_for = False
        self._lock = threading.Lock()

    @property
    def sending(self) -> bool:
        camera = self._camera
        return camera.source is self._phone and camera.source_health not in PICTURE_WANTED

    def take(
        self, call: Call, caller: str, is_new: bool, welcome: Callable[[], object]
    ) -> dict[str, object]:
        """Two phones' pictures must not mix, so a page that was just opened takes over."""
        with self._lock:
            now = monotonic()
            if not welcome():  # The link ended while the picture was on its way.
                raise Refusal.say("The link has ended.")
            if caller != self._caller:
                if call.leaving or not (is_new or now - self._called_at > SILENT_AFTER):
                    raise Refusal.say("Another phone is the camera now.")
                self._caller, self._sent_at = caller, -math.inf
                self._camera.reconciler.lose_track()
            if self._camera.source is not self._phone:
                self._displaced = self._camera.source
                self._camera.use_source(self._phone)
            self._called_at = -math.inf if call.leaving else now
            if call.picture:
                self._sent_at, self._was_asked_for = now, self._asked
            self._camera.child.forward(call)
            self._asked = now - self._sent_at > _ASK_AFTER and self._needs_a_picture()
            return {"send": self._asked, "watch": self._round_the_rows()}

    def hang_up(self) -> None:
        with self._lock:
            if self._camera.source is self._phone:
                self._camera.use_source(self._displaced)

    def _needs_a_picture(self) -> bool:
        """Also once more where a slot is unsure, since the lens may have been finding its focus."""
        if self._sent_at == -math.inf or self._camera.source_health in (STARTING, *PICTURE_WANTED):
            return True
        rows = (seen := self._camera.last_observation) and seen.sighting
        return not self._was_asked_for and any(not s.sure for row in rows or () for s in row)

    def _round_the_rows(self) -> list[float]:
        """Left, top, right and bottom, in the phone's own picture. Hands elsewhere don't matter."""
        camera = self._camera
        if not camera.marks or ((seen := camera.last_observation) and seen.lost):
            return [0, 0, 1, 1]
        corners = camera.view.carry(np.concatenate(camera.marks), AS_IT_COMES).clip(0, 1)
        return [*corners.min(axis=0).round(2).tolist(), *corners.max(axis=0).round(2).tolist()]
