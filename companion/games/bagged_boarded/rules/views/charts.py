"""A finished game, day by day: what the players were seen to be worth, and the heroes."""

from collections.abc import Sequence
from itertools import groupby

from companion.engine.recap import Chart, Series
from companion.engine.words import Words, joined, say
from companion.games.bagged_boarded.model.state import Declaration, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.ending import declaring


def charts(states: Sequence[State]) -> list[Chart]:
    unshown = [s for s in states if all(p.declared == Declaration() for p in s.players)]
    evenings = [list(day)[-1] for _, day in groupby(unshown, key=lambda state: state.day)]
    # Translators: a noun, the beginning of a game.
    steps: tuple[Words, ...] = (say("Start"), *(str(state.day) for state in evenings))
    moments, end = (states[0], *evenings), states[-1]
    return [_worth(steps, moments, end), _heroes(steps, (*moments[:-1], end))]


def _worth(steps: tuple[Words, ...], moments: Sequence[State], end: State) -> Chart:
    # After a step down the cash is unknown, and a line that dropped it midway would mislead.
    banked = end.cash is not None
    seen = [
        [each.total - each.endgame - (0 if banked else each.cash) for each in score.players]
        for score in map(declaring.score, moments)
    ]
    seen.append([each.total for each in declaring.score(end).players])
    series = (
        Series(name, tuple(worth[seat] for worth in seen), seat)
        for seat, name in enumerate(end.names)
    )
    counts = say("Sets, slabs and signed comics at the close of each day.")
    if banked:
        counts = say("Cash, sets, slabs and signed comics at the close of each day.")
    note = joined((counts, say("The end is the final score.")))
    return Chart(
        "lines",
        say("Visible worth"),
        note,
        # Translators: a noun, the end of a game.
        (*steps, say("End")),
        tuple(series),
        say("Day"),
        money=True,
    )


def _heroes(steps: tuple[Words, ...], moments: Sequence[State]) -> Chart:
    by_hero = list(zip(*map(cards.all_values, moments), strict=True))
    shown = [values for values in by_hero if any(value.displayed for value in values)]
    series = [Series(values[0].hero, tuple(value.cents for value in values)) for values in shown]
    series.sort(key=lambda each: each.values[::-1], reverse=True)
    if unseen := [values for values in by_hero if values not in shown]:
        label = say("The others") if shown else say("Every hero")
        series.append(Series(label, tuple(value.cents for value in unseen[0])))
    note: Words = say("At the close of each day.")
    if any(value.assumed for values in by_hero for value in values):
        note = joined((note, say("Some of the values are assumed numbers.")))
    return Chart("strips", say("Hero values"), note, steps, tuple(series), say("Day"), money=True)
