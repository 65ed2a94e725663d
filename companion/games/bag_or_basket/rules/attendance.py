"""Shoppers who come late or go home early. The rule book has neither."""

from companion.engine.commands import ComeBack, Join, Leave
from companion.engine.errors import Refusal
from companion.games.bag_or_basket.edition.facts import PLAYERS
from companion.games.bag_or_basket.model import events as ev
from companion.games.bag_or_basket.model.commands import SetBarred
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules import checks
from companion.games.bag_or_basket.rules.corrections import set_barred
from companion.games.bag_or_basket.rules.progress import Stage, finishers, stage


def join(state: State, command: Join) -> ev.Events:
    """With a full purse and an empty list, from the next throw on."""
    if len(state.players) >= PLAYERS[-1]:
        raise Refusal.say("All %(most)s seats are taken.", most=PLAYERS[-1])
    if finishers(state):
        raise Refusal.say("That was the last throw, so it is too late to join.")
    if stage(state) is not Stage.NONE:
        raise Refusal.say("The camera's challenge comes first.")
    return (ev.Joined(command.name),)


def leave(state: State, command: Leave) -> ev.Events:
    """Play goes on as if they had been barred."""
    *called_off, _ = set_barred(state, SetBarred(command.player, True))
    return (*called_off, ev.Left(command.player))


def come_back(state: State, command: ComeBack) -> ev.Events:
    name = checks.name_of(state, command.player)
    if command.player not in state.left:
        raise Refusal.say("%(name)s hasn't left.", name=name)
    return (ev.Readmitted(command.player),)
