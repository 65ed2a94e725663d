"""Deciding what lies in a place, once there are leads to it.

A card is named only if it fits well by itself and clearly better than any rival, as a whole and
in its number.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from vision.deck.store import Entry, Kind
from vision.locate.faces import Face, card_of
from vision.locate.picture_faults import is_grey
from vision.match.compare.fitting import Fit
from vision.match.differences import differences, is_covered
from vision.match.families import MOST_TEMPLATES, Family, Library
from vision.match.figures import Figures, is_among
from vision.match.number_places import NumberPlaces
from vision.match.numbers import Box, NumberFit, Numbers
from vision.match.shortlist import Lead, in_colour
from vision.quads import Quad, Scene

_SAMPLE = range(4, 9)  # covers that show where a deck has its figures
_PREPARED = 80  # families; a larger deck would be slow to open
_Fits = Sequence[tuple[Family, Fit]]


@dataclass(frozen=True)
class Verdict:
    """`entry` is set when sure. `matched` says that the art, at least, is the first guess's."""

    card: Quad
    entry: Entry | None = None
    guesses: tuple[str, ...] = ()
    matched: bool = False
    shown: float = 0  # the share of the first guess that is there
    other_print: bool = False  # all fits but for a word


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
            or self.fit.beats(rival.fit)
            or any(
                own.beats(other) for own, other in zip(self.numbers, rival.numbers, strict=False)
            )
        )


