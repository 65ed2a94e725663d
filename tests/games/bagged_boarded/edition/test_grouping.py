"""What is inferred from the table's answers, against a count of every box that fits them."""

from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from companion.games.bagged_boarded.edition.catalogue import Publisher, Told
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.grouping import Grouping
from companion.games.bagged_boarded.edition.mending import Mend, mended

PAIRS = {6: ("AB", "CD"), 7: ("AC", "BD"), 8: ("AD", "BC")}


def covers(box):
    """All that can be read off the cards of a box, given as publishers' heroes in order."""
    for publisher, heroes in box.items():
        yield from ((hero, 0, "", publisher) for hero in heroes)
        by_letter = dict(zip("ABCD", heroes, strict=True))
        for issue, pairs in PAIRS.items():
            for one, other in (*pairs, *(pair[::-1] for pair in pairs)):
                yield by_letter[one], issue, by_letter[other], ""


def test_exactly_what_the_answers_leave_open_is_possible():
    # Whichever hero is called A, the crossovers are the same.
    orders = (x for x in permutations("stuvwxyz") if x[0] == min(x[:4]) and x[4] == min(x[4:]))
    every_box = [set(covers({"P": x[:4], "Q": x[4:]})) for x in orders]
    for seed in range(12):
        rng, boxes, told = Random(seed), every_box, []
        rows = [tuple("stuv"), tuple("wxyz")]
        for fact in rng.sample(sorted(rng.choice(boxes)), 6):
            told, rows = Grouping(list(map(Publisher, "PQ", rows)), told).with_fact(Told(*fact))
            grouping = Grouping(list(map(Publisher, "PQ", rows)), told)
            boxes = [box for box in boxes if fact in box]
            assert set(covers(dict(zip("PQ", rows, strict=True)))) in boxes
            thought = {(h, 0, "", p) for h in "stuvwxyz" for p in grouping.publishers(h)}
            thought |= {
                (h, n, p, "") for h in "stuvwxyz" for n in PAIRS for p in grouping.partners(h, n)
            }
            assert thought == set().union(*boxes)


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_box_is_learnt_and_then_marked_as_checked(seed):
    edition, rng = default_edition(), Random(seed)
    heroes = rng.sample(edition.catalogue.heroes, 24)
    box = {name: heroes[4 * n : 4 * n + 4] for n, name in enumerate(edition.catalogue.publishers)}
    for hero, issue, partner, publisher in rng.sample(sorted(covers(box)), 96):
        known = edition.grouping
        if len(known.publishers(hero) if publisher else known.partners(hero, issue)) > 1:
            edition = mended(edition, Mend(Told(hero, issue, partner, publisher)))
    assert set(covers(edition.catalogue.publishers)) == set(covers(box))
    assert edition.made_up == default_edition().made_up
    assert replace(edition, told=()).grouping.knows_all_of(heroes[0])
