"""Apply a fact to the state, and never judge it."""

from bisect import insort
from operator import attrgetter
from typing import TypeVar, assert_never

from msgspec.structs import replace

from companion.engine.editions.fixes import with_facts
from companion.engine.seats import Level, Seat
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.holdings import Comic, DisplayedSet
from companion.games.bagged_boarded.model.renaming import Renaming, with_publisher
from companion.games.bagged_boarded.model.state import (
    COMMON_PILES,
    UNNAMED,
    Earned,
    Move,
    Place,
    Referee,
    RestsOn,
    Slots,
    State,
    Today,
)

T = TypeVar("T")
_ROW = attrgetter("row")


def evolve(state: State, event: e.AnyEvent) -> State:
    # Most events are a referee's, so they are spared the search below.
    if isinstance(event, e.RefereeEvent):
        return replace(state, referee=_refereed(state.referee, event)) if state.referee else state
    if state.setup.learning:
        state = _seeing(state, event)
    match event:
        case e.Paid(seat, cents, _, rests_on):
            return _paid(_guessed(state, seat, rests_on) if rests_on else state, seat, cents)
        case e.PutRight(seat, cents):
            return _paid(state, seat, cents)
        case e.Owes(seat, cents):
            owing = dict(state.owing)
            state = _paid(state, seat, cents - owing.pop(seat, 0))
            return replace(state, owing=(*owing.items(), *([(seat, cents)] if cents else ())))
        case e.CashCounted(seat):
            guessed = tuple(each for each in state.guessed if each[0] != seat)
            owing = {who: cents for who, cents in state.owing if who != seat}
            return replace(state, guessed=guessed, owing=tuple(owing.items()))
        case e.ComicPlaced(card, place, at):
            if at:
                was = state.owned.get(card)
                move = Move(at, card, was.hero if was else "")
                state = _today(state, moves=(*state.today.moves, move))
            return _placed(_struck_off(state, event), card, place)
        case e.ChoresDone(seat, cubes):
            return _today(state, chores=(*state.today.chores, (seat, cubes)))
        case e.RowChanged():
            return _row_changed(state, event)
        case e.SetGraded():
            return _graded(state, event)
        case e.RefillBegan():
            return replace(state, refilling=True)
        case e.WatchingStopped():
            return _unwatched(state)
        case e.QuestionOpened(question):
            return replace(state, questions=(*state.questions, question), asked=question.number)
        case e.QuestionClosed(number):
            return replace(state, questions=tuple(q for q in state.questions if q.number != number))
        case e.HeroCounted(hero, counted):
            others = _without(state.unique_heroes, hero)
            if not counted:
                state = _today(state, earned=_but(state.today.earned, hero))
            return replace(state, unique_heroes=(*others, hero) if counted else others)
        case e.SuperpowerEarned(earned):
            state = _today(state, earned=(*_but(state.today.earned, earned.hero), earned))
            return replace(state, earned=(*state.earned, earned))
        case e.SuperpowerRepriced(earned):
            state = _today(state, earned=(*_but(state.today.earned, earned.hero), earned))
            due = tuple(earned if each.hero == earned.hero else each for each in state.earned)
            return replace(state, earned=due)
        case e.SuperpowerSettled(hero, kept):
            if kept:
                state = _today(state, earned=_but(state.today.earned, hero))
            return replace(state, earned=_but(state.earned, hero))
        case e.SuperpowersChanged(seat, superpowers, spent):
            return _player(state, seat, superpowers=superpowers, spent=spent)
        case e.SuperpowerRunning(seat, running):
            return _player(state, seat, running=running)
        case e.ListChanged(seat, noted, doubt):
            return _player(state, seat, noted=noted, doubt=doubt)
        case e.DayBegan(day):
            referee = state.referee and replace(state.referee, placed=())
            today = Today(asked=state.asked)
            return replace(state, day=day, sunk=(), refilling=False, referee=referee, today=today)
        case e.CalendarSet(day, last_day):
            today = state.today if day == state.day else Today(asked=state.asked)
            return replace(state, day=day, last_day=last_day, today=today)
        case e.GameEnded(ending):
            return replace(state, ending=ending, refilling=False)
        case e.CardNamed(power, endgame_card):
            named = power or endgame_card
            edition = state.edition.with_card(named) if named else state.edition
            return replace(state, setup=replace(state.setup, edition=edition))
        case e.BoxMended(mend, box):
            return Renaming(state, state.edition.with_box(box), mend).state()
        case e.HeroSeen(hero):
            return state if hero in state.seen else replace(state, seen=(*state.seen, hero))
        case e.TwinsSuspected(signed, displayed):
            return replace(state, twins=(*state.twins, (signed, displayed)))
        case e.PublisherSwapped(publisher, by):
            return with_publisher(state, publisher, by)
        case e.MendsKept(keep):
            return replace(state, keeps_mends=keep)
        case e.Attends(seat, present):
            left = _without(state.left, seat) if present else (*state.left, seat)
            return replace(state, left=left)
        case e.EndgameDealt(cards, complete):
            setup = replace(state.setup, endgame=cards)
            return replace(state, setup=setup, endgame_open=state.endgame_open and not complete)
        case e.Declared(seat, part, value):
            declared = replace(state.players[seat].declared, **{part: value})
            return _player(state, seat, declared=declared)
        case e.EditionFixed(facts):
            setup = replace(state.setup, edition=with_facts(state.edition, facts))
            return replace(state, setup=setup)
        case e.SlabsStacked(slabs):
            return replace(state, slabs=slabs)
        case e.SteppedDown(level):
            cash = state.cash if level.includes(Level.SCOREKEEPER) else None
            rows = state.rows if state.watched else None
            placed = state.referee.placed if state.referee else ()
            chores = tuple((p.seat, p.cubes) for p in placed if p.action is Action.CHORES)
            lower = replace(state, referee=None, cash=cash, rows=rows, stepped_from=state)
            return _today(lower, chores=state.today.chores + chores)
        case _:
            assert_never(event)


