"""Superpowers and endgame cards that the table names when they first come up."""

import pytest

from companion.engine.editions import Mark
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import EndgameCard, Superpower
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from tests.conformance.checks import through_json
from tests.games.bagged_boarded.playing import ANA, BEN, Sitting, issues
from tests.games.bagged_boarded.rules.ending.test_dealing import BY_HAND, FAN_CLUB, ended, totals

TEAM_UP = EndgameCard("Team-Up", "each", (45,), "bagged", crossover=True, text="Better together.")


def earned():
    return Sitting(Level.SCOREKEEPER).do(c.Display(ANA, "Rat Man", issues("Rat Man", 1, 2, 3)))


def test_a_named_superpower_is_kept_and_has_its_effect():
    game, power = earned(), Superpower("Pen Pal", "one_time", "Sign one.", "sign", 1)
    command = c.NameSuperpower(ANA, "Rat Man", power)
    events = GAME.decide(game.state, command)
    assert through_json(events, tuple[GAME.event_type, ...]) == events
    assert game.do(command).view.players[ANA].superpowers == (power,)
    assert game.state.edition.mark("superpowers", 3) is Mark.CHECKED
    assert game.tap(ANA, "Use Pen Pal").to_do() == ["Pen Pal: sign up to 1"]


def test_a_named_endgame_card_takes_the_place_of_a_nameless_one_and_pays():
    game = ended(*issues("The Troll", 6, 7)).do(c.SetEndgameCards((BY_HAND, FAN_CLUB)))
    game.do(c.DeclareMoney(BEN, "endgame", 90), c.NameEndgameCard(TEAM_UP, instead_of=BY_HAND))
    assert totals(game) == [100, 10 + (15 + 5 + 5) + 2 * 45 + 120]
    assert game.view.endgame[0].text == "Better together. 45¢ for each bagged crossover."


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (c.NameSuperpower(BEN, "Rat Man", Superpower("Kite", "ongoing")), "no superpower coming"),
        (c.NameSuperpower(ANA, "Rat Man", Superpower("", "ongoing")), "Name"),
        (c.NameSuperpower(ANA, "Rat Man", Superpower("Kite", "ongoing", "x" * 301)), "at most 300"),
        (c.NameSuperpower(ANA, "Rat Man", Superpower("Kite", "one_time", "", "sign")), "a number"),
        (c.NameEndgameCard(EndgameCard("fan club", "by_hand")), "Fan Club.* already"),
        (c.NameEndgameCard(EndgameCard("Another card", "by_hand")), "button of its own"),
        (c.NameEndgameCard(EndgameCard("Hoard", "most")), "needs a prize"),
        (c.NameEndgameCard(TEAM_UP, instead_of=FAN_CLUB), "no longer on the table"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused(command, reason):
    earned().refuses(command, reason)
