"""All that a viewer may know, ready to be shown. Only `hand` differs between viewers."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from companion.engine.commands import Command
from companion.engine.hand_over import HandOver
from companion.engine.money import Cents
from companion.engine.seats import Level, Seat, Viewer
from companion.engine.words import Words, listed, say
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import SMALLEST_SET, Superpower
from companion.games.bagged_boarded.model.holdings import DisplayedSet
from companion.games.bagged_boarded.model.state import (
    SIDES,
    Ending,
    Hand,
    Question,
    Running,
    Setup,
    Side,
    State,
)
from companion.games.bagged_boarded.rules import cards, days
from companion.games.bagged_boarded.rules.actions import bagging, displaying, superpowers
from companion.games.bagged_boarded.rules.box import asking
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.ending.endgame_cards import card_text, prizes_assumed
from companion.games.bagged_boarded.rules.ending.outlook import Outlook, outlook
from companion.games.bagged_boarded.rules.ending.scoring import FinalScore, set_value
from companion.games.bagged_boarded.rules.hero_values import HeroValue
from companion.games.bagged_boarded.rules.prices import Price, reserve_price
from companion.games.bagged_boarded.rules.referee import claiming, tasks
from companion.games.bagged_boarded.rules.reserve import questions, rows
from companion.games.bagged_boarded.rules.setup import SETTLED_BY_HAND, begin
from companion.games.bagged_boarded.rules.views import guide, setting_up
from companion.games.bagged_boarded.rules.views.board_view import (
    ActionView,
    RefereeView,
    empty_board,
    referee_view,
)
from companion.games.bagged_boarded.rules.views.hand_over import hand_overs
from companion.games.bagged_boarded.rules.wording import ROW_NAMES


class ComicView(Struct, frozen=True):
    card: CardId
    title: str
    issue: int
    signed: bool = False


class SetView(Struct, frozen=True):
    hero: Hero
    comics: tuple[ComicView, ...]
    worth: Cents
    assumed: bool
    slab: Cents | None


class PlayerView(Struct, frozen=True):
    """`bagged` and `loose` lie face up. `hidden` and `cubes` are the referee's counts."""

    seat: Seat
    name: str
    cash: Cents | None
    sets: tuple[SetView, ...]
    bagged: tuple[ComicView, ...]
    loose: tuple[ComicView, ...]
    superpowers: tuple[Superpower, ...]
    running: Running | None
    hidden: Hand | None
    cubes: int | None
    over_limit: int
    to_do: tuple[Words, ...]
    left: bool


class SlotView(Struct, frozen=True):
    """Without a camera a slot can be `filled` and have no `comic`."""

    filled: bool
    closed: bool
    sinks: bool
    comic: ComicView | None
    price: Price | None
    claimant: Seat | None


class RowView(Struct, frozen=True):
    side: Side
    name: Words
    slots: tuple[SlotView, ...]


class QuestionView(Struct, frozen=True):
    """Its answers are the `Answer` and `Dismiss` options whose `question` is this number."""

    number: int
    kind: str
    text: Words
    comic: ComicView
    price: Price | None
    optional: bool
    note: Words


class EndgameView(Struct, frozen=True):
    name: Words
    publisher: str | None
    text: Words


class HandView(Struct, frozen=True):
    """The viewer's private list, their total if the game ended now, and what displays would add."""

    loose: tuple[ComicView, ...]
    bagged: tuple[ComicView, ...]
    outlook: Outlook | None


class View(Struct, frozen=True):
    edition: Edition
    level: Level
    seat: Seat | None
    headline: Words
    checklist: tuple[Words, ...]
    set_up: tuple[Words, ...]
    waiting_for: tuple[Seat, ...]
    day: int
    last_day: int | None
    is_last_day: bool
    ending: Ending | None
    in_play: Words
    """The publishers, with no guess among them."""
    box_question: Words
    """Its answer is the table's option “box”."""
    heroes: tuple[HeroValue, ...]
    unique_heroes: tuple[Hero, ...]
    trigger: int
    superpowers_left: int
    slabs: tuple[Cents, ...]
    slabs_assumed: bool
    endgame: tuple[EndgameView, ...]
    endgame_open: bool
    watched: bool
    rows: tuple[RowView, ...]
    questions: tuple[QuestionView, ...]
    players: tuple[PlayerView, ...]
    referee: RefereeView | None
    hand_overs: tuple[HandOver, ...]
    hand: HandView | None
    score: FinalScore | None

    @property
    def draft(self) -> list[Words]:
        return setting_up.draft(self.edition)

    @property
    def board(self) -> tuple[ActionView, ...]:
        """The 13 actions for this many players, with no cubes on them."""
        return empty_board(self.edition, len(self.players))

    def step_after(self, commands: Iterable[Command | None]) -> str:
        return guide.step_after(commands, self.day)


