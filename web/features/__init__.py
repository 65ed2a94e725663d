"""How a part that not every table has, such as the camera, joins the dashboard."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Blueprint

from companion.engine.options import PickSeveral
from companion.engine.words import Words


@dataclass(frozen=True)
class Feature:
    blueprint: Blueprint
    links: tuple[tuple[Words, str], ...] = ()
    """Labels and endpoints for the host's menu."""
    home_links: tuple[tuple[Words, str], ...] = ()
    """The same for the page where a game is chosen."""
    panel: Callable[[], str] | None = None
    """Renders its piece of the strip under the shared screen."""
    undo: Callable[[], tuple[str, int, Words] | None] | None = None
    """A step of its own that is later than the game's last entry, for the shared screen's Undo:
    the address to post to, the step's number, and its line."""
    notice: Callable[[], str] | None = None
    """Renders something at the top of the page where a game is chosen."""
    picker_tool: Callable[[PickSeveral], str] | None = None
    """Renders something above a pick of several, such as another way to tick its choices."""
    for_seats: bool = False
    """Whether seats may use its routes too."""
