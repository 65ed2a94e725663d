"""Questions about who moved a card, and their answers."""

from collections.abc import Iterator
from typing import Literal

from companion.engine.errors import Refusal
from companion.engine.options import Option, Step, Steps
from companion.engine.seats import Seat
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.commands import Answer, Dismiss
from companion.games.bagged_boarded.model.events import QuestionClosed, QuestionOpened
from companion.games.bagged_boarded.model.state import SIDES, Question, Side, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.actions.selling import selling_power
from companion.games.bagged_boarded.rules.hero_values import HeroValue, value_at
from companion.games.bagged_boarded.rules.play import Play, may_pay
from companion.games.bagged_boarded.rules.prices import Price, reserve_price, sale_price
from companion.games.bagged_boarded.rules.referee import piles, tasks
from companion.games.bagged_boarded.rules.wording import ROW_NAMES, SIDE_STEPS


def ask(
    play: Play,
    kind: Literal["bought", "sunk", "sold", "refill"],
    row: Side,
    card: CardId,
    claimant: Seat | None = None,
) -> None:
    state = play.state
    if state.cash is None and kind != "refill":
        return
    value = cards.card_value(state, card)
    powers = tuple((seat, name) for seat in state.seats if (name := selling_power(state, seat)))
    after_hours = "bagged" in state.sunk and not powers and state.referee is None
    question = Question(
        number=state.asked + 1,
        kind=kind,
        row=row,
        card=card,
        hero=value.hero,
        value=value.cents,
        assumed=value.assumed,
        claimant=claimant,
        powers=powers,
        maybe_refill=kind == "refill" or (kind == "sold" and after_hours),
        moment=value.moment,
    )
    play.add(QuestionOpened(question))


def answer(play: Play, command: Answer) -> None:
    state, seat, zone = play.state, command.seat, command.zone
    question = _open(state, command.question)
    if (seat, zone) not in _stories(state, question):
        raise Refusal.say("That doesn't answer “%(question)s”", question=wording(state, question))
    play.add(QuestionClosed(question.number))
    if zone is None:
        play.charge(seat, price(state, question, seat))
        piles.move(play, "bin_discard", question.row, 1, seat)
        return
    if state.referee and not selling_power(state, seat):
        tasks.use_up(play, next(t for t in state.referee.tasks if t.seat == seat), 1)
    piles.take_hidden(play, seat, zone, 1)
    play.pay(seat, price(state, question, seat, zone))


def dismiss(play: Play, command: Dismiss) -> None:
    question = _open(play.state, command.question)
    if not _may_be_nobody(play.state, question):
        play.breaks_rule(
            say("Somebody sold %(comic)s. Say who.", comic=cards.title(play.state, question.card))
        )
    play.add(QuestionClosed(question.number))


def sellers(state: State) -> dict[Seat, int]:
    """Who may be selling face-down comics now, and how many at most."""
    referee = state.referee
    if referee is None:
        return {seat: tasks.NO_LIMIT for seat in state.seats if seat not in state.left}
    left = {task.seat: task.left for task in referee.tasks if task.action is Action.SELL}
    left |= {seat: tasks.NO_LIMIT for seat in state.seats if selling_power(state, seat)}
    return {s: min(n, referee.hands[s].loose + referee.hands[s].bagged) for s, n in left.items()}


def sales(state: State) -> list[tuple[Seat, Side]]:
    """Every player and pile that a sold card can have come from."""
    return [(s, side) for s in sellers(state) for side in SIDES if piles.hidden(state, s, side)]


def unanswered_sale(state: State, seat: Seat) -> Words:
    """Why the referee won't let this player stop selling yet."""
    if state.referee and state.questions and sellers(state).get(seat):
        return say("Answer “%(question)s” first.", question=wording(state, state.questions[0]))
    return ""


def price(state: State, question: Question, seat: Seat | None, zone: Side | None = None) -> Price:
    value = HeroValue(question.hero, 0, question.value, question.assumed)
    if question.moment:
        # The box may have been read since the card moved.
        value = value_at(state.edition, question.moment)
    if zone is None:
        return reserve_price(value, question.row)
    power = next((name for who, name in question.powers if who == seat), "")
    return sale_price(state.edition, value, zone, power=power)


def wording(state: State, question: Question) -> Words:
    title = cards.title(state, question.card)
    if question.claimant is not None:
        return say("Did %(name)s buy %(comic)s?", name=state.names[question.claimant], comic=title)
    return {
        "bought": say("Who bought %(comic)s?", comic=title),
        "sunk": say("%(comic)s sank. Bought instead?", comic=title),
        "sold": say("Who sold %(comic)s?", comic=title),
        "refill": say(
            "%(comic)s came into %(row)s. Is the day over?", comic=title, row=ROW_NAMES["bagged"]
        ),
    }[question.kind]


def too_dear(state: State, question: Question) -> list[Seat]:
    """Those who aren't offered as the buyer, since by the bank's books they couldn't pay."""
    buyers = (seat for seat, zone in _stories(state, question) if zone is None)
    return [s for s in buyers if not may_pay(state, s, price(state, question, s))]


def _open(state: State, number: int) -> Question:
    for question in state.questions:
        if question.number == number:
            return question
    raise Refusal.say("That question isn't open. Somebody may have answered it already.")


def _stories(state: State, question: Question) -> list[tuple[Seat, Side | None]]:
    if question.kind == "refill":
        return []
    if question.kind == "sold":
        return list(sales(state))
    if question.claimant is not None:
        return [(question.claimant, None)]
    return [(seat, None) for seat in state.seats if seat not in state.left]


def _may_be_nobody(state: State, question: Question) -> bool:
    return state.referee is None or question.kind != "sold" or not sales(state)


def options(state: State, seat: Seat) -> Iterator[Option]:
    for question, title in _titled(state):
        number = question.number
        for zone in (zone for who, zone in _stories(state, question) if who == seat):
            command, cost = Answer(seat, number, zone), price(state, question, seat, zone)
            steps: Steps
            if zone:
                steps = Step(f"sold-{number}", say("Sold %(comic)s", comic=title)), SIDE_STEPS[zone]
            elif question.lapses:
                steps = Step("instead", say("Bought instead")), Step(str(number), title)
            else:
                steps = (Step(f"bought-{number}", say("Bought %(comic)s", comic=title)),)
            if zone or may_pay(state, seat, cost):
                yield Option(command, steps, note=cost.explained)
        if question.claimant == seat:
            yield Option(
                Dismiss(number), (Step(f"no-{number}", say("Didn't buy %(comic)s", comic=title)),)
            )


def table_options(state: State) -> Iterator[Option]:
    for question, title in _titled(state):
        if question.kind != "sunk" and _may_be_nobody(state, question):
            label = {
                "bought": say("Nobody bought %(comic)s", comic=title),
                "sold": say("Nobody sold %(comic)s", comic=title),
                "refill": say("%(comic)s is no refill", comic=title),
            }[question.kind]
            yield Option(Dismiss(question.number), (Step(f"no-{question.number}", label),))


def _titled(state: State) -> Iterator[tuple[Question, str]]:
    """Each question with its card's title, told apart if the card has moved more than once."""
    seen: list[CardId] = []
    for question in state.questions:
        title, before = cards.title(state, question.card), seen.count(question.card)
        seen.append(question.card)
        yield question, f"{title} ({before + 1})" if before else title
