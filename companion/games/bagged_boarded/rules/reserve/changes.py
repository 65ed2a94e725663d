"""A card came into a row or left it, and nobody has said who moved it."""

from collections.abc import Iterator

from companion.engine.errors import Refusal
from companion.engine.options import Option, Step
from companion.engine.words import say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.model.commands import CardArrived, CardLeft, PutBack
from companion.games.bagged_boarded.model.events import QuestionClosed
from companion.games.bagged_boarded.model.state import SIDES, Side, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import tasks
from companion.games.bagged_boarded.rules.reserve import rows
from companion.games.bagged_boarded.rules.reserve.questions import ask, sellers
from companion.games.bagged_boarded.rules.wording import ROW_NAMES


def card_left(play: Play, command: CardLeft) -> None:
    side, slot = rows.locate(play.state, command.card)
    if play.state.referee:
        raise Refusal.say("At Referee level a card leaves its row with the player who claimed it.")
    rows.lay(play, side, slot, None, "purchase")
    ask(play, "bought", side, command.card)


def card_arrived(play: Play, command: CardArrived) -> None:
    state, card = play.state, command.card
    rows.need_camera(state)
    cards.check_face_down(state, [card])
    if state.referee and (command.row == "bagged" or command.doubt or not _sale_expected(state)):
        raise Refusal.say(
            "%(comic)s has no business in %(row)s: nobody may sell it there, and it "
            "isn't time to refill. %(now)s",
            comic=cards.title(state, card),
            row=ROW_NAMES[command.row],
            now=tasks.not_now(state),
        )
    if command.row == "bagged":
        if not rows.gaps(state, "bagged"):
            raise Refusal.say("%(row)s is full.", row=ROW_NAMES["bagged"])
        rows.deal(play, "bagged", [card])
        ask(play, "refill", "bagged", card)
        return
    if command.doubt and not rows.gaps(state, "loose") and (last := state.row("loose")[-1]):
        ask(play, "sunk", "loose", last)
    ask(play, "sold", "loose", card)
    rows.put_sold(play, card)


def put_back(play: Play, command: PutBack) -> None:
    state, card = play.state, command.card
    cards.check_face_down(state, [card])
    if card not in lifted(state):
        raise Refusal.say("%(comic)s has no slot to go back to.", comic=cards.title(state, card))
    asked = [each for each in state.questions if (each.kind, each.card) == ("bought", card)]
    for question in asked[-1:]:
        play.add(QuestionClosed(question.number))
    rows.lay(play, *lifted(state)[card], card, "return")


def lifted(state: State) -> dict[CardId, tuple[Side, int]]:
    """The cards that may only have been picked up: out of their slots, and not paid for."""
    unpaid = {question.card for question in state.questions if question.kind == "bought"}
    return {
        card: (side, slot)
        for card, side, slot in state.lifted
        if state.watched and card not in state.face_up and (state.cash is None or card in unpaid)
    }


def _sale_expected(state: State) -> bool:
    return sum(sellers(state).values()) > len(state.questions)


def table_options(state: State) -> Iterator[Option]:
    if not state.watched:
        return
    lying = [card for side in SIDES for card in state.row(side) if card]
    if lying and state.referee is None:
        pick = cards.comic_pick(cards.choices(state, lying))
        yield Option(CardLeft(), (rows.MENU, Step("bought", say("A comic was bought"))), (pick,))
    if _sale_expected(state) and (unseen := cards.unseen(state)):
        pick = cards.comic_pick(unseen)
        yield Option(
            CardArrived("loose"), (rows.MENU, Step("sold", say("A comic was sold"))), (pick,)
        )
    for card in lifted(state):
        step = Step(f"back-{card}", say("Put back %(comic)s", comic=cards.title(state, card)))
        yield Option(PutBack(card), (rows.MENU, step))
