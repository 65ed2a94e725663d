"""The default edition, its catalogue, and editions as files."""

from importlib.resources import files
from itertools import combinations
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from companion.engine.editions import Mark
from companion.engine.errors import BadInput
from companion.games.bagged_boarded.edition.facts import GAME_ID, Edition, default_edition
from companion.games.bagged_boarded.edition.parts import Action, ActionRow, Boost
from companion.storage.editions import load_edition, owners_edition, owners_path, save_edition

EDITION = default_edition()
CATALOGUE = EDITION.catalogue
TEXT = (files("companion.games.bagged_boarded.edition") / "default.toml").read_text("utf-8")
GAME = SimpleNamespace(id=GAME_ID, edition_type=Edition, default_edition=default_edition)


def test_six_publishers_have_26_cards_each():
    assert [len(CATALOGUE.cards_of([name])) for name in CATALOGUE.publishers] == [26] * 6
    assert len(CATALOGUE.cards) == 156


def test_each_hero_crosses_over_once_with_each_other_hero_of_the_publisher_and_no_other():
    crossovers = [card.heroes for card in CATALOGUE.cards.values() if card.crossover]
    pairs = [pair for heroes in CATALOGUE.publishers.values() for pair in combinations(heroes, 2)]
    assert sorted(crossovers) == sorted(pairs)
    assert ("The Pacifier", "Garfunkle") not in crossovers


def test_a_crossover_is_one_card_under_either_hero():
    assert [card.id for card in CATALOGUE.issues_of["Bicyclops"][4:]] == [
        "Bicyclops 5",
        "The Incredible Hawk 6",
        "Bicyclops 7",
        "Bicyclops 8",
    ]
    assert CATALOGUE.card("Gumslinger", 7).id == "Bicyclops 7"
    assert CATALOGUE.card("Haberdash", 8).id == "Bicyclops 8"


@pytest.mark.parametrize(
    "typed",
    ["Rat Man 6", "rat-man-6", "rat_man_06", "troll #6", "TheTroll6", "Troll & Rat Man no. 6"],
)
def test_a_card_is_found_as_typed_or_as_a_file_is_named(typed):
    assert CATALOGUE.card_named(typed).id == "Rat Man 6"


@pytest.mark.parametrize(
    "typed",
    [
        "Rat Man",
        "Rat Man 9",
        "Rat Man 0",
        "4",
        "Rat Man & Troll 7",
        "Garfunkle -1",
        "Garfunkle #−1",
    ],
)
def test_what_names_no_card_is_not_found(typed):
    assert CATALOGUE.find_card(typed) is None


def test_rows_open_with_the_number_of_players():
    assert [len(EDITION.rows(Action.SELL, players)) for players in range(2, 7)] == [2, 3, 3, 4, 4]


def test_placeholders_are_marked_assumed():
    track = [EDITION.mark("hero_track", space).value for space in range(7)]
    assert track == ["stated", "derived", "stated", *["assumed"] * 4]
    assert EDITION.assumed("publishers", 4, "heroes", 0)
    assert EDITION.assumed("publishers", 0, "heroes")
    assert EDITION.mark("publishers", 0, "heroes", 2) is Mark.STATED
    assert EDITION.assumed("player_counts", 2, "slabs", 0)
    assert EDITION.assumed("actions", "sell", "large_side", 0, "cubes")
    assert EDITION.mark("actions", "sell", "boosts", 0) is Mark.STATED


def test_a_mark_replaces_those_under_it_and_no_other():
    checked = EDITION.marked(Mark.CHECKED, ("publishers", 0))
    assert checked.mark("publishers", 0, "heroes", 2) is Mark.CHECKED
    assert checked.mark("publishers", 1, "heroes", 2) is Mark.STATED


def test_an_edition_comes_back_whole_from_a_stored_game():
    back = msgspec.json.decode(msgspec.json.encode(EDITION), type=Edition)
    assert (back, hash(back)) == (EDITION, hash(EDITION))


def test_the_owners_edition_replaces_the_default_once_saved(tmp_path):
    assert owners_edition(tmp_path, GAME) == EDITION
    own = replace(EDITION, allowance=25).marked(Mark.CHECKED, ("allowance",))
    save_edition(owners_path(tmp_path, GAME_ID), own)
    assert owners_edition(tmp_path, GAME) == own
    assert [path.name for path in (tmp_path / "editions").iterdir()] == [f"{GAME_ID}.toml"]


