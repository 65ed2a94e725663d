"""A deck in memory: its pictures, gathered into families that share their art."""

from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from vision.deck.store import Deck, Entry, Kind
from vision.errors import VisionError
from vision.locate.faces import SIZE, Face, face_of
from vision.match.differences import differences
from vision.match.fitting import Template
from vision.match.numbers import Box
from vision.match.shortlist import LENGTH, shortlist, thumbnail
from vision.pictures import Array
from vision.quads import Quad, Scene, frame
from vision.tuning import Tuning

# So many families are kept ready to compare. The rest are made ready when they come up.
MOST_TEMPLATES = 200


@dataclass(frozen=True, eq=False)
class Member:
    """An enrolled picture, with the quadrilateral in it that lies on its family's first face."""

    entry: Entry
    jpeg: bytes
    face: Quad
    differences: tuple[Box, ...] = ()

    def scene(self) -> Scene:
        return _decode(self.jpeg)

    def cut(self) -> Face:
        return Face(self.scene(), self.face)


@dataclass(frozen=True, eq=False)
class Family:
    """Pictures that are alike but for a small place or two. Most have one member."""

    members: tuple[Member, ...]
    thumbnail: Array = field(repr=False)

    @property
    def first(self) -> Member:
        return self.members[0]

    @property
    def kind(self) -> Kind:
        return self.first.entry.kind


class Library:
    """Follows a deck, working afresh only on the pictures that have changed."""

    def __init__(self, tuning: Tuning) -> None:
        self.tuning = tuning
        self.families: list[Family] = []
        self.thumbnails = np.empty((0, LENGTH), np.float32)
        self._ready = lru_cache(MOST_TEMPLATES)(lambda first: Template(first.cut(), tuning))

    def template(self, family: Family) -> Template:
        return self._ready(family.first)

    def follow(self, deck: Deck) -> None:
        entries = deck.entries()
        self._drop_all_but(set(entries))
        have = {member.entry for family in self.families for member in family.members}
        new = [entry for entry in entries if entry not in have]
        rows = np.empty((len(self.families) + len(new), LENGTH), np.float32)
        for row, family in zip(rows, self.families, strict=False):
            row[:] = family.thumbnail
        for entry, jpeg in deck.jpegs(new).items():
            self.thumbnails = rows[: len(self.families)]
            self._add(entry, jpeg)
            rows[len(self.families) - 1] = self.families[-1].thumbnail
        self.thumbnails = rows[: len(self.families)]
        for family in self.families[-MOST_TEMPLATES:]:
            self.template(family)

    def _drop_all_but(self, entries: set[Entry]) -> None:
        """A family that has lost its first member is gathered again from the start."""
        self.families = [
            Family(kept, family.thumbnail) if len(kept) < len(family.members) else family
            for family in self.families
            if family.first.entry in entries
            and (kept := tuple(each for each in family.members if each.entry in entries))
        ]

    def _add(self, entry: Entry, jpeg: bytes) -> None:
        scene, limits = _decode(jpeg), self.tuning.families
        face, largest = face_of(frame(scene.size)), limits.largest_number * SIZE[1]
        for lead in shortlist(self.thumbnails, scene, [face], shifts=(-2, 0, 2), count=3):
            family = self.families[lead.index]
            if lead.likeness < limits.least_likeness or family.kind is not entry.kind:
                continue
            fit = self.template(family).fit(Face(scene, lead.quad))
            if fit is None or not fit.same_art or fit.has_other_print:
                continue
            boxes = tuple(differences(fit.overlay, fit.fullness, self.tuning))
            if len(boxes) <= limits.most_differences and all(box.side < largest for box in boxes):
                member = Member(entry, jpeg, fit.face.quad, boxes)
                self.families[lead.index] = Family((*family.members, member), family.thumbnail)
                return
        self.families.append(Family((Member(entry, jpeg, face),), thumbnail(scene, face)))


def _decode(jpeg: bytes) -> Scene:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise VisionError("One of the deck's pictures is damaged. Enrol it again, or forget it.")
    return Scene(picture)
