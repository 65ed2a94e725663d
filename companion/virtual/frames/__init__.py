"""Synthetic camera pictures of cards on a table, with the truth about each."""

from companion.virtual.frames.conditions import CLEAN, Conditions
from companion.virtual.frames.scene import Frame, Scene
from companion.virtual.frames.whole_table import WholeTable

__all__ = ["CLEAN", "Conditions", "Frame", "Scene", "WholeTable"]
