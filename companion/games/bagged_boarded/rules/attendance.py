"""A collector who goes home early. Their sets stay on display, so no hero's value changes."""

from companion.engine.commands import ComeBack, Leave
from companion.engine.errors import Refusal
from companion.engine.seats import Seat
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.rules.actions import bagging, superpowers
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import piles


def leave(play: Play, command: Leave) -> None:
    state, seat = play.state, command.player
    name = _name_of(play, seat)
    if seat in state.left:
        raise Refusal.say("%(name)s has left the game.", name=name)
    if len(state.left) == len(state.players) - 1:
        raise Refusal.say("%(name)s is the last player. End the game instead.", name=name)
    if any(not question.lapses for question in state.questions):
        raise Refusal.say("Answer the camera's question first.")
    for earned in state.earned:
        if earned.seat == seat:
            superpowers.cash_in(play, earned)
    if state.players[seat].running:
        play.add(e.SuperpowerRunning(seat, None))
    if state.referee:
        piles.move(play, "bagged", "loose", bagging.over_limit(state, seat), seat)
        cubes = (0 if each == seat else left for each, left in enumerate(state.referee.cubes))
        play.add(e.CubesSet(tuple(cubes)))
    play.add(e.Attends(seat, present=False))


def come_back(play: Play, command: ComeBack) -> None:
    """A referee gives them cubes again on the next day."""
    name = _name_of(play, command.player)
    if command.player not in play.state.left:
        raise Refusal.say("%(name)s hasn't left.", name=name)
    play.add(e.Attends(command.player, present=True))


def _name_of(play: Play, seat: Seat) -> str:
    if seat not in play.state.seats:
        raise Refusal.say("Nobody sits there.")
    if declaring.is_over(play.state):
        raise Refusal.say("The game has ended.")
    return play.state.names[seat]
