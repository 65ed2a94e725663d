"""The host's word. It is checked only for what is physically possible."""

from msgspec.structs import replace

from companion.engine.commands import StepDown
from companion.engine.errors import Refusal
from companion.engine.seats import Level
from companion.engine.words import say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.state import COMMON_PILES, SIDES, Place, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.actions import displaying, superpowers
from companion.games.bagged_boarded.rules.box import mends
from companion.games.bagged_boarded.rules.ending.declaring import PART_NAMES
from companion.games.bagged_boarded.rules.play import MOST_MONEY, Play, check_between
from companion.games.bagged_boarded.rules.referee import claiming, piles
from companion.games.bagged_boarded.rules.reserve import rows
from companion.games.bagged_boarded.rules.wording import ROW_NAMES, power_name

MOST_DAYS = 999
MOST_CUBES = 50


def adjust_cash(play: Play, command: c.AdjustCash) -> None:
    cash, cents = play.need_bank()[command.seat], command.cents
    check_between(cents, 0, MOST_MONEY, say("An amount in cents"))
    change = {"give": cents, "take": -cents, "set": cents - cash}[command.how]
    if cash + change < 0:
        raise Refusal.say("%(name)s doesn't have that much.", name=play.state.names[command.seat])
    play.add(e.Paid(command.seat, change, str(say("the host's word"))))
    if command.how == "set" and (play.state.guessed or play.state.owing):
        play.add(e.CashCounted(command.seat))


def place_comic(play: Play, command: c.PlaceComic) -> None:
    state, seat, zone, card = play.state, command.seat, command.zone, command.card
    cards.check_cards(state, [card])
    if zone == "displayed":
        cards.check_hero(state, command.hero)
        if command.hero not in state.edition.catalogue.cards[card].heroes:
            raise Refusal.say(
                "%(comic)s doesn't show %(hero)s.",
                comic=cards.title(state, card),
                hero=command.hero,
            )
        card = mends.with_partner(play, card, command.hero)
        state = play.state
    was, place = state.owned.get(card), Place(seat, zone, signed=True)
    if zone == "displayed":
        place = Place(seat, zone, bool(was and was.signed), command.hero)
    if found := cards.slot_of(state, card):
        rows.lay(play, *found, None, "correction")
    elif was:
        _lift(play, card)
    else:
        piles.move(play, "loose" if zone == "loose" else "bagged", None, 1, seat)
    play.add(e.ComicPlaced(card, place))
    displaying.reprice_superpowers(play, state)
    if place.hero and place.hero not in state.unique_heroes:
        displaying.count_hero(play, place.hero)


def hide_comic(play: Play, command: c.HideComic) -> None:
    state, place = play.state, _owned(play.state, command.card)
    _lift(play, command.card)
    displaying.reprice_superpowers(play, state)
    piles.move(play, None, "loose" if place.zone == "loose" else "bagged", 1, place.seat)


def set_autograph(play: Play, command: c.SetAutograph) -> None:
    place = _owned(play.state, command.card)
    if place.zone == "displayed":
        play.add(e.ComicPlaced(command.card, replace(place, signed=command.signed)))
    elif command.signed:
        play.add(e.ComicPlaced(command.card, replace(place, signed=True)))
    else:
        hide_comic(play, c.HideComic(command.card))


def _owned(state: State, card: CardId) -> Place:
    cards.check_cards(state, [card])
    if card not in state.owned:
        raise Refusal(cards.whereabouts(state, card))
    _check_undeclared(state, card)
    return state.owned[card]


def _check_undeclared(state: State, card: CardId) -> None:
    place = state.owned[card]
    if place.zone != "displayed" and not place.signed:
        name = state.names[place.seat]
        raise Refusal.say(
            "%(name)s has declared %(comic)s. Let %(name)s declare again.",
            name=name,
            comic=cards.title(state, card),
        )


def _lift(play: Play, card: CardId) -> None:
    _check_undeclared(play.state, card)
    place = play.state.owned[card]
    displayed = play.state.players[place.seat].set_of(place.hero)
    if displayed and len(displayed.comics) == 1 and displayed.slab is not None:
        play.add(e.SetGraded(place.seat, place.hero, None))
    play.add(e.ComicPlaced(card, None))


def set_slab(play: Play, command: c.SetSlab) -> None:
    cards.check_hero(play.state, command.hero)
    if play.state.players[command.seat].set_of(command.hero) is None:
        raise Refusal.say(
            "%(name)s has no set of %(hero)s.",
            name=play.state.names[command.seat],
            hero=command.hero,
        )
    check_between(command.slab or 0, 0, MOST_MONEY, say("A slab's amount in cents"))
    play.add(e.SetGraded(command.seat, command.hero, command.slab))


