"""After the end each player shows what the companion couldn't see, and the score follows."""

from collections.abc import Iterator

from companion.engine.errors import Refusal
from companion.engine.options import Amount, Option, PickSeveral, Step
from companion.engine.seats import Seat
from companion.engine.words import Words, say, say_count
from companion.games.bagged_boarded.edition.parts import EndgameCard, set_up_for
from companion.games.bagged_boarded.model.commands import DeclareComics, DeclareMoney
from companion.games.bagged_boarded.model.events import Declared
from companion.games.bagged_boarded.model.holdings import Comic, Holdings
from companion.games.bagged_boarded.model.state import Declarable, Side, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.box import guessed_amounts
from companion.games.bagged_boarded.rules.ending.scoring import FinalScore, final_score
from companion.games.bagged_boarded.rules.play import MOST_MONEY, Play, check_between
from companion.games.bagged_boarded.rules.referee import piles

PART_NAMES: dict[Declarable, Words] = {
    "bagged": say("bagged comics"),
    "loose": say("loose comics"),
    "cash": say("cash"),
    "endgame": say("endgame money"),
}
_WHICH = {
    "bagged": say("Which bagged comics are face down?"),
    "loose": say("Which loose comics are face down?"),
}
_BY_HAND = say(
    "How much from the cards settled by hand? "
    "Count those with the bagged symbol before any bagged comic is put away."
)


def declare_comics(play: Play, command: DeclareComics) -> None:
    state, seat, zone = play.state, command.seat, command.zone
    so_far = getattr(state.players[seat].declared, zone) if command.more else None
    if not command.more:
        _check_due(state, seat, zone)
    elif so_far is None or not command.cards:
        raise Refusal.say("Name more comics, for a player who has declared some.")
    cards.check_face_down(state, command.cards)
    comics = (*(so_far or ()), *command.cards)
    least, most = _bounds(state, seat, zone)
    if not least <= len(comics) <= most:
        has = {
            "bagged": say_count(
                "%(count)s face-down bagged comic", "%(count)s face-down bagged comics", most
            ),
            "loose": say_count(
                "%(count)s face-down loose comic", "%(count)s face-down loose comics", most
            ),
        }[zone]
        if least < most:
            has = say("at most %(comics)s", comics=has)
        name, count = state.names[seat], len(comics)
        play.breaks_rule(
            say("%(name)s has %(comics)s, not %(count)s.", name=name, comics=has, count=count)
        )
    play.add(Declared(seat, zone, comics))


def declare_money(play: Play, command: DeclareMoney) -> None:
    _check_due(play.state, command.seat, command.part)
    check_between(command.cents, 0, MOST_MONEY, say("An amount in cents"))
    play.add(Declared(command.seat, command.part, command.cents))


def endgame_cards(state: State) -> list[EndgameCard]:
    known = {card.name: card for card in state.edition.endgame_cards}
    return [
        known.get(each.card) or EndgameCard(each.card, "by_hand") for each in state.setup.endgame
    ]


def due(state: State, seat: Seat) -> list[Declarable]:
    """What this player has yet to declare."""
    if state.ending is None or seat in state.left:
        return []
    dealt = endgame_cards(state)
    loose_counts = any(
        card.kind != "by_hand" and card.zone in ("any", "loose") and not card.signed
        for card in dealt
    )
    wanted: dict[Declarable, bool] = {
        "bagged": piles.hidden(state, seat, "bagged") > 0,
        "loose": loose_counts and piles.hidden(state, seat, "loose") > 0,
        "cash": state.cash is None,
        "endgame": any(card.kind == "by_hand" for card in dealt),
    }
    declared = state.players[seat].declared
    return [part for part in wanted if wanted[part] and getattr(declared, part) is None]


def is_over(state: State) -> bool:
    if state.ending is None or state.questions:
        return False
    return not any(due(state, seat) for seat in state.seats)


def holdings(state: State, seat: Seat) -> Holdings:
    player = state.players[seat]
    declared = player.declared
    return Holdings(
        name=state.names[seat],
        cash=state.cash[seat] if state.cash else declared.cash or 0,
        sets=player.sets,
        bagged=(
            *(Comic(c, signed=True) for c in player.bagged),
            *map(Comic, declared.bagged or ()),
        ),
        loose=(*(Comic(c, signed=True) for c in player.loose), *map(Comic, declared.loose or ())),
        by_hand=declared.endgame or 0,
    )


def slabs_assumed(state: State) -> bool:
    return state.edition.assumed(*set_up_for(len(state.players), "slabs"))


def score(state: State) -> FinalScore:
    """The score from all that lies face up or has been declared."""
    players = [holdings(state, seat) for seat in state.seats]
    return final_score(
        state.edition,
        players,
        state.setup.endgame,
        slabs_assumed=slabs_assumed(state),
        cash_assumed=list(guessed_amounts.places(state)) if state.cash else (),
        left=state.left,
    )


def _check_due(state: State, seat: Seat, part: Declarable) -> None:
    if state.ending is None:
        raise Refusal.say("Players declare what they have once the game has ended.")
    if part not in due(state, seat):
        raise Refusal.say(
            "The score needs nothing more on %(name)s's %(part)s.",
            name=state.names[seat],
            part=PART_NAMES[part],
        )


def _prompt(state: State, zone: Side) -> Words:
    if zone == "bagged" and state.cash is None:
        return say("Which comics are bagged? Include any signed ones that are listed here.")
    return _WHICH[zone]


def _bounds(state: State, seat: Seat, zone: Side) -> tuple[int, int]:
    most = min(piles.hidden(state, seat, zone), len(cards.unseen(state)))
    return most if state.referee else 0, most


def options(state: State, seat: Seat) -> Iterator[Option]:
    parts = due(state, seat)
    for part in parts:
        if part == "cash" and "bagged" in parts:
            continue  # Its sheet asks which of them are signed.
        path = (Step(f"declare-{part}", say("Declare %(parts)s", parts=PART_NAMES[part])),)
        if part == "cash":
            amount = Amount("cents", say("How much is left in coins?"), 0, MOST_MONEY)
            yield Option(DeclareMoney(seat, part), path, (amount,))
        elif part == "endgame":
            amount = Amount("cents", _BY_HAND, 0, MOST_MONEY)
            yield Option(DeclareMoney(seat, part), path, (amount,))
        else:
            pick = PickSeveral(
                "cards", _prompt(state, part), cards.unseen(state), *_bounds(state, seat, part)
            )
            yield Option(DeclareComics(seat, part), path, (pick,) if pick.choices else ())