def _paid(state: State, seat: Seat, cents: int) -> State:
    if state.cash is None:
        return state
    return replace(state, cash=_with(state.cash, seat, state.cash[seat] + cents))


def _guessed(state: State, seat: Seat, rests_on: RestsOn) -> State:
    times = {(who, basis): count for who, basis, count in state.guessed}
    for basis, count in rests_on:
        times[seat, basis] = times.get((seat, basis), 0) + count
    return replace(state, guessed=tuple((*key, count) for key, count in times.items() if count))


def _refereed(referee: Referee, event: e.RefereeEvent) -> Referee:
    # A `match` takes several times as long, and simulations spend much of their time here.
    if type(event) is e.CubesPlaced:
        placed = event.placed
        left = referee.cubes[placed.seat] - placed.cubes - placed.travel
        on_turn = placed.seat == referee.turn
        return replace(
            referee,
            cubes=_with(referee.cubes, placed.seat, left),
            placed=(*referee.placed, placed),
            turn_begun=referee.turn_begun or on_turn,
            lingering=None if on_turn else referee.lingering,
        )
    if type(event) is e.TurnPassed:
        return replace(referee, turn=event.seat, turn_begun=False, lingering=event.lingering)
    if type(event) is e.StageBegan:
        return replace(referee, stage=event.stage, action=event.action, lingering=None)
    if type(event) is e.CardsMoved:
        referee = _counted(referee, event.source, event.seat, -event.count)
        return _counted(referee, event.target, event.seat, event.count)
    if type(event) is e.TaskSet or type(event) is e.TaskClosed:
        tasks = [each for each in referee.tasks if each.row != event.task.row]
        if type(event) is e.TaskSet:
            insort(tasks, event.task, key=_ROW)
        return replace(referee, tasks=tuple(tasks))
    if type(event) is e.CubesSet:
        return replace(referee, cubes=event.cubes)
    if type(event) is e.OrderChanged:
        return replace(referee, order=event.order)
    if type(event) is e.SupplyRanOut:
        return replace(referee, supply_ran_out=True)
    raise TypeError(event)


def _counted(referee: Referee, pile: str | None, seat: Seat | None, more: int) -> Referee:
    if pile is None:
        return referee
    if pile in COMMON_PILES:
        piles = referee.piles
        return replace(referee, piles=replace(piles, **{pile: getattr(piles, pile) + more}))
    assert seat is not None
    hand = referee.hands[seat]
    hand = replace(hand, **{pile: getattr(hand, pile) + more})
    return replace(referee, hands=_with(referee.hands, seat, hand))


