from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.devices.camera.cards import FACE_DOWN
from companion.games.bagged_boarded.printing.covers import FONT, draw_cover
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck, as_picture
from companion.virtual.frames import CLEAN, Conditions
from tests.support.cameras.legibility import legible_slots
from tests.support.cameras.photos import enrolment_photo, spread_photo
from tests.vision.decks import (
    UNSURE,
    answers,
    art,
    back,
    corner_error,
    deck_of,
    flat,
    frame_of,
    photo_of,
    read,
    retitled,
)
from vision.deck.store import Deck
from vision.errors import VisionError
from vision.locate.cutting import cut_out
from vision.match.recogniser import Recogniser
from vision.readings import MIN_CARD_WIDTH, Seen
from vision.tuning import FamilyLimits, Tuning

COVERS = PracticeDeck().covers
THIN = FONT.with_name("VeraIt.ttf")
SOLOS = [f"{hero} {issue}" for hero in ("Rat Man", "The Troll") for issue in (1, 2, 3, 5)]
# The crossover The Pacifier 8 shares half its art with Rat Man 6.
KNOWN = [*SOLOS, "Bicyclops 3", "Rat Man 6", "Gorgonzilla 7"]
NEVER_ENROLLED = ["Rat Man 4", "The Troll 4", "Bicyclops 5", "The Pacifier 8", "Mothball 1"]
ROWS = [*SOLOS[1:7], "Bicyclops 3", None, FACE_DOWN, "Rat Man 6"]

TROUBLES = {
    "tilted": Conditions(tilt=30, roll=4),
    "turned": Conditions(turned=16, upside_down=0.5, surface="wood"),
    "dim": Conditions(dim=1, shadow=0.8, noise=4, blur=1, jpeg=75, surface="dark"),
    "sleeves": Conditions(sleeves=True, glare=0.55, surface="white"),
    "patterned": Conditions(surface="patterned", turned=8),
}


@pytest.fixture(scope="module")
def recogniser(tmp_path_factory):
    deck = deck_of(tmp_path_factory.mktemp("deck"), KNOWN)
    deck.enrol_back(back())
    return Recogniser(deck)


@pytest.mark.parametrize("trouble", TROUBLES)
def test_slots_are_read_in_spite_of(recogniser, trouble):
    assert answers(read(recogniser, frame_of(ROWS, TROUBLES[trouble]))) == ROWS


@pytest.mark.parametrize("seed", range(4))
def test_on_any_evening_known_cards_are_named_and_others_never(recogniser, seed):
    cards = [*KNOWN[2 * seed :][:5], *NEVER_ENROLLED]
    frame = frame_of(cards, Conditions.at_random(seed))
    said = answers(read(recogniser, frame))
    for card, answer, legible in zip(cards[:5], said, flat(legible_slots(frame)), strict=False):
        assert answer == card or (answer == UNSURE and not legible)
    assert said[5:] == [UNSURE] * 5


def test_corners_start_at_the_cards_own_top_left(recogniser):
    frame = frame_of(SOLOS, TROUBLES["turned"])
    for reading, truth in zip(read(recogniser, frame, 8), flat(frame.cards), strict=False):
        assert corner_error(reading.corners, truth) < 0.12


def test_a_card_may_lie_across_its_slot(recogniser):
    picture = np.full((700, 700, 3), 90, np.uint8)
    picture[225:475, 175:525] = np.rot90(cv2.resize(art("Rat Man 2"), (250, 350), interpolation=3))
    slot = [(200, 150), (500, 150), (500, 550), (200, 550)]
    assert answers(recogniser.read_slots(picture, [slot])) == ["Rat Man 2"]


