"""Selling comics, one at a time, each paid before its hero's value drops."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from companion.engine.errors import Refusal
from companion.engine.options import Choice, Option, Pick, Step
from companion.engine.seats import Seat
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import SMALLEST_SET, Action
from companion.games.bagged_boarded.model.commands import Sell, SellByHero
from companion.games.bagged_boarded.model.events import ComicPlaced
from companion.games.bagged_boarded.model.holdings import DisplayedSet, Zone
from companion.games.bagged_boarded.model.state import SIDES, UNNAMED, Side, State
from companion.games.bagged_boarded.rules import cards, late_entries
from companion.games.bagged_boarded.rules.box import asking, mends
from companion.games.bagged_boarded.rules.hero_values import HeroValue
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.prices import Price, sale_price
from companion.games.bagged_boarded.rules.referee import piles, tasks
from companion.games.bagged_boarded.rules.reserve import rows
from companion.games.bagged_boarded.rules.wording import SIDE_STEPS

_SELL = Step("sell", say("Sell"))


def sell(play: Play, command: Sell) -> None:
    cards.check_cards(play.state, [command.card])
    card = mends.with_partner(play, command.card, command.partner)
    state, seat, zone = play.state, command.seat, command.zone
    place = state.owned.get(card)
    if place is None or (place.seat, place.zone) != (seat, zone):
        cards.check_face_down(state, [card])
        if zone == "displayed":
            raise Refusal.say(
                "%(name)s doesn't display %(comic)s.",
                name=state.names[seat],
                comic=cards.title(state, card),
            )
        if state.referee and not state.watched:
            play.breaks_rule(say("Without a camera, a face-down comic is sold by its hero."))
    _use_a_sale(play, seat)
    if place is None:
        assert zone != "displayed"
        piles.take_hidden(play, seat, zone, 1)
    elif (displayed := state.players[seat].set_of(place.hero)) and (
        why := _locked(state, seat, displayed)
    ):
        play.breaks_rule(why)
    at = _priced_at(state, seat, command.at_value_now, card)
    signed = bool(place and place.signed)
    if command.signed and not signed and state.cash:
        play.breaks_rule(say("%(comic)s has no autograph.", comic=cards.title(state, card)))
    elif command.signed and state.referee:
        play.breaks_rule(say("That isn't a move in Bagged & Boarded."))
    price = _price(state, seat, cards.card_value(state, card, at), zone, signed or command.signed)
    play.pay(seat, play.agreed(price, command.price))
    if place:
        at = at or (Action.DISPLAY if late_entries.displayed_today(state) else None)
        play.add(ComicPlaced(card, None, at if place.hero and not state.referee else None))
    rows.put_sold(play, card)


def sell_by_hero(play: Play, command: SellByHero) -> None:
    state, seat = play.state, command.seat
    if state.watched:
        raise Refusal.say("The rows are being watched, so name the card that was sold.")
    cards.check_hero(state, command.hero)
    _use_a_sale(play, seat)
    piles.take_hidden(play, seat, command.zone, 1)
    value = cards.hero_value(state, command.hero, _priced_at(state, seat, command.at_value_now))
    price = _price(state, seat, value, command.zone)
    play.pay(seat, play.agreed(price, command.price))
    rows.put_sold(play, UNNAMED)


def selling_power(state: State, seat: Seat) -> str:
    """The superpower under which this player is selling at full value, if any."""
    running = state.players[seat].running
    return running.name if running and running.effect == "sell_at_full_value" else ""


def _priced_at(state: State, seat: Seat, now: bool, card: CardId = "") -> Action | None:
    """A sale under a superpower, or of what went on display today, can't be one made at Sell."""
    at = late_entries.place(state, Action.SELL, now)
    return None if selling_power(state, seat) or card in late_entries.displayed_today(state) else at


def _use_a_sale(play: Play, seat: Seat) -> None:
    if not selling_power(play.state, seat):
        tasks.spend(play, seat, Action.SELL)


def _locked(state: State, seat: Seat, displayed: DisplayedSet) -> Words:
    hero, left = displayed.hero, len(displayed.comics) - 1
    # Sell comes before Grade, so a sale that is entered late found the set still open.
    late = (seat, hero) in state.today.graded and not selling_power(state, seat)
    if displayed.slab is not None and not late:
        return say("The set of %(hero)s is graded, so nothing can be sold from it.", hero=hero)
    if left < SMALLEST_SET:
        return say(
            "A set needs %(least)s issues; that would leave %(hero)s with %(left)s.",
            least=SMALLEST_SET,
            hero=hero,
            left=left,
        )
    return ""


def _price(state: State, seat: Seat, value: HeroValue, zone: Zone, signed: bool = False) -> Price:
    return sale_price(state.edition, value, zone, signed=signed, power=selling_power(state, seat))


