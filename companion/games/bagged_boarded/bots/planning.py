"""Where a bot puts its time cubes: on whatever pays most a cube, with chores to cover the bill."""

from collections.abc import Sequence
from random import Random

from companion.engine.commands import Command
from companion.engine.money import Cents
from companion.engine.options import Option
from companion.games.bagged_boarded.bots.collection import Collection
from companion.games.bagged_boarded.edition.parts import Action, ActionRow
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.referee.claiming import board

_ROWS = {Action.RESERVE_LOOSE: 0, Action.RESERVE_BAGGED: 1}
_A_LOOK: Cents = 5
"""What seeing one more card is worth, on average."""


class Planner:
    def __init__(self, mine: Collection) -> None:
        self.mine, self.view = mine, mine.view
        assert self.view.referee is not None
        self.referee, self.edition = self.view.referee, self.view.edition
        self.spots = board(self.edition, len(self.view.players))
        self.board = {each.action: each for each in self.referee.board}
        self.claims = [
            (each.action, spot.row)
            for each in self.referee.board
            for spot in each.spots
            if spot.claimant == mine.me.seat
        ]
        # Comics that it will buy from the rows today are as good as in hand.
        coming = [self._card(action, row) for action, row in self.claims if action in _ROWS]
        self.bagged = mine.bagged + [card for card, loose in coming if card and not loose]
        self.loose = mine.loose + [card for card, loose in coming if card and loose]
        plan = mine.showings(self.bagged + self.loose)
        self.to_bag = [card for each in plan for card in each.cards if card in self.loose]

    def choose(self, options: Sequence[Option], rng: Random) -> Command:
        me, chore = self.mine.me, self.edition.prices.chore
        cubes = me.cubes or 0
        bill = sum(self._bill(*claim) for claim in self.claims) - self.mine.cash
        bill -= chore * self._boosts(Action.CHORES, 0)
        best: Command = c.DoChores(me.seat, cubes)
        best_rate = 1.2 * chore
        for option in options:
            if not isinstance(command := option.command, c.Claim | c.Boost):
                continue
            if isinstance(command, c.Claim):
                fare = self.referee.fares[self.board[command.action].place]
                cost = self._row(command.action, command.row).cubes + fare
                gain = self._claim_gain(command.action, command.row)
                extra = self._bill(command.action, command.row)
            else:
                cost = self.board[command.action].boosts[command.boost].cubes
                gain, extra = self._boost_gain(command.action, command.boost), 0
            rate = gain / cost * rng.uniform(0.9, 1.1)
            if rate > best_rate and bill + extra <= chore * (cubes - cost):
                best, best_rate = command, rate
        return best

    def _row(self, action: Action, row: int) -> ActionRow:
        return self.spots[action, row].gives

    def _card(self, action: Action, slot: int) -> tuple[str, bool]:
        comic = self.view.rows[_ROWS[action]].slots[slot].comic
        return comic.card if comic else "", action is Action.RESERVE_LOOSE

    def _boosts(self, action: Action, boost: int) -> int:
        return self.board[action].boosts[boost].takers.count(self.mine.me.seat)

    def _allowance(self, action: Action) -> int:
        rows = sum(self._row(*claim).count for claim in self.claims if claim[0] is action)
        boosts = enumerate(self.edition.space(action).boosts)
        return rows + sum(boost.count * self._boosts(action, n) for n, boost in boosts)

    def _bill(self, action: Action, row: int) -> Cents:
        prices = self.edition.prices
        if action in _ROWS:
            price = self.view.rows[_ROWS[action]].slots[row].price
            return price.cents if price else 0
        return {
            Action.MAIL_ORDER: prices.mail_order,
            Action.BARGAIN_BIN: 2 * prices.bargain_bin,
            Action.SNEAK_PREVIEW: prices.sneak_preview,
            Action.GRADE: prices.grading,
        }.get(action, 0)

    def _claim_gain(self, action: Action, row: int) -> float:
        mine, count = self.mine, self._row(action, row).count
        match action:
            case Action.RESERVE_LOOSE | Action.RESERVE_BAGGED:
                card = self._card(action, row)[0]
                return mine.want(card) - self._bill(action, row) if card else 0
            case Action.MAIL_ORDER | Action.BARGAIN_BIN:
                return _A_LOOK * count
            case Action.SNEAK_PREVIEW:
                return _A_LOOK * self.referee.piles.preview * 0.8
            case Action.SWAG:
                return 3 * _A_LOOK * self.referee.piles.swag
            case Action.SELL:
                return sum(mine.value(card) / 2 for card in mine.spare(mine.loose)[:count])
            case Action.AUTOGRAPH:
                return 14 * min(count, len(mine.secrets.bagged))
            case Action.GRADE:
                return self._slab(row) - self.edition.prices.grading
            case Action.BAG_AND_BOARD:
                return self._gain(bags=count) - self._gain(bags=0) + 2 * min(count, len(self.loose))
            case Action.DISPLAY:
                return self._gain(points=count)
        return 0

    def _boost_gain(self, action: Action, number: int) -> float:
        boost = self.edition.space(action).boosts[number]
        has, bags = self._allowance(action), self._allowance(Action.BAG_AND_BOARD)
        if action is Action.DISPLAY:
            # A new set takes up to three more points, so the first of them earns its share.
            more = (self._gain(bags, has + n) - self._gain(bags, has) for n in (1, 2, 3))
            return max(gain / n for n, gain in enumerate(more, 1))
        if action is Action.BAG_AND_BOARD:
            points = self._allowance(Action.DISPLAY)
            return self._gain(bags + boost.count, points) - self._gain(bags, points)
        if action is Action.MAIL_ORDER and not self._boosts(action, number):
            return 0.8 * _A_LOOK * boost.count
        return 0

    def _gain(self, bags: int = 99, points: int = 99) -> Cents:
        return sum(s.gain for s in self.mine.showings(self.bagged + self.to_bag[:bags], points))

    def _slab(self, row: int) -> Cents:
        """The slab that this row would get, if there is a set that is ready for one."""
        view, mine = self.view, self.mine
        ahead = sum(spot.claimant is not None for spot in self.board[Action.GRADE].spots[:row])
        ungraded = [each for each in mine.me.sets if each.slab is None]
        if ahead >= len(view.slabs) or all(mine.growing(each.hero) for each in ungraded):
            return 0
        return view.slabs[ahead]
