from random import Random

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.model.commands import Display, Grade, NoteComics
from companion.games.bagged_boarded.rules.ending.outlook import outlook
from companion.games.bagged_boarded.rules.game import GAME

SEATING = Seating(Level.ASSISTANT, ("Ana", "Ben"))
DEALT = {"publishers": ("Monster Comics", "New World Comics")}


def after(*commands):
    state = GAME.begin(GAME.prepare(SEATING, GAME.default_edition(), DEALT, Random(0)))
    for command in commands:
        state = GAME.play(state, command)
    return state


def issues(hero, *numbers):
    return tuple(f"{hero} {number}" for number in numbers)


def gains(state):
    return [
        (each.hero, each.issues, each.to_bag, each.gain) for each in outlook(state, 0).prospects
    ]


def test_a_display_adds_its_set_less_what_the_comics_were_worth_bagged():
    state = after(
        NoteComics(0, "bagged", (*issues("Rat Man", 1, 2, 6), "Bicyclops 1")),
        NoteComics(0, "loose", ("Rat Man 3",)),
    )
    assert outlook(state, 0).score.total == 4 * 5
    assert gains(state) == [("Rat Man", (1, 2, 3, 6), 1, 150 - 15), ("Rat Man", (1, 2, 6), 0, 85)]


def test_one_issue_adds_to_an_open_set_but_not_to_a_graded_one():
    shown = (
        Display(0, "Rat Man", issues("Rat Man", 1, 2, 3)),
        NoteComics(0, "bagged", ("Rat Man 4",)),
    )
    assert gains(after(*shown)) == [("Rat Man", (4,), 0, 50 - 10)]
    assert gains(after(*shown, Grade(0, "Rat Man"))) == []


def test_another_players_list_changes_nothing():
    own = NoteComics(0, "bagged", issues("Rat Man", 1, 2, 3))
    other = NoteComics(1, "bagged", issues("Rat Man", 3, 4, 5))
    assert outlook(after(own, other), 0) == outlook(after(own), 0)
