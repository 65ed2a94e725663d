"""What a player owns, as plain data for pricing and scoring."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from companion.engine.money import Cents
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero

Zone = Literal["loose", "bagged", "displayed"]


class Comic(Struct, frozen=True, omit_defaults=True):
    card: CardId
    signed: bool = False


class DisplayedSet(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    hero: Hero
    comics: tuple[Comic, ...]
    slab: Cents | None = None


class Holdings(Struct, frozen=True, omit_defaults=True):
    """`by_hand` is the money from endgame cards that the table settles itself."""

    name: str
    cash: Cents = 0
    sets: tuple[DisplayedSet, ...] = ()
    bagged: tuple[Comic, ...] = ()
    loose: tuple[Comic, ...] = ()
    by_hand: Cents = 0

    def comics(self) -> Iterator[tuple[Zone, Comic]]:
        for displayed in self.sets:
            yield from (("displayed", comic) for comic in displayed.comics)
        yield from (("bagged", comic) for comic in self.bagged)
        yield from (("loose", comic) for comic in self.loose)


class DealtCard(Struct, frozen=True, omit_defaults=True):
    """An endgame card in play, by its name in the edition, and the publisher token on it."""

    card: str
    publisher: str | None = None
