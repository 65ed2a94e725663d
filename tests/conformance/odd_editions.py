"""Editions far from the shipped ones, which still pass the check, and games played with them."""

from contextlib import suppress
from random import Random

from companion.engine.editions import check_edition
from companion.engine.editions.fixes import Fact, FixEdition, with_values
from companion.engine.editions.form import Listing, fact_at
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import Seating
from companion.engine.seats import Viewer
from companion.engine.typed_files import dotted
from companion.virtual.people import MoveCards
from companion.virtual.play import PLAYERS, play_out
from tests.conformance.checks import check_options_are_accepted, through_json
from tests.support.games import PLUGINS

NUMBERS = (0, 0, 1, 1, 2, 3, 4, 5, 6, 8, 12, 15, 50)
AMOUNTS = (0, 1, 5, 33, 99, 500, 10_000, 100_000)
NAMES = ("Sell", "Boost", "Row 1", "<b>&", "Agent 7", "A/B + C", "Łosoš", "W" * 20, "Rat Man 4")


def odd_value(field, rng):
    match field.kind:
        case "choice":
            return rng.choice(list(field.choices))
        case "number":
            return rng.choice(NUMBERS)
        case "cents" | "dollars":
            return rng.choice(AMOUNTS)
        case "amounts" | "stack":
            return sorted(rng.choices(AMOUNTS[:-1], k=rng.choice((0, 1, 2, 6, 20))), reverse=True)
    return rng.choice(NAMES)


def odd_fact(edition, parts, rng):
    """A change that can be typed into one of these parts."""
    field = rng.choice(rng.choice(parts).fields)
    if not isinstance(field, Listing):
        return Fact(dotted(field.place), odd_value(field, rng))
    rows = Fact.of(edition, field.place).value
    row = {column.place[0]: odd_value(column, rng) for column in field.columns}
    position = rng.randint(0, len(fact_at(edition, field.place)))
    rows[position : position + rng.choice((0, 1, 2))] = rng.choice(([], [row], [row]))
    return Fact(dotted(field.place), rows)


def odd_edition(game, rng, tries=60):
    edition = game.default_edition()
    sections = game.editor.sections(edition)
    for _ in range(tries):
        parts = rng.choice(sections).parts
        with suppress(BadInput):
            changed = with_values(edition, [odd_fact(edition, parts, rng)])
            check_edition(changed)
            edition = changed
    return edition


def people_for(case, edition):
    seating = Seating(case.level, PLAYERS[: case.players], camera=case.camera)
    careless = tuple(range(case.players)) if case.at_random else ()
    more = {"answers": {}} if case.game.row_rules else {}
    return PLUGINS[case.game_id].people(seating, case.seed, careless, edition=edition, **more)


def probe(case, state, rng):
    check_options_are_accepted(case.game, state, case.players, rng)
    for seat in (None, *range(case.players)):
        case.game.view(state, Viewer(seat))


def play_odd_edition(case, most):
    """To the end, which the host calls after `most` commands."""
    game, rng = case.game, Random(case.seed)
    edition = odd_edition(game, rng)
    assert edition != game.default_edition()
    for played in play_out(game, people_for(case, edition), most):
        assert game.narrate(played.before, played.command, played.events).text
        if rng.randrange(25) == 0:
            probe(case, played.after, rng)


def play_with_odd_fixes(case, most):
    """The host fixes something every few steps. Returns the number of fixes that were taken."""
    game, rng, people = case.game, Random(case.seed), case.people()
    state, seats, taken = game.begin(people.setup), range(case.players), 0
    for _ in range(most):
        if game.status(state).over:
            break
        if rng.randrange(8) == 0:
            fix = FixEdition((odd_fact(state.edition, game.editor.fixable(state), rng),))
            with suppress(Refusal):
                events = game.decide(state, through_json(fix, game.command_type))
                assert tuple(through_json(each, game.event_type) for each in events) == events
                assert game.narrate(state, fix, events).text
                state, taken = game.after(state, events), taken + 1
                people.catch_up(state)
            probe(case, state, rng)
            continue
        step = people.next_step(state, seats)
        assert step is not None, "the game has stalled"
        moved = isinstance(step, MoveCards)
        for command in game.row_rules.explain(state, step.rows) if moved else (step,):
            state = game.play(state, command)
    return taken
