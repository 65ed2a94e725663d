"""How to play's worked examples, played through the rules, and the first throws to practise."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.commands import Dot, Throw
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.engine.words import Words
from companion.games.bag_or_basket.edition.budget import Budget, budget
from companion.games.bag_or_basket.edition.facts import Edition, Stand
from companion.games.bag_or_basket.model import commands as c
from companion.games.bag_or_basket.model.board import Board, Square, board_of
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.rules.progress import Stage, stage
from companion.virtual.lesson import Lesson
from companion.virtual.play import PLAYERS

SEATING = Seating(Level.REFEREE, PLAYERS[:4])
MOST_THROWS = 12
DOTS: tuple[Dot, ...] = ("red", "blue")
_THIEF = 1


class Examples(NamedTuple):
    board: Board
    start: Square
    face: int
    stops: tuple[Square, ...]
    budget: Budget
    thief: str
    special: Throw
    camera: Throw
    stolen: Stand
    story: tuple[Words, ...]
    """The log of a challenge, from the camera to the plea."""


def examples(edition: Edition) -> Examples:
    board, lane_of = board_of(edition), edition.layout.lane_of
    start, face = board.jumps[lane_of(3)][0], 4
    special, camera = (
        min(edition.dice.calling(dot), key=lambda throw: abs(throw.face - face)) for dot in DOTS
    )
    _, watched = edition.lanes[lane_of(camera.face)]
    stolen = max(watched, key=lambda each: len(edition.coloured(each.colour)))
    return Examples(
        board=board,
        start=start,
        face=face,
        stops=board.walks[start, face],
        budget=budget(edition),
        thief=PLAYERS[_THIEF],
        special=special,
        camera=camera,
        stolen=stolen,
        story=_challenge(edition, camera, stolen),
    )


def _challenge(edition: Edition, camera: Throw, stolen: Stand) -> tuple[Words, ...]:
    seating = replace(SEATING, level=Level.SCOREKEEPER)
    state = GAME.begin(GAME.prepare(seating, edition, {}, Random(0)))
    thief, judge, d6s = _THIEF, 3, edition.dice.d6s
    for command in (
        *[Throw("d6", camera.face)] * d6s,
        c.Take(thief, d6s, stolen.number, "handbag"),
        c.HandDie("d12", 0),
    ):
        state = GAME.play(state, command)
    detective = GAME.status(state).thrower
    assert detective is not None
    shown = [] if edition.switches.show_every_colour else [c.Show(thief, stolen.number)]
    story = []
    for step in (
        camera,
        c.Challenge(detective, thief),
        *shown,
        c.Accuse(detective, stolen.number),
        c.Plead(thief, judge),
        Throw("d6", 3),
    ):
        events = GAME.decide(state, step)
        story.append(GAME.narrate(state, step, events).text)
        state = GAME.after(state, events)
    return tuple(story)


def _topic(state: State) -> object:
    """It ends with the first challenge in which a disc is shown."""
    settled = state.camera and state.camera.outcome in ("wrong", "caught")
    if state.ending or state.throw > MOST_THROWS or (settled and stage(state) is Stage.NONE):
        return None
    return state.throw, stage(state)


LESSON = Lesson(examples=examples, seating=SEATING, seed=2, topic=_topic)
