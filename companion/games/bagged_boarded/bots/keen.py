"""The bot: it collects towards sets, displays them, and races for the slabs."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from companion.engine.options import Option, PickSeveral
from companion.games.bagged_boarded.bots.collection import Collection
from companion.games.bagged_boarded.bots.moves import Secrets, TrueMove, offered
from companion.games.bagged_boarded.bots.planning import Planner
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.views.view import View


class Keen:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def draft(self, view: View, secrets: Secrets) -> CardId:
        return Collection(view, secrets).best_first(secrets.drawn)[0]

    def choose(self, view: View, options: Sequence[Option], secrets: Secrets) -> TrueMove:
        mine = Collection(view, secrets)
        for idea in _IDEAS:
            if move := next(idea(mine, options), None):
                return move
        if _of(options, c.DoChores):
            return TrueMove(Planner(mine).choose(options, self._rng))
        return TrueMove(_of(options, c.FinishSuperpower, c.Pass)[0].command)


def _of(options: Sequence[Option], *kinds: type) -> list[Option]:
    return [option for option in options if isinstance(option.command, kinds)]


def _unbag(mine: Collection, options: Sequence[Option]) -> Iterator[TrueMove]:
    if over := mine.me.over_limit:
        if worst := mine.best_first(mine.secrets.bagged)[-over:]:
            yield TrueMove(c.Unbag(mine.me.seat, len(worst)), worst)
        yield TrueMove(_of(options, c.UnbagSigned)[0].command)


def _superpowers(mine: Collection, options: Sequence[Option]) -> Iterator[TrueMove]:
    view = mine.view
    for sell, keep in zip(
        _of(options, c.SellSuperpower), _of(options, c.KeepSuperpower), strict=True
    ):
        assert isinstance(sell.command, c.SellSuperpower)
        days_left = 0 if view.last_day else 1 + view.superpowers_left // 2
        by_effect = {
            "sell_at_full_value": sum(map(mine.value, mine.spare(mine.loose))),
            "sign": 0 if view.is_last_day else 35,
            "cheaper_store_travel": 8 * days_left,
        }
        worth = {p.name: by_effect.get(p.effect, 0) for p in view.edition.superpowers}
        pick = offered(keep, "name")
        assert pick is not None
        name = max((choice.value for choice in pick.choices), key=lambda n: worth.get(n, 0))
        if worth.get(name, 0) > mine.values[sell.command.hero]:
            yield TrueMove(keep.filled({"name": name}))
        yield TrueMove(sell.command)
    if len(mine.secrets.bagged) >= 2:
        yield from (TrueMove(option.command) for option in _of(options, c.UseSuperpower))


def _buy(mine: Collection, options: Sequence[Option]) -> Iterator[TrueMove]:
    for option in options:
        match command := option.command:
            case c.TakeSwag():
                yield TrueMove(command)
            case c.Buy(_, card) if mine.want(card) >= mine.in_rows[card].cents:
                yield TrueMove(command)
    if affordable := [o.command for o in options if isinstance(o.command, c.BuyHidden)]:
        price = getattr(mine.view.edition.prices, affordable[0].shop)
        left, kept = list(mine.secrets.drawn), list[CardId]()
        while len(kept) < len(affordable):
            best = max(left, key=lambda card: mine.want(card, kept))
            if mine.want(best, kept) < price:
                break
            left.remove(best)
            kept.append(best)
        if kept:
            yield TrueMove(affordable[len(kept) - 1], kept)


def _sell(mine: Collection, options: Sequence[Option]) -> Iterator[TrueMove]:
    """A bagged comic fetches twice a loose one, and twice what it would score."""
    sales = [o for o in _of(options, c.Sell) if o.blanks]
    for zone in ("bagged", "loose"):
        for option in sales:
            assert isinstance(option.command, c.Sell)
            if option.command.zone == zone:
                for card in mine.spare(getattr(mine.secrets, zone)):
                    yield TrueMove(replace(option.command, card=card))


def _sign(mine: Collection, options: Sequence[Option]) -> Iterator[TrueMove]:
    for option in _of(options, c.Sign):
        pick = offered(option, "cards")
        if getattr(option.command, "zone", "") == "bagged" and isinstance(pick, PickSeveral):
            best = mine.best_first(mine.secrets.bagged)[: pick.most]
            yield TrueMove(option.filled({"cards": tuple(best)}))


def _grade(mine: Collection, options: Sequence[Option]) -> Iterator[TrueMove]:
    """A small set loses least by being closed."""
    sizes = {each.hero: len(each.comics) for each in mine.me.sets}
    grades = [option.command for option in options if isinstance(option.command, c.Grade)]
    if grades:
        yield TrueMove(min(grades, key=lambda grade: (mine.growing(grade.hero), sizes[grade.hero])))


def _bag(mine: Collection, options: Sequence[Option]) -> Iterator[TrueMove]:
    if not (counts := _of(options, c.Bag)):
        return
    plan = mine.showings(mine.bagged + list(mine.secrets.loose))
    needed = [card for each in plan for card in each.cards if card in mine.secrets.loose]
    room = mine.view.edition.bag_limit - len(mine.bagged)
    others = [card for card in mine.best_first(mine.secrets.loose) if card not in needed]
    if chosen := (needed + others)[: min(len(counts), max(room, len(needed)))]:
        yield TrueMove(counts[len(chosen) - 1].command, chosen)


def _display(mine: Collection, options: Sequence[Option]) -> Iterator[TrueMove]:
    if _of(options, c.Display) and mine.view.referee:
        for hero, cards, _ in mine.showings(mine.bagged, mine.view.referee.ready[0].left):
            hidden = tuple(card for card in cards if card in mine.secrets.bagged)
            issues = mine.view.edition.catalogue.issues_of[hero]
            signed = tuple(card.id for card in issues if card.id in cards and card.id not in hidden)
            yield TrueMove(c.Display(mine.me.seat, hero, hidden, signed))


_IDEAS = (_unbag, _superpowers, _buy, _sell, _sign, _grade, _bag, _display)
"""Each gives the moves that it would make, the best first."""
