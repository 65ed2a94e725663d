"""A deck in memory: its pictures, gathered into families that share their art."""

from dataclasses import astuple, dataclass, field
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path

import cv2
import numpy as np

from vision.deck.notes import Notes
from vision.deck.store import Deck, Entry, Kind
from vision.errors import VisionError
from vision.locate.faces import SIZE, Face, face_of
from vision.match.compare.fitting import Template
from vision.match.differences import differences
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
        self._folder = Path()
        self.families: list[Family] = []
        self.thumbnails = np.empty((0, LENGTH), np.float32)
        self._ready = lru_cache(MOST_TEMPLATES)(lambda first: Template(first.cut(), tuning))

    def template(self, family: Family) -> Template:
        return self._ready(family.first)

    def follow(self, deck: Deck) -> None:
        entries, self._folder = deck.entries(), deck.folder
        self._drop_all_but(set(entries))
        have = {member.entry for family in self.families for member in family.members}
        new = [entry for entry in entries if entry not in have]
        rows = np.empty((len(self.families) + len(new), LENGTH), np.float32)
        for row, family in zip(rows, self.families, strict=False):
            row[:] = family.thumbnail
        notes = self.notes("family", np.float32)
        # A picture's place rests on the families that there were before it.
        firsts = sha256(b"".join(map(_name, self.families)))
        for entry, jpeg in deck.jpegs(new).items():
            self.thumbnails = rows[: (count := len(self.families))]
            place = notes.get(entry, partial(self._place, entry, jpeg), firsts.hexdigest())
            self._add(entry, jpeg, place)
            if len(self.families) > count:
                rows[count] = self.families[-1].thumbnail
                firsts.update(_name(self.families[-1]))
        self.thumbnails = rows[: len(self.families)]
        notes.keep(entries)

    def notes(self, topic: str, dtype: type[np.floating]) -> Notes:
        return Notes(self._folder, topic, self.tuning, dtype)

    def _drop_all_but(self, entries: set[Entry]) -> None:
        """A family that has lost its first member is gathered again from the start."""
        self.families = [
            Family(kept, family.thumbnail) if len(kept) < len(family.members) else family
            for family in self.families
            if family.first.entry in entries
            and (kept := tuple(each for each in family.members if each.entry in entries))
        ]

    def _add(self, entry: Entry, jpeg: bytes, place: Array) -> None:
        index, face, rest = int(place[0]), place[1:9].reshape(4, 2), place[9:]
        if index == len(self.families):
            self.families.append(Family((Member(entry, jpeg, face),), rest))
        else:
            boxes = tuple(Box(*box) for box in rest.reshape(-1, 4).tolist())
            members = (*self.families[index].members, Member(entry, jpeg, face, boxes))
            self.families[index] = Family(members, self.families[index].thumbnail)

    def _place(self, entry: Entry, jpeg: bytes) -> Array:
        """In one row: its family's index, its face, and its differences or else its thumbnail."""
        scene, limits = _decode(jpeg), self.tuning.families
        face, largest = face_of(frame(scene.size)), limits.largest_number * SIZE[1]
        for lead in shortlist(self.thumbnails, scene, [face], shifts=(-2, 0, 2), count=3):
            family = self.families[lead.index]
            if lead.likeness < limits.least_likeness or family.kind is not entry.kind:
                continue
            fit = self.template(family).fit(Face(scene, lead.quad))
            if fit is None or not fit.same_art or fit.hue < limits.least_hue or fit.has_other_print:
                continue
            boxes = tuple(differences(fit.overlay, fit.fullness, self.tuning))
            if len(boxes) <= limits.most_differences and all(box.side < largest for box in boxes):
                return np.hstack([lead.index, *fit.face.quad, *map(astuple, boxes)])
        return np.hstack([len(self.families), *face, thumbnail(scene, face)])


def _name(family: Family) -> bytes:
    return f"{family.kind} {family.first.entry.digest}".encode()


def _decode(jpeg: bytes) -> Scene:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise VisionError("One of the deck's pictures is damaged. Enrol it again, or forget it.")
    return Scene(picture)
