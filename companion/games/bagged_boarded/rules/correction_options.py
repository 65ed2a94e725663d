"""The corrections that the host is offered."""

from collections.abc import Iterable, Iterator

from companion.engine.commands import EndGame, StepDown
from companion.engine.options import Amount, Choice, Option, Pick, PickSeveral, Step
from companion.engine.seats import Level, Seat
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.state import COMMON_PILES, SIDES, Declaration, Pile, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.actions import buying, superpowers
from companion.games.bagged_boarded.rules.actions.autographs import AUTOGRAPH
from companion.games.bagged_boarded.rules.box import asking
from companion.games.bagged_boarded.rules.corrections import MOST_CUBES, MOST_DAYS
from companion.games.bagged_boarded.rules.ending import dealing
from companion.games.bagged_boarded.rules.play import MOST_MONEY
from companion.games.bagged_boarded.rules.referee import piles
from companion.games.bagged_boarded.rules.reserve import rows
from companion.games.bagged_boarded.rules.wording import PILE_NAMES, ROW_NAMES, power_name

_CASH = Step("cash", say("Cash"))
_SLAB = Step("slab", say("Slab"))
_GIVE = Step("give", say("Give"))
_DAY = Step("day", say("Day"))


def corrections(state: State, seat: Seat | None) -> tuple[Option, ...]:
    """On the shared screen every player's corrections are under their name."""
    if seat is not None:
        return tuple(_for_player(state, seat))
    menu = Step("players", say("Players"))
    players = (
        Option(option.command, (menu, state.names[each], *option.steps), option.blanks)
        for each in state.seats
        for option in _for_player(state, each)
    )
    return (*players, *_for_table(state))


def _for_player(state: State, seat: Seat) -> Iterator[Option]:
    player = state.players[seat]
    if player.declared != Declaration():
        yield Option(c.DeclareAgain(seat), (Step("declare-again", say("Declare again")),))
    if state.cash:
        amount = (Amount("cents", say("How much?"), 0, MOST_MONEY),)
        yield Option(c.AdjustCash(seat, "give"), (_CASH, _GIVE), amount)
        yield Option(c.AdjustCash(seat, "take"), (_CASH, Step("take", say("Take"))), amount)
        yield Option(c.AdjustCash(seat, "set"), (_CASH, Step("set", say("Set"))), amount)
        if not state.ending:
            yield from _other_prices(state, seat)
    yield from _comics(state, seat)
    for each in player.sets:
        amount = (Amount("slab", say("What is the slab worth?"), 0, MOST_MONEY),)
        yield Option(c.SetSlab(seat, each.hero), (_SLAB, each.hero), amount)
        if each.slab is not None:
            step = Step(f"off-{each.hero}", say("Take it off %(hero)s", hero=each.hero))
            yield Option(c.SetSlab(seat, each.hero), (_SLAB, step))
    for held, step, names in (
        (True, _GIVE, superpowers.known(state)),
        (
            False,
            Step("take", say("Take away")),
            dict.fromkeys((*player.superpowers, *player.spent)),
        ),
    ):
        if names:
            pick = Pick(
                "name", say("Which superpower?"), tuple(Choice(n, power_name(n)) for n in names)
            )
            yield Option(
                c.SetSuperpower(seat, held), (Step("superpower", say("Superpower")), step), (pick,)
            )
    if state.referee:
        cubes = Amount(
            "cubes", say("How many cubes are left to place?"), 0, MOST_CUBES, money=False
        )
        yield Option(c.SetCubes(seat), (Step("cubes", say("Time cubes")),), (cubes,))
        yield from (_count(state, side, seat) for side in SIDES)


def _other_prices(state: State, seat: Seat) -> Iterator[Option]:
    menu = Step("price", say("Another price"))
    price = Amount("price", say("For how much?"), 0, MOST_MONEY)
    hero = _pick("hero", say("Which hero?"), cards.in_play(state).heroes)
    count = Amount("count", say("How many?"), 1, 99, money=False)
    for shop in buying.SHOPS:
        path = (
            menu,
            Step(shop, say("Buy from %(place)s", place=state.edition.space(Action(shop)).name)),
        )
        yield Option(c.BuyHidden(seat, shop, anyway=True), path, (count, price))
    for side in SIDES:
        buy = menu, Step(f"buy-{side}", say("Buy from %(place)s", place=ROW_NAMES[side]))
        label = say("Sell a loose comic") if side == "loose" else say("Sell a bagged comic")
        sell = menu, Step(f"sell-{side}", label)
        slots = {slot: card for slot, card in enumerate(state.row(side)) if card}
        signed = cards.choices(state, getattr(state.players[seat], side))
        if state.watched:
            card = cards.comic_pick((*signed, *cards.unseen(state)))
            yield Option(c.Sell(seat, side, anyway=True), sell, (card, price))
            if slots:
                card = cards.comic_pick(cards.choices(state, slots.values()))
                yield Option(c.Buy(seat, anyway=True), buy, (card, price))
            continue
        yield Option(c.SellByHero(seat, side, anyway=True), sell, (hero, price))
        if signed:
            label = (
                say("Sell a signed loose comic")
                if side == "loose"
                else say("Sell a signed bagged comic")
            )
            card, path = cards.comic_pick(signed), (menu, Step(f"signed-{side}", label))
            yield Option(c.Sell(seat, side, anyway=True), path, (card, price))
        slot = Pick("slot", say("Which slot?"), tuple(Choice(n, str(n + 1)) for n in slots))
        blanks = (slot, hero, price) if slots else (hero, price)
        yield Option(c.BuyByHero(seat, side, anyway=True), buy, blanks)
    if shown := [comic.card for each in state.players[seat].sets for comic in each.comics]:
        card = cards.comic_pick(cards.choices(state, shown))
        path = (menu, Step("sell-displayed", say("Sell a displayed comic")))
        yield Option(c.Sell(seat, "displayed", anyway=True), path, (card, price))


