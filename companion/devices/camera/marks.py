"""What the camera's set-up page keeps: where the rows lie, and which deck is in use."""

import os
from pathlib import Path

import cv2
import msgspec
import numpy as np

from companion.engine.errors import BadInput, Refusal
from vision.readings import Corners

FORMAT = 1

Marks = tuple[Corners, ...]
"""Each row's corners, from its top left as the players see it, as shares of the picture."""

_LEAST_AREA = 0.002


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class CameraSetup(_Versioned, frozen=True):
    rows: Marks = ()
    deck: str | None = None


def load_setup(file: Path) -> CameraSetup:
    try:
        raw = file.read_bytes()
        if (version := msgspec.json.decode(raw, type=_Versioned).format) > FORMAT:
            raise BadInput(
                f"{file}: made by a newer release (format {version}; this one reads {FORMAT})."
            )
        setup = msgspec.json.decode(raw, type=CameraSetup)
        check_marks(setup.rows)
    except FileNotFoundError:
        return CameraSetup(FORMAT)
    except OSError as error:
        raise BadInput(f"{file}: it can't be read ({error.strerror}).") from error
    except (msgspec.DecodeError, UnicodeError, Refusal) as error:
        raise BadInput(
            f"{file}: {str(error).rstrip('.')}. Delete the file and mark the rows again."
        ) from error
    return setup


def save_setup(file: Path, setup: CameraSetup) -> None:
    draft = file.with_suffix(".new")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            stream.write(msgspec.json.encode(setup))
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    except OSError as error:
        raise Refusal(f"The camera's set-up can't be stored: {error.strerror}.") from error


def check_marks(marks: Marks) -> None:
    # A row may reach a little past the picture, as the margin round its cards does.
    if not all(-0.25 <= share <= 1.25 for row in marks for corner in row for share in corner):
        raise Refusal("A row's corners must lie in the picture.")
    rows = [np.array(row, np.float32) for row in marks]
    for index, row in enumerate(rows):
        size = cv2.contourArea(row, oriented=True)
        if size < _LEAST_AREA or not cv2.isContourConvex(row):
            raise Refusal("A row is twisted or too small. Put its four corners round its cards.")
        if any(cv2.intersectConvexConvex(row, other)[0] > size / 3 for other in rows[:index]):
            raise Refusal("The rows lie on top of each other. Put each round its own cards.")
