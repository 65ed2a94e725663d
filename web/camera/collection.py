"""The deck in use, seen through a game's catalogue. A deck may spell a card's id its own way."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from flask import g

from companion.devices.camera import Camera
from companion.devices.camera.cards import Cards
from companion.engine.errors import Refusal
from companion.engine.names import quoted
from companion.engine.words import Words
from companion.plugin import Plugin, Plugins, practice_cards
from companion.storage.editions import owners_edition
from companion.storage.owners_editions import EditionStore
from companion.table.snapshot import LiveGame
from vision.deck.store import Deck


class Collection:
    def __init__(
        self, camera: Camera, data: Path, with_cards: Plugins, *, teaching: bool = False
    ) -> None:
        self._teaching = teaching
        self._camera, self._data, self._plugins = camera, data, with_cards

    @property
    def deck(self) -> Deck:
        return self._camera.deck

    def catalogue(self) -> Cards:
        """That of the game on the table, or else of the owner's box."""
        if "catalogue" not in g:
            live, plugin = self._playing(), self._plugin()
            assert plugin.cards
            if live and (rules := plugin.game.row_rules):
                g.catalogue = plugin.cards(rules.edition(live.state))
            else:
                g.catalogue = plugin.cards(owners_edition(self._data, plugin.game))
        catalogue: Cards = g.catalogue
        return catalogue.once_each or catalogue if self._teaching else catalogue

    def add_series(self, name: str, number: str) -> str:
        """Put a name into the catalogue. Returns its card of that number."""
        before, number = self.catalogue(), number.strip().lstrip("#0")
        if not before.new_series or all(number not in e.values() for e in before.series.values()):
            raise Refusal.say("No card has the number %(number)s.", number=quoted(number))
        if self._playing():
            g.table.submit(before.new_series.command(name))
        else:
            added, learnt = before.new_series.added, self.learnt()
            used = [each for each, cards in before.series.items() if cards.keys() & learnt.keys()]
            EditionStore(self._data).revise(self._plugin().game, lambda old: added(old, name, used))
        g.snapshot = g.table.snapshot()
        del g.catalogue
        return self.catalogue().named(f"{name} {number}")

    def practice_cards(self) -> Cards:
        cards = practice_cards([self._plugin()])
        assert cards
        return cards

    def row_titles(self) -> Sequence[Words]:
        rules = self._plugin().game.row_rules
        return rules.titles if rules else ()

    def names(self) -> dict[str, str | None]:
        """The card that each of the deck's ids stands for, if any."""
        return _names(self.deck, self.deck.revision(), self.catalogue())

    def learnt(self) -> dict[str, str]:
        """The deck's id for each card that it knows."""
        return {card: id_ for id_, card in self.names().items() if card}

    def _playing(self) -> LiveGame | None:
        live: LiveGame | None = g.snapshot.live
        ours = live and live.game.id == self._plugin().game.id and not live.status.over
        return live if ours else None

    def _plugin(self) -> Plugin:
        live, first = g.snapshot.live, next(iter(self._plugins.values()))
        return self._plugins.get(live.game.id, first) if live else first


@lru_cache(maxsize=2)
def _names(deck: Deck, revision: int, catalogue: Cards) -> dict[str, str | None]:
    return {id_: catalogue.find(id_) for id_ in deck.ids()}
