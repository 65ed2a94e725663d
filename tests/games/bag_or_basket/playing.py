"""A short way to write a game down in a test."""

from random import Random

import pytest
from msgspec.structs import replace

from companion.engine.commands import Throw
from companion.engine.editions import check_edition
from companion.engine.editions.fixes import Fact, with_values
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level, Viewer
from companion.games.bag_or_basket.edition.facts import Switches
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.people import Shoppers

NAMES = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
ANA, BEN, CY, DI, EVE, FLO, GUS, HAL = range(8)
ASSISTANT, SCOREKEEPER, REFEREE = Level
SWITCHES = Switches.__struct_fields__


def edition_with(house):
    """The inventor's edition with other values at these dotted places."""
    edition = with_values(GAME.default_edition(), (Fact(*each) for each in dict(house).items()))
    check_edition(edition)
    return edition


class Play:
    """A game under way. At Referee level everyone starts on F2, unless `placed` is off."""

    def __init__(self, level=REFEREE, players=4, *, bots=(), placed=True, house=(), **answers):
        seating = Seating(level, NAMES[:players], bots)
        self.state = GAME.begin(GAME.prepare(seating, edition_with(house), answers, Random(0)))
        self.log, self.commands = [], []
        if level is REFEREE and placed:
            self.do(*(cmd.Start(seat, "F2") for seat in range(players)))

    def do(self, *commands):
        for command in commands:
            events = GAME.decide(self.state, command)
            self.log.append(GAME.narrate(self.state, command, events))
            self.state = GAME.after(self.state, events)
            self.commands.append(command)
        return self

    def refuses(self, command, words):
        with pytest.raises(Refusal, match=words) as refusal:
            GAME.decide(self.state, command)
        return refusal.value

    def throw(self, *faces):
        """Throw such as `4` or `"blue 2"`. Whoever hasn't moved by the next throw stays put."""
        for face in faces:
            self.stay_put().do(die(face))
        return self

    def stay_put(self):
        for shopper in self.view().shoppers:
            if shopper.doing:
                self.do(cmd.SkipGo(shopper.seat))
        return self

    def put(self, seat, square):
        return self.do(cmd.PutPawn(seat, square))

    def arrive(self, seat, square):
        """Walk onto this square, from wherever it takes."""
        start = self.state.board.walks[square, self.state.rounds[-1].face][0]
        return self.put(seat, start).do(cmd.Move(seat, self.state.throw, square))

    def take(self, seat, stand, into="basket"):
        return self.do(cmd.Take(seat, self.state.throw, stand, into))

    def give(self, seat, stands, way="stolen"):
        return self.do(*(cmd.MarkList(seat, stand, way) for stand in stands))

    def camera_on(self, *seats):
        """Ana throws a camera on lane 2, where these shoppers stand, and everyone has moved."""
        for seat in seats if self.state.floor else ():
            self.put(seat, "2-4")
        return self.throw(1, 2, "blue 2").stay_put()

    def catch(self, seat):
        """Ana catches this shopper with 16 Seafoods."""
        if not self.state.books:
            return self.camera_on().do(cmd.Challenge(ANA, seat), cmd.Settle(ANA, "caught"))
        self.give(seat, [16]).camera_on(seat)
        return self.do(cmd.Challenge(ANA, seat), cmd.Show(seat, 16), cmd.Accuse(ANA, 16))

    def view(self, seat=None, *, looking_back=False):
        return GAME.view(self.state, Viewer(seat, looking_back))

    def offered(self, seat):
        """Each option's name, with the values of its first pick."""
        return {
            " / ".join(option.path): {
                choice.value
                for blank in option.blanks[:1]
                for choice in getattr(blank, "choices", ())
            }
            for option in GAME.options(self.state, seat)
        }

    def may_take(self, seat, into="basket", throw=None):
        takes = (cmd.Take(seat, throw or self.state.throw, stand, into) for stand in range(1, 31))
        options = GAME.options(self.state, seat)
        return {take.stand for take in takes if any(option.covers(take) for option in options)}

    def cash(self, seat):
        return self.view(seat).shoppers[seat].book.cash / 100

    @property
    def status(self):
        return GAME.status(self.state)

    @property
    def due(self):
        return self.status.due, self.status.thrower


def die(face):
    if isinstance(face, int):
        return Throw("d6", face)
    dot, number = face.split()
    return Throw("d12", int(number), dot)


def shoppers(level, players, seed, *switches, **more):
    edition = GAME.default_edition()
    edition = replace(edition, switches=replace(edition.switches, **dict.fromkeys(switches, True)))
    return Shoppers(Seating(level, NAMES[:players]), seed, edition=edition, **more)


def steps(people, state=None):
    """Each command of their game, with the state after it."""
    state = state or GAME.begin(people.setup)
    while command := people.next_step(state, range(len(state.players))):
        state = GAME.play(state, command)
        yield command, state


def last_state(people):
    *_, (_, state) = steps(people)
    return state
