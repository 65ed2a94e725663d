"""Hero values and the final score. Every amount here was worked out from the rules."""

import pytest
from msgspec.structs import replace

from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.parts import EndgameCard, Switches
from companion.games.bagged_boarded.rules.ending.score_sheet import sheet_from
from companion.games.bagged_boarded.rules.ending.scoring import final_score
from companion.games.bagged_boarded.rules.hero_values import card_value, displayed_counts

EDITION = default_edition()
FAN_CLUB = {"card": "Fan Club", "publisher": "New World Comics"}


def scored(*players, endgame=(), edition=EDITION):
    named = [{"name": f"P{seat}", **player} for seat, player in enumerate(players)]
    sheet = sheet_from({"players": named, "endgame": list(endgame)}, edition)
    return final_score(edition, sheet.players, sheet.dealt)


def showing(hero, *issues, **more):
    return {"sets": [{"hero": hero, "issues": list(issues), **more}]}


@pytest.mark.parametrize(
    ("size", "worth", "value"),
    [(3, 100, 20), (4, 150, 30), (5, 250, 40), (6, 400, 50), (7, 600, 60), (8, 850, 70)],
)
def test_a_set_scores_by_its_size_whatever_the_hero_is_worth(size, worth, value):
    result = scored(showing("The Troll", *range(1, size + 1)))
    assert (result.players[0].total, result.hero_values["The Troll"]) == (worth, value)


def test_three_and_four_quokkamoles_on_two_displays_make_seven():
    result = scored(showing("Quokkamole", 1, 2, 3), showing("Quokkamole", 4, 5, 6, 7))
    assert result.hero_values["Quokkamole"] == 60
    assert [player.sets for player in result.players] == [100, 150]


def test_a_displayed_autograph_is_20_cents_and_a_slab_what_it_says():
    (ana,) = scored({"cash": 0.35} | showing("Rat Man", 1, 2, 3, signed=[1, 3], slab=0.9)).players
    assert (ana.cash, ana.sets, ana.autographs, ana.slabs, ana.total) == (35, 100, 40, 90, 265)


def test_bagged_comics_are_half_or_signed_one_and_a_half_and_loose_ones_nothing():
    pile = {"bagged": ["Wander Woman 4", "Wander Woman 5 signed"], "loose": ["Rat Man 1 signed"]}
    _, ben = scored(showing("Wander Woman", 1, 2, 3), pile).players
    assert [(item.cents, str(item.why)) for item in ben.items if item.part == "bagged"] == [
        (10, "half of Wander Woman's 20¢"),
        (30, "signed, 1½ times Wander Woman's 20¢"),
    ]
    assert ben.total == 40


def test_a_crossover_goes_by_its_more_valuable_hero():
    result = scored(showing("Diversion Man", 1, 2, 3, 4), {"bagged": ["Doctor Weird 6"]})
    assert result.players[1].bagged == 15


def test_a_displayed_crossover_counts_for_its_set_only_unless_switched():
    displays = showing("Doctor Weird", 1, 6, 7), showing("Diversion Man", 1, 2, 3)
    heroes = ("Doctor Weird", "Diversion Man", "Wander Woman")
    both = replace(EDITION, switches=Switches(crossovers_count_for_both=True))
    assert [scored(*displays).hero_values[hero] for hero in heroes] == [20, 20, 10]
    assert [scored(*displays, edition=both).hero_values[hero] for hero in heroes] == [20, 30, 10]


def test_half_a_cent_is_rounded_down_for_each_comic():
    odd = replace(EDITION, hero_track=(15, 20, 30, 40, 50, 60, 70))
    result = scored({"bagged": ["Rat Man 1", "Rat Man 2", "Rat Man 3 signed"]}, edition=odd)
    assert result.players[0].bagged == 7 + 7 + 22


@pytest.mark.parametrize(("shown", "assumed"), [(4, False), (5, True)])
def test_a_value_from_a_placeholder_says_so(shown, assumed):
    sheet = sheet_from(
        {"players": [{"name": "A", **showing("Troll", *range(1, shown + 1))}]}, EDITION
    )
    counts = displayed_counts(EDITION, sheet.players[0].sets)
    assert card_value(EDITION, counts, "Rat Man 6").assumed is assumed


@pytest.mark.parametrize(
    ("signed", "prizes"),
    [
        ((3, 2, 1), [120, 60, 0]),
        ((1, 0, 0), [120, 0, 0]),
        ((0, 0), [0, 0]),
        ((2, 2, 1), [90, 90, 0]),
        ((2, 1, 1), [120, 30, 30]),
        ((1, 1, 1, 1), [45, 45, 45, 45]),
        ((1, 1, 1, 1, 1), [35] * 5),
        ((2, 1, 1, 1, 1, 1), [120, *[10] * 5]),
    ],
)
def test_fan_club_pays_the_most_and_the_runner_up_and_ties_share(signed, prizes):
    cards = iter(EDITION.catalogue.cards_of(["New World Comics"]))
    players = [{"bagged": [f"{next(cards).id} signed" for _ in range(n)]} for n in signed]
    assert [each.endgame for each in scored(*players, endgame=[FAN_CLUB]).players] == prizes


def test_fan_club_counts_autographs_wherever_they_lie_but_only_its_publishers():
    ana = showing("Bicyclops", 1, 2, 3, signed=[1]) | {"loose": ["Haberdash 1 signed"]}
    ben = {"bagged": ["Gumslinger 1 signed", "Gumslinger 2", "Troll 1 signed", "Troll 2 signed"]}
    assert [each.endgame for each in scored(ana, ben, endgame=[FAN_CLUB]).players] == [120, 60]


def test_an_owners_cards_are_each_scored_on_their_own():
    own = (
        EndgameCard("Team-Up", "each", (15,), zone="bagged", crossover=True),
        EndgameCard("Messy Room", "most", (52,), zone="loose"),
        EndgameCard("Mystery", "by_hand"),
    )
    ana = {"bagged": ["Troll 6", "Troll 7", "Troll 1"], "loose": ["Troll 8"], "endgame": "10¢"}
    dealt = [{"card": card.name} for card in own]
    result = scored(ana, {}, endgame=dealt, edition=replace(EDITION, endgame_cards=own))
    assert [each.endgame for each in result.players] == [30 + 52 + 10, 0]


def test_the_richest_wins_and_a_tie_is_shared():
    assert str(scored({"cash": 1}, {"cash": 1.05}).verdict) == "P1 wins with $1.05."
    tied = scored({"cash": 1}, {"cash": 0.95}, showing("Troll", 1, 2, 3))
    assert (tied.winners, tied.winning_seats) == (("P0", "P2"), (0, 2))
