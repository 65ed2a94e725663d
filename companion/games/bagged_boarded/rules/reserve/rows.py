"""How cards come into the two reserve rows, and how they leave."""

from collections.abc import Sequence

from companion.engine.errors import Refusal
from companion.engine.game import Rows
from companion.engine.options import Step
from companion.engine.words import listed, say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.model.events import Cause, RowChanged
from companion.games.bagged_boarded.model.state import (
    SIDES,
    UNNAMED,
    CommonPile,
    Side,
    Slots,
    State,
)
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import piles
from companion.games.bagged_boarded.rules.wording import ROW_NAMES

MENU = Step("rows", say("Rows"))


def closed_slots(state: State, side: Side) -> int:
    return state.for_count.closed_loose_slots if side == "loose" else 0


def empty_slots(slots: Slots, closed: int) -> list[int]:
    """From right to left, the order in which they are filled."""
    return [slot for slot in range(len(slots) - 1, closed - 1, -1) if slots[slot] is None]


def gaps(state: State, side: Side) -> int:
    return len(empty_slots(state.row(side), closed_slots(state, side)))


def first_sinking(state: State, side: Side) -> int:
    return len(state.row(side)) - state.edition.reserve.sinking_slots


def after_sink(slots: Slots, sinking_from: int) -> Slots:
    staying = [card for card in slots[:sinking_from] if card]
    return (*(None,) * (len(slots) - len(staying)), *staying)


def after_refill(slots: Slots, closed: int, dealt: Sequence[CardId]) -> Slots:
    filled = dict(zip(empty_slots(slots, closed), dealt, strict=False))
    return tuple(filled.get(slot, card) for slot, card in enumerate(slots))


def after_sale(slots: Slots, closed: int, card: CardId) -> Slots:
    """The rightmost empty slot takes it; a full row drops its last card and slides."""
    if empty_slots(slots, closed):
        return after_refill(slots, closed, [card])
    return (*slots[:closed], card, *slots[closed:-1])


def need_camera(state: State) -> None:
    if not state.watched:
        raise Refusal.say("Without a camera the companion doesn't keep the rows' cards.")


def locate(state: State, card: CardId) -> tuple[Side, int]:
    need_camera(state)
    cards.check_cards(state, [card])
    if found := cards.slot_of(state, card):
        return found
    raise Refusal.say("%(comic)s isn't in a reserve row.", comic=cards.title(state, card))


def lay(play: Play, side: Side, slot: int, card: CardId | None, cause: Cause) -> None:
    slots = play.state.row(side)
    play.add(RowChanged(side, (*slots[:slot], card, *slots[slot + 1 :]), cause))


def put_sold(play: Play, card: CardId) -> None:
    state = play.state
    if state.rows is None:
        return
    if not gaps(state, "loose"):
        piles.move(play, None, "bin_discard", 1)
    card = card if state.watched else UNNAMED
    slots = after_sale(state.row("loose"), closed_slots(state, "loose"), card)
    play.add(RowChanged("loose", slots, "sale"))


def refill_pile(state: State, side: Side) -> CommonPile:
    if state.referee and state.referee.stage == "setup":
        return "supply"
    return "bin" if side == "loose" else "preview"


def refill_size(state: State, side: Side) -> int:
    if state.referee is None:
        return gaps(state, side)
    return min(gaps(state, side), piles.within_reach(state.referee, refill_pile(state, side)))


def deal(play: Play, side: Side, dealt: Sequence[CardId]) -> None:
    state = play.state
    piles.draw(play, refill_pile(state, side), len(dealt), None)
    slots = after_refill(state.row(side), closed_slots(state, side), dealt)
    play.add(RowChanged(side, slots, "refill"))


def check_layout(state: State, seen: Rows) -> None:
    """Refuse rows that can't be this game's."""
    need_camera(state)
    if [len(slots) for slots in seen] != [len(state.row(side)) for side in SIDES]:
        sizes = (
            say("%(count)s in %(row)s", count=len(state.row(side)), row=ROW_NAMES[side])
            for side in SIDES
        )
        raise Refusal.say("This game's slots are %(sizes)s.", sizes=listed(sizes))
    cards.check_cards(state, [card for slots in seen for card in slots if card is not None])
    if any(seen[0][: closed_slots(state, "loose")]):
        raise Refusal.say(
            "With %(players)s players %(row)s's first slot stays empty.",
            players=len(state.players),
            row=ROW_NAMES["loose"],
        )
