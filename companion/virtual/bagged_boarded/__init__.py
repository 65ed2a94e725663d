"""Bagged & Boarded at the virtual table."""

from companion.virtual.bagged_boarded.collectors import Collectors

__all__ = ["Collectors"]
