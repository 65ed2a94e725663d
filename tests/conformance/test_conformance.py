"""One suite for every game, player count and level, in seeded play by bots and at random."""

from random import Random

import pytest

from companion.engine.commands import FACES, Throw
from companion.engine.errors import Refusal
from companion.engine.seats import Level, Viewer
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.play import play_out
from tests.conformance.checks import (
    GAMES,
    all_options,
    check_game,
    check_options_are_accepted,
    numbered_case,
)
from tests.support.long import all_long_but


def cases(rounds):
    return [
        numbered_case(game.id, number)
        for game in GAMES.values()
        for number in range(rounds * len(game.players) * len(Level))
    ]


def one_of_each_level():
    return [numbered_case(game_id, number) for game_id in GAMES for number in (0, 6, 11)]


@pytest.mark.parametrize("case", all_long_but(cases(rounds=1), cases(rounds=2)), ids=str)
def test_a_game_keeps_the_contract_and_the_books_are_right(case):
    steps = check_game(case, probe_every=12, most_commands=600 if case.at_random else 10_000)
    assert case.game.status(steps[-1].after).over


def test_a_game_that_ends_by_itself_at_the_limit_is_not_ended_twice():
    case = numbered_case("bagged-and-boarded", 0)
    whole = [step.command for step in play_out(case.game, case.people())]
    cut_off = play_out(case.game, case.people(), most=len(whole) - 1)
    assert [step.command for step in cut_off] == whole


@pytest.mark.parametrize("case", one_of_each_level(), ids=str)
def test_the_journal_replays_and_undo_and_redo_are_exact(case, tmp_path):
    people = case.people()
    steps = list(play_out(case.game, people))
    with Journal(tmp_path, GAMES) as journal:
        table = Table(journal)
        table.start(case.game, people.setup)
        for step in steps:
            if isinstance(step.command, Throw):
                assert not table.throw(step.command, "test").ignored
            else:
                table.submit(step.command)
        log = list(table.snapshot().live.log(None))

    with Journal(tmp_path, GAMES) as journal:
        table = Table(journal)
        table.resume(journal.last_opened())
        assert table.snapshot().live.state == steps[-1].after
        assert list(table.snapshot().live.log(None)) == log
        for step in reversed(steps):
            table.undo()
            assert table.snapshot().live.state == step.before
        for step in steps:
            table.redo()
            assert table.snapshot().live.state == step.after


@pytest.mark.parametrize("case", cases(rounds=1), ids=str)
def test_no_run_of_corrections_breaks_a_game(case):
    """Whatever the host corrects, every page can still be drawn and every button still works."""
    game, rng = case.game, Random(case.seed)
    seats = (None, *range(case.players))
    steps = list(play_out(game, case.people()))
    taken = 0
    for step in rng.sample(steps, 6):
        state = step.before
        for _ in range(12):
            corrections = game.corrections(state, rng.choice(seats))
            options, due = all_options(game, state, case.players), game.status(state).due
            if corrections and rng.random() < 0.5:
                command = rng.choice(corrections).at_random(rng)
                assert command.corrects, command
            elif due and (not options or rng.random() < 0.4):
                command = rng.choice(FACES[due])
            elif options:
                command = rng.choice(options).at_random(rng)
            else:
                continue
            try:
                events = game.decide(state, command)
            except Refusal:
                assert command.corrects
                continue
            assert game.narrate(state, command, events).text
            state = game.after(state, events)
            taken += command.corrects
            for seat in seats:
                game.view(state, Viewer(seat))
            status = game.status(state)
            assert status.over or status.due or all_options(game, state, case.players), command
        check_options_are_accepted(game, state, case.players, rng)
    assert taken
