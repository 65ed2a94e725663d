"""What the print on an untaught card suggests. It is only ever asked, never entered or learnt."""

import string
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from companion.devices.camera.cards import Cards
from companion.devices.camera.child import Child
from companion.devices.camera.worker import Worker
from companion.engine.errors import Refusal
from vision.lettering.guessing import Cover, guess_card
from vision.lettering.model import Model, is_installed
from vision.lettering.names import Names
from vision.pictures import Picture, load_picture
from vision.quads import Scene, frame

_AT_ONCE = 5
"""The child watches the rows only between its jobs."""
_WORTH_A_NOD, _NUMBER_READ, _NO_OTHER_TITLE = 0.6, 0.7, 0.85


@dataclass(frozen=True)
class Offer:
    card: str = ""
    """Read well enough to be confirmed along with others."""
    likely: tuple[str, ...] = ()
    new_series: str = ""
    """A title that the catalogue lacks."""
    number: str = ""
    upside_down: bool = False

    @classmethod
    def of(cls, cover: Cover, catalogue: Cards) -> "Offer":
        named = ((catalogue.find(guess.name), guess) for guess in cover.guesses)
        found = [(card, guess) for card, guess in named if card]
        fit, number = (found[0][1].fit, found[0][1].number) if found else (0, 0)
        new = cover.title and cover.number and fit < _NO_OTHER_TITLE
        return cls(
            found[0][0] if fit > _WORTH_A_NOD and number > _NUMBER_READ else "",
            tuple(dict.fromkeys(card for card, _ in found))[: 3 if number else 1],
            string.capwords(cover.title) if new and catalogue.new_series else "",
            cover.number,
            upside_down=cover.corners[0][1] > cover.corners[2][1],
        )


def offers_for(child: Child, cuts: Sequence[Picture], catalogue: Cards) -> list[Offer]:
    """Without the model, they are all blank."""
    if not is_installed():
        return [Offer()] * len(cuts)
    lots = (cuts[start : start + _AT_ONCE] for start in range(0, len(cuts), _AT_ONCE))
    covers = (cover for lot in lots for cover in child.ask(_read, lot, _names(catalogue)))
    return [Offer.of(cover, catalogue) for cover in covers]


class SlotOffers:
    """Each slot that asks is read once, in the background, and again if the names change."""

    def __init__(self, child: Callable[[], Child], repaint: Callable[[], object]) -> None:
        self._child, self._repaint = child, repaint
        self._covers: dict[int, tuple[Cover | None, tuple[str, ...]]] = {}
        self._busy = threading.Lock()

    def of(
        self, serials: Sequence[int], catalogue: Cards, in_play: Sequence[str]
    ) -> dict[int, Offer]:
        """Those that have been read so far. The pages are repainted when there are more."""
        names = _names(catalogue)
        known = {serial: read for serial in serials if (read := self._covers.get(serial))}
        offers = {s: Offer.of(cover, catalogue) for s, (cover, _) in known.items() if cover}
        unread = [
            serial
            for serial in serials
            if serial not in known
            or (known[serial][1] != names and not _is_clear(known[serial][0]))
        ][:_AT_ONCE]
        if unread and is_installed() and self._busy.acquire(blocking=False):
            # Not from `known`: the last reading may have come in since.
            kept = {serial: read for serial, read in self._covers.items() if serial in serials}
            self._covers = kept | dict.fromkeys(unread, (None, names))
            reading = self._child().tell(_read_slots, unread, names)
            reading.add_done_callback(partial(self._hear, names))
        cards = [offer.card for offer in offers.values()]
        fit = {card for card in cards if card in in_play and cards.count(card) == 1}
        return {
            s: offer if offer.card in fit else replace(offer, card="")
            for s, offer in offers.items()
        }

    @property
    def reading(self) -> bool:
        return self._busy.locked()

    def _hear(self, names: tuple[str, ...], reading: Future[dict[int, Cover]]) -> None:
        if not reading.exception():  # Else the slots ask as they would with no guess.
            self._covers |= {serial: (cover, names) for serial, cover in reading.result().items()}
        self._busy.release()
        self._repaint()


def _is_clear(cover: Cover | None) -> bool:
    return bool(cover and cover.clear)


@lru_cache(maxsize=2)
def _names(catalogue: Cards) -> tuple[str, ...]:
    """A card goes by its title, and by each series that it is in."""
    series = catalogue.series.items()
    labelled = (f"{name} {label}" for name, labels in series for label in labels.values())
    return tuple(dict.fromkeys([*catalogue.titles.values(), *labelled]))


def _read(_: Worker, cuts: Iterable[Picture], names: Sequence[str]) -> list[Cover]:
    """In the child. The model's memory is given back afterwards."""
    model, listed = Model(), Names(names)
    return [guess_card(model, Scene(cut), frame(Scene(cut).size), listed) for cut in cuts]


def _read_slots(worker: Worker, serials: Sequence[int], names: Sequence[str]) -> dict[int, Cover]:
    cuts = {}
    for serial in serials:
        with suppress(Refusal):  # That slot has changed since.
            cuts[serial] = load_picture(worker.close_up(serial))
    return dict(zip(cuts, _read(worker, cuts.values(), names), strict=True))