def test_a_cube_on_the_art_is_nothing_and_one_on_the_number_is_a_question(recogniser):
    frame = frame_of(["Rat Man 3", "Rat Man 3"])
    for card, (across, down) in zip(frame.cards[0], [(0.5, 0.5), (0.12, 0.155)], strict=False):
        x, y = card[0] + across * (card[1] - card[0]) + down * (card[3] - card[0])
        frame.picture[int(y) - 18 : int(y) + 18, int(x) - 18 : int(x) + 18] = (40, 40, 210)
    on_art, on_number = read(recogniser, frame, 2)
    assert on_art.card == "Rat Man 3"
    assert on_number.seen is Seen.UNSURE
    assert on_number.matched
    assert [guess[:7] for guess in on_number.guesses] == ["Rat Man"] * 3


@pytest.mark.parametrize("surface", ["felt", "wood", "white", "patterned"])
def test_a_slot_under_a_hand_is_not_empty(recogniser, surface):
    frame = frame_of(ROWS, Conditions(surface=surface), hand=(0, 1))
    said = answers(read(recogniser, frame))
    assert said[1] == UNSURE
    assert all(answer in (card, UNSURE) for card, answer in zip(ROWS, said, strict=True))


def test_cards_of_the_stated_width_read_and_tiny_ones_are_not_guessed(recogniser):
    cards = [*SOLOS, *NEVER_ENROLLED[:2]]
    card = frame_of(cards).cards[0][0]
    least = Conditions(zoom=MIN_CARD_WIDTH / (card[1, 0] - card[0, 0]), blur=0.7, noise=2, jpeg=85)
    assert answers(read(recogniser, frame_of(cards, least))) == [*SOLOS, UNSURE, UNSURE]
    tiny = replace(least, zoom=0.4 * least.zoom)
    assert answers(read(recogniser, frame_of(cards, tiny))) == [UNSURE] * 10


def test_a_deck_is_learnt_in_play_and_each_card_is_known_from_then_on(tmp_path):
    deck = Deck(tmp_path)
    recogniser = Recogniser(deck)
    cards = ["Rat Man 1", "Rat Man 2", "The Troll 3", "The Troll 5", FACE_DOWN]
    first = frame_of(cards, Conditions(turned=8, tilt=15, sleeves=True, noise=2, blur=0.7))
    later = frame_of(cards, Conditions(seed=1, turned=8, dim=0.5, noise=2, surface="wood"))

    def learn(slot):
        reading = read(recogniser, first)[slot]
        assert reading.seen is Seen.UNSURE
        picture = cut_out(first.picture, reading.corners)
        deck.enrol_back(picture) if cards[slot] == FACE_DOWN else deck.enrol(cards[slot], picture)

    learn(0)
    learn(2)
    readings = read(recogniser, later, 4)
    assert answers(readings) == ["Rat Man 1", UNSURE, "The Troll 3", UNSURE]
    assert [(r.matched, *r.guesses[:1]) for r in readings[1::2]] == [(True, c) for c in cards[:4:2]]
    learn(1)
    assert answers(read(recogniser, later, 5)) == [*cards[:3], UNSURE, UNSURE]
    learn(3)
    learn(4)
    assert answers(read(recogniser, later)) == [*cards, *[None] * 5]


def test_a_lone_card_learnt_upside_down_is_still_told_from_its_sibling(tmp_path):
    deck = deck_of(tmp_path, SOLOS[:4])
    deck.enrol("The Troll 3", np.rot90(art("The Troll 3"), 2).copy())
    frame = frame_of(["The Troll 3", "The Troll 5"])
    assert answers(read(Recogniser(deck), frame, 2)) == ["The Troll 3", UNSURE]


def test_a_slot_with_its_own_print_can_be_learnt_as_empty(tmp_path):
    deck = deck_of(tmp_path, SOLOS[:2])
    recogniser, frame = Recogniser(deck), frame_of(["Mothball 1"])
    deck.enrol_empty(cut_out(frame.picture, read(recogniser, frame)[0].corners))
    assert answers(read(recogniser, frame, 1)) == [None]


