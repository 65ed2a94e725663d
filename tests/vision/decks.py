"""A few covers of the practice deck, and frames that show them."""

from dataclasses import replace
from functools import cache

import numpy as np

from companion.devices.camera.cards import FACE_DOWN
from companion.games.bagged_boarded.printing.covers import Star, draw_back, draw_cover
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck, as_picture
from companion.virtual.frames import CLEAN, Scene
from tests.support.cameras.photos import enrolment_photo
from vision.deck.store import Deck
from vision.readings import Seen

UNSURE = "unsure"

art = cache(PracticeDeck().picture)


@cache
def back():
    return np.asarray(draw_back())[..., ::-1].copy()


@cache
def photo_of(card):
    return enrolment_photo(art(card), sum(card.encode()))


def retitled(card, title):
    cover = PracticeDeck().covers[card]
    first, *others = cover.stars
    return as_picture(draw_cover(replace(cover, stars=(Star(title, first.number), *others))))


def deck_of(folder, cards):
    deck = Deck(folder)
    deck.enrol_all((card, photo_of(card)) for card in cards)
    return deck


def frame_of(cards, conditions=CLEAN, **more):
    """Two rows of five, filled up with empty slots."""
    cards = (*cards, *[None] * (10 - len(cards)))
    return Scene(art, conditions).draw((cards[:5], cards[5:]), **more)


def flat(rows):
    return [each for row in rows for each in row]


def read(recogniser, frame, count=10):
    return recogniser.read_slots(frame.picture, flat(frame.slots))[:count]


def answers(readings):
    others = {Seen.EMPTY: None, Seen.FACE_DOWN: FACE_DOWN, Seen.UNSURE: UNSURE}
    return [others.get(reading.seen, reading.card) for reading in readings]


def corner_error(corners, truth):
    """The worst corner's distance from its true place, in card widths."""
    return np.linalg.norm(corners - truth, axis=1).max() / np.linalg.norm(truth[1] - truth[0])
