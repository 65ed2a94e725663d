"""The log's line for each entry: what was done, for how much and why, and what came of it."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import pairwise

from companion.engine.commands import ComeBack, Command, Leave, SeatCommand, StepDown
from companion.engine.editions.fixes import FixEdition, fix_in_words
from companion.engine.game import Line
from companion.engine.money import format_money
from companion.engine.words import Words, joined, listed, say, say_count, stored
from companion.games.bagged_boarded.edition.form import fixable_by
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.evolve import evolve
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.actions.buying import SHOPS
from companion.games.bagged_boarded.rules.box import telling
from companion.games.bagged_boarded.rules.ending import dealing
from companion.games.bagged_boarded.rules.ending.declaring import PART_NAMES, slabs_assumed
from companion.games.bagged_boarded.rules.ending.endgame_cards import card_text
from companion.games.bagged_boarded.rules.prices import starred, superpower_price
from companion.games.bagged_boarded.rules.referee import tasks, terms
from companion.games.bagged_boarded.rules.reserve import questions, rows
from companion.games.bagged_boarded.rules.views.guide import ENDINGS, spot
from companion.games.bagged_boarded.rules.wording import (
    PILE_NAMES,
    ROW_NAMES,
    boost_yield,
    cubes_in_words,
    power_name,
)

_ZONES = {"loose": say("loose"), "bagged": say("bagged")}


def narrate(state: State, command: Command, events: Sequence[e.AnyEvent]) -> Line:
    if isinstance(command, c.NoteComics | c.ForgetComics):
        name, comics = state.names[command.seat], _titles(state, command.cards)
        secret = say("%(name)s took %(comics)s off their list.", name=name, comics=comics)
        if isinstance(command, c.NoteComics):
            secret = say(
                "%(name)s listed %(comics)s as %(zone)s.",
                name=name,
                comics=comics,
                zone=_ZONES[command.zone],
            )
        return Line(say("%(name)s changed their private list.", name=name), secret, (command.seat,))
    if isinstance(command, c.AboutTheBox):
        money = [x for x in events if isinstance(x, e.PutRight | e.Owes | e.SuperpowerRepriced)]
        return Line(joined((*telling.lines(events), *_outcomes(state, money))))
    if isinstance(command, FixEdition):
        fixed = fix_in_words(state.edition, fixable_by(state, command.facts), command.facts)
        return Line(joined((fixed, *_slabs_fixed(state, events), *_outcomes(state, events))))
    # What follows the start of a new action is the referee's doing, not the command's.
    own = next(
        (n for n, event in enumerate(events) if isinstance(event, e.StageBegan)), len(events)
    )
    payments = [event for event in events[:own] if isinstance(event, e.Paid)]
    if isinstance(command, c.BuyHidden) and command.chores:
        payments = payments[1:]
    paid = payments[0] if payments and not isinstance(command, c.Display) else None
    if isinstance(command, SeatCommand):
        deed = _deed(state, command, events)
        first: Words = say("%(deed)s.", deed=deed)
        if paid:
            first = say("%(deed)s for %(amount)s.", deed=deed, amount=_amount(state, paid, events))
    else:
        first = _table_deed(state, command) or _correction(state, command)
        paid = paid if isinstance(command, c.AdjustCash) else None
    # The rest of a claim that this very command drew on is just left over: it doesn't "lapse".
    used = [e.TaskClosed(x.task, lapsed=True) for x in events[:own] if isinstance(x, e.TaskSet)]
    rest = [event for event in events if event is not paid and event not in used]
    return Line(joined((first, *telling.lines(events), *_outcomes(state, rest, events))))


def _slabs_fixed(state: State, events: Sequence[e.AnyEvent]) -> Iterator[Words]:
    for event in events:
        if isinstance(event, e.SetGraded):
            yield _has_slab(state.names[event.seat], event.hero, event.slab or 0)


def _has_slab(name: str, hero: str, slab: int | None) -> Words:
    if slab is None:
        return say("%(name)s's set of %(hero)s has no slab.", name=name, hero=hero)
    return say(
        "%(name)s's set of %(hero)s has the %(slab)s slab.",
        name=name,
        hero=hero,
        slab=format_money(slab),
    )


def _amount(state: State, paid: e.Paid, events: Sequence[e.AnyEvent]) -> Words:
    """Any other reason says by itself whether it is assumed."""
    amount = format_money(abs(paid.cents))
    if any(isinstance(one, e.SuperpowerSettled) and two is paid for one, two in pairwise(events)):
        amount = superpower_price(state.edition, paid.cents)
    return joined([amount, joined(["(", stored(paid.why), ")"], "")])


def _titles(state: State, comics: Sequence[str]) -> Words:
    return listed(cards.title(state, card) for card in comics)


def _claimed_card(state: State, claim: c.Claim) -> str | None:
    side = tasks.ROW_OF.get(claim.action)
    return state.row(side)[claim.row] if side else None


def _comics(count: int) -> Words:
    return say_count("%(count)s comic", "%(count)s comics", count)


def _cards(count: int) -> Words:
    return say_count("%(count)s card", "%(count)s cards", count)


def _deed(state: State, command: SeatCommand, events: Sequence[e.AnyEvent]) -> Words:
    """A sentence without its full stop, since an amount may follow."""
    space, name = state.edition.space, state.names[command.seat]
    title = partial(cards.title, state)
    match command:
        case c.DoChores(_, cubes) if state.referee:
            return say("%(name)s put %(cubes)s on Chores", name=name, cubes=cubes_in_words(cubes))
        case c.DoChores(_, cubes):
            return say("%(name)s did chores with %(cubes)s", name=name, cubes=cubes_in_words(cubes))
        case c.Claim(_, action, row):
            placed = next(event.placed for event in events if isinstance(event, e.CubesPlaced))
            where, cost = spot(action, row), cubes_in_words(placed.cubes, placed.travel)
            if state.watched and (lying := _claimed_card(state, command)):
                where = joined((where, f"({title(lying)})"))
            return say(
                "%(name)s claimed %(action)s, %(spot)s: %(cubes)s",
                name=name,
                action=space(action).name,
                spot=where,
                cubes=cost,
            )
        case c.Boost(_, action, number):
            return say(
                "%(name)s boosted %(action)s: %(gives)s",
                name=name,
                action=space(action).name,
                gives=boost_yield(action, space(action).boosts[number]),
            )
        case c.EndTurn():
            return say("%(name)s ended their turn", name=name)
        case c.Pass(_, action) if action in tasks.ROW_OF or action in SHOPS:
            return say("%(name)s bought nothing at %(shop)s", name=name, shop=space(action).name)
        case c.Pass(_, action):
            return say("%(name)s is done at %(action)s", name=name, action=space(action).name)
        case c.BuyHidden(_, shop, count):
            return say(
                "%(name)s bought %(comics)s at %(shop)s",
                name=name,
                comics=_comics(count),
                shop=space(Action(shop)).name,
            )
        case c.Buy(_, card):
            source = ROW_NAMES[rows.locate(state, card)[0]]
            return say(
                "%(name)s bought %(comic)s from %(row)s", name=name, comic=title(card), row=source
            )
        case c.BuyByHero(_, side, hero):
            return say(
                "%(name)s bought an issue of %(hero)s from %(row)s",
                name=name,
                hero=hero,
                row=ROW_NAMES[side],
            )
        case c.TakeSwag():
            return say("%(name)s took the Swag", name=name)
        case c.Sell(_, zone, card):
            return _sold(name, zone, title(card))
        case c.SellByHero(_, "loose", hero):
            return say("%(name)s sold a loose issue of %(hero)s", name=name, hero=hero)
        case c.SellByHero(_, _, hero):
            return say("%(name)s sold a bagged issue of %(hero)s", name=name, hero=hero)
        case c.Answer(_, number, side):
            comic = title(next(q.card for q in state.questions if q.number == number))
            if side:
                return _sold(name, side, comic)
            return say("%(name)s bought %(comic)s", name=name, comic=comic)
        case c.Sign(_, comics):
            return say("%(name)s had %(comics)s signed", name=name, comics=_titles(state, comics))
        case c.Grade(_, hero):
            slab = starred(state.slabs[0], slabs_assumed(state))
            return say(
                "%(name)s put the %(slab)s slab on %(hero)s", name=name, slab=slab, hero=hero
            )
        case c.Bag(_, count):
            return say("%(name)s bagged %(comics)s", name=name, comics=_comics(count))
        case c.BagSigned(_, card):
            return say("%(name)s bagged the signed %(comic)s", name=name, comic=title(card))
        case c.Unbag(_, count):
            return say("%(name)s unbagged %(comics)s", name=name, comics=_comics(count))
        case c.UnbagSigned(_, card):
            return say(
                "%(name)s unbagged %(comic)s, which loses its autograph",
                name=name,
                comic=title(card),
            )
        case c.Display(_, hero, comics, signed):
            numbers = (state.edition.catalogue.cards[card].issue for card in (*comics, *signed))
            issues = listed(map(str, sorted(numbers)))
            return say(
                "%(name)s displayed %(hero)s %(issues)s", name=name, hero=hero, issues=issues
            )
        case c.SellSuperpower():
            return say("%(name)s sold a superpower", name=name)
        case c.KeepSuperpower(_, _, power):
            return say("%(name)s kept %(power)s", name=name, power=power_name(power))
        case c.UseSuperpower(_, power):
            return say("%(name)s used %(power)s", name=name, power=power_name(power))
        case c.FinishSuperpower():
            return say("%(name)s finished playing their superpower", name=name)
        case c.DeclareComics(_, side, comics):
            return say(
                "%(name)s declared as %(zone)s: %(comics)s",
                name=name,
                zone=_ZONES[side],
                comics=_titles(state, comics),
            )
        case c.DeclareAutographs(_, ()):
            return say("%(name)s declared no autographs", name=name)
        case c.DeclareAutographs(_, comics):
            return say(
                "%(name)s declared as signed: %(comics)s", name=name, comics=_titles(state, comics)
            )
        case c.DeclareSlab(_, hero, None):
            return say("%(name)s declared no slab on %(hero)s", name=name, hero=hero)
        case c.DeclareSlab(_, hero, int(slab)):
            return say(
                "%(name)s declared the %(slab)s slab on %(hero)s",
                name=name,
                slab=starred(slab, slabs_assumed(state)),
                hero=hero,
            )
        case c.DeclareMoney(_, part, cents):
            return say(
                "%(name)s declared %(amount)s in %(part)s",
                name=name,
                amount=format_money(cents),
                part=PART_NAMES[part],
            )
    raise TypeError(command)


def _sold(name: str, zone: str, comic: str) -> Words:
    return {
        "loose": say("%(name)s sold the loose %(comic)s", name=name, comic=comic),
        "bagged": say("%(name)s sold the bagged %(comic)s", name=name, comic=comic),
        "displayed": say("%(name)s sold the displayed %(comic)s", name=name, comic=comic),
    }[zone]


def _table_deed(state: State, command: Command) -> Words:
    title = partial(cards.title, state)
    match command:
        case c.FinishSetup():
            return say("The table is set.")
        case c.FinishDraft():
            return say("The draft is done.")
        case c.EndDay():
            return say("Day %(day)s ended.", day=state.day)
        case c.Refill(side, comics):
            return say(
                "%(row)s was filled with %(comics)s.",
                row=ROW_NAMES[side],
                comics=_titles(state, comics),
            )
        case c.Sink(side):
            fallen = [card for card in state.row(side)[rows.first_sinking(state, side) :] if card]
            what = _titles(state, fallen) if state.watched else _cards(len(fallen))
            return say("%(row)s slid right, and %(cards)s sank.", row=ROW_NAMES[side], cards=what)
        case c.CardLeft(card):
            row = ROW_NAMES[rows.locate(state, card)[0]]
            return say("%(comic)s left %(row)s.", comic=title(card), row=row)
        case c.PutBack(card):
            return say("%(comic)s was put back.", comic=title(card))
        case c.CardArrived(side, card):
            return say("%(comic)s came into %(row)s.", comic=title(card), row=ROW_NAMES[side])
        case c.Dismiss(number):
            question = next(each for each in state.questions if each.number == number)
            no = say("Nobody.") if question.kind in ("bought", "sold") else say("No.")
            return joined((questions.wording(state, question), no))
    return ""


def _correction(state: State, command: Command) -> Words:
    name, title = state.names[getattr(command, "seat", None) or 0], partial(cards.title, state)
    match command:
        case c.AdjustCash(_, how, cents):
            cash = format_money(cents)
            return {
                "give": say("%(name)s was given %(cash)s.", name=name, cash=cash),
                "take": say("%(name)s paid %(cash)s.", name=name, cash=cash),
                "set": say("%(name)s now has %(cash)s.", name=name, cash=cash),
            }[how]
        case c.PlaceComic(_, "displayed", card, hero):
            return say(
                "%(comic)s is now in %(name)s's set of %(hero)s.",
                comic=title(card),
                name=name,
                hero=hero,
            )
        case c.PlaceComic(_, zone, card):
            return say(
                "%(comic)s is now %(name)s's, %(zone)s and signed.",
                comic=title(card),
                name=name,
                zone=_ZONES[zone],
            )
        case c.HideComic(card):
            return say("%(comic)s was turned face down.", comic=title(card))
        case c.SetAutograph(True, card):
            return say("%(comic)s is signed.", comic=title(card))
        case c.SetAutograph(_, card):
            return say("%(comic)s is not signed.", comic=title(card))
        case c.SetSlab(_, hero, slab):
            return _has_slab(name, hero, slab)
        case c.SetSuperpower(_, True, power):
            return say("%(name)s now has %(power)s.", name=name, power=power_name(power))
        case c.SetSuperpower(_, _, power):
            return say("%(name)s no longer has %(power)s.", name=name, power=power_name(power))
        case c.SetUniqueHero(True, hero):
            return say("%(hero)s now counts as a unique hero.", hero=hero)
        case c.SetUniqueHero(_, hero):
            return say("%(hero)s no longer counts as a unique hero.", hero=hero)
        case c.SetDay(day):
            return say("It is day %(day)s.", day=day)
        case c.SetLastDay(None):
            return say("The end isn't triggered.")
        case c.SetLastDay(day) if day == state.last_day:
            return say("Day %(day)s is the last.", day=day)
        case c.SetSlot(side, slot, lying) if lying:
            return say(
                "Slot %(slot)s of %(row)s holds %(comic)s.",
                slot=slot + 1,
                row=ROW_NAMES[side],
                comic=title(lying),
            )
        case c.SetSlot(side, slot):
            return say("Slot %(slot)s of %(row)s is empty.", slot=slot + 1, row=ROW_NAMES[side])
        case c.SetRows():
            return say("The rows are as the camera sees them.")
        case c.StopWatching():
            return say("The game goes on without the camera.")
        case c.SetCount(pile, count, None):
            return say("%(pile)s: %(cards)s.", pile=PILE_NAMES[pile], cards=_cards(count))
        case c.SetCount(pile, count):
            return say(
                "%(pile)s of %(name)s: %(cards)s.",
                pile=PILE_NAMES[pile],
                name=name,
                cards=_cards(count),
            )
        case c.SetCubes(_, cubes):
            return say("%(name)s has %(cubes)s to place.", name=name, cubes=cubes_in_words(cubes))
        case c.SetEndgameCards(()):
            return say("The game has no endgame cards.")
        case c.SetEndgameCards(dealt):
            return say("Endgame cards: %(cards)s.", cards=joined(map(dealing.label, dealt), "; "))
        case c.NameEndgameCard(new, publisher):
            text = card_text(new, publisher)
            return say("New endgame card: %(card)s. %(text)s", card=new.name, text=text)
        case c.NameSuperpower(_, _, kept):
            return say("%(name)s kept a new superpower: %(power)s.", name=name, power=kept.name)
        case c.DeclareAgain():
            return say("%(name)s declares again.", name=name)
        case Leave(player):
            return say("%(name)s has left the game.", name=state.names[player])
        case ComeBack(player):
            return say("%(name)s is back in the game.", name=state.names[player])
        case StepDown(level):
            return say("The game goes on at %(level)s level.", level=level.label)
    return ""


def _outcomes(
    state: State, events: Sequence[e.AnyEvent], among: Sequence[e.AnyEvent] = ()
) -> Iterator[Words]:
    """`among` are all the entry's events, where a claim can lapse."""
    names = state.names
    order: Sequence[int] = ()
    for before, event in zip((None, *events), events, strict=False):
        match event:
            case e.Paid(seat) if isinstance(before, e.SuperpowerSettled):
                # With real coins it was paid long ago, and must not read as if it were due.
                yield say(
                    "%(name)s's superpower counts as sold, for %(amount)s.",
                    name=names[seat],
                    amount=_amount(state, event, events),
                )
            case e.Paid(seat, cents):
                name, amount = names[seat], _amount(state, event, ())
                if cents < 0:
                    yield say("%(name)s pays %(amount)s.", name=name, amount=amount)
                else:
                    yield say("%(name)s gets %(amount)s.", name=name, amount=amount)
            case e.PutRight(seat, cents):
                name, amount = names[seat], format_money(abs(cents))
                if cents < 0:
                    yield say("So %(name)s pays %(amount)s.", name=name, amount=amount)
                else:
                    yield say("So %(name)s gets %(amount)s.", name=name, amount=amount)
            case e.Owes(seat, 0):
                yield say("%(name)s owes nothing now.", name=names[seat])
            case e.Owes(seat, cents):
                yield say(
                    "%(name)s is %(amount)s short, which comes out of their next money.",
                    name=names[seat],
                    amount=format_money(cents),
                )
            case e.SuperpowerEarned(earned):
                yield say(
                    "%(hero)s is new on display: %(name)s earns a superpower.",
                    hero=earned.hero,
                    name=names[earned.seat],
                )
            case e.SuperpowerRepriced(earned) if any(x.hero == earned.hero for x in state.earned):
                price = superpower_price(state.edition, earned.price)
                yield say(
                    "%(hero)s's superpower sells for %(price)s.", hero=earned.hero, price=price
                )
            case e.ChoresDone(seat, cubes) if any(isinstance(x, e.Paid) for x in events):
                # Their pay is still to be told, so they came with a purchase.
                yield say(
                    "%(name)s did chores with %(cubes)s.",
                    name=names[seat],
                    cubes=cubes_in_words(cubes),
                )
            case e.CalendarSet(_, last_day) if last_day not in (None, state.last_day):
                yield say("Day %(day)s is the last.", day=last_day)
            case e.TaskClosed(task, True):
                yield say(
                    "%(name)s's %(action)s lapses: %(why)s.",
                    name=names[task.seat],
                    action=state.edition.space(task.action).name,
                    why=terms.why_lapsed(reduce(evolve, among[: among.index(event)], state), task),
                )
            case e.CardsMoved("supply_discard" | "bin_discard" as pile, "supply" | "bin"):
                yield say("The %(pile)s is shuffled into a new pile.", pile=PILE_NAMES[pile])
            case e.OrderChanged(order):
                pass
            case e.GameEnded(ending):
                yield ENDINGS[ending]
    if order:
        yield say("The turn order is %(names)s.", names=listed(names[seat] for seat in order))
