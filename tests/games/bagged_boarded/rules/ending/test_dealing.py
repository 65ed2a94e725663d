"""Endgame cards that the table names after the game has begun."""

import pytest
from msgspec.structs import replace

from companion.engine.commands import EndGame
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.parts import EndgameCard
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.holdings import DealtCard
from companion.games.bagged_boarded.rules.game import GAME
from tests.games.bagged_boarded.playing import ANA, BEN, Sitting, issues

FAN_CLUB, BY_HAND = DealtCard("Fan Club", "Monster Comics"), DealtCard("Another card")


def ended(*bagged, **how):
    """Ana has $1.00. Ben has 10¢, and a signed comic that is worth 15¢."""
    game = Sitting(Level.SCOREKEEPER, 2, **how).give(ANA, 100)
    game.do(c.Sign(BEN, ("Rat Man 1",)), EndGame())
    return game.do(c.DeclareComics(ANA, "bagged"), c.DeclareComics(BEN, "bagged", bagged))


def correct(game, *path, pick=None):
    offered = {option.path: option for option in GAME.corrections(game.state, None)}
    option = offered["Endgame cards", *path]
    answers = {b.field: x.value for b in option.blanks for x in b.choices if str(x.label) == pick}
    assert len(answers) == len(option.blanks)
    return game.do(option.filled(answers))


def totals(game):
    return [player.total for player in game.view.score.players]


def test_a_card_is_added_changed_and_removed_after_the_end_and_the_winner_follows():
    game = ended()
    assert (GAME.status(game.state).winners, game.view.endgame_open) == ((ANA,), True)
    correct(game, "Add a card", pick="Fan Club: Monster Comics")
    assert (totals(game), GAME.status(game.state).winners) == ([100, 25 + 120], (BEN,))
    assert game.log[-1] == "Endgame cards: Fan Club: Monster Comics."
    assert game.view.endgame_open
    correct(game, "That's all of them")
    correct(game, "Fan Club: Monster Comics", "Change", pick="Fan Club: New World Comics")
    assert (totals(game), game.view.endgame_open) == ([100, 25], False)
    assert correct(game, "Fan Club: New World Comics", "Remove").view.endgame == ()


def test_nobody_is_asked_who_named_cards_at_the_start_or_has_all_three():
    assert not Sitting(Level.ASSISTANT, endgame_1="Fan Club").view.endgame_open
    game = Sitting(Level.REFEREE).do(c.SetEndgameCards((FAN_CLUB, BY_HAND, BY_HAND)))
    assert not game.view.endgame_open


def test_money_settled_by_hand_goes_with_its_cards():
    game = ended().do(c.SetEndgameCards((BY_HAND,)))
    assert game.to_do(BEN) == ["Declare endgame money"]
    game.do(c.DeclareMoney(ANA, "endgame", 0), c.DeclareMoney(BEN, "endgame", 90))
    assert totals(game.do(c.SetEndgameCards((FAN_CLUB, BY_HAND)))) == [100, 25 + 120 + 90]
    assert totals(game.do(c.SetEndgameCards((FAN_CLUB,)))) == [100, 25 + 120]


def test_a_card_counts_the_bagged_comics_before_they_are_tallied():
    card = EndgameCard("Mint", "each", (30,), zone="bagged")
    edition = replace(default_edition(), endgame_cards=(card,))
    game = ended(*issues("The Troll", 1, 2), edition=edition)
    ben = correct(game, "Add a card", pick="Mint").view.score.players[BEN]
    assert (ben.endgame, ben.bagged) == (3 * 30, 15 + 5 + 5)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ((BY_HAND,) * 4, "at most 3"),
        ((FAN_CLUB, FAN_CLUB), "dealt twice"),
        ((DealtCard("Fan Club"),), "can't be dealt in this game"),
        ((DealtCard("Fan Club", "Inaction Comic Company"),), "can't be dealt in this game"),
        ((DealtCard("Fun Club"),), "Fun Club.* can't be dealt"),
    ],
)
def test_only_cards_that_can_be_on_the_table_are_taken(cards, reason):
    Sitting(Level.ASSISTANT, 2).refuses(c.SetEndgameCards(cards), reason)
