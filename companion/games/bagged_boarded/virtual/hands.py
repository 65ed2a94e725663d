"""What hands do with the cardboard when a move is made."""

from collections.abc import Sequence

from companion.games.bagged_boarded.bots.moves import TrueMove
from companion.games.bagged_boarded.edition.parts import ACTIONS, Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.state import Referee, State
from companion.games.bagged_boarded.rules.actions.selling import selling_power
from companion.games.bagged_boarded.rules.hero_values import track_space
from companion.games.bagged_boarded.virtual.cardboard import Cardboard, shift

_CUBES_ONLY = {c.Claim, c.Boost, c.DoChores, c.EndTurn}
_PILES = {"mail_order": "supply", "bargain_bin": "bin"}
_UP_TO_THE_LAST_DRAW = set(ACTIONS[: ACTIONS.index(Action.BARGAIN_BIN) + 1])


def make_move(table: Cardboard, before: State, move: TrueMove) -> None:
    if type(move.command) in _CUBES_ONLY:
        return
    command, prices, piles = move.command, table.edition.prices, table.piles
    board = table.boards[getattr(command, "seat", 0)]
    match command:
        case c.BuyHidden(_, shop, count):
            board.coins -= count * getattr(prices, shop)
            source = board.drawn if shop in _PILES else piles["preview"]
            shift(move.cards, source, board.loose if shop == "bargain_bin" else board.bagged)
            if shop in _PILES:
                shift(board.drawn, board.drawn, piles[f"{_PILES[shop]}_discard"])
        case c.Pass(_, action) if action in _PILES:
            shift(board.drawn, board.drawn, piles[f"{_PILES[action]}_discard"])
        case c.Buy(seat, card):
            table.buy_reserved(seat, card)
        case c.TakeSwag():
            shift(piles["swag"], piles["swag"], board.bagged)
        case c.Sell(seat, zone, card):
            table.sell(seat, zone, card, full_value=bool(selling_power(before, seat)))
        case c.Sign(_, cards):
            table.signed.update(cards)
        case c.Grade(_, hero, no_fee):
            board.slabs[hero] = table.slabs.pop(0)
            board.coins -= 0 if no_fee else prices.grading
        case c.Bag():
            shift(move.cards, board.loose, board.bagged)
        case c.BagSigned(_, card):
            shift([card], board.loose, board.bagged)
        case c.Unbag():
            shift(move.cards, board.bagged, board.loose)
        case c.UnbagSigned(_, card):
            shift([card], board.bagged, board.loose)
            table.signed.remove(card)
        case c.Display(_, hero, cards, signed):
            shift((*cards, *signed), board.bagged, board.sets.setdefault(hero, []))
            for sold in before.today.earned:
                if (sold.seat, sold.hero) == (command.seat, hero) and sold not in before.earned:
                    space = track_space((sold.displayed or 0) + len(cards) + len(signed))
                    board.coins += table.edition.hero_track[space] - sold.price
        case c.SellSuperpower(_, hero):
            board.coins += table.hero_value(hero)
        case c.Sink(side):
            table.sink(side)
        case c.EndDay():
            table.top_up()


def may_be_told_to_draw(referee: Referee) -> bool:
    """Whether the next move can lead to anything for `follow_referee`."""
    if referee.stage == "claiming":
        return len(referee.cubes) - referee.cubes.count(0) < 2
    return referee.action in _UP_TO_THE_LAST_DRAW


def follow_referee(
    table: Cardboard, before: State, events: Sequence[e.AnyEvent]
) -> list[c.DoChores]:
    """Draw and collect chore money when the referee says so. Returns the chores that were done."""
    assert before.referee is not None
    placed, chores = before.referee.placed, []
    to_draw = {(task.action, task.row): task.to_draw for task in before.referee.tasks}
    for event in events:
        if type(event) is e.CubesPlaced:
            placed += (event.placed,)
        elif type(event) is e.StageBegan and event.action is Action.CHORES:
            for seat, board in enumerate(table.boards):
                hours = sum(p.cubes for p in placed if p.seat == seat and p.action is event.action)
                board.coins += hours * table.edition.prices.chore
                chores += [c.DoChores(seat, hours)] if hours else []
        elif type(event) is e.TaskSet and (task := event.task).action in _PILES:
            if not task.to_draw:
                drawn = table.draw(_PILES[task.action], to_draw[task.action, task.row])
                table.boards[task.seat].drawn = drawn
            to_draw[task.action, task.row] = task.to_draw
    return chores
