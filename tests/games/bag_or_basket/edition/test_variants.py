from functools import partial

import pytest
from msgspec.structs import replace

from companion.cli.plugins import plugin_called
from companion.games.bag_or_basket.edition.facts import Layout
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.study import MIXED, StoreFindings
from companion.storage.editions import edition_called
from companion.virtual.simulation import Simulation, play_many
from tests.support.long import all_long_but

DEFAULT, VARIANT = GAME.default_edition(), edition_called(GAME, "Honesty pays")


def test_it_is_the_inventors_game_but_for_what_the_search_found():
    assert replace(VARIANT, name=DEFAULT.name, marks=DEFAULT.marks) == replace(
        DEFAULT,
        prices=replace(DEFAULT.prices, purse=29000),
        layout=Layout(9, (2, 4), (6, 8), (1, 3), (7, 9)),
        switches=replace(DEFAULT.switches, lane_from_d6=True),
    )


def test_second_chances_needs_no_other_board_and_puts_nobody_out():
    edition = edition_called(GAME, "Second chances")
    assert (edition.layout, edition.stands) == (DEFAULT.layout, DEFAULT.stands)
    assert (edition.plea.penalty, edition.plea.throws) == ("throws", 3)


@pytest.mark.parametrize(
    "name", all_long_but(["Second chances"], ["Honesty pays", "Second chances"])
)
def test_each_way_of_playing_wins_some_games(name):
    edition = edition_called(GAME, name)
    simulation = Simulation(partial(plugin_called, GAME.id), 4, edition=edition, mix=MIXED)
    findings = StoreFindings(4).add_all(each for each, _ in play_many(simulation, range(30), 1))
    assert all(findings.wins(kind).average > 0.05 for kind in ("honest", "careful", "reckless"))