def test_two_names_for_one_card_are_found_and_neither_is_given(tmp_path):
    deck = deck_of(tmp_path, SOLOS[:3])
    recogniser, frame = Recogniser(deck), frame_of(["Rat Man 2", "Rat Man 3"])
    assert recogniser.duplicates() == []
    deck.enrol("mistake", art("Rat Man 2"))
    assert recogniser.duplicates() == [("Rat Man 2", "mistake")]
    assert answers(read(recogniser, frame, 2)) == [UNSURE, "Rat Man 3"]
    deck.forget("Rat Man 1")
    deck.forget("Rat Man 2")
    deck.rename("mistake", "mended")
    assert answers(read(recogniser, frame, 2)) == ["mended", "Rat Man 3"]


def test_a_photo_is_read_in_reading_order_with_no_slots(recogniser):
    cards = ["The Troll 5", "Rat Man 6", "Rat Man 4", "Rat Man 2", "Mothball 1", "Rat Man 2"]
    found = recogniser.read_photo(
        spread_photo([*map(art, cards), back()], 4, Conditions(turned=10, tilt=15), (1600, 1200))
    )
    assert answers(found.cards) == ["The Troll 5", "Rat Man 6", "Rat Man 2", "Rat Man 2"]
    assert [reading.matched for reading in found.unsure] == [True, False]


def test_overlapping_cards_with_no_outline_are_found_by_their_print(recogniser):
    noise = np.random.default_rng(0).integers(0, 256, (60, 90, 3), np.uint8)
    picture = cv2.resize(noise, (1080, 720), interpolation=cv2.INTER_CUBIC)
    cards = ["The Troll 2", "Gorgonzilla 7", "Rat Man 5"]
    for n, card in enumerate(cards):
        borderless = cv2.resize(art(card)[18:-18, 18:-18], (276, 391), interpolation=cv2.INTER_AREA)
        picture[120 + 30 * n :, 100 + 264 * n :][:391, :276] = borderless
    assert answers(recogniser.read_photo(picture).cards) == cards


def test_a_photo_does_not_name_a_lone_cards_sibling(tmp_path):
    recogniser = Recogniser(deck_of(tmp_path, ["Rat Man 3", "The Troll 5"]))
    cards = ["Rat Man 3", "Rat Man 5", "The Troll 5", "The Troll 3"]
    found = recogniser.read_photo(spread_photo([*map(art, cards)], 4, CLEAN, (1600, 700)))
    assert answers(found.cards) == ["Rat Man 3", "The Troll 5"]
    assert len(found.unsure) == 2


@pytest.mark.parametrize("issue", [2, 3, 6, 8])
def test_a_lone_cards_thin_number_is_told_from_others_in_a_dim_photo(tmp_path, issue):
    def cover(number):
        return as_picture(draw_cover(replace(COVERS["Rat Man 1"], issue=number), THIN))

    deck = Deck(tmp_path)
    deck.enrol("five", enrolment_photo(cover(5), 0))
    dim = Conditions(seed=issue, dim=0.8, blur=1, noise=3, jpeg=80)
    found = Recogniser(deck).read_photo(spread_photo([cover(5), cover(issue)], 2, dim, (520, 400)))
    assert answers(found.cards) == ["five"]
    assert found.cards[0].corners[0][0] < 260
    assert [reading.matched for reading in found.unsure] == [True]


def test_a_lone_cards_stout_1_is_checked_however_many_stars_there_are(tmp_path):
    one, two = (art("Rat Man 1").copy() for _ in range(2))
    one[86:130, 42:82] = two[86:130, 42:82] = one[108, 40]
    one[96:120, 57:67] = 20
    cv2.putText(two, "2", (51, 119), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (20, 20, 20), 5)
    deck = Deck(tmp_path)
    deck.enrol("one", one)
    photo = spread_photo([one, two], 2, Conditions(dim=0.8, blur=1, noise=3, jpeg=80), (520, 400))
    assert answers(Recogniser(deck).read_photo(photo).cards) == ["one"]


