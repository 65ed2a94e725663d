"""Which placeholders a score rests on, and what answering for them does."""

from random import Random

import pytest
from msgspec.structs import replace

from companion.engine.commands import EndGame
from companion.engine.editions import Mark, Marks
from companion.engine.editions.fixes import Fact, with_values
from companion.engine.seats import Level
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.ending.guesses import guess
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.editions import shipped_editions
from tests.games.bagged_boarded.playing import ANA, BEN, Sitting
from tests.games.bagged_boarded.rules.box.test_edition_fixes import fix
from tests.games.bagged_boarded.rules.ending.test_scoring import EDITION, scored, showing
from tests.support.games import GAMES

FAN_CLUB = {"card": "Fan Club", "publisher": "Monster Comics"}
MONSTERS, SWITCH = "publishers.1.heroes", "switches.crossovers_count_for_both"
FIVE = showing("Rat Man", 1, 2, 3, 4, 5)


@pytest.mark.parametrize(
    ("first", "second", "endgame", "assumed"),
    [
        (FIVE, {"bagged": ["The Troll 1"]}, (), ()),
        (showing("The Troll", 1, 2, 3, 4, 5), {"bagged": ["Rat Man 1"]}, (), ()),
        (showing("Rat Man", 1, 2, 3, 4, 6), {"bagged": ["Rat Man 5"]}, (), ("hero_track.4",)),
        (showing("Rat Man", 1, 2, 3, slab=0.9), {}, (), ()),
        ({}, {"bagged": ["Rat Man 6"]}, (), ()),
        (showing("Rat Man", 1, 2, 3), {"bagged": ["Rat Man 6"]}, (), (MONSTERS,)),
        (
            showing("Rat Man", 1, 2, 6),
            showing("The Troll", 1, 2, 3) | {"bagged": ["The Troll 4"]},
            (),
            (SWITCH,),
        ),
        ({"bagged": ["Rat Man 1"]}, {}, [FAN_CLUB], ()),
        ({"loose": ["Rat Man 1 signed"]}, {}, [FAN_CLUB], (MONSTERS,)),
        (
            {"loose": ["Rat Man 1 signed"]},
            {"loose": ["Rat Man 2 signed"]},
            [FAN_CLUB],
            ("prices.shared_prize_step", MONSTERS),
        ),
    ],
)
def test_a_score_lists_just_the_placeholders_that_it_used(first, second, endgame, assumed):
    assert scored(first, second, endgame=endgame).assumed == assumed


def test_no_number_that_is_left_off_the_list_changes_a_total():
    unmarked, rng = replace(EDITION, marks=Marks()), Random(1)
    amounts = [
        *((f"hero_track.{n + 1}", cents) for n, cents in enumerate(EDITION.hero_track)),
        *((f"set_values.{n + 1}", cents) for n, cents in enumerate(EDITION.set_values)),
        ("prices.displayed_autograph", 20),
        ("prices.shared_prize_step", 5),
    ]
    others = [Fact(place, cents + 14) for place, cents in amounts]
    others += [Fact(SWITCH, True), Fact("endgame_cards.1.prizes", [500, 300])]
    editions = {each.place: with_values(unmarked, [each]) for each in others}
    decisive = set()
    for _ in range(60):
        issues = rng.sample(range(1, 9), 8)
        size = rng.randint(3, 8)
        first = showing("Rat Man", *issues[:size], signed=issues[: rng.randint(0, 2)])
        second = showing("The Troll", 1, 2, 3, signed=[1, 2][: rng.randint(0, 2)])
        second["bagged"] = ["The Troll 4", "Hovergirl 1", *(f"Rat Man {n}" for n in issues[size:])]
        score = scored(first, second, endgame=[FAN_CLUB], edition=unmarked)
        for place in score.assumed:
            assert str(guess(unmarked, place).question).endswith("?")
        for place, edition in editions.items():
            then = scored(first, second, endgame=[FAN_CLUB], edition=edition)
            if [p.total for p in then.players] != [p.total for p in score.players]:
                assert place in score.assumed
                decisive.add(place)
    assert len(decisive) >= len(editions) - 1  # Nothing is bagged with all eight on display.


def ended():
    """Ana has a set of five and 0¢; Ben has $2.25, and one of hers bagged at half of 40¢."""
    game = Sitting(Level.ASSISTANT, 2).shows(ANA, "Rat Man", 1, 2, 3, 4, 6).do(EndGame())
    game.do(c.DeclareComics(ANA, "bagged"), c.DeclareComics(BEN, "bagged", ("Rat Man 5",)))
    return game.do(c.DeclareMoney(ANA, "cash", 0), c.DeclareMoney(BEN, "cash", 225))


def test_the_result_follows_a_mended_number_and_the_placeholders_above_give_way():
    game = ended()
    status = GAME.status(game.state)
    assert (status.winners, status.assumed) == ((ANA,), ("hero_track.4",))
    assert str(game.view.score.verdict) == "Ana wins with $2.50, if what we assumed is right."
    game.refuses(fix("hero_track.4", 25), "More issues can't be worth less")
    game.refuses(fix("hero_track.5", 55), "The game is over")
    game.do(fix("hero_track.4", 64))
    assert game.log[-1].startswith("Hero value at five issues, from now on. 64¢ (was 40¢).")
    assert str(game.view.score.verdict) == "Ben wins with $2.57."
    edition = game.state.edition
    assert edition.hero_track == (10, 20, 30, 64, 64, 64, 70)
    assert [edition.mark("hero_track", n) for n in (3, 4)] == [Mark.CHECKED, Mark.ASSUMED]
    game.refuses(fix("hero_track.4", 40), "The game is over")


def test_a_publishers_heroes_can_be_confirmed_but_not_changed():
    game = Sitting(Level.SCOREKEEPER, 2, endgame_1="Fan Club: Monster Comics")
    game.do(c.Sign(ANA, ("Rat Man 1",)), EndGame())
    game.do(c.DeclareComics(ANA, "bagged"), c.DeclareComics(BEN, "bagged"))
    heroes = list(EDITION.publishers[0].heroes)
    game.refuses(fix(MONSTERS, heroes[::-1]), "The game is made of them")
    assert GAME.status(game.do(fix(MONSTERS, heroes)).state).assumed == ()


def test_bag_or_basket_adds_up_its_result_from_no_placeholder():
    for edition in shipped_editions(GAMES["bag-or-basket"]).values():
        assert edition.overall(("prices",)) is not Mark.ASSUMED
