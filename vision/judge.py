"""Deciding what lies in a place, once there are leads to it.

A card is named only if it fits well by itself and clearly better than any rival, as a whole and
in its number.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from vision.deck import Entry, Kind
from vision.differences import differences
from vision.faces import Face, card_of
from vision.figures import Figures
from vision.fitting import Fit
from vision.library import READY, Family, Library
from vision.numbers import Box, NumberFit, Numbers
from vision.places import Places
from vision.quads import Quad, Scene
from vision.shortlist import Lead
from vision.titles import is_other_print, long_clashes

# So many different covers with no look-alike among them show that a deck has none.
ENOUGH_COVERS = 40

_FAINTEST_LEAD = 0.3
_LEADS_WITHIN = 0.22  # of the best lead's likeness
_MOST_FITS, _MOST_FAILURES = 8, 4
_MARGIN = 0.05  # of misfit
_PLAINLY_THE_NUMBER = 0.015  # unexplained
_MOST_DECOYS = 8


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
    entry: Entry
    family: Family
    fit: Fit
    numbers: list[NumberFit]

    def rank(self) -> tuple[bool, float, float]:
        unexplained = max((number.unexplained for number in self.numbers), default=0)
        if all(number.good for number in self.numbers):
            return False, self.fit.misfit, unexplained
        return True, unexplained, self.fit.misfit

    def beats(self, rival: "_Candidate") -> bool:
        # Two pictures of backs, or of empty slots, give the same answer.
        return (
            (self.entry.kind is rival.entry.kind and self.entry.kind is not Kind.CARD)
            or _fits_better(self.fit, rival.fit)
            or any(
                own.beats(other) for own, other in zip(self.numbers, rival.numbers, strict=False)
            )
        )


class Judge:
    """For a library as it stands; make another when that changes."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._places = Places(library.families)
        self._numbers = lru_cache(None)(self._make_numbers)
        self._figures = lru_cache(READY)(lambda family: Figures(library.face(family)))
        self._numbered = sorted(
            (f for f in library.families if len(f.members) > 1), key=lambda f: -len(f.members)
        )
        covers = sum(family.kind is Kind.CARD for family in library.families)
        self.knows_numbers = self._places.known or covers >= ENOUGH_COVERS

    def judge(self, scene: Scene, leads: Sequence[Lead]) -> Verdict | None:
        """None if no lead comes to anything."""
        verdict = self._verdict(self._fits(scene, leads, hasty=True), leads)
        if verdict and verdict.matched and not verdict.entry and self._has_rivals(leads):
            # Its look-alike may have been learnt from a picture too unlike to join the family.
            return self._verdict(self._fits(scene, leads, hasty=False), leads)
        return verdict

    def _has_rivals(self, leads: Sequence[Lead]) -> bool:
        near = (lead for lead in leads if lead.likeness > leads[0].likeness - _LEADS_WITHIN)
        return len({lead.index for lead in near}) > 1

    def _verdict(self, fits: list[tuple[Family, Fit]], leads: Sequence[Lead]) -> Verdict | None:
        if not fits:
            return None
        best = fits[0][1]
        if not best.good:
            return Verdict(
                card_of(best.face.quad), None, self._guesses(fits, leads), False, best.shown
            )
        contenders = [
            (f, fit) for f, fit in fits if fit.good or (fit.close and not _fits_better(best, fit))
        ]
        winner, *rivals = ranked = self._candidates(contenders)
        sure = all(map(winner.beats, rivals)) and self._holds_by_itself(winner)
        ids = [each.entry.id for each in ranked if each.entry.kind is Kind.CARD]
        guesses = tuple(dict.fromkeys([*ids, *self._ids(fits, leads)]))[:3]
        card = card_of(winner.fit.face.quad)
        return Verdict(card, winner.entry if sure else None, guesses, True, winner.fit.shown)

    def prepare(self) -> None:
        """Do now what the first sight of each card would otherwise have to."""
        if not self._places.known:
            for family in self._library.families[:READY]:
                self._figures(family)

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

    def _fits(
        self, scene: Scene, leads: Sequence[Lead], *, hasty: bool
    ) -> list[tuple[Family, Fit]]:
        """The families that could be laid over the card, best first."""
        fits: dict[Family, Fit] = {}
        failures = 0
        bar = max(_FAINTEST_LEAD, leads[0].likeness - _LEADS_WITHIN) if leads else 0
        for lead in leads[:_MOST_FITS]:
            family = self._library.families[lead.index]
            known = fits.get(family)
            if lead.likeness < bar or (known and known.same_art):
                continue
            fit = self._library.pattern(family).fit(Face(scene, lead.quad))
            if fit and (not known or fit.misfit < known.misfit):
                fits[family] = fit
                if fit.good and hasty:
                    # The cleaner the fit, the more alike a card must look to be its rival.
                    bar = max(bar, lead.likeness - 0.03 - fit.misfit)
            failures += not (fit and fit.close)
            if failures == _MOST_FAILURES:
                break
        return sorted(fits.items(), key=lambda each: each[1].misfit)

    def _candidates(self, fits: list[tuple[Family, Fit]]) -> list[_Candidate]:
        """Every member of these families, best first."""
        candidates = []
        for family, fit in fits:
            boxes = [each.fits(fit.face.scene, fit.face.quad) for each in self._numbers(family)]
            for index, member in enumerate(family.members):
                candidates.append(
                    _Candidate(member.entry, family, fit, [box[index] for box in boxes])
                )
        return sorted(candidates, key=_Candidate.rank)

    def _holds_by_itself(self, candidate: _Candidate) -> bool:
        family, face = candidate.family, candidate.fit.face
        if not (candidate.fit.good and all(number.good for number in candidate.numbers)):
            return False
        boxes = zip(self._numbers(family), candidate.numbers, strict=True)
        if any(self._is_another(family, face, own.box, fit) for own, fit in boxes):
            return False
        if family.kind is not Kind.CARD:
            return True
        shown_where = candidate.numbers and (len(family.members) > 1 or self._places.known)
        clashes = long_clashes(candidate.fit)
        if shown_where and not clashes:
            return True
        known = self._library.face(family)
        if any(is_other_print(known, face, clash) for clash in clashes):
            return False
        if shown_where:
            return True
        # Nothing has shown where a sibling of this card would differ, so look everywhere.
        return not (
            self._figures(family).differ(known, face, must_show=not self.knows_numbers)
            or differences(known, candidate.fit)
        )

    def _is_another(self, family: Family, face: Face, box: Box, fit: NumberFit) -> bool:
        """A number that only just fits may be one that this family lacks and another has."""
        if fit.unexplained < _PLAINLY_THE_NUMBER:
            return False
        others = (each for f in self._numbered if f is not family for each in self._numbers(f))
        return any(
            other.beats(fit)
            for numbers in islice(others, _MOST_DECOYS)
            for other in numbers.fits(face.scene, face.quad, box)
        )

    def _make_numbers(self, family: Family) -> list[Numbers]:
        boxes = self._places.boxes(family)
        faces = [(member.scene(), member.face) for member in family.members] if boxes else []
        return [Numbers(box, faces) for box in boxes]

    def _guesses(self, fits: list[tuple[Family, Fit]], leads: Sequence[Lead]) -> tuple[str, ...]:
        cards = [(family, fit) for family, fit in fits if family.kind is Kind.CARD]
        ids = [candidate.entry.id for candidate in self._candidates(cards[:1])]
        return tuple(dict.fromkeys([*ids, *self._ids(fits, leads)]))[:3]

    def _ids(self, fits: list[tuple[Family, Fit]], leads: Sequence[Lead]) -> list[str]:
        families = [family for family, _ in fits]
        families += [self._library.families[lead.index] for lead in leads]
        return [m.entry.id for f in families if f.kind is Kind.CARD for m in f.members]


def _fits_better(one: Fit, other: Fit) -> bool:
    """Clearly, that is: cards that share only a frame all fit a stranger about equally."""
    return other.misfit > one.misfit + max(_MARGIN, 0.6 * one.misfit)
