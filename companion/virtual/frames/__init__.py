"""Synthetic camera pictures of rows of cards, with the truth about each."""

from companion.virtual.frames.conditions import CLEAN, Conditions
from companion.virtual.frames.scene import Frame, Scene
from companion.virtual.frames.snapshots import enrolment_photo, spread_photo

__all__ = ["CLEAN", "Conditions", "Frame", "Scene", "enrolment_photo", "spread_photo"]