class Judge:
    """For a library as it stands; make another when that changes."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._tuning = tuning = library.tuning
        self._places = NumberPlaces(library.families, tuning.families)
        self._numbers = lru_cache(None)(self._make_numbers)
        self._figures = lru_cache(MOST_TEMPLATES)(
            lambda family: Figures(family.first.cut(), tuning)
        )
        self._numbered = sorted(
            (f for f in library.families if len(f.members) > 1), key=lambda f: -len(f.members)
        )
        covers = sum(family.kind is Kind.CARD for family in library.families)
        self._unnumbered = not self._places.known and covers >= tuning.families.enough_covers
        self._in_colour = in_colour(library.thumbnails)

    def judge(self, scene: Scene, leads: Sequence[Lead]) -> Verdict | None:
        """None if no lead comes to anything."""
        verdict = self._verdict(self._fits(scene, leads, hasty=True), leads)
        if verdict and verdict.matched and not verdict.entry and self._has_rivals(leads):
            # Its look-alike may have been learnt from a picture too unlike to join the family.
            return self._verdict(self._fits(scene, leads, hasty=False), leads)
        return verdict

    def _has_rivals(self, leads: Sequence[Lead]) -> bool:
        bar = leads[0].likeness - self._tuning.leads.most_behind_best
        return len({lead.index for lead in leads if lead.likeness > bar}) > 1

    def _verdict(self, fits: _Fits, leads: Sequence[Lead]) -> Verdict | None:
        if not fits:
            return None
        best = fits[0][1]
        if not best.good:
            cards = [(family, fit) for family, fit in fits if family.kind is Kind.CARD]
            guesses = self.guesses(leads, fits, self._candidates(cards[:1]))
            return Verdict(card_of(best.face.quad), None, guesses, False, best.shown)
        contenders = [
            (f, fit)
            for f, fit in fits
            if fit.good or (fit.is_rival and not best.beats(fit) and fit.same_inks)
        ]
        winner, *rivals = ranked = self._candidates(contenders)
        sure = all(map(winner.beats, rivals)) and self._holds_by_itself(winner)
        card, guesses = card_of(winner.fit.face.quad), self.guesses(leads, fits, ranked)
        matched = sure or winner.entry.kind is not Kind.CARD or not winner.fit.has_other_print
        entry = winner.entry if sure else None
        return Verdict(card, entry, guesses, matched, winner.fit.shown, other_print=not matched)

    def has_number(self, family: Family) -> bool:
        """Whether the deck has shown where a sibling of these would differ."""
        return bool(self._numbers(family)) and (len(family.members) > 1 or self._places.known)

    def prepare(self) -> None:
        """Do now what the first sight of each card would otherwise have to."""
        for family in self._library.families[:_PREPARED]:
            self._library.template(family)
            if not self._places.known:
                self._figures(family)

    def guesses(
        self, leads: Sequence[Lead], fits: _Fits = (), ranked: Sequence[_Candidate] = ()
    ) -> tuple[str, ...]:
        """The best three ids: of the ranked cards, then of those that fit, then of mere leads."""
        families = [family for family, _ in fits]
        families += [self._library.families[lead.index] for lead in leads]
        entries = [each.entry for each in ranked] + [m.entry for f in families for m in f.members]
        return tuple(dict.fromkeys(entry.id for entry in entries if entry.kind is Kind.CARD))[:3]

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

    def _fits(self, scene: Scene, leads: Sequence[Lead], *, hasty: bool) -> _Fits:
        """The families that could be laid over the card, best first."""
        fits: dict[Family, Fit] = {}
        limits, failures = self._tuning.leads, 0
        bar = (
            max(limits.least_likeness, leads[0].likeness - limits.most_behind_best) if leads else 0
        )
        for lead in leads[: limits.most_fits]:
            family = self._library.families[lead.index]
            known = fits.get(family)
            if lead.likeness < bar or (known and known.same_art):
                continue
            fit = self._library.template(family).fit(Face(scene, lead.quad, lead.under))
            if fit and (not known or fit.misfit < known.misfit):
                fits[family] = fit
                if fit.good and hasty:
                    # The cleaner the fit, the more alike a card must look to be its rival.
                    bar = max(bar, lead.likeness - limits.most_behind_good_fit - fit.misfit)
            failures += not (fit and fit.is_rival)
            if failures == limits.most_failures:
                break
        return sorted(fits.items(), key=lambda f: (f[1].plausible and not f[1].good, f[1].misfit))

    def _candidates(self, fits: _Fits) -> list[_Candidate]:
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
        if self._in_colour and is_grey(face.scene.picture):
            return False
        fit, tuning = candidate.fit, self._tuning
        if fit.has_other_print:
            return False
        if self.has_number(family):
            return True
        # Nothing has shown where a sibling of this card would differ, so look everywhere.
        figures, must_show = self._figures(family), not self._unnumbered
        usual, bold = self._usual_figures
        unfound = must_show and not figures.bold and not self._places.always_framed
        hidden = bold[:1] if unfound else []
        return not (
            figures.differ(fit, usual, must_show=must_show)
            or any(is_covered(fit.overlay, box, tuning.differences) for box in hidden)
            or differences(fit.overlay, fit.fullness, tuning)
        )

    @cached_property
    def _usual_figures(self) -> tuple[list[Box] | None, list[Box]]:
        """Where many covers have a figure, and a bold one. On some it is too thin to be found."""
        covers = [f for f in self._library.families if f.kind is Kind.CARD]
        some = [self._figures(f) for f in covers[:: len(covers) // _SAMPLE.stop + 1]]
        least = max(2, self._tuning.figures.least_shared * len(some))
        every, bold = ([b for f in some for b in f.boxes], [b for f in some for b in f.bold])
        every, bold = ([b for b in each if is_among(b, each) >= least] for each in (every, bold))
        return every if len(some) in _SAMPLE else None, bold

    def _is_another(self, family: Family, face: Face, box: Box, fit: NumberFit) -> bool:
        """A number that only just fits may be one that this family lacks and another has."""
        if fit.unexplained < self._tuning.numbers.beyond_doubt:
            return False
        others = (each for f in self._numbered if f is not family for each in self._numbers(f))
        return any(
            other.beats(fit)
            for numbers in islice(others, self._tuning.numbers.most_decoys)
            for other in numbers.fits(face.scene, face.quad, box)
        )

    def _make_numbers(self, family: Family) -> list[Numbers]:
        boxes = self._places.boxes(family)
        faces = [(member.scene(), member.face) for member in family.members] if boxes else []
        return [Numbers(box, faces, self._tuning.numbers) for box in boxes]
