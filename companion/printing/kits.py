"""The kits that can be printed, each from the owner's edition of its game."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.engine.game import AnyGame
from companion.engine.words import Words
from companion.games.bag_or_basket.printing.kit import bag_or_basket
from companion.games.bag_or_basket.rules.game import GAME as BAG_OR_BASKET
from companion.games.bagged_boarded.printing.deck import practice_deck
from companion.games.bagged_boarded.printing.mat import camera_mat
from companion.games.bagged_boarded.rules.game import GAME as BAGGED_AND_BOARDED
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


KITS = {
    "bag-or-basket": Kit(
        BAG_OR_BASKET.title,
        "The whole game: board, discs, pawns, baskets, handbags, check lists and rule book.",
        BAG_OR_BASKET,
        bag_or_basket,
    ),
    "practice-deck": Kit(
        "Practice deck",
        "Original comic covers with their backs, to try the camera without the game.",
        BAGGED_AND_BOARDED,
        practice_deck,
    ),
    "camera-mat": Kit(
        "Camera mat",
        "Bagged & Boarded's two reserve rows. The camera finds them with nothing to mark.",
        BAGGED_AND_BOARDED,
        camera_mat,
    ),
}
