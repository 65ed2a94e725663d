"""One camera over two players' patches. Each drawn row stands for a player's display."""

from itertools import count

import cv2
import numpy as np
import pytest

from companion.devices.camera.sources.shots import Shot
from companion.devices.camera.zones.marks import as_marks, check_patches
from companion.devices.camera.zones.patch_places import propose_patches
from companion.devices.camera.zones.patch_watch import (
    LOST,
    RESTLESS,
    TOO_SMALL,
    PatchesMoved,
    PatchNews,
    PatchWatch,
)
from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.camera import SIZE, art, practice_deck
from vision.match.recogniser import Recogniser

SCENE = Scene(art, Conditions(surface="wood", zoom=0.85, noise=2), SIZE)
RATS, TROLLS = ("Rat Man 1", "Rat Man 2"), ("The Troll 1", "The Troll 2")


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser(practice_deck())


def table(anas=RATS, bens=TROLLS, **how):
    return SCENE.draw(tuple((*cards, None, None, None)[:5] for cards in (anas, bens)), **how)


def marks_of(frame):
    return dict(enumerate(as_marks(frame.rows, frame.picture)))


def told(watch, shot):
    """For each seat that there is news of, its trouble or its cards."""
    return {
        news.seat: news.trouble or {card.card for group in news.reading.groups for card in group}
        for news in watch.watch(shot, None, rows_lost=False)
        if isinstance(news, PatchNews)
    }


def posed(picture, **how):
    return Shot(picture, 0, posed=True, **how)


def test_one_players_hands_hold_up_nobody_else(recogniser):
    watch, clock = PatchWatch(recogniser, marks_of(table())), count(0, 0.3)
    still, busy = table().picture, table().picture.copy()

    def bens_hand(step):
        x, y = table().rows[1].mean(axis=0).astype(int)
        return cv2.circle(busy.copy(), (x + 60 * (step % 4), y), 50, (30, 40, 70), -1)

    said = [told(watch, Shot(bens_hand(step), next(clock))) for step in range(4)]
    assert said == [{}, {}, {0: set(RATS)}, {}]
    assert told(watch, Shot(bens_hand(1), 40)) == {1: RESTLESS}
    said = [told(watch, Shot(still, time)) for time in (41, 42, 43)]
    assert said == [{}, {1: set(TROLLS)}, {}]


def test_only_a_patch_that_has_changed_is_read_though_by_one_digit(recogniser):
    watch, swapped = PatchWatch(recogniser, marks_of(table())), ("Rat Man 1", "Rat Man 3")
    assert told(watch, posed(table().picture)) == {0: set(RATS), 1: set(TROLLS)}
    assert told(watch, posed(table(take=1, flicker=0.9).picture)) == {}
    picture = table(swapped, take=2).picture
    assert told(watch, posed(picture, moving={0: 2, 1: 0})) == {}, "the phone saw it move"
    assert told(watch, posed(picture, moving={1: 0})) == {}, "the phone wasn't watching it"
    assert told(watch, posed(picture)).keys() == {0}


def test_patches_follow_a_knock_and_a_turn_and_are_lost_under_a_cloth(recogniser):
    watch, knocked = PatchWatch(recogniser, marks_of(table())), table(bump=(20, 12, 2))
    both = {0: set(RATS), 1: set(TROLLS)}
    told(watch, posed(table().picture))
    assert isinstance(
        next(watch.watch(posed(knocked.picture), None, rows_lost=False)), PatchesMoved
    )
    assert np.allclose([*watch.marks.values()], [*marks_of(knocked).values()], atol=0.01)
    assert told(watch, posed(np.full_like(knocked.picture, 90))) == {0: LOST, 1: LOST}
    assert told(watch, posed(knocked.picture[::-1, ::-1].copy())) == both


def test_a_patch_with_cards_too_small_to_read_says_so(recogniser):
    small = cv2.resize(table().picture, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    watch = PatchWatch(recogniser, marks_of(table()))
    assert told(watch, posed(small)) == {0: TOO_SMALL, 1: TOO_SMALL}


MIDDLE = (((0.3, 0.4), (0.7, 0.4), (0.7, 0.6), (0.3, 0.6)),)


@pytest.mark.parametrize("rows", [(), MIDDLE])
@pytest.mark.parametrize("seats", range(1, 7))
def test_proposed_patches_can_be_saved_and_go_clockwise(rows, seats):
    patches = propose_patches(rows, range(seats))
    check_patches(patches, rows)
    across, down = (np.mean([patches[seat] for seat in range(seats)], axis=1) - 0.5).T
    turns = np.diff(np.arctan2(down, across)) % (2 * np.pi)
    assert turns.sum() < 2 * np.pi


def test_no_patch_is_proposed_where_the_rows_fill_the_picture():
    assert propose_patches((((0.05, 0.1), (0.95, 0.1), (0.95, 0.9), (0.05, 0.9)),), [0, 1]) == {}
