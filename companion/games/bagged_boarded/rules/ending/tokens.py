"""With real coins, autographs and slabs change nothing in the books until the final score.

So at Assistant level nobody need enter them in play: they are told with the cash.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.options import Choice, Option, Pick, PickSeveral, Step
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.model.commands import DeclareAutographs, DeclareSlab
from companion.games.bagged_boarded.model.events import ComicPlaced, Declared, SetGraded
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.ending.declaring import due, slabs_assumed
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.prices import starred

_TOKENS = Step("tokens", say("Autographs and slabs"))


def declare_autographs(play: Play, command: DeclareAutographs) -> None:
    state, seat = play.state, command.seat
    _check_open(state, seat)
    cards.check_cards(state, command.cards)
    own = signable(state, seat)
    for card in command.cards:
        if card not in own:
            raise Refusal.say(
                "%(name)s has %(comic)s neither on display nor bagged.",
                name=state.names[seat],
                comic=cards.title(state, card),
            )
    unsigned = tuple(c for c in own if state.owned[c].zone == "bagged" and c not in command.cards)
    for card in own:
        place = replace(state.owned[card], signed=card in command.cards)
        if place != state.owned[card]:
            play.add(ComicPlaced(card, None if card in unsigned else place))
    play.add(Declared(seat, "bagged", unsigned))


def declare_slab(play: Play, command: DeclareSlab) -> None:
    state, seat, hero = play.state, command.seat, command.hero
    _check_open(state, seat)
    cards.check_hero(state, hero)
    displayed = state.players[seat].set_of(hero)
    if displayed is None:
        raise Refusal.say("%(name)s has no set of %(hero)s.", name=state.names[seat], hero=hero)
    if command.slab not in (None, displayed.slab, *state.slabs):
        raise Refusal.say("No such slab is left. Is it ticked on another set?")
    play.add(SetGraded(seat, hero, command.slab))


def signable(state: State, seat: Seat) -> list[CardId]:
    return [card for card, at in state.owned.items() if at.seat == seat and at.zone != "loose"]


def _is_open(state: State, seat: Seat) -> bool:
    """From a player's bagged comics to their cash."""
    parts = due(state, seat)
    return "cash" in parts and "bagged" not in parts


def _check_open(state: State, seat: Seat) -> None:
    if not _is_open(state, seat):
        raise Refusal.say(
            "Autographs and slabs are declared at the end of a game with real coins, "
            "after the bagged comics and before the cash."
        )


def options(state: State, seat: Seat) -> Iterator[Option]:
    if not _is_open(state, seat):
        return
    if own := cards.choices(state, signable(state, seat)):
        pick = PickSeveral("cards", say("Which comics are signed?"), own, 0, len(own))
        yield Option(DeclareAutographs(seat), (_TOKENS, Step("signed", say("Signed"))), (pick,))
    for each in state.players[seat].sets:
        free = {*state.slabs} if each.slab is None else {*state.slabs, each.slab}
        slabs = (Choice(s, starred(s, slabs_assumed(state))) for s in sorted(free, reverse=True))
        which = Pick("slab", say("Which slab is on it?"), (*slabs, Choice(None, say("No slab"))))
        yield Option(DeclareSlab(seat, each.hero), (_TOKENS, each.hero), (which,))
