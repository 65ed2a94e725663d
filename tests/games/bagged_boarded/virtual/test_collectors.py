"""Bots at the virtual table: one true game at every level, and the books against the cards."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from companion.engine.commands import EndGame, StepDown
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.ending.score_sheet import read_sheet
from companion.games.bagged_boarded.rules.ending.scoring import final_score
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.rules.referee.resolving import waits_for
from companion.games.bagged_boarded.rules.views import guide
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.storage.files import read_toml
from companion.virtual.people import MoveCards
from companion.virtual.play import play_out
from tests.games.bagged_boarded.oracle import check_end, check_step
from tests.games.bagged_boarded.playing import (
    ANA,
    BEN,
    NAMES,
)


def played(level, players, seed, *, camera=False, random_seats=(), **more):
    people = Collectors(Seating(level, NAMES[:players], camera=camera), seed, random_seats, **more)
    compared = []
    steps = list(play_out(GAME, people, audit=lambda *both: compared.append(check_step(*both))))
    assert sum(compared) > len(compared) / 2
    check_end(people, steps[-1].after)
    return people, steps


@pytest.mark.parametrize(
    ("players", "random_seats", "crossovers"),
    [(2, (0, 1), "one"), (3, (1,), "both"), (4, (), "one")],
)
def test_one_true_game_has_one_result_at_every_level(players, random_seats, crossovers):
    answers = {"endgame_1": "Fan Club", "order": "random", "crossovers": crossovers}
    results = []
    for level in Level:
        for camera in (False, True):
            people, steps = played(
                level, players, 7, camera=camera, random_seats=random_seats, answers=answers
            )
            results.append(people.results(steps[-1].after))
    assert results == results[:1] * 6


def test_the_oracle_notices_a_card_or_a_coin_out_of_place():
    people, steps = played(Level.REFEREE, 2, 1)
    people.table.piles["swag"].append(people.table.piles["preview"].pop())
    with pytest.raises(AssertionError, match="swag"):
        check_step(people, steps[-1].after)
    people.table.boards[BEN].coins += 5
    with pytest.raises(AssertionError):
        check_end(people, steps[-1].after)


def test_the_sheet_scores_as_the_game_did(tmp_path):
    people, steps = played(Level.REFEREE, 3, 2)
    path = tmp_path / "sheet.toml"
    path.write_text(people.sheet(steps[-1].after), encoding="utf-8")
    sheet = read_sheet(read_toml(path), default_edition())
    scored = final_score(default_edition(), sheet.players, sheet.dealt)
    assert [player.summary() for player in scored.players] == people.results(steps[-1].after)


def test_one_bot_beats_random_players():
    wins = 0
    for seed in range(10):
        players = 2 + seed % 2
        bot = seed % players
        people = Collectors(
            Seating(Level.REFEREE, NAMES[:players]), seed, set(range(players)) - {bot}
        )
        *_, last = play_out(GAME, people)
        wins += GAME.status(last.after).winners == (bot,)
    assert wins >= 9


def enter(state, step):
    for command in (
        GAME.row_rules.explain(state, step.rows) if isinstance(step, MoveCards) else [step]
    ):
        state = GAME.play(state, command)
    return state


def meddle(states, rng):
    """An undo, a correction or any tap."""
    state, whim = states[-1], rng.random()
    if whim < 0.3:
        del states[max(1, len(states) - rng.randint(1, 25)) :]
        return
    options = [o for seat in (None, *state.seats) for o in GAME.options(state, seat)]
    option = rng.choice(GAME.corrections(state, None) if whim < 0.6 else options)
    with suppress(Refusal):
        states.append(GAME.play(state, option.at_random(rng)))


@pytest.mark.parametrize("seed", range(12))
def test_the_bots_play_on_legally_whatever_a_person_does(seed):
    rng = Random(seed)
    people = Collectors(Seating(list(Level)[seed % 3], NAMES[:3], camera=seed % 2 == 0), seed)
    states, bots, meddlings = [GAME.begin(people.setup)], {0, 1, 2}, 10
    while not GAME.status(states[-1]).over:
        assert len(states) < 3000
        step = None if meddlings and rng.random() < 0.05 else people.next_step(states[-1], bots)
        if step:
            assert getattr(step, "seat", None) in (None, *bots) or step.corrects
            states.append(enter(states[-1], step))
            continue
        assert meddlings, "the bots are stuck"
        meddlings -= 1
        meddle(states, rng)
        people.catch_up(states[-1])
        bots = {seat for seat in range(3) if not meddlings or rng.random() < 0.8}


def test_below_referee_level_the_day_waits_for_a_person():
    people = Collectors(Seating(Level.SCOREKEEPER, NAMES[:2]), 3)
    state = GAME.begin(people.setup)
    for day in (1, 2):
        while step := people.next_step(state, {BEN}):
            state = enter(state, step)
        assert (state.day, state.cash[ANA]) == (day, 10)
        state = GAME.play(state, c.EndDay())
        people.catch_up(state)


def test_the_bots_play_on_when_the_host_puts_the_last_day_off():
    people = Collectors(Seating(Level.ASSISTANT, NAMES[:2]), 3)
    state = GAME.begin(people.setup)
    while (
        step := people.next_step(state, {ANA, BEN})
    ) != c.EndDay() or state.day != state.last_day:
        state = enter(state, step)
    state = GAME.play(state, c.SetLastDay(state.day + 2))
    people.catch_up(state)
    made = set()
    while step := people.next_step(state, {ANA, BEN}):
        made |= set() if state.ending else {type(step)}
        state = enter(state, step)
    assert made > {c.EndDay}
    check_end(people, state)


def test_the_bots_play_on_when_the_hosts_end_is_undone():
    people = Collectors(Seating(Level.SCOREKEEPER, NAMES[:2]), 3)
    state = GAME.begin(people.setup)
    people.catch_up(GAME.play(state, EndGame()))
    people.catch_up(state)
    assert isinstance(people.next_step(state, {ANA, BEN}), c.DoChores)


def test_a_move_that_the_camera_misses_is_entered_by_hand():
    people = Collectors(Seating(Level.SCOREKEEPER, NAMES[:2], camera=True), 5)
    state = GAME.begin(people.setup)
    while step := people.next_step(state, {ANA, BEN}):
        state = state if isinstance(step, MoveCards) else GAME.play(state, step)
    check_end(people, state)


@pytest.mark.parametrize("after", [c.Claim, c.Bag, c.Display])
def test_stepping_down_just_after_a_move_leaves_the_true_game_as_it_was(after):
    unbroken, steps = played(Level.REFEREE, 2, 3)
    people = Collectors(Seating(Level.REFEREE, NAMES[:2]), 3)
    state = next(step.after for step in play_out(GAME, people) if isinstance(step.command, after))
    state = GAME.play(state, StepDown(Level.ASSISTANT))
    people.catch_up(state)
    while step := people.next_step(state, {ANA, BEN}):
        state = enter(state, step)
    assert people.results(state) == unbroken.results(steps[-1].after)


def test_the_bots_move_just_when_a_person_would_be_told_to():
    _, steps = played(Level.REFEREE, 3, 4, random_seats=(1, 2))
    for state in (step.after for step in steps if not step.after.ending):
        told = [seat for seat in state.referee.order if guide.to_do(state, seat)]
        assert list(waits_for(state)) == told


@pytest.mark.parametrize("level", [Level.SCOREKEEPER, Level.REFEREE])
def test_options_have_ids_of_their_own_whatever_the_board_calls_its_actions(level):
    edition = default_edition()
    spaces = {a.value: replace(edition.space(a), name=f"Space {n}") for n, a in enumerate(Action)}
    renamed = replace(edition, actions=replace(edition.actions, **spaces))
    _, steps = played(level, 2, 5, camera=True)
    for state in (step.after for step in steps[::10]):
        other = replace(state, setup=replace(state.setup, edition=renamed))
        for offer, seat in product((GAME.options, GAME.corrections), (None, ANA)):
            ids = [option.id for option in offer(state, seat)]
            assert len(set(ids)) == len(ids)
            assert [option.id for option in offer(other, seat)] == ids
