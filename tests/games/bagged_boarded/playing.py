"""A game to play by hand in tests, through the rules and nothing else."""

from random import Random

import pytest
from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.engine.editions import Facts
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level, Viewer
from companion.engine.words import Message
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.rules.setup import prepare

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay")
ANA, BEN, CLEO, DEV = range(4)
PUBLISHERS = ("Monster Comics", "New World Comics", "Oddball Press")

LOOSE = tuple(f"Gorgonzilla {issue}" for issue in range(1, 6))
BAGGED = tuple(f"The Troll {issue}" for issue in range(1, 6))


def issues(hero, *numbers):
    return tuple(default_edition().catalogue.card(hero, number).id for number in numbers)


def in_english(value):
    """A view, or a part of one, with a string for each message."""
    if isinstance(value, Message):
        return str(value)
    if isinstance(value, tuple):
        return tuple(map(in_english, value))
    if isinstance(value, Struct) and not isinstance(value, Facts):
        return replace(value, **{key: in_english(each) for key, each in asdict(value).items()})
    return value


class Sitting:
    """With a camera the rows start as LOOSE and BAGGED; a referee starts at the first claim."""

    def __init__(
        self, level, players=3, *, camera=False, edition=None, deal=True, learning=False, **answers
    ):
        seating = Seating(level, NAMES[:players], camera=camera)
        more = ("Inaction Comic Company",) if players > 2 else ()
        answers = ({} if learning else {"publishers": PUBLISHERS + more}) | answers
        self.state = GAME.begin(
            prepare(seating, edition or default_edition(), answers, Random(1), learning=learning)
        )
        self.log = []
        if deal and camera:
            self.sees((None, *LOOSE[1:]) if players == 2 else LOOSE, BAGGED)
        if deal and level is Level.REFEREE:
            self.do(c.FinishSetup(), c.FinishDraft())

    def do(self, *commands):
        for command in commands:
            events = GAME.decide(self.state, command)
            self.log.append(str(GAME.narrate(self.state, command, events).text))
            self.state = GAME.after(self.state, events)
        return self

    def refuses(self, command, reason):
        with pytest.raises(Refusal, match=reason) as refusal:
            GAME.decide(self.state, command)
        return refusal.value

    def sees(self, loose=None, bagged=None):
        """A still picture. Returns the commands that it led to."""
        seen = (tuple(loose or self.state.rows[0]), tuple(bagged or self.state.rows[1]))
        commands = GAME.row_rules.explain(self.state, seen)
        assert self.do(*commands).state.rows == seen
        return list(commands)

    def options(self, seat):
        return {
            option.path: option for option in GAME.options(self.state, seat) if not option.secret
        }

    def tap(self, seat, *path, **answers):
        option = self.options(seat)[path]
        assert option.covers(option.filled(answers))
        return self.do(option.filled(answers))

    @property
    def view(self):
        return in_english(GAME.view(self.state, Viewer()))

    @property
    def asked(self):
        return [str(question.text) for question in self.view.questions]

    def cash(self, seat=ANA):
        return self.view.players[seat].cash

    def to_do(self, seat=ANA):
        return list(map(str, self.view.players[seat].to_do))

    def hidden(self, seat=ANA):
        hand = self.view.players[seat].hidden
        return hand.loose, hand.bagged

    def value(self, hero):
        return next(each.cents for each in self.view.heroes if each.hero == hero)

    def give(self, seat, cents):
        return self.do(c.AdjustCash(seat, "set", cents))

    def shows(self, seat, hero, *numbers):
        """Put a set on display, with no superpower to settle."""
        return self.do(
            *(c.PlaceComic(seat, "displayed", card, hero) for card in issues(hero, *numbers))
        )

    def count(self, seat=None, **piles):
        return self.do(*(c.SetCount(pile, count, seat) for pile, count in piles.items()))

    def claims(self, *commands):
        """Place these cubes, in or out of turn, and no others."""
        for seat in self.state.seats:
            self.do(c.SetCubes(seat, 40))
        for command in commands:
            self.do(replace(command, anyway=True))
        return self.do(*(c.SetCubes(seat, 0) for seat in self.state.seats))

    def until(self, action=None):
        """Pass and sink until this action, or until the clean-up or the end."""
        while (now := self.view.referee.action) not in (action, None):
            offered = [
                o.command for seat in (*self.state.seats, None) for o in self.options(seat).values()
            ]
            self.do(next(each for each in offered if isinstance(each, c.Pass | c.Sink)))
        assert now is action
        return self
