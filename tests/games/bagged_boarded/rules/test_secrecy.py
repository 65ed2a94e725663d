"""Two games that differ only in one player's secrets look the same to everybody else."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.commands import EndGame
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level, Viewer
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.virtual.play import play_out
from tests.games.bagged_boarded.playing import (
    ANA,
    BEN,
    NAMES,
    Sitting,
    issues,
)


def outcome(state, command, viewers):
    """The next state, and what these viewers are told."""
    try:
        events = GAME.decide(state, command)
    except Refusal as refusal:
        return state, str(refusal)
    line = GAME.narrate(state, command, events)
    return GAME.after(state, events), [line.told_to(viewer, over=False) for viewer in viewers]


@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 999), level=st.sampled_from(Level), camera=st.booleans())
def test_a_private_list_changes_nothing_for_anybody_else(seed, level, camera):
    rng, people = Random(seed), Collectors(Seating(level, NAMES[:2], camera=camera), seed)
    others = (Viewer(), Viewer(BEN))
    one = other = GAME.begin(people.setup)
    for played in play_out(GAME, people):
        if not one.ending and rng.random() < 0.2:
            unseen = [choice.value for choice in cards.unseen(one)]
            first, second = rng.sample(unseen, 2)
            one, told = outcome(one, c.NoteComics(ANA, "bagged", (first,)), others)
            other, told_too = outcome(other, c.NoteComics(ANA, "loose", (second,)), others)
            assert told == told_too
            assert first in [comic.card for comic in GAME.view(one, Viewer(ANA)).hand.bagged]
            for viewer in others:
                assert GAME.view(one, viewer) == GAME.view(other, viewer)
                assert GAME.options(one, viewer.seat) == GAME.options(other, viewer.seat)
                assert GAME.corrections(one, viewer.seat) == GAME.corrections(other, viewer.seat)
            shared = ([o for o in GAME.options(game, ANA) if not o.secret] for game in (one, other))
            assert next(shared) == next(shared)
            for probe in (
                c.Sign(BEN, (first,)),
                c.Sell(BEN, "loose", first),
                c.ForgetComics(ANA, (first,)),
            ):
                assert outcome(one, probe, others)[1] == outcome(other, probe, others)[1]
        one, told = outcome(one, played.command, others)
        other, told_too = outcome(other, played.command, others)
        assert told == told_too
    assert GAME.view(one, Viewer()).score == GAME.view(played.after, Viewer()).score


@pytest.mark.parametrize("level", Level)
def test_which_cards_were_bought_in_secret_never_reaches_the_companion(level):
    people = Collectors(Seating(level, NAMES[:3]), 4)
    for played in play_out(GAME, people):
        if played.after.ending:
            break
        if people.has_more_to_say(played.after):
            continue
        told = repr((played.after.players, played.after.rows, played.after.questions))
        hidden = [card for seat in range(3) for card in people.table.hidden(seat, "bagged")]
        assert not [card for card in hidden if repr(card) in told]


def test_the_owner_sees_the_list_less_what_is_taken_off_or_turns_up():
    game = Sitting(Level.SCOREKEEPER, 2)
    note = c.NoteComics(ANA, "bagged", (*issues("Rat Man", 1, 2, 3), "Hovergirl 1"))
    line = GAME.narrate(game.state, note, GAME.decide(game.state, note))
    assert "Rat Man 1" in str(line.told_to(Viewer(ANA), over=False))
    assert len(GAME.view(game.do(note).state, Viewer(ANA)).hand.bagged) == 4
    game.do(c.ForgetComics(ANA, ("Rat Man 1",)), c.Sign(ANA, ("Rat Man 2",)), EndGame())
    left = GAME.view(game.state, Viewer(ANA)).hand.bagged
    assert [comic.card for comic in left] == ["Rat Man 3", "Hovergirl 1"]
