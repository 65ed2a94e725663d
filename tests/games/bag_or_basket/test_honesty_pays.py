from msgspec.structs import replace

from benchmarks.balance import BOARDS, play
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.study import StoreFindings
from companion.storage.editions import edition_called

DEFAULT, VARIANT = GAME.default_edition(), edition_called(GAME, "Honesty pays")


def test_it_is_the_inventors_game_but_for_what_the_search_found():
    assert replace(VARIANT, name=DEFAULT.name, marks=DEFAULT.marks) == replace(
        DEFAULT,
        prices=replace(DEFAULT.prices, purse=29000),
        layout=BOARDS["small shelves"],
        switches=replace(DEFAULT.switches, lane_from_d6=True),
    )


def test_each_way_of_playing_wins_some_games():
    findings = play(VARIANT, range(30), 1, StoreFindings(4))
    assert all(findings.wins(kind).average > 0.05 for kind in ("honest", "careful", "reckless"))