def test_a_senseless_edition_is_not_saved_over_a_good_one(tmp_path):
    path = owners_path(tmp_path, GAME_ID)
    save_edition(path, EDITION)
    with pytest.raises(BadInput, match="bag limit"):
        save_edition(path, replace(EDITION, bag_limit=2))
    assert owners_edition(tmp_path, GAME) == EDITION


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"bagged-and-boarded"', '"bag-or-basket"', "game: This edition is for “bag-or-basket”"),
        ("grading =", "gradeing =", "prices.gradeing: .* mean “grading”"),
        ("chore = 5", "chore = 0.05", "prices.chore: Money is in whole cents"),
        ("chore = 5", "chore = -5", "prices.chore: .*>= 0"),
        ("[10, 20, 30, 40", "[10, 20, 45, 40", "hero_track.4: More issues"),
        ('"Mothball"', '"ratman"', "publishers.6.heroes.1: .*used twice"),
        ('"Mothball", ', "", "publishers.6.heroes: .*length >= 4"),
        ("[100, 90, 80]", "[80, 90, 100]", "player_counts.1.slabs: .*highest first"),
        ("superpowers = 5", "superpowers = 13", "player_counts.1.superpowers: "),
        ("forfeits = [1, 0]", "forfeits = [1]", "player_counts.1.forfeits: "),
        ("publishers = 3", "publishers = 7", "player_counts.1.publishers: .*only 6"),
        ("sinking_slots = 2", "sinking_slots = 6", "reserve.sinking_slots: "),
        ("[{ cubes = 3 }]", "[{ cubes = 13 }]", "actions.swag.small_side.1.cubes: .*more cubes"),
        ("[{ cubes = 3 }]", "[]", "actions.swag.small_side: No row is open"),
        ("[{ cubes = 3 }]", "[{ cubes = 11 }]", "actions.swag.small_side.1.cubes: .*travel incl"),
        (
            "[{ cubes = 1 }]",
            "[{ cubes = 1, count = 2 }]",
            "actions.reserve_loose.*nothing to count",
        ),
        (
            "count = 5, buys = 2",
            "count = 5, buys = 0",
            "actions.mail_order.small_side.1.buys: .*at least 1",
        ),
        ("cubes = 2, buys = 1", "cubes = 2, count = 2", "actions.mail_order.boosts: Two boosts"),
        ("cubes = 2, no_fee = true", "cubes = 2", "actions.grade.boosts.1: .*gives nothing"),
        ('name = "Swag"', 'name = "sell"', "actions.swag.name: .*used twice"),
        ('kind = "one_time"', 'kind = "ongoing"', "superpowers.2.kind: That effect needs"),
        ('"Fan Club"', '"Another card"', "endgame_cards.1.name: .*a button of its own"),
        ('kind = "most"', 'kind = "each"', "endgame_cards.1.prizes: .*one amount"),
        ('"hero_track.2"', '"hero_track.8"', "marks.derived.1: There is no fact"),
        ('"hero_track.2"', '"hero_track.1"', "marks.derived.1: .*twice"),
    ],
)
def test_an_edition_that_makes_no_sense_is_refused_with_the_place(tmp_path, old, new, message):
    path = tmp_path / "mine.toml"
    path.write_text(TEXT.replace(old, new, 1), "utf-8")
    with pytest.raises(BadInput, match=rf"mine.toml, line \d+, {message}"):
        load_edition(path, Edition, GAME_ID)


def test_an_edition_in_which_nobody_could_ever_display_a_set_is_refused():
    def with_boosts(*boosts):
        rows = (ActionRow(10, 2),)
        display = replace(EDITION.actions.display, small_side=rows, boosts=boosts)
        return replace(EDITION, actions=replace(EDITION.actions, display=display))

    with_boosts(Boost(2, 1)).check()
    with pytest.raises(BadInput, match="With 2 players nobody could display a set of 3"):
        with_boosts(Boost(3, 1)).check()


def test_a_newer_edition_is_refused_for_that_and_not_for_its_new_keys(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(TEXT.replace("format = 1", "format = 2\nsparkle = 1", 1), "utf-8")
    with pytest.raises(BadInput, match=r"mine\.toml: A newer release wrote it \(format 2"):
        load_edition(path, Edition, GAME_ID)
