"""A hero who is named between games, on the score sheet or from a photo."""

import pytest

from companion.engine.errors import Refusal
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.mending import with_hero

EDITION = default_edition()


def test_a_placeholder_that_turns_out_to_be_real_is_no_longer_held_back():
    edition = with_hero(EDITION, "mothball", ())
    assert edition.catalogue.heroes == EDITION.catalogue.heroes
    assert EDITION.made_up - edition.made_up == {"Mothball"}


def test_a_new_name_replaces_only_a_hero_whom_nobody_has_used():
    heroes = set(EDITION.catalogue.heroes)
    edition = with_hero(EDITION, "Night Owl", heroes - {"Velvet Yeti"})
    assert heroes ^ set(edition.catalogue.heroes) == {"Night Owl", "Velvet Yeti"}
    with pytest.raises(Refusal, match="All the heroes have their names"):
        with_hero(EDITION, "Night Owl", heroes)
