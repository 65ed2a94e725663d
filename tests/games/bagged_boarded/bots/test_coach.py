"""The coach's sums, worked out by hand from the rules, and its advice through whole games."""

import pytest

from companion.engine.game import Seating
from companion.engine.private_lists import Listing
from companion.engine.seats import Level, Viewer
from companion.games.bagged_boarded.bots.coach import advise
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.state import SIDES
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.virtual.play import play_out
from tests.games.bagged_boarded.playing import ANA, BEN, NAMES, Sitting, issues


def advice(state, seat=ANA):
    return advise(GAME.view(state, Viewer(seat)), GAME.options(state, seat))


def test_a_pair_is_one_short_and_only_what_nobody_shows_can_be_had():
    game = Sitting(Level.SCOREKEEPER, camera=True)
    game.shows(BEN, "Rat Man", 3, 4, 5)
    game.do(
        c.NoteComics(ANA, "loose", (*issues("Rat Man", 1, 2), "Gorgonzilla 7", "The Pacifier 8"))
    )
    short = {each.hero: each for each in advice(game.state).short}
    assert (short["Rat Man"].gain, short["Rat Man"].in_rows) == (100, ())
    assert not {3, 4, 5} & set(short["Rat Man"].unseen)
    troll = short["The Troll"]
    assert (troll.held, troll.unseen) == ((7, 8), (6,))
    assert [(issue, price.cents) for issue, price in troll.in_rows] == [
        (n, 10) for n in range(1, 6)
    ]


def test_a_sale_costs_its_share_of_the_set_and_the_drop_of_bagged_issues():
    game = Sitting(Level.SCOREKEEPER)
    game.shows(ANA, "Rat Man", 1, 2, 3, 4)
    game.do(c.NoteComics(ANA, "bagged", ("Rat Man 5",)), c.NoteComics(ANA, "loose", LOOSE))
    sales = {sale.title: (sale.price.cents, sale.loss) for sale in advice(game.state).sales}
    # Four shown make him 30¢, and three 20¢. A set of four is $1.50, and of three $1.
    shown = dict.fromkeys(issues("Rat Man", 1, 2, 3, 4), (30, 50 + 5))
    assert sales == {**shown, "Rat Man 5": (30, 15), "The Troll 1": (5, 0)}
    idea = advice(game.state).idea
    assert tuple(map(str, idea)) == ("Display Rat Man 5", "A set scores only on display.")


LOOSE = ("The Troll 1",)


def test_nothing_is_sold_from_a_set_of_three():
    game = Sitting(Level.ASSISTANT, learning=True)
    game.shows(ANA, "Rat Man", 1, 2, 3)
    assert advice(game.state).sales == ()
    assert [(each.hero, each.gain) for each in advice(game.state).short] == [("Rat Man", 50)]


@pytest.mark.parametrize("level", Level)
def test_games_that_differ_only_in_others_secrets_give_the_same_advice(level):
    one, other = (
        Sitting(level).do(c.NoteComics(ANA, "loose", issues("Rat Man", 1, 2))) for _ in range(2)
    )
    one.do(c.NoteComics(BEN, "bagged", issues("Rat Man", 3, 4, 5)))
    other.do(c.NoteComics(BEN, "bagged", issues("The Troll", 1, 2, 3)))
    assert advice(one.state) == advice(other.state)
    assert advice(one.state, BEN) != advice(other.state, BEN)


@pytest.mark.parametrize("camera", [True, False])
def test_there_is_a_move_and_a_reason_all_through_a_game(camera):
    people, reasons = Collectors(Seating(Level.REFEREE, NAMES[:2], camera=camera), 3), set()

    def ask(people, state):
        for seat in GAME.view(state, Viewer(None)).waiting_for[:1]:
            zones = {card: side for side in SIDES for card in people.table.hidden(seat, side)}
            listed = GAME.list_rules.with_list(state, seat, Listing(zones, ()))
            for idea in (advice(listed, seat).idea, advice(state, seat).idea):
                assert state.ending or (str(idea.move) and str(idea.why))
                reasons.add(idea and str(idea.why))

    list(play_out(GAME, people, audit=ask))
    assert "A set scores only on display. It pays most for its cubes." in reasons
    assert "Only bagged comics score or can go on display." in reasons
