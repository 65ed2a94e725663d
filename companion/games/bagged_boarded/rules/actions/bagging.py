"""Bagging, unbagging and the bag limit."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.options import Choice, Option, Pick, Step
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.commands import Bag, BagSigned, Unbag, UnbagSigned
from companion.games.bagged_boarded.model.events import ComicPlaced
from companion.games.bagged_boarded.model.state import Place, Side, State
from companion.games.bagged_boarded.rules import cards, late_entries
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import piles, tasks

_UNBAG = Step("unbag", say("Unbag"))


def bag(play: Play, command: Bag) -> None:
    _check_count(play, command.count)
    tasks.spend(play, command.seat, Action.BAG_AND_BOARD, command.count)
    piles.take_hidden(play, command.seat, "loose", command.count, to="bagged")


def bag_signed(play: Play, command: BagSigned) -> None:
    _check_signed(play.state, command.seat, "loose", command.card)
    tasks.spend(play, command.seat, Action.BAG_AND_BOARD)
    play.add(ComicPlaced(command.card, Place(command.seat, "bagged", signed=True)))


def unbag(play: Play, command: Unbag) -> None:
    _check_count(play, command.count)
    piles.take_hidden(play, command.seat, "bagged", command.count, to="loose")


def unbag_signed(play: Play, command: UnbagSigned) -> None:
    # Unbagged, bagged again and displayed, a comic is unsigned even if the first is told last.
    if command.card in late_entries.displayed_since(play.state, command.seat, signed=True):
        play.add(ComicPlaced(command.card, replace(play.state.owned[command.card], signed=False)))
        return
    _check_signed(play.state, command.seat, "bagged", command.card)
    play.add(ComicPlaced(command.card, None))
    piles.move(play, None, "loose", 1, command.seat)


def over_limit(state: State, seat: Seat) -> int:
    """How many comics this player must unbag, as far as the companion can tell."""
    hidden = state.referee.hands[seat].bagged if state.referee else 0
    over = hidden + len(state.players[seat].bagged) - state.setup.edition.bag_limit
    return over if over > 0 else 0


def _check_count(play: Play, count: int) -> None:
    if play.state.referee is None:
        raise Refusal.say("Only the referee counts face-down comics, so there is nothing to enter.")
    if count < 1:
        raise Refusal.say("That takes at least one comic.")


def _check_signed(state: State, seat: Seat, side: Side, card: CardId) -> None:
    cards.check_cards(state, [card])
    if card not in getattr(state.players[seat], side):
        name, comic = state.names[seat], cards.title(state, card)
        raise Refusal(
            say("%(name)s has no signed %(comic)s that is loose.", name=name, comic=comic)
            if side == "loose"
            else say("%(name)s has no signed %(comic)s that is bagged.", name=name, comic=comic)
        )


def bag_options(state: State, seat: Seat) -> Iterator[Option]:
    if allowed := tasks.allowance(state, seat, Action.BAG_AND_BOARD):
        loose = state.referee.hands[seat].loose if state.referee else 0
        for count in range(1, min(allowed, loose) + 1):
            yield Option(
                Bag(seat, count), (Step(f"bag-{count}", say("Bag %(count)s", count=count)),)
            )
        for card in state.players[seat].loose:
            step = Step(f"bag-{card}", say("Bag %(comic)s", comic=cards.title(state, card)))
            yield Option(BagSigned(seat, card), (step,))


def unbag_options(state: State, seat: Seat) -> Iterator[Option]:
    signed = state.players[seat].bagged
    if state.referee and (hidden := state.referee.hands[seat].bagged):
        yield _unbag_option(seat, hidden, bool(signed))
    for card in (*signed, *late_entries.displayed_since(state, seat, signed=True)):
        yield Option(
            UnbagSigned(seat, card),
            (_UNBAG, cards.title(state, card)),
            note=say("loses its autograph"),
        )


@cache
def _unbag_option(seat: Seat, most: int, beside_signed: bool) -> Option:
    steps = (_UNBAG, Step("hidden", say("Face down"))) if beside_signed else (_UNBAG,)
    counts = tuple(Choice(n, str(n)) for n in range(1, most + 1))
    return Option(Unbag(seat), steps, (Pick("count", say("How many?"), counts),))
