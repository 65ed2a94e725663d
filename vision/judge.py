"""Deciding what lies in a place, once there are leads to it.

A card is named only if it fits well by itself and clearly better than any rival, as a whole and
in its number.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from vision.deck import Entry, Kind
from vision.differences import differences
from vision.faces import Face, card_of
from vision.fitting import Fit
from vision.library import Family, Library
from vision.numbers import NumberFit, Numbers
from vision.places import Places
from vision.quads import Quad, Scene
from vision.shortlist import Lead

# So many different covers with no look-alike among them show that a deck has none.
ENOUGH_COVERS = 40

_FAINTEST_LEAD = 0.3
_RIVALS_WITHIN = 0.22  # of the best lead's likeness
_MOST_FITS = 8
_MARGIN = 0.05  # of misfit


@dataclass(frozen=True)
class Verdict:
    """`entry` is set when sure. `matched` says that the art, at least, is the first guess's."""

    card: Quad
    entry: Entry | None = None
    guesses: tuple[str, ...] = ()
    matched: bool = False
    shown: float = 0  # the share of the first guess that is there


@dataclass(frozen=True)
class _Candidate:
    family: Family
    fit: Fit
    numbers: list[list[NumberFit]] = field(default_factory=list)  # for each member, in each box


class Judge:
    """For a library as it stands; make another when that changes."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._places = Places(library.families)
        self._numbers = lru_cache(None)(self._make_numbers)
        covers = sum(family.kind is Kind.CARD for family in library.families)
        self.knows_numbers = self._places.known or covers >= ENOUGH_COVERS

    def judge(self, scene: Scene, leads: Sequence[Lead]) -> Verdict | None:
        """None if no lead comes to anything."""
        fits = self._fits(scene, leads)
        if not fits:
            return None
        (family, fit), *others = fits
        card = card_of(fit.face.quad)
        if not fit.good:
            return Verdict(card, guesses=self._guesses(fits, leads), shown=fit.shown)
        level = [(f, other) for f, other in others if other.close and _level(fit, other)]
        ranked = self._by_number([(family, fit), *level])
        (entry, numbers), *rivals = ranked
        sure = all(number.good for number in numbers) and all(
            _beats(numbers, other) or _interchangeable(entry, rival) for rival, other in rivals
        )
        sure = sure and any(member.entry == entry for member in family.members)
        if sure and entry.kind is Kind.CARD and not numbers:
            sure = not differences(self._library.face(family), fit.face)
        ids = [each.id for each, _ in ranked if each.kind is Kind.CARD]
        guesses = tuple(dict.fromkeys([*ids, *self._guesses(fits, leads)]))[:3]
        return Verdict(card, entry if sure else None, guesses, True, fit.shown)

    def guesses(self, leads: Sequence[Lead]) -> tuple[str, ...]:
        return self._guesses([], leads)

    def duplicates(self) -> list[tuple[str, str]]:
        pairs = []
        for family in self._library.families:
            if family.kind is not Kind.CARD:
                continue
            for index, member in enumerate(family.members[:-1]):
                scene = member.scene()
                fits = [numbers.fits(scene, member.face) for numbers in self._numbers(family)]
                pairs += [
                    (member.entry.id, other.entry.id)
                    for later, other in enumerate(family.members)
                    if later > index and all(box[later].good for box in fits)
                ]
        return pairs

    def _fits(self, scene: Scene, leads: Sequence[Lead]) -> list[tuple[Family, Fit]]:
        """The families that could be laid over the card, best first."""
        fits: dict[Family, Fit] = {}
        for lead in leads[:_MOST_FITS]:
            if lead.likeness < max(_FAINTEST_LEAD, leads[0].likeness - _RIVALS_WITHIN):
                break
            family = self._library.families[lead.index]
            fit = self._library.pattern(family).fit(Face(scene, lead.quad))
            if fit and (family not in fits or fit.misfit < fits[family].misfit):
                fits[family] = fit
        return sorted(fits.items(), key=lambda each: each[1].misfit)

    def _by_number(self, fits: list[tuple[Family, Fit]]) -> list[tuple[Entry, list[NumberFit]]]:
        """Every member of these families, with how its number fits in each box, best first."""
        ranked = []
        for family, fit in fits:
            boxes = [each.fits(fit.face.scene, fit.face.quad) for each in self._numbers(family)]
            for index, member in enumerate(family.members):
                ranked.append((member.entry, [box[index] for box in boxes]))
        return sorted(ranked, key=lambda each: max((n.unexplained for n in each[1]), default=0))

    def _make_numbers(self, family: Family) -> list[Numbers]:
        boxes = self._places.boxes(family)
        faces = [(member.scene(), member.face) for member in family.members] if boxes else []
        return [Numbers(box, faces) for box in boxes]

    def _guesses(self, fits: list[tuple[Family, Fit]], leads: Sequence[Lead]) -> tuple[str, ...]:
        cards = [(family, fit) for family, fit in fits if family.kind is Kind.CARD]
        ids = [entry.id for entry, _ in self._by_number(cards[:1])]
        families = [family for family, _ in cards]
        families += [self._library.families[lead.index] for lead in leads]
        ids += [m.entry.id for f in families if f.kind is Kind.CARD for m in f.members]
        return tuple(dict.fromkeys(ids))[:3]


def _level(best: Fit, other: Fit) -> bool:
    return other.misfit < best.misfit + max(_MARGIN, 0.3 * best.misfit)


def _beats(numbers: list[NumberFit], rival: list[NumberFit]) -> bool:
    return any(own.beats(other) for own, other in zip(numbers, rival, strict=False))


def _interchangeable(one: Entry, other: Entry) -> bool:
    """Two pictures of backs, or of empty slots, give the same answer."""
    return one.kind is other.kind is not Kind.CARD
