import re
from collections import Counter

import pytest
from msgspec.structs import replace

from companion.engine.errors import BadInput
from companion.games.bag_or_basket.edition.facts import (
    Advice,
    Layout,
    Prices,
    Switches,
    default_edition,
)
from companion.games.bag_or_basket.rules.game import GAME
from companion.storage.editions import shipped_editions
from tests.printing.pages import POINT, glued, part, printed, words

KIT = "bag-or-basket"
INVENTORS = default_edition()
HOUSE = replace(
    INVENTORS,
    name="<b>Ours</b> & " + "theirs " * 40,
    stands=tuple(
        replace(
            stand,
            name=f"<b>&{stand.number}".ljust(20, "W"),
            colour="pink" if stand.number < 15 else stand.colour,
        )
        for stand in INVENTORS.stands
    ),
    prices=Prices(purse=99_999, full=3_550, half=1_775),
    layout=Layout(15, (1, 1), (1, 15), (2, 6), (9, 15)),
    advice=Advice(9),
    switches=Switches(True, True, True, True),
)


def rule_book(edition):
    return " ".join(words(page) for page in part(printed(KIT, "letter", edition), "Rule book"))


@pytest.mark.parametrize(
    ("paper", "edition", "order"),
    [("a4", None, {}), ("letter", HOUSE, {}), ("a4", None, {"players": 5, "parts": ("discs",)})],
)
def test_each_disc_has_its_colour_and_right_behind_it_its_number(paper, edition, order):
    pages, each = part(printed(KIT, paper, edition, **order), "Discs"), order.get("players", 8)
    discs = Counter()
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert re.fullmatch(r"[A-Z ]+", words(front, 0, 0, 216, 258)), "a front tells its stand"
        width, text = front.get_width(), front.get_textpage()
        for found in re.finditer(r"\b[A-Z]{3,}\b", text.get_text_range()):
            first, last = text.get_charbox(found.start()), text.get_charbox(found.end() - 1)
            x = (width - (first[0] + last[2]) / 2) * POINT
            y = (front.get_height() - (first[1] + first[3]) / 2) * POINT
            behind = words(back, x - 6.5, y - 5, x + 6.5, y + 5)
            discs[found[0].lower(), behind.replace(" ", "")] += 1
    stands = (edition or INVENTORS).stands
    assert discs == {(stand.colour, str(stand.label).replace(" ", "")): each for stand in stands}
    assert discs.total() == 30 * each


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_glued_board_has_98_squares_of_which_20_are_shaded(paper):
    board = glued(part(printed(KIT, paper), "Board"), 3, 240, dots=2)
    assert board.shape[:2] == (480 * 2, 540 * 2)

    def kind(column, row):
        patch = board[row * 60 + 46 : row * 60 + 56, column * 60 + 22 : column * 60 + 38]
        for sign, colour in (("o", (246, 253, 255)), ("#", (174, 184, 170))):
            if abs(patch.astype(int) - colour).max() < 3:
                return sign
        return " "

    plan = ["".join(kind(column, row) for column in range(18)) for row in range(16)]
    aisle, lanes, none = " o##o##o##o##o##o ", " o  o  o  o  o  o ", " " * 18
    assert plan == [none, none, aisle, *[lanes] * 11, aisle, none]


def test_half_targets_meet_across_the_seams():
    board = glued(part(printed(KIT), "Board"), 3, 240).min(axis=2)
    for x, y in ((180, 473), (360, 247), (180, 233), (7, 240), (533, 240), (367, 240)):
        quarters = [board[(y * 4 + dy), (x * 4 + dx)] for dx in (-4, 3) for dy in (-4, 3)]
        assert min(quarters) > 200, (x, y)


def test_a_square_shows_the_stands_that_it_reaches():
    page = part(printed(KIT), "Board")[3]
    left, top = (210 - 187) / 2 + 30, 10 + 30  # lane 1's fifth square
    assert sorted(words(page, left + 1, top + 1, left + 29, top + 29).replace(" ", "")) == [*"1235"]


def test_there_are_pieces_and_a_check_list_for_eight():
    pieces = " ".join(map(words, part(printed(KIT), "Pawns, baskets and handbags")))
    for piece in ("HANDBAG", "BASKET"):
        assert re.findall(rf"{piece} (\d) · \w+", pieces) == [*"12345678"]
    lists = " ".join(map(words, part(printed(KIT), "Check lists")))
    assert all(lists.count(f"{s.number} {s.name} {s.colour}") == 8 for s in INVENTORS.stands)
    assert lists.count("250 245 240") == lists.count("10 5 0") == 8


def test_the_rule_book_follows_the_edition():
    usual, ours = rule_book(None), rule_book(HOUSE)
    for inventors, house in [
        ("costs $10, and you have $250", "costs $35.50, and you have $999.99"),
        ("$50 too little. You can make it up with 10 specials", "with 4 specials"),
        ("cost $5 for this throw and the next d6", "cost $17.75 for the next d6 only"),
        ("Everyone moves and shops as usual", "Nobody moves or picks up on the d12"),
        ("The number on the d12 itself", "The number on the d6 just before it"),
        ("pass that die alone", "both dice pass"),
        ("chooses one disc", "the colour of every disc"),
        ("advice in a game of 7 or more", "Nobody may give advice"),
        ("the lane's 11 squares", "the lane's 15 squares"),
        ("Bread (1)", "<b>&1WWWWWWWWWWWWWWW (1)"),
    ]:
        assert (inventors in usual, house in usual) == (True, False), inventors
        assert (inventors in ours, house in ours) == (False, True), house


def test_free_goods_and_the_shortest_lanes_print_too():
    small = replace(INVENTORS, prices=Prices(0, 0, 0), layout=Layout(4, *[(1, 2), (3, 4)] * 2))
    assert "That is enough for them all" in rule_book(small)
    assert "540 × 270 mm" in words(printed(KIT, "letter", small)[0])


def test_a_longer_lane_takes_more_sheets():
    pdf = printed(KIT, "letter", HOUSE)
    assert len(part(pdf, "Board")) == 9
    assert "540 × 600 mm" in words(pdf[0])


def test_a_stand_with_no_room_is_refused():
    crossed = replace(INVENTORS, layout=replace(INVENTORS.layout, left_back=(1, 1)))
    with pytest.raises(BadInput, match="back shelf can't end before the front one"):
        printed(KIT, "a4", crossed)


def test_honesty_pays_has_a_cash_track():
    page = part(printed(KIT, "a4", shipped_editions(GAME)["honesty-pays"]), "Check lists")[0]
    assert words(page).count("290 285 280") == words(page).count("10 5 0") == 2


def test_the_longest_names_on_the_discs_are_at_least_five_points_high():
    back = part(printed(KIT, "letter", HOUSE), "Discs")[1]
    text = back.get_textpage()
    boxes = [text.get_charbox(at.start()) for at in re.finditer("W", text.get_text_range())]
    assert min(top - bottom for _, bottom, _, top in boxes) >= 5 * 0.72  # a capital's share


def test_no_word_of_the_inventors_is_parted_on_a_disc():
    backs = " ".join(map(words, part(printed(KIT), "Discs")))
    assert [stand.name for stand in INVENTORS.stands if stand.name not in backs] == []
