"""The referee's count of every face-down pile. Below that level, all of this does nothing."""

from companion.engine.seats import Seat
from companion.engine.words import say_count
from companion.games.bagged_boarded.model.events import CardsMoved, SupplyRanOut
from companion.games.bagged_boarded.model.state import (
    COMMON_PILES,
    CommonPile,
    Pile,
    Referee,
    Side,
    State,
)
from companion.games.bagged_boarded.rules.play import Play

DISCARDS: dict[CommonPile, CommonPile] = {"supply": "supply_discard", "bin": "bin_discard"}


def size(referee: Referee, pile: Pile, seat: Seat | None = None) -> int:
    common = seat is None or pile in COMMON_PILES
    count: int = getattr(referee.piles if common else referee.hands[seat or 0], pile)
    return count


def hidden(state: State, seat: Seat, side: Side) -> int:
    """The most face-down comics that a player can have on one side of their board."""
    if state.referee:
        return size(state.referee, side, seat)
    if side == "bagged":
        return max(0, state.edition.bag_limit - len(state.players[seat].bagged))
    return len(state.edition.catalogue.cards)


def move(
    play: Play, source: Pile | None, target: Pile | None, count: int, seat: Seat | None = None
) -> None:
    if referee := play.state.referee:
        count = min(count, size(referee, source, seat)) if source else count
        if count > 0:
            play.add(CardsMoved(source, target, count, seat))


def take_hidden(play: Play, seat: Seat, side: Side, count: int, to: Side | None = None) -> None:
    """Turn some of a player's face-down comics up, or move them to the other side."""
    if play.state.referee and count > (held := hidden(play.state, seat, side)):
        name = play.state.names[seat]
        play.breaks_rule(
            say_count(
                "%(name)s has %(count)s face-down loose comic.",
                "%(name)s has %(count)s face-down loose comics.",
                held,
                name=name,
            )
            if side == "loose"
            else say_count(
                "%(name)s has %(count)s face-down bagged comic.",
                "%(name)s has %(count)s face-down bagged comics.",
                held,
                name=name,
            )
        )
    move(play, side, to, count, seat)


def within_reach(referee: Referee, pile: CommonPile) -> int:
    """How many cards a draw from this pile can give, with all that stands in for it."""
    piles = referee.piles
    own = {"bin": piles.bin + piles.bin_discard, "preview": piles.preview}.get(pile, 0)
    return own + piles.supply + piles.supply_discard


def draw(
    play: Play, pile: CommonPile, count: int, to: Pile | None, seat: Seat | None = None
) -> None:
    """An empty pile is replaced by its discard; without one, the Supply gives the rest."""
    while count > 0 and (referee := play.state.referee):
        if taken := min(count, size(referee, pile)):
            move(play, pile, to, taken, seat)
            count -= taken
        elif pile in DISCARDS and (discarded := size(referee, DISCARDS[pile])):
            move(play, DISCARDS[pile], pile, discarded)
        elif pile != "supply":
            pile = "supply"
        else:
            if not referee.supply_ran_out:
                play.add(SupplyRanOut())
            return
    if pile == "supply":
        check_supply(play)


def check_supply(play: Play) -> None:
    """A purchase under way is finished first, and what it discards counts."""
    referee = play.state.referee
    if referee is None or referee.piles.supply or referee.piles.supply_discard:
        return
    if not (referee.supply_ran_out or any(hand.drawn for hand in referee.hands)):
        play.add(SupplyRanOut())
