"""What the comics in a player's patch mean, and when the camera only asks."""

import pytest

from companion.engine.commands import EndGame
from companion.engine.game import Seating
from companion.engine.patches import Lying
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.table.sightings import weigh
from companion.virtual.play import play_out
from tests.games.bagged_boarded.oracle import check_end, check_step
from tests.games.bagged_boarded.playing import ANA, BEN, CLEO, LOOSE, NAMES, Sitting, issues

R1, R2, R3, R4, R5 = issues("Rat Man", 1, 2, 3, 4, 5)
P1, P2, P3 = issues("The Pacifier", 1, 2, 3)
(BOTH,) = issues("Rat Man", 7)  # with The Pacifier
A, B, C, D, E = LOOSE


def signed(card):
    return Lying(card, token=True)


class Watched(Sitting):
    def __init__(self, level=Level.SCOREKEEPER):
        super().__init__(level, camera=True)
        self.spent = dict.fromkeys(self.state.seats, frozenset())

    def lays(self, *groups, seat=ANA):
        """A still picture of a patch. Returns what it entered."""
        seen = tuple(tuple(x if isinstance(x, Lying) else Lying(x) for x in g) for g in groups)
        entered = []
        while True:
            weighed = weigh(GAME, self.state, seat, seen, self.spent[seat])
            self.spent[seat], self.doubts = weighed.spent, weighed.doubts
            if weighed.command is None:
                return entered
            entered.append(weighed.command)
            self.do(weighed.command)

    @property
    def said(self):
        return [str(doubt.words) for doubt in self.doubts]


@pytest.fixture
def game():
    return Watched()


def test_the_third_comic_makes_a_set_and_the_fourth_adds_to_it(game):
    assert (game.lays([R1, R2]), game.said) == ([], [])
    game.lays([R1, R2, R3])
    assert (game.value("Rat Man"), game.state.unique_heroes) == (20, ("Rat Man",))
    assert ("Sell Rat Man's superpower",) in game.options(ANA)
    assert game.lays([R1, R2, R3], [R4]) == []
    assert game.lays([R1, R2, R3, R4]) == [c.Display(ANA, "Rat Man", (R4,))]
    assert (game.lays(), game.said, game.value("Rat Man")) == ([], [], 30)


def test_a_crossover_counts_for_the_set_that_it_lies_with(game):
    game.lays([R1, R2, R3], [P1, P2, BOTH])
    assert game.state.owned[BOTH].hero == "The Pacifier"


def test_a_crossover_between_two_sets_is_a_question(game):
    game.lays([R1, R2, R3, P1, P2, P3])
    assert game.lays([R1, R2, R3, BOTH, P1, P2, P3]) == []
    assert {doubt.command for doubt in game.doubts} == {
        c.Display(ANA, hero, (BOTH,)) for hero in ("Rat Man", "The Pacifier")
    }


def test_three_of_a_hero_in_a_heap_of_others_are_a_question(game):
    assert game.lays([R1, P1, R2, R3]) == []
    assert game.said == ["Did Ana display Rat Man 1, Rat Man 2 and Rat Man 3, in a set of Rat Man?"]


def test_a_sold_comic_that_the_patch_still_remembers_is_not_displayed_again(game):
    game.do(c.Display(ANA, "Rat Man", (R1, R2, R3, R4))).lays([R1, R2, R3, R4])
    assert game.sees((R4, A, B, C, D))[0].seat == ANA
    game.do(c.SetSlot("loose", 0, None))
    assert game.lays([R1, R2, R3, R4]) == []
    game.lays([R1, R2, R3])
    assert game.lays([R1, R2, R3, R4]) == [c.Display(ANA, "Rat Man", (R4,))]


def test_a_sold_comic_that_sinks_has_not_been_bought_back(game):
    game.lays([signed(R1)])
    game.sees((R1, A, B, C, D))
    game.do(c.SetSlot("loose", 4, R1), c.Sink("loose"))
    assert game.lays([R1]) == []


def test_a_purchase_that_is_put_down_beside_a_set_does_not_join_it(game):
    displayed = issues("Gorgonzilla", 6, 7, 8)
    game.lays(displayed)
    game.sees((A, None, C, D, E))
    assert [type(command) for command in game.give(ANA, 50).lays([*displayed, B])] == [c.Answer]


def test_a_covered_comic_is_only_asked_about(game):
    assert game.lays([Lying(R1, hidden=True), R2, R3]) == []
    assert [doubt.command for doubt in game.doubts] == [c.Display(ANA, "Rat Man", (R1, R2, R3))]