def test_another_title_over_the_same_art_is_not_named_until_it_is_learnt(tmp_path):
    recogniser = Recogniser(deck_of(tmp_path, KNOWN[2:]))
    arts = [art("The Troll 2"), retitled("The Troll 2", "Mothball"), retitled("Rat Man 6", "Yeti")]
    photo = spread_photo(arts, 3, Conditions(blur=0.7, noise=2), (1000, 500))
    assert answers(recogniser.read_photo(photo).cards) == ["The Troll 2"]
    recogniser.deck.enrol("retitled", arts[1])
    assert answers(recogniser.read_photo(photo).cards) == ["The Troll 2", "retitled"]


@pytest.mark.parametrize(("left_edge", "answer"), [(0.165, "Rat Man 3"), (0.125, UNSURE)])
def test_a_cube_may_lie_beside_the_number_but_not_on_it(recogniser, left_edge, answer):
    frame = frame_of(["Rat Man 3", "Rat Man 4"], Conditions(blur=0.8, noise=2))
    for card in frame.cards[0][:2]:
        x, y = (card[0] + left_edge * (card[1] - card[0]) + 0.155 * (card[3] - card[0])).astype(int)
        frame.picture[y - 18 : y + 18, x : x + 36] = (30, 30, 30)
    assert answers(read(recogniser, frame, 2)) == [answer, UNSURE]


def test_a_flaw_beside_one_learnt_number_does_not_widen_the_look_at_it(tmp_path):
    deck = deck_of(tmp_path, [*SOLOS, "Bicyclops 1", "Bicyclops 2", "Bicyclops 3"])
    flawed = art("Rat Man 4").copy()
    flawed[30:96, 30:90] = np.roll(flawed[30:96, 30:90], (7, 7), (0, 1))
    deck.enrol("Rat Man 4", flawed)
    issues = [f"Rat Man {issue}" for issue in range(1, 6)]
    frame = frame_of(issues, Conditions(blur=0.8, noise=2))
    assert answers(read(Recogniser(deck), frame, 5)) == issues


