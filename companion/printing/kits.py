"""Something to print, made from the owner's edition of its game."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.engine.game import AnyGame
from companion.engine.words import Words
from companion.printing.booklet import Booklet, bind
from companion.printing.fonts import Fonts
from companion.storage.editions import owners_edition

# ReportLab's fonts are shared, and embedding one moves its place in the file.
_PRESS = threading.Lock()


@dataclass(frozen=True)
class Kit:
    title: Words
    summary: Words
    game: AnyGame
    lay_out: Callable[[Any], Booklet]

    def booklet(self, data: Path) -> Booklet:
        return self.lay_out(owners_edition(data, self.game))

    def pdf(self, data: Path, paper: str) -> bytes:
        with _PRESS:
            return bind(self.booklet(data), paper, Fonts(data))