def _comics(state: State, seat: Seat) -> Iterator[Option]:
    in_play = cards.in_play(state)
    for hero, issues in in_play.issues.items():
        command = c.PlaceComic(seat, "displayed", hero=hero)
        pick = Pick("card", say("Which issue?"), issues)
        yield Option(command, (Step("set", say("Put in a set")), hero), (pick,))
    for side in SIDES:
        card = cards.comic_pick(tuple(in_play.choices.values()))
        label = say("On a loose comic") if side == "loose" else say("On a bagged comic")
        yield Option(c.PlaceComic(seat, side), (AUTOGRAPH, Step(side, label)), (card,))
    own = {card: place for card, place in state.owned.items() if place.seat == seat}
    signed = [card for card, place in own.items() if place.signed]
    plain = [card for card, place in own.items() if place.hero and not place.signed]
    for change, path, comics in (
        (c.SetAutograph(True), (AUTOGRAPH, Step("displayed", say("On a displayed comic"))), plain),
        (c.SetAutograph(False), (AUTOGRAPH, Step("off", say("Take one off"))), signed),
        (c.HideComic(), (Step("hide", say("Turn a comic face down")),), plain + signed),
    ):
        if comics:
            yield Option(change, path, (cards.comic_pick(cards.choices(state, comics)),))


def _for_table(state: State) -> Iterator[Option]:
    if state.watched:
        every = (Choice(None, say("Empty")), *cards.in_play(state).choices.values())
        for side in SIDES:
            for slot in range(rows.closed_slots(state, side), len(state.row(side))):
                path = (
                    Step(side, ROW_NAMES[side]),
                    Step(str(slot + 1), say("Slot %(slot)s", slot=slot + 1)),
                )
                yield Option(c.SetSlot(side, slot), path, (cards.comic_pick(every),))
        yield Option(c.StopWatching(), (Step("no-camera", say("Go on without the camera")),))
    if state.referee:
        yield from (_count(state, pile) for pile in COMMON_PILES)
        names = tuple(Choice(seat, name) for seat, name in enumerate(state.names))
        order = PickSeveral(
            "order", say("Tap the players, first to last."), names, len(names), len(names)
        )
        yield Option(c.SetOrder(), (Step("order", say("Turn order")),), (order,))
    yield from dealing.corrections(state)
    yield from asking.corrections(state)
    if state.ending is None:
        yield from _calendar(state)
        yield Option(EndGame(), (Step("end", say("End the game now")),))
        for level in Level:
            if not level.includes(state.level):
                yield Option(
                    StepDown(level),
                    (Step("step-down", say("Step down")), Step(level.value, level.label)),
                )


def _calendar(state: State) -> Iterator[Option]:
    today = Amount("day", say("Which day is it?"), 1, MOST_DAYS, money=False)
    yield Option(c.SetDay(), (_DAY, Step("set", say("Set today"))), (today,))
    yield Option(c.SetLastDay(state.day), (_DAY, Step("today", say("Today is the last day"))))
    yield Option(
        c.SetLastDay(state.day + 1), (_DAY, Step("tomorrow", say("Tomorrow is the last day")))
    )
    if state.last_day is not None:
        yield Option(c.SetLastDay(), (_DAY, Step("open", say("The end isn't triggered"))))
    others = [hero for hero in cards.in_play(state).heroes if hero not in state.unique_heroes]
    for counted, step, heroes in (
        (True, Step("add", say("Add")), others),
        (False, Step("remove", say("Remove")), state.unique_heroes),
    ):
        if heroes:
            pick = _pick("hero", say("Which hero?"), heroes)
            yield Option(
                c.SetUniqueHero(counted), (Step("heroes", say("Unique heroes")), step), (pick,)
            )


def _count(state: State, pile: Pile, seat: Seat | None = None) -> Option:
    assert state.referee is not None
    count = Amount("count", say("How many cards?"), 0, len(cards.in_play(state).cards), money=False)
    note = say("now %(count)s", count=piles.size(state.referee, pile, seat))
    steps = Step("count", say("Count a pile")), Step(pile, PILE_NAMES[pile])
    return Option(c.SetCount(pile, seat=seat), steps, (count,), note)


def _pick(field: str, prompt: Words, names: Iterable[str]) -> Pick:
    return Pick(field, prompt, tuple(Choice(name, name) for name in names))
