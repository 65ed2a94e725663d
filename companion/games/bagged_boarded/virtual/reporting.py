"""What people tell the companion of a move, at its level and with or without a camera."""

from companion.engine.commands import Command
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.virtual.cardboard import Cardboard

_ONLY_FOR_A_REFEREE = {
    c.FinishSetup,
    c.FinishDraft,
    c.Claim,
    c.Boost,
    c.DoChores,
    c.EndTurn,
    c.Pass,
    c.TakeSwag,
    c.Bag,
    c.Unbag,
    c.EndDay,
    c.SetCubes,
}

MOVES_ROWS = (c.Buy, c.Sell, c.Sink, c.Refill)


def tap_for(command: Command, table: Cardboard, state: State) -> Command | None:
    """The tap that enters a move which is about to be made, if the companion needs one."""
    refereed, banked = state.referee is not None, state.cash is not None
    if type(command) in _ONLY_FOR_A_REFEREE:
        return command if refereed else None
    if isinstance(command, c.BuyHidden | c.SellSuperpower):
        return command if banked else None
    if isinstance(command, c.Display) and not refereed:
        return c.Display(command.seat, command.hero, (*command.cards, *command.signed))
    if isinstance(command, c.Grade) and not banked:
        return c.Grade(command.seat, command.hero)
    if state.watched:
        return command
    match command:
        case c.Buy(seat, card):
            side = table.row_of(card)
            slot = table.rows[side].index(card) if refereed else None
            return c.BuyByHero(seat, side, table.pricing_hero(card), slot) if banked else None
        case c.Sell(seat, "loose" | "bagged" as side, card) if card not in table.signed:
            return c.SellByHero(seat, side, table.pricing_hero(card)) if banked else None
        case c.Sink():
            return command if refereed else None
        case c.Refill():
            return None
    return command


def reply(state: State, made: Command, asked_before: int) -> Command | None:
    """The answer to a question that the camera has asked about this move."""
    if isinstance(made, c.Buy | c.Sell):
        for question in state.questions:
            if question.number > asked_before and question.card == made.card:
                side = made.zone if isinstance(made, c.Sell) and made.zone != "displayed" else None
                return c.Answer(made.seat, question.number, side)
    return None