def test_a_token_on_a_comic_is_an_autograph(game):
    assert game.lays([R1]) == []
    assert game.lays([signed(R1)]) == [c.Sign(ANA, (R1,))]
    game.lays([R1, R2, R3])
    assert game.state.owned[R1].signed


def test_signed_comics_are_a_set_only_if_they_are_then_moved_together(game):
    game.lays([signed(P1)], [signed(P2)], [signed(P3)])
    assert game.lays([P1, P2, P3]) == [c.Display(ANA, "The Pacifier", (P1, P2, P3))]
    game.lays([signed(R1), signed(R2)], seat=BEN)
    assert game.lays([signed(R1), signed(R2), signed(R3)], seat=BEN) == [c.Sign(BEN, (R3,))]
    assert [type(doubt.command) for doubt in game.doubts] == [c.Display]


def test_under_a_superpower_a_signed_comic_may_be_loose(game):
    game.do(c.SetSuperpower(ANA, True, "Celebrity Sighting"))
    assert game.tap(ANA, "Use Celebrity Sighting").lays([signed(R1)], [signed(P1)]) == []
    assert {doubt.command for doubt in game.doubts} == {
        c.Sign(ANA, (R1, P1), side) for side in ("loose", "bagged")
    }


def test_a_token_first_seen_in_a_set_is_a_question(game):
    assert game.lays([R1, signed(R2), R3]) == [c.Display(ANA, "Rat Man", (R1, R2, R3))]
    assert game.said == ["Did Ana have Rat Man 2 signed?"]


@pytest.mark.parametrize("after", [(A, None, C, D, E), (None, None, A, B, C)])
def test_a_comic_from_a_row_names_its_buyer_whichever_is_read_first(game, after):
    card = next(each for each in LOOSE if each not in after)
    assert game.lays([card], seat=BEN) == []
    game.sees(after)
    game.lays([card], seat=BEN)
    assert (game.cash(BEN), game.cash(ANA)) == (5, 10)


def test_a_comic_that_may_have_changed_hands_since_names_no_buyer(game):
    game.sees((None, None, None, A, C))
    game.do(c.Sink("bagged"))
    assert game.lays([D]) == []
    game.do(c.EndDay())
    assert (game.lays([B]), game.asked) == ([], ["Who bought Gorgonzilla 2?"])


def test_a_referee_points_out_a_display_that_the_claim_does_not_allow():
    game = Watched(Level.REFEREE).count(ANA, bagged=5)
    game.claims(c.Claim(ANA, Action.DISPLAY, 1)).until(Action.DISPLAY)
    assert game.lays([R1, R2, R3, R4]) == []
    assert game.said == ["Ana has 3 left at Display, and that takes 4."]
    assert game.lays([R1, R2, R3]) == [c.Display(ANA, "Rat Man", (R1, R2, R3))]


def test_an_unread_comic_is_mentioned_until_the_game_has_it(game):
    game.lays([R1, None, R3])
    assert "can't be read" in game.said[0]
    game.do(c.Display(ANA, "Rat Man", (R1, R2, R3))).lays([R1, None, R3])
    assert game.said == []


def test_bagged_comics_are_counted_as_they_are_laid_but_a_person_calls_the_winner(game):
    game.do(EndGame(), c.DeclareComics(CLEO, "bagged"))
    game.lays([R1])
    game.lays([R1, R2, R3])
    assert game.state.players[ANA].declared.bagged == (R1, R2, R3)
    assert game.lays([P1], seat=BEN) == []
    assert game.said == ["Are these all of Ben's unsigned bagged comics: The Pacifier 1?"]
    game.do(game.doubts[0].command)
    assert GAME.status(game.state).winners == (ANA,)


def test_bagged_comics_are_not_counted_while_one_cannot_be_read(game):
    assert game.do(EndGame()).lays([R1], [None]) == []
    assert "A comic in front of Ana can't be read" in game.said[-1]
    game.do(c.DeclareComics(ANA, "bagged", (R1, P1))).lays([R1], [None])
    assert game.said == []


def test_the_top_of_a_loose_pile_is_not_counted_as_bagged(game):
    game.lays([P1])
    assert game.do(EndGame()).lays([P1], [R1]) == []


@pytest.mark.parametrize("level", Level)
def test_a_whole_game_needs_no_display_entered_by_hand(level):
    people = Collectors(Seating(level, NAMES[:2], camera=True), 7)
    steps = list(play_out(GAME, people, audit=check_step, patches=True))
    check_end(people, steps[-1].after)
    assert {step.by_camera for step in steps if isinstance(step.command, c.Display)} == {True}
