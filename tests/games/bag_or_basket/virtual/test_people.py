from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from companion.engine.commands import FACES, EndGame, SeatCommand, Throw
from companion.engine.errors import Refusal
from companion.engine.seats import Level
from companion.games.bag_or_basket.bots.shopper import RECKLESS
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket import oracle
from tests.games.bag_or_basket.playing import ANA, SWITCHES, shoppers, steps
from tests.support.long import all_long_but


@pytest.mark.parametrize("seed", all_long_but(range(0, 16, 3), range(16)))
def test_one_true_game_gives_one_result_at_every_level_under_any_switches(seed):
    # Every set of the first four, and with them every set of the other three.
    switches = [switch for bit, switch in enumerate(SWITCHES) if seed >> bit % 4 & 1]
    results = []
    for level in Level:
        people = shoppers(level, 4 + seed % 5, seed, *switches, temperaments={ANA: RECKLESS})
        for _, state in steps(people):
            oracle.check_step(people, state)
        oracle.check_end(people, state)
        results.append((state.winners, state.rounds, people.results(state), people.acts))
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize("level", Level)
def test_a_game_ended_early_is_recounted_too(level):
    people = shoppers(level, 4, 0)
    *_, (_, state) = islice(steps(people), 30)
    oracle.check_end(people, GAME.play(state, EndGame()))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seed", range(6))
def test_the_game_goes_on_legally_after_a_person_takes_over_corrects_and_undoes(level, seed):
    rng = Random(seed)
    people = shoppers(level, 4 + seed % 5, seed, *SWITCHES[seed:])
    states = [GAME.begin(people.setup)]
    seats = set(range(len(states[0].players)))
    for _ in range(300):
        state, luck = states[-1], rng.random()
        if luck < 0.03 or state.ending:
            del states[max(1, len(states) - rng.randint(1, 20)) :]
        elif luck < 0.08:
            fix = rng.choice(GAME.corrections(state, None) + GAME.corrections(state, ANA))
            with suppress(Refusal):
                states.append(GAME.play(state, fix.at_random(rng)))
        elif step := people.next_step(state, seats - {ANA}):
            assert not (isinstance(step, SeatCommand) and step.seat == ANA)
            assert not (isinstance(step, Throw) and GAME.status(state).thrower == ANA)
            states.append(GAME.play(state, step))
            continue
        else:
            states.append(GAME.play(state, what_ana_does(state, rng)))
        people.catch_up(states[-1])

    state = states[-1]
    for _, state in steps(people, states[-1]):  # noqa: B007
        pass
    assert state.ending


def what_ana_does(state, rng):
    commands = [option.at_random(rng) for option in GAME.options(state, ANA)]
    status = GAME.status(state)
    if status.thrower == ANA:
        commands += [rng.choice(FACES[status.due])] * 2
    if not commands:
        pytest.fail("The table waits for a person who has nothing to do.")
    return rng.choice([c for c in commands if not isinstance(c, cmd.Claim)] or commands)
