from random import Random

import pytest
from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket.playing import ANA, NAMES, REFEREE, SCOREKEEPER, Play


def prepare(seating, edition=None, **answers):
    return GAME.prepare(seating, edition or GAME.default_edition(), answers, Random(0))


def test_everyone_starts_with_250_dollars():
    assert Play(SCOREKEEPER).cash(ANA) == 250


@pytest.mark.parametrize(
    ("seating", "answers", "cause"),
    [
        (Seating(REFEREE, NAMES[:3]), {}, "4 to 8"),
        (Seating(REFEREE, (*NAMES, "Ivy")), {}, "4 to 8"),
        (Seating(REFEREE, ("Ana", "ana", "Cy", "Di")), {}, "Two players"),
        (Seating(REFEREE, NAMES[:4], (4,)), {}, "needs a seat"),
        (Seating(SCOREKEEPER, NAMES[:4], (1,)), {}, "only at Referee"),
        (Seating(REFEREE, NAMES[:4], (1,)), {"real_discs": True}, "real discs"),
        (Seating(REFEREE, NAMES[:4]), {"real_discs": "yes"}, "isn't an answer"),
        (Seating(REFEREE, NAMES[:4]), {"jokers": True}, "isn't an answer"),
    ],
)
def test_a_table_that_cant_play_is_refused(seating, answers, cause):
    with pytest.raises(Refusal, match=cause):
        prepare(seating, **answers)


def test_the_editions_switches_are_the_default_answers():
    edition = GAME.default_edition()
    edition = replace(edition, switches=replace(edition.switches, lane_from_d6=True))
    defaults = {pick.field: pick.choices[0].value for pick in GAME.questions(edition)}
    assert [field for field, answer in defaults.items() if answer] == ["lane_from_d6"]
    seating = Seating(REFEREE, NAMES[:4])
    assert prepare(seating, edition, **defaults) == prepare(seating, edition)
    assert prepare(seating, edition).edition == edition