def test_the_enrolled_picture_itself_is_read(recogniser):
    assert answers(recogniser.read_photo(photo_of("Rat Man 5")).cards) == ["Rat Man 5"]


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (40, 40), (480, 640)])
def test_pictures_of_nothing_hold_nothing(recogniser, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    for picture in (noise, np.zeros_like(noise)):
        assert recogniser.read_photo(picture).cards == ()
        (slot,) = recogniser.read_slots(picture, [[(0, 0), (200, 0), (200, 280), (0, 280)]])
        assert slot.card is None


def test_a_blank_card_is_never_named(tmp_path):
    deck = Deck(tmp_path)
    deck.enrol("blank", np.full((280, 200, 3), 240, np.uint8))
    picture = np.full((600, 600, 3), 30, np.uint8)
    picture[100:380, 100:300] = 240
    assert Recogniser(deck).read_photo(picture).cards == ()


def test_a_slot_outside_the_picture_is_not_empty(recogniser):
    frame = frame_of(ROWS)
    assert answers(recogniser.read_slots(frame.picture, [frame.slots[0][0] - 3000])) == [UNSURE]


@pytest.mark.parametrize("slot", [[(0, 0)] * 4, [(0, 0), (99, 99), (99, 0), (0, 99)], [(1, 2)]])
def test_a_slot_that_is_no_quadrilateral_is_refused(recogniser, slot):
    with pytest.raises(VisionError, match="corners"):
        recogniser.read_slots(art("Rat Man 1"), [slot])


def ring(colour):
    card = np.full((420, 300, 3), 235, np.uint8)
    return cv2.ellipse(card, (150, 210), (95, 42), 0, 0, 360, colour, 4, cv2.LINE_AA)


@pytest.mark.parametrize("light", [CLEAN, Conditions(dim=1, blur=1.1, noise=3, jpeg=60)])
def test_thin_strokes_in_a_colour_that_was_never_enrolled_are_not_named(tmp_path, light):
    purple, crimson = ring((120, 45, 110)), ring((70, 45, 170))
    deck = Deck(tmp_path)
    deck.enrol("purple", purple)
    found = Recogniser(deck).read_photo(spread_photo([purple, crimson], 2, light, (520, 400)))
    assert [(card.card, card.corners[0][0] < 260) for card in found.cards] == [("purple", True)]


def test_a_card_of_another_design_is_read_beside_numbered_ones(tmp_path):
    blots = np.random.default_rng(0).integers(0, 256, (42, 30, 3), np.uint8)
    other = cv2.resize(blots, (300, 420), interpolation=cv2.INTER_CUBIC)
    deck = deck_of(tmp_path, SOLOS[:2])
    deck.enrol("other", other)
    photo = spread_photo([other, art(SOLOS[1])], 2, Conditions(blur=0.8, noise=3), (600, 440))
    assert answers(Recogniser(deck).read_photo(photo).cards) == ["other", SOLOS[1]]


@pytest.mark.parametrize(("enough", "answer"), [(len(SOLOS), "other"), (40, UNSURE)])
def test_a_cube_may_lie_where_only_another_design_is_known_to_have_numbers(
    tmp_path, enough, answer
):
    blots = np.random.default_rng(0).integers(0, 256, (21, 15, 3), np.uint8)
    other = cv2.resize(blots, (300, 420), interpolation=cv2.INTER_CUBIC)
    deck = deck_of(tmp_path, [*SOLOS, "Bicyclops 3"])
    deck.enrol("other", other)
    covers = [other.copy(), cv2.resize(art("Bicyclops 5"), (300, 420), interpolation=3)]
    for cover in covers:
        cover[45:85, 16:56] = (250, 250, 250)
    photo = spread_photo(covers, 2, Conditions(blur=0.7, noise=2), (600, 440))
    tuning = Tuning(families=FamilyLimits(enough_covers=enough))
    found = Recogniser(deck, tuning).read_photo(photo)
    assert (answers(found.cards) or [UNSURE]) == [answer]


def oval(filling):
    card = np.full((420, 300, 3), 170, np.uint8)
    for colour, thickness in ((filling, -1), ((60, 110, 40), 6)):
        cv2.ellipse(card, (150, 210), (105, 56), 0, 0, 360, colour, thickness, cv2.LINE_AA)
    return card


@pytest.mark.parametrize("gain", [1.55, 1.75, 1.85, 2.2])
def test_a_filling_that_is_burning_away_is_not_taken_for_none(tmp_path, gain):
    deck = Deck(tmp_path)
    deck.enrol("open", oval((170, 170, 170)))
    recogniser = Recogniser(deck)

    def read_bright(filling):
        table = cv2.copyMakeBorder(oval(filling), *[40] * 4, cv2.BORDER_CONSTANT)
        return answers(recogniser.read_photo(cv2.convertScaleAbs(table, alpha=gain)).cards)

    assert read_bright((142, 155, 140)) == []
    assert gain > 1.55 or read_bright((170, 170, 170)) == ["open"]


def test_a_card_whose_print_would_be_burnt_away_is_not_seen_in_white_paper(tmp_path):
    pale = cv2.copyMakeBorder(art("Rat Man 1") // 4 + 150, *[30] * 4, cv2.BORDER_CONSTANT)
    deck = Deck(tmp_path)
    deck.enrol("pale", pale)
    burnt = cv2.convertScaleAbs(spread_photo([pale], 1, CLEAN, (400, 500)), alpha=2.2)
    assert Recogniser(deck).read_photo(burnt).cards == ()


def test_another_title_is_not_taken_for_something_that_lies_on_the_card(recogniser):
    arts = [art("The Troll 2"), retitled("Rat Man 2", "Yeti")]
    photo = spread_photo(arts, 2, Conditions(blur=0.7, noise=2), (760, 500))
    found = recogniser.read_overlapped(photo, (), np.ones(photo.shape[:2], np.uint8), 270, ())
    assert [card.card for card in found if card.card] == ["The Troll 2"]
