"""The deck in use, seen through the catalogue. A deck may call "Rat Man 4" `rat-man-4`."""

from functools import lru_cache
from pathlib import Path

from flask import g

from companion.devices.camera import Camera
from companion.games import GAMES
from companion.games.bagged_boarded.edition.catalogue import CardId, Catalogue
from companion.games.bagged_boarded.edition.facts import GAME_ID
from companion.storage.editions import owners_edition
from vision.deck.store import Deck


class Collection:
    def __init__(self, camera: Camera, data: Path) -> None:
        self._camera, self._data = camera, data

    @property
    def deck(self) -> Deck:
        return self._camera.deck

    def catalogue(self) -> Catalogue:
        """That of the game on the table, or else of the owner's box."""
        if "catalogue" not in g:
            live = g.snapshot.live
            if live and live.game.id == GAME_ID and not live.status.over:
                g.catalogue = live.setup.edition.catalogue
            else:
                g.catalogue = owners_edition(self._data, GAMES[GAME_ID]).catalogue
        catalogue: Catalogue = g.catalogue
        return catalogue

    def names(self) -> dict[str, CardId | None]:
        """What each of the deck's ids stands for, if anything."""
        return _names(self.deck, self.deck.revision(), self.catalogue())

    def learnt(self) -> dict[CardId, str]:
        """The deck's id for each card that it knows."""
        return {card: id_ for id_, card in self.names().items() if card}


@lru_cache(maxsize=1)
def _names(deck: Deck, revision: int, catalogue: Catalogue) -> dict[str, CardId | None]:
    found = {id_: catalogue.find_card(id_) for id_ in deck.ids()}
    return {id_: card.id if card else None for id_, card in found.items()}