def _placed(state: State, card: CardId, place: Place | None) -> State:
    if was := state.owned.get(card):
        state = _lifted(state, card, was)
    if place is None:
        return state
    player = state.players[place.seat]
    if place.zone != "displayed":
        return _player(state, place.seat, **{place.zone: (*getattr(player, place.zone), card)})
    sets = (
        player.sets if player.set_of(place.hero) else (*player.sets, DisplayedSet(place.hero, ()))
    )
    comic = Comic(card, place.signed)
    grown = (replace(s, comics=(*s.comics, comic)) if s.hero == place.hero else s for s in sets)
    return _player(state, place.seat, sets=tuple(grown))


def _lifted(state: State, card: CardId, place: Place) -> State:
    player = state.players[place.seat]
    sets = (replace(s, comics=tuple(c for c in s.comics if c.card != card)) for s in player.sets)
    return _player(
        state,
        place.seat,
        sets=tuple(each for each in sets if each.comics or each.slab is not None),
        bagged=_without(player.bagged, card),
        loose=_without(player.loose, card),
    )


def turned_up(event: e.AnyEvent) -> Slots:
    if isinstance(event, e.ComicPlaced) and event.place:
        return (event.card,)
    return event.slots if isinstance(event, e.RowChanged) else ()


def _seeing(state: State, event: e.AnyEvent) -> State:
    declared = event.value if isinstance(event, e.Declared) else None
    cards = declared if isinstance(declared, tuple) else turned_up(event)
    for card in map(state.edition.catalogue.cards.get, filter(None, cards)):
        if new := [hero for hero in card.known_heroes if hero not in state.seen] if card else []:
            state = replace(state, seen=(*state.seen, *new))
    return state


def _struck_off(state: State, event: e.AnyEvent) -> State:
    """A card that turns face up is nobody's hidden comic any more."""
    cards = turned_up(event)
    for seat, player in enumerate(state.players):
        if player.noted:
            state = _player(state, seat, noted=tuple(n for n in player.noted if n[0] not in cards))
    return state


def _graded(state: State, event: e.SetGraded) -> State:
    slabs, sets = list(state.slabs), []
    for each in state.players[event.seat].sets:
        if each.hero == event.hero:
            if each.slab is not None:
                slabs.append(each.slab)
            elif not state.referee:
                state = _today(state, graded=(*state.today.graded, (event.seat, each.hero)))
            each = replace(each, slab=event.slab)
        sets.append(each)
    if event.slab in slabs:
        slabs.remove(event.slab)
    state = _player(state, event.seat, sets=tuple(sets))
    return replace(state, slabs=tuple(sorted(slabs, reverse=True)))


def _row_changed(state: State, event: e.RowChanged) -> State:
    loose, bagged = state.row("loose"), state.row("bagged")
    lifted = tuple(each for each in state.lifted if each[0] not in event.slots)
    if event.cause == "purchase":
        was = enumerate(state.row(event.row))
        lifted += tuple((card, event.row, n) for n, card in was if card and not event.slots[n])
    elif event.cause != "return":
        lifted = tuple(each for each in lifted if each[1] != event.row)
    return replace(
        _struck_off(state, event),
        lifted=lifted,
        rows=(event.slots, bagged) if event.row == "loose" else (loose, event.slots),
        sunk=(*state.sunk, event.row) if event.cause == "sink" else state.sunk,
        refilling=state.refilling and event.cause in ("refill", "correction"),
    )


def _unwatched(state: State) -> State:
    if state.referee is None or state.rows is None:
        return replace(state, watched=False, rows=None)
    loose, bagged = (tuple(card and UNNAMED for card in slots) for slots in state.rows)
    return replace(state, watched=False, rows=(loose, bagged))


def _today(state: State, **changes: object) -> State:
    return replace(state, today=replace(state.today, **changes))


def _but(earned: tuple[Earned, ...], hero: str) -> tuple[Earned, ...]:
    return tuple(each for each in earned if each.hero != hero)


def _player(state: State, seat: Seat, **changes: object) -> State:
    player = replace(state.players[seat], **changes)
    return replace(state, players=_with(state.players, seat, player))


def _with(items: tuple[T, ...], position: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[position] = item
    return tuple(changed)


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return tuple(each for each in items if each != item)
