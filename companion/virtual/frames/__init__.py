"""Synthetic camera pictures of rows of cards, with the truth about each."""

from companion.virtual.frames.conditions import CLEAN, Conditions
from companion.virtual.frames.scene import Frame, Scene

__all__ = ["CLEAN", "Conditions", "Frame", "Scene"]
