"""Real illustrated cards, laid overlapped in a synthetic picture."""

import pytest

from companion.virtual.frames import Conditions
from companion.virtual.frames.optics import Light, look_at
from companion.virtual.frames.props import CARD, bare_table, lay_card
from tests.support.shared import shared
from vision.deck.store import Deck
from vision.match.recogniser import Recogniser
from vision.pictures import load_picture

# The first shares its frame with the second, and is never learnt.
LAID = ("lightning-bolt", "fireball", "island", "juggernaut")


@pytest.mark.parametrize("way", [(0, 1), (1, 0)])
def test_two_fifths_of_a_card_are_enough(tmp_path, way):
    folder, size = shared("photos", "mtg-tmikonen", "refs"), (1000, 1000)
    arts = {name: load_picture(folder / f"{name}.jpg") for name in LAID}
    deck = Deck(tmp_path / "real")
    deck.enrol_all((name, art) for name, art in arts.items() if name != LAID[0])
    conditions = Conditions(roll=25, tilt=15, blur=0.7, noise=3, jpeg=85)
    view = look_at((220, 220), size, conditions)
    picture = bare_table(view, size, conditions)
    for index, art in enumerate(arts.values()):
        x, y = ((index - 1.5) * 0.4 * share * side for share, side in zip(way, CARD, strict=True))
        lay_card(picture, view, art, (x, y), index - 1, sleeved=False)
    seen = Recogniser(deck).read_photo(Light(size, conditions).expose(picture))
    assert sorted(card.card for card in seen.cards) == ["fireball", "island", "juggernaut"]
