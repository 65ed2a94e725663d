"""Synthetic camera pictures of the reserve rows, with the truth about each."""

from companion.virtual.frames.conditions import CLEAN, Conditions
from companion.virtual.frames.scene import FACE_DOWN, Frame, Scene
from companion.virtual.frames.snapshots import enrolment_photo, spread_photo

__all__ = ["CLEAN", "FACE_DOWN", "Conditions", "Frame", "Scene", "enrolment_photo", "spread_photo"]
