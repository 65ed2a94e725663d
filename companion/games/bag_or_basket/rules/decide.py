"""Which rule judges which command, and what is on offer."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from companion.engine.commands import ComeBack, Command, EndGame, Join, Leave, StepDown, Throw
from companion.engine.editions.fixes import FixEdition
from companion.engine.errors import Refusal
from companion.engine.options import Option
from companion.engine.seats import Seat
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.model.events import Events, Took
from companion.games.bag_or_basket.model.evolve import evolve
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules import (
    attendance,
    challenge,
    corrections,
    dice,
    ending,
    moving,
    plea,
    shopping,
)

RULES: dict[type[Command], Callable[[State, Any], Events]] = {
    Throw: dice.throw,
    cmd.Start: moving.start,
    cmd.Move: moving.move,
    cmd.Jump: moving.jump,
    cmd.Take: shopping.take,
    cmd.TakeNothing: shopping.take_nothing,
    cmd.Challenge: challenge.challenge,
    cmd.NobodyThere: challenge.nobody_there,
    cmd.Settle: challenge.settle,
    cmd.PickColour: challenge.pick_colour,
    cmd.Show: challenge.show,
    cmd.AskAdvice: challenge.ask_advice,
    cmd.Advise: challenge.advise,
    cmd.Accuse: challenge.accuse,
    cmd.Plead: plea.plead,
    cmd.Claim: ending.claim,
    cmd.ConfirmWinner: ending.confirm_winner,
    cmd.NameWinners: ending.name_winners,
    EndGame: ending.end_game,
    cmd.CorrectFace: corrections.correct_face,
    cmd.HandDie: corrections.hand_die,
    cmd.SetCash: corrections.set_cash,
    cmd.MarkList: corrections.mark_list,
    cmd.SetBarred: corrections.set_barred,
    cmd.PutPawn: corrections.put_pawn,
    cmd.SkipGo: corrections.skip_go,
    cmd.CallOffCamera: corrections.call_off_camera,
    FixEdition: corrections.fix_edition,
    Join: attendance.join,
    Leave: attendance.leave,
    ComeBack: attendance.come_back,
    StepDown: corrections.step_down,
}


def decide(state: State, command: Command) -> Events:
    if state.ending:
        raise Refusal.say("The game is over. Undo to go back into it.")
    if type(command) not in RULES:
        raise Refusal.say("That isn't part of Bag or Basket?.")
    events = RULES[type(command)](state, command)
    after = reduce(evolve, events, state)
    for event in events:
        if isinstance(event, Took) and (search := challenge.search_again(after, event)):
            return events + search
    return events + consequences(after)


def consequences(state: State) -> Events:
    """What follows with nobody's word: a camera on an empty lane, and then perhaps the end."""
    if state.ending:
        return ()
    events = challenge.empty_lane(state)
    return events + ending.by_itself(reduce(evolve, events, state))


def options(state: State, seat: Seat | None) -> tuple[Option, ...]:
    if state.ending:
        return ()
    if seat is None:
        return tuple(ending.table_options(state))
    if seat not in state.in_store:
        return ()
    return (
        *challenge.options(state, seat),
        *plea.options(state, seat),
        *moving.options(state, seat),
        *shopping.options(state, seat),
        *ending.options(state, seat),
    )