def set_superpower(play: Play, command: c.SetSuperpower) -> None:
    power = superpowers.named(play.state, command.name).name
    player = play.state.players[command.seat]
    held, spent = list(player.superpowers), tuple(each for each in player.spent if each != power)
    if command.held:
        held.append(power)
    elif power in held:
        held.remove(power)
    elif power not in player.spent:
        raise Refusal.say(
            "%(name)s has no %(power)s.",
            name=play.state.names[command.seat],
            power=power_name(power),
        )
    play.add(e.SuperpowersChanged(command.seat, tuple(held), spent))
    if player.running and player.running.name == power:
        play.add(e.SuperpowerRunning(command.seat, None))


def set_unique_hero(play: Play, command: c.SetUniqueHero) -> None:
    cards.check_hero(play.state, command.hero)
    if command.counted:
        displaying.count_hero(play, command.hero)
        return
    triggered = not displaying.superpowers_left(play.state)
    play.add(e.HeroCounted(command.hero, counted=False))
    play.add(e.SuperpowerSettled(command.hero))
    if triggered and displaying.superpowers_left(play.state):
        play.add(e.CalendarSet(play.state.day, None))


def set_day(play: Play, command: c.SetDay) -> None:
    check_between(command.day, 1, MOST_DAYS, say("A day"))
    play.add(e.CalendarSet(command.day, play.state.last_day))


def set_last_day(play: Play, command: c.SetLastDay) -> None:
    if command.day is not None:
        check_between(command.day, play.state.day, MOST_DAYS, say("The last day"))
    play.add(e.CalendarSet(play.state.day, command.day))


def set_slot(play: Play, command: c.SetSlot) -> None:
    state, side, card = play.state, command.row, command.card
    rows.need_camera(state)
    if command.slot not in range(rows.closed_slots(state, side), len(state.row(side))):
        raise Refusal.say("%(row)s has no such slot open.", row=ROW_NAMES[side])
    if card is not None:
        cards.check_cards(state, [card])
        if found := cards.slot_of(state, card):
            rows.lay(play, *found, None, "correction")
        elif card in state.owned:
            _lift(play, card)
    rows.lay(play, side, command.slot, card, "correction")


def set_rows(play: Play, command: c.SetRows) -> None:
    rows.check_layout(play.state, command.rows)
    for side, slots in zip(SIDES, command.rows, strict=True):
        for card in slots:
            if card and card in play.state.owned:
                _lift(play, card)
        play.add(e.RowChanged(side, slots, "correction"))


def stop_watching(play: Play, command: c.StopWatching) -> None:
    rows.need_camera(play.state)
    play.add(e.WatchingStopped())


def set_count(play: Play, command: c.SetCount) -> None:
    pile, seat = command.pile, command.seat
    if pile == "drawn" or (pile in COMMON_PILES) != (seat is None):
        raise Refusal.say("There is no such pile to count.")
    check_between(command.count, 0, len(cards.in_play(play.state).cards), say("A pile's count"))
    more = command.count - piles.size(play.referee, pile, seat)
    piles.move(play, None, pile, more, seat)
    piles.move(play, pile, None, -more, seat)


def set_cubes(play: Play, command: c.SetCubes) -> None:
    check_between(command.cubes, 0, MOST_CUBES, say("The number of cubes"))
    cubes = list(play.referee.cubes)
    cubes[command.seat] = command.cubes
    play.add(e.CubesSet(tuple(cubes)))


def set_order(play: Play, command: c.SetOrder) -> None:
    referee = play.referee
    if sorted(command.order) != list(play.state.seats):
        raise Refusal.say("The turn order names every player once.")
    play.add(e.OrderChanged(command.order))
    if referee.stage == "claiming" and not referee.placed:
        play.add(e.TurnPassed(command.order[0]))


def declare_again(play: Play, command: c.DeclareAgain) -> None:
    if play.state.ending is None:
        raise Refusal.say("Nobody has declared anything yet.")
    for part in PART_NAMES:
        play.add(e.Declared(command.seat, part, None))


def step_down(play: Play, command: StepDown) -> None:
    state = play.state
    command.check_below(state.level)
    if state.referee and state.referee.stage == "claiming" and not state.ending:
        claiming.pay_placed_chores(play)
    play.add(e.SteppedDown(command.level))
    if command.level is Level.ASSISTANT:
        for question in state.questions:
            play.add(e.QuestionClosed(question.number))
        # After the end no coin will move again, so nobody need take any just to count them.
        for seat, cents in enumerate(state.cash if state.cash and state.ending else ()):
            play.add(e.Declared(seat, "cash", cents))
