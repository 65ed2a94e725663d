import pytest

from companion.engine.editions import edition_toml
from companion.engine.errors import BadInput
from companion.games.bag_or_basket.edition.facts import GAME_ID, Edition, Layout, default_edition
from companion.games.bag_or_basket.model.board import board_of
from companion.storage.editions import load_edition
from tests.games.bag_or_basket import oracle

EDITION = default_edition()
SAME_COLOUR = [
    {16, 19, 22}, {7, 18, 30}, {1, 11, 24}, {2, 13, 26}, {3, 9, 21},
    {4, 14, 28}, {5, 12, 27}, {6, 17, 29}, {8, 20, 25}, {10, 15, 23},
]  # fmt: skip
BOARD = board_of(EDITION)


def test_98_squares_and_20_are_shaded():
    assert (len(BOARD.spots), len(BOARD.shaded)) == (98, 20)


def test_a_lane_is_its_11_squares_and_its_two_ends():
    lane = {square for square, spot in BOARD.spots.items() if spot.lane == 2}
    assert lane == {"F4", "B4", *(f"2-{n}" for n in range(1, 12))}


def test_the_fifth_square_of_lane_1_reaches_bread_confectionaries_and_fruit():
    reach = [str(EDITION.stand(n).label) for n in BOARD.spots["1-5"].reach]
    assert reach == ["1 Bread", "2 Confectionaries", "3 Fruit"]


def test_the_back_wall_is_in_reach_shaded_or_not_and_the_ends_of_stands_are_not():
    assert [BOARD.spots[f"B{n}"].reach for n in (3, 4, 5)] == [(10,)] * 3
    assert not any(BOARD.spots[f"F{n}"].reach for n in range(1, 17))


def test_every_square_agrees_with_the_drawing():
    store = oracle.Store(Layout(11, (1, 5), (5, 11), (1, 7), (7, 11)))
    assert {store.position(square) for square in BOARD.spots} == store.floor
    for square, spot in BOARD.spots.items():
        at = store.position(square)
        assert (spot.lane, set(spot.reach)) == (oracle.lane_at(*at), store.in_reach(*at))
        for face in range(1, 7):
            stops = {store.position(stop) for stop in BOARD.walks[square, face]}
            assert stops == store.steps_away(at, face)


def test_ten_colours_of_three_stands():
    colours = {stand.colour for stand in EDITION.stands}
    groups = [sorted(stand.number for stand in EDITION.coloured(colour)) for colour in colours]
    assert sorted(groups) == sorted(sorted(group) for group in SAME_COLOUR)


def test_the_inventors_colours():
    assert [str(stand.label) for stand in EDITION.coloured("blue")] == [
        "16 Seafoods",
        "19 Toiletries",
        "22 Frozen Dinners",
    ]
    assert {"18 Stationery", "30 Dairy"} < {str(s.label) for s in EDITION.coloured("white")}


def test_what_we_made_up_is_marked_assumed():
    assert EDITION.assumed("stands", 0, "colour")
    assert EDITION.assumed("layout", "left_front")
    assert not EDITION.assumed("stands", 0, "name")
    assert not EDITION.assumed("prices", "half")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("half = 500", "half = 1500", "can't cost more"),
        ("lane_length = 11", "lane_length = 9", "squares 1 to 9"),
        ("number = 7,", "number = 8,", "numbered 1 to 30"),
        ('"pink"', '"mauve"', "mauve"),
    ],
)
def test_a_senseless_edition_is_refused(tmp_path, old, new, cause):
    path = tmp_path / "ours.toml"
    path.write_text(edition_toml(EDITION).replace(old, new))
    with pytest.raises(BadInput, match=cause):
        load_edition(path, Edition, GAME_ID)