def options(state: State, seat: Seat) -> Iterator[Option]:
    return late_entries.both_prices(state, partial(_options, state, seat))


def _options(state: State, seat: Seat, now: bool) -> Iterator[Option]:
    power = selling_power(state, seat)
    if not power and not tasks.allowance(state, seat, Action.SELL):
        return
    for side in SIDES if state.cash else ():
        if not piles.hidden(state, seat, side):
            continue
        path = (_SELL, SIDE_STEPS[side])
        if not state.watched:
            values = cards.all_values(state, _priced_at(state, seat, now))
            pick = _by_hero(state.edition, values, side, power)
            yield Option(SellByHero(seat, side), path, (pick,))
        elif unseen := cards.unseen(state):
            if now:
                unseen = tuple(_changed_since(state, seat, side, unseen))
            yield from _named_sales(state, Sell(seat, side), path, unseen, now)
    player = state.players[seat]
    spare = [c.card for each in player.sets if not _locked(state, seat, each) for c in each.comics]
    partners = {
        card: (asking.partner_pick(state, card),)
        for card in (*spare, *player.bagged, *player.loose)
        if _needs_partner(state, seat, card, now)
    }
    partners = {card: picks for card, picks in partners.items() if picks[0].choices}
    for card in filter(partners.__contains__, spare):
        step = Step(card, say("%(comic)s, displayed", comic=cards.title(state, card)))
        yield Option(Sell(seat, "displayed", card), (_SELL, step), partners[card])
    if spare := [card for card in spare if card not in partners]:
        pick = cards.comic_pick(tuple(_offer(state, card, now) for card in spare))
        yield Option(Sell(seat, "displayed"), (_SELL, Step("displayed", say("Displayed"))), (pick,))
    if state.cash is None and (untold := [c for c in spare if not state.owned[c].signed]):
        pick = cards.comic_pick(tuple(_offer(state, card, now, signed=True) for card in untold))
        step = Step("displayed-signed", say("Displayed and signed"))
        yield Option(Sell(seat, "displayed", signed=True), (_SELL, step), (pick,))
    for card in (*player.bagged, *player.loose):
        offer, zone = _offer(state, card, now), state.owned[card].zone
        step = Step(card, say("%(comic)s, signed", comic=offer.label))
        note = "" if card in partners else offer.note
        yield Option(Sell(seat, zone, card), (_SELL, step), partners.get(card, ()), note)


def _needs_partner(state: State, seat: Seat, card: CardId, now: bool) -> bool:
    sure = state.edition.catalogue.cards[card].sure
    return not sure and asking.price_hangs_on_partner(
        state, card, _priced_at(state, seat, now, card)
    )


def _named_sales(
    state: State, sale: Sell, path: tuple[Step, Step], unseen: tuple[Choice, ...], now: bool
) -> Iterator[Option]:
    """A face-down comic, or one whose price wants its other hero named as well."""
    open_ = {
        each.value
        for each in unseen
        if state.setup.learning and _needs_partner(state, sale.seat, each.value, now)
    }
    if plain := tuple(each for each in unseen if each.value not in open_) if open_ else unseen:
        yield Option(sale, path, (cards.comic_pick(plain),))
    if open_:
        crossover = cards.comic_pick(tuple(each for each in unseen if each.value in open_))
        heroes = tuple(Choice(hero, hero) for hero in cards.in_play(state).heroes)
        partner = Pick("partner", say("Who else is on its cover?"), heroes)
        label = say("%(zone)s, another crossover", zone=path[1].label)
        yield Option(sale, (_SELL, Step(f"{sale.zone}-crossover", label)), (crossover, partner))


@lru_cache(maxsize=16)
def _by_hero(edition: Edition, values: tuple[HeroValue, ...], side: Side, power: str) -> Pick:
    prices = ((value.hero, sale_price(edition, value, side, power=power)) for value in values)
    return cards.hero_pick(tuple(cards.hero_choice(edition, *each) for each in prices))


def _changed_since(
    state: State, seat: Seat, side: Side, unseen: Iterable[Choice]
) -> Iterator[Choice]:
    at = _priced_at(state, seat, now=False)
    for each in unseen:
        value = cards.card_value(state, each.value)
        if value.cents != cards.card_value(state, each.value, at).cents:
            yield Choice(
                each.value, each.label, each.group, _price(state, seat, value, side).explained
            )


def _offer(state: State, card: CardId, now: bool, *, signed: bool = False) -> Choice:
    place = state.owned[card]
    value = cards.card_value(state, card, _priced_at(state, place.seat, now, card))
    price = _price(state, place.seat, value, place.zone, place.signed or signed)
    return Choice(card, cards.title(state, card), place.hero, price.explained)
