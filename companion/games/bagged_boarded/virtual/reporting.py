"""What people tell the companion of a move, at its level and with or without a camera."""

from msgspec.structs import replace

from companion.engine.commands import Command
from companion.engine.game import Rows
from companion.engine.seats import Seat
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules.ending import tokens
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

IN_SIGHT = (c.Buy, c.Sell, c.Sink, c.Refill, c.Display, c.Sign)


def tap_for(command: Command, table: Cardboard, state: State) -> Command | None:
    """The tap that enters a move which is about to be made, if the companion needs one."""
    refereed, banked = state.referee is not None, state.cash is not None
    if type(command) in _ONLY_FOR_A_REFEREE:
        return command if refereed else None
    if isinstance(command, c.BuyHidden | c.SellSuperpower):
        return command if banked else None
    if isinstance(command, c.Display) and not refereed:
        return c.Display(command.seat, command.hero, (*command.cards, *command.signed))
    if not banked and _waits_for_the_end(command, state):
        return None
    if isinstance(command, c.Sell) and command.card in table.signed:
        place = state.owned.get(command.card)
        if place is None:
            return None
        command = command if place.signed else replace(command, signed=True)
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


def _waits_for_the_end(command: Command, state: State) -> bool:
    """A slab or an autograph, unless a running superpower asks about it."""
    if isinstance(command, c.Sign):
        return state.players[command.seat].running is None
    if isinstance(command, c.BagSigned | c.UnbagSigned):
        return command.card not in state.owned
    return isinstance(command, c.Grade)


def tokens_untold(table: Cardboard, state: State, seat: Seat) -> Command | None:
    board, own = table.boards[seat], tokens.signable(state, seat)
    if any(state.owned[card].signed != (card in table.signed) for card in own):
        return c.DeclareAutographs(seat, tuple(card for card in own if card in table.signed))
    for each in state.players[seat].sets:
        if each.slab != board.slabs.get(each.hero):
            return c.DeclareSlab(seat, each.hero, board.slabs.get(each.hero))
    return None


def missed(made: Command, rows: Rows, asked_before: int, state: State) -> Command | None:
    """What is left to enter by hand of a move that the camera was shown, or to answer."""
    match made:
        case c.Display(_, _, cards, signed):
            shown = {card for card, place in state.owned.items() if place.hero}
            cards, signed = (tuple(x for x in each if x not in shown) for each in (cards, signed))
            return replace(made, cards=cards, signed=signed) if cards or signed else None
        case c.Sign(_, cards):
            cards = tuple(card for card in cards if card not in state.owned)
            return replace(made, cards=cards) if cards else None
        case c.Refill(row, cards):
            cards = tuple(card for card in cards if card not in state.row(row))
            return replace(made, cards=cards) if cards else None
    if state.rows != rows:
        return made
    if isinstance(made, c.Buy | c.Sell):
        for question in state.questions:
            if question.number > asked_before and question.card == made.card:
                side = made.zone if isinstance(made, c.Sell) and made.zone != "displayed" else None
                return c.Answer(made.seat, question.number, side)
    return None


def end_of_day(day: int, state: State) -> Command | None:
    """Unless the camera has seen it in the refill."""
    refilled = any(question.maybe_refill for question in state.questions)
    return c.EndDay(refilled) if state.day == day else None
