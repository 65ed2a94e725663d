"""What the camera's set-up page keeps: where the zones lie, and which deck is in use."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import cv2
import msgspec
import numpy as np
from numpy.typing import ArrayLike

from companion.engine.errors import BadInput, Refusal
from companion.storage.files import UNREADABLE, read_json, write_whole
from vision.deck.store import deck_folder
from vision.errors import VisionError
from vision.pictures import Picture
from vision.quads import Quad
from vision.readings import Corners
from vision.track.views import View

FORMAT = 2

Marks = tuple[Corners, ...]
"""Each row's corners, from its top left as the players see it, as shares of the picture."""

Patches = Mapping[int, Corners]
"""The corners of each seat's patch of table, clockwise, as shares of the picture."""

_LEAST_AREA = 0.002
_MOST_SHARED = 0.05


class Patch(msgspec.Struct, frozen=True):
    camera: str
    corners: Corners


class CameraSetup(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    format: int
    rows: Marks = ()
    deck: str | None = None
    camera: str = ""
    """The one over the rows."""
    views: dict[str, View] = {}
    """By camera. Zones are marked on the picture as this leaves it."""
    patches: dict[int, Patch] = {}
    game: str = ""
    """The one that the patches were marked for."""
    players: tuple[str, ...] = ()

    def handed_to(self, camera: str) -> "CameraSetup":
        """The camera over the rows may come back under another name."""
        patches = {
            seat: Patch(camera, patch.corners) if patch.camera == self.camera else patch
            for seat, patch in self.patches.items()
        }
        views = {camera if key == self.camera else key: view for key, view in self.views.items()}
        return msgspec.structs.replace(self, camera=camera, views=views, patches=patches)


def as_marks(rows: Sequence[Quad], picture: Picture) -> Marks:
    return _rounded(row / picture.shape[1::-1] for row in rows)


def carried(marks: Marks, old: View, new: View) -> Marks:
    """The same patches of table. In a mirror, a row begins at its other end."""
    order = [0, 1, 2, 3] if old.mirrored == new.mirrored else [1, 0, 3, 2]
    return _rounded(old.carry(row, new)[order] for row in marks)


def _rounded(zones: Iterable[ArrayLike]) -> Marks:
    rows = (np.asarray(zone, float).round(5).tolist() for zone in zones)
    return tuple((tuple(a), tuple(b), tuple(c), tuple(d)) for a, b, c, d in rows)


def load_setup(file: Path) -> CameraSetup:
    try:
        setup = read_json(file, CameraSetup, FORMAT)
        check_marks(setup.rows)
        for seat, patch in setup.patches.items():
            check_patches({seat: patch.corners}, ())
        if setup.deck is not None:
            deck_folder(file.parent, setup.deck)
    except FileNotFoundError:
        return CameraSetup(FORMAT)
    except OSError as error:
        raise BadInput(f"{file}: it can't be read ({error.strerror}).") from error
    except (*UNREADABLE, Refusal, VisionError) as error:
        raise BadInput(f"{file} is damaged ({str(error).rstrip('.')}).") from error
    return setup


def save_setup(file: Path, setup: CameraSetup) -> None:
    try:
        with suppress(*UNREADABLE):
            read_json(file, CameraSetup, FORMAT)  # A newer release's is not overwritten.
        write_whole(file, msgspec.json.encode(setup))
    except BadInput as error:
        raise Refusal.say(
            "The camera's set-up can't be stored. %(reason)s", reason=error.reason
        ) from error


def check_marks(marks: Marks) -> None:
    # A row may reach a little past the picture, as the margin round its cards does.
    if not all(-0.25 <= share <= 1.25 for row in marks for corner in row for share in corner):
        raise Refusal.say("A row's corners must lie in the picture.")
    rows = [np.array(row, np.float32) for row in marks]
    for index, row in enumerate(rows):
        size = cv2.contourArea(row, oriented=True)
        if size < _LEAST_AREA or not cv2.isContourConvex(row):
            raise Refusal.say(
                "A row is twisted or too small. Put its four corners round its cards."
            )
        if any(cv2.intersectConvexConvex(row, other)[0] > size / 3 for other in rows[:index]):
            raise Refusal.say("The rows lie on top of each other. Put each round its own cards.")


def check_patches(patches: Patches, rows: Marks) -> None:
    """A card where two zones overlap would be counted in both."""
    taken = [np.array(row, np.float32) for row in rows]
    for corners in patches.values():
        if not all(-0.25 <= share <= 1.25 for corner in corners for share in corner):
            raise Refusal.say("A display's corners must lie in the picture.")
        patch = np.array(corners, np.float32)
        size = cv2.contourArea(patch, oriented=True)
        if size < _LEAST_AREA or not cv2.isContourConvex(patch):
            raise Refusal.say("A display's patch is twisted or too small. Drag its corners apart.")
        for other in taken:
            smaller = min(size, cv2.contourArea(other))
            if cv2.intersectConvexConvex(patch, other)[0] > _MOST_SHARED * smaller:
                raise Refusal.say("A display's patch overlaps another, or the rows. Drag it clear.")
        taken.append(patch)