def view(state: State, viewer: Viewer) -> View:
    players = tuple(_player(state, seat) for seat in state.seats)
    dealt = zip(declaring.endgame_cards(state), state.setup.endgame, strict=True)
    return View(
        edition=state.edition,
        level=state.level,
        seat=viewer.seat,
        headline=guide.headline(state),
        checklist=tuple(guide.checklist(state)),
        set_up=_set_up(state.setup),
        waiting_for=tuple(player.seat for player in players if player.to_do),
        day=state.day,
        last_day=state.last_day,
        is_last_day=days.is_last_day(state),
        ending=state.ending,
        in_play=cards.publishers_in_words(state),
        box_question=asked.blanks[0].prompt if (asked := asking.question(state)) else "",
        heroes=cards.all_values(state),
        unique_heroes=state.unique_heroes,
        trigger=state.for_count.superpowers,
        superpowers_left=displaying.superpowers_left(state),
        slabs=state.slabs,
        slabs_assumed=declaring.slabs_assumed(state),
        endgame=tuple(
            EndgameView(
                say("Another card") if c.name == SETTLED_BY_HAND else c.name,
                d.publisher,
                card_text(c, d.publisher, assumed=prizes_assumed(state.edition, c)),
            )
            for c, d in dealt
        ),
        endgame_open=state.endgame_open,
        watched=state.watched,
        rows=tuple(_row(state, side) for side in SIDES if state.rows),
        questions=_questions(state),
        players=players,
        referee=referee_view(state),
        hand_overs=tuple(hand_overs(state)),
        hand=None if viewer.seat is None else _hand(state, viewer.seat),
        score=declaring.score(state) if declaring.is_over(state) else None,
    )


@lru_cache(maxsize=16)
def _set_up(setup: Setup) -> tuple[Words, ...]:
    return tuple(setting_up.steps(begin(setup)))


def _comic(state: State, card: CardId, signed: bool = False) -> ComicView:
    facts = state.edition.catalogue.cards[card]
    return ComicView(card, facts.title, facts.issue, signed)


def _set(state: State, shown: DisplayedSet) -> SetView:
    comics = sorted((_comic(state, c.card, c.signed) for c in shown.comics), key=lambda c: c.issue)
    worth = set_value(state.edition, len(comics))
    assumed = bool(worth) and state.edition.assumed("set_values", len(comics) - SMALLEST_SET)
    return SetView(shown.hero, tuple(comics), worth, assumed, shown.slab)


def _player(state: State, seat: Seat) -> PlayerView:
    player, referee, has = state.players[seat], state.referee, declaring.holdings(state, seat)
    return PlayerView(
        seat=seat,
        name=has.name,
        cash=has.cash if state.cash else player.declared.cash,
        sets=tuple(_set(state, each) for each in player.sets),
        bagged=tuple(_comic(state, comic.card, comic.signed) for comic in has.bagged),
        loose=tuple(_comic(state, comic.card, comic.signed) for comic in has.loose),
        superpowers=tuple(
            superpowers.described(superpowers.named(state, name)) for name in player.superpowers
        ),
        running=player.running,
        hidden=referee.hands[seat] if referee else None,
        cubes=referee.cubes[seat] if referee else None,
        over_limit=bagging.over_limit(state, seat),
        to_do=tuple(guide.to_do(state, seat)),
        left=seat in state.left,
    )


def _row(state: State, side: Side) -> RowView:
    claims = {}
    if state.referee and side not in state.sunk:
        claims = {c.row: c.seat for c in claiming.claims(state.referee, tasks.RESERVES[side])}
    closed, sinking = rows.closed_slots(state, side), rows.first_sinking(state, side)
    slots = []
    for slot, card in enumerate(state.row(side)):
        comic = _comic(state, card) if card and state.watched else None
        price = reserve_price(cards.card_value(state, comic.card), side) if comic else None
        slots.append(
            SlotView(bool(card), slot < closed, slot >= sinking, comic, price, claims.get(slot))
        )
    return RowView(side, ROW_NAMES[side], tuple(slots))


def _questions(state: State) -> tuple[QuestionView, ...]:
    return tuple(
        QuestionView(
            number=each.number,
            kind=each.kind,
            text=questions.wording(state, each),
            comic=_comic(state, each.card),
            price=questions.price(state, each, None) if each.kind in ("bought", "sunk") else None,
            optional=each.lapses,
            note=_short_of_cash(state, each),
        )
        for each in state.questions
    )


def _short_of_cash(state: State, question: Question) -> Words:
    names = [state.names[seat] for seat in questions.too_dear(state, question)]
    note = say("Too dear for %(names)s. Is a chore or a sale missing?", names=listed(names))
    return note if names else ""


def _hand(state: State, seat: Seat) -> HandView:
    loose, bagged = (tuple(_comic(state, c) for c in state.listed(seat, side)) for side in SIDES)
    sure = (loose or bagged) and not (state.ending or state.players[seat].doubt)
    return HandView(loose, bagged, outlook(state, seat) if sure else None)
