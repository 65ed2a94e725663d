"""A second referee, which shares no rule with the product.

It follows what the virtual hands really did, on a board drawn here, with heaps of discs and money
of its own. It fails on an illegal act, and wherever the companion's books differ from its count.
It reads an edition's plain numbers, and knows games that nobody has interrupted.
"""

from collections import Counter
from fractions import Fraction
from weakref import WeakKeyDictionary


class Store:
    """Squares are (x, y) from the front left. Every third x is a lane."""

    def __init__(self, layout):
        self.lanes, self.back = layout.lanes, layout.lane_length + 1
        self.shelves = (layout.left_front, layout.left_back, layout.right_front, layout.right_back)
        across, deep = range(3 * self.lanes - 2), range(self.back + 1)
        self.floor = {(x, y) for x in across for y in deep if y in (0, self.back) or x % 3 == 0}

    def position(self, square):
        if square[0] in "FB":
            return int(square[1:]) - 1, 0 if square[0] == "F" else self.back
        lane, row = map(int, square.split("-"))
        return 3 * lane - 3, row

    def named(self, face):
        return face if face <= self.lanes else self.named(face - self.lanes)

    def in_reach(self, x, y):
        wall = 5 * ((x + 1) // 3 + 1)
        if y in (0, self.back):
            return {wall} if y else set()
        return {wall - 4 + n for n, (first, last) in enumerate(self.shelves) if first <= y <= last}

    def steps_away(self, start, steps):
        """No way round a block is shorter than 16, so a walk of up to 6 is a shortest path."""
        seen = ring = {start}
        for _ in range(steps):
            near = {(x + i, y + j) for x, y in ring for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0))}
            ring = near & self.floor - seen
            seen = seen | ring
        return ring


def lane_at(x, y):
    return None if x % 3 else x // 3 + 1


class Recount:
    def __init__(self, setup):
        self.seats = range(len(setup.seating.players))
        self.edition, self.switches = setup.edition, setup.edition.switches
        self.store = Store(setup.edition.layout)
        self.stands = range(1, 5 * self.store.lanes + 1)
        self.goal = setup.edition.shopping.goods or len(self.stands)
        self.fines, self.to_miss, self.missing = Counter(), Counter(), set()
        self.special_for = 0
        self.followed = 0
        self.pawns = {}
        self.baskets = [{} for _ in self.seats]
        self.handbags = [set() for _ in self.seats]
        self.out, self.jumped = set(), set()
        self.throws = []
        self.last_thrower = {}
        self.on_special = self.camera = self.accused = self.caught = None
        self.to_move, self.may_take = set(), set()

    def follow(self, acts):
        for act in acts[self.followed :]:
            assert getattr(act, "seat", None) not in self.out, act
            getattr(self, type(act).__name__.lower())(act)
        self.followed = len(acts)
        return self

    def goods(self, seat):
        return self.handbags[seat] | set(self.baskets[seat])

    def cash(self, seat):
        spent = sum(self.price(*each) for each in self.baskets[seat].items())
        return self.edition.prices.purse - spent - self.fines[seat]

    def price(self, stand, on_special):
        usual, own = self.edition.prices, self.edition.stands[stand - 1].price
        if not own:
            return usual.half if on_special else usual.full
        return int(Fraction(usual.half, usual.full) * own) if on_special and usual.full else own

    def room(self, seat):
        return (self.edition.shopping.handbag or 99) - len(self.handbags[seat])

    def can_finish(self, seat):
        dice, switches = self.edition.dice, self.switches
        faces = range(1, 7 if switches.lane_from_d6 else min(dice.red, 6) + 1)
        too_brief = switches.still_on_d12 and dice.special == 1
        lanes = set() if too_brief else set(map(self.store.named, faces))
        lacking = set(self.stands) - self.goods(seat)
        prices = sorted(self.price(stand, (stand + 4) // 5 in lanes) for stand in lacking)
        to_buy = self.goal - len(self.goods(seat)) - self.room(seat)
        return to_buy <= 0 or sum(prices[:to_buy]) <= self.cash(seat)

    def punish(self, seat):
        plea = self.edition.plea
        if plea.penalty == "out":
            self.out.add(seat)
        elif plea.penalty == "fine":
            self.fines[seat] += min(plea.fine, self.cash(seat))
        elif plea.penalty == "disc":
            self.handbags[seat].remove(self.disc)
        else:
            self.to_miss[seat] = plea.throws

    def staying(self):
        return [seat for seat in self.seats if seat not in self.out]

    def watched(self):
        in_lane = {
            s for s in self.staying() if self.camera and lane_at(*self.pawns[s]) == self.camera
        }
        return in_lane - {self.thrower} - self.missing

    def start(self, act):
        assert act.seat not in self.pawns
        self.pawns[act.seat] = self.store.position(act.square)
        assert lane_at(*self.pawns[act.seat]) is None

    def throw(self, act):
        if self.caught is not None:
            assert act.die == "d6"
            let_off = ([1], [1, 2], [1, 3, 5], [1, 2, 3, 4], [1, 2, 3, 4, 5])
            if act.face not in let_off[self.edition.plea.let_off - 1]:
                self.punish(self.caught)
            self.caught = None
            return
        dice = self.edition.dice
        assert act.die == ("d6" if (len(self.throws) + 1) % (dice.d6s + 1) else "d12")
        assert not self.to_move
        assert self.accused is None
        assert not (self.throws and self.watched()), "a challenge was due"
        assert all(len(self.goods(seat)) < self.goal for seat in self.staying()), "it was over"
        assert any(map(self.can_finish, self.staying())), "it was over"
        assert len(self.staying()) > 1 or self.switches.last_needs_all, "it was over"

        order = "both" if self.switches.one_turn_order else act.die
        after = self.last_thrower.get(order, -1)
        self.thrower = min(self.staying(), key=lambda seat: (seat - after - 1) % len(self.seats))
        self.last_thrower[order] = self.thrower
        self.jumped.discard(self.thrower)

        lane = self.throws[-1].face if act.dot and self.switches.lane_from_d6 else act.face
        lane = self.store.named(lane)
        red = {"red": act.face <= dice.red, "blue": act.face <= dice.red - 6}.get(act.dot)
        self.special_for = dice.special if red else self.special_for - 1
        self.on_special = lane if red else self.on_special if self.special_for > 0 else None
        self.camera = lane if act.dot and not red else None
        self.missing = set(+self.to_miss)
        self.to_miss.subtract(self.missing)
        self.throws.append(act)
        self.to_move = set() if act.dot and self.switches.still_on_d12 else set(self.staying())
        self.to_move -= self.missing
        self.may_take = set()

    def move(self, act):
        self.to_move.remove(act.seat)
        assert self.store.position(act.square) in self.store.steps_away(
            self.pawns[act.seat], self.throws[-1].face
        )
        self.pawns[act.seat] = self.store.position(act.square)
        self.may_take.add(act.seat)

    def jump(self, act):
        self.to_move.remove(act.seat)
        assert (act.seat, "d6") == (self.thrower, self.throws[-1].die)
        x, y = self.pawns[act.seat] = self.store.position(act.square)
        self.jumped.add(act.seat)
        assert y in (0, self.store.back)
        assert abs(x - 3 * (self.store.named(self.throws[-1].face) - 1)) == 1

    def take(self, act):
        self.may_take.remove(act.seat)
        assert not (self.switches.jumper_waits and act.seat in self.jumped)
        assert act.stand in self.store.in_reach(*self.pawns[act.seat]) - self.goods(act.seat)
        if act.into == "handbag":
            assert self.room(act.seat) > 0
            self.handbags[act.seat].add(act.stand)
        else:
            self.baskets[act.seat][act.stand] = (act.stand + 4) // 5 == self.on_special
        assert self.cash(act.seat) >= 0

    def takenothing(self, act):
        self.may_take.remove(act.seat)

    def challenge(self, act):
        assert not self.to_move
        assert act.seat == self.thrower
        assert act.shopper in self.watched()
        self.camera = self.shown = self.sealed = None
        self.accused = act.shopper if self.handbags[act.shopper] else None

    def show(self, act):
        assert act.seat == self.accused
        assert act.stand in self.handbags[act.seat]
        self.shown = act.stand
        if self.sealed:
            self.accuse(self.sealed)

    def accuse(self, act):
        assert act.seat == self.thrower
        colours = {stand: self.edition.stands[stand - 1].colour for stand in self.stands}
        colour = {stand for stand in colours if colours[stand] == colours[act.stand]}
        # With every colour on show, a lone disc of its colour needs no picking out.
        disc, *others = {self.shown} if self.shown else colour & self.handbags[self.accused]
        if others:
            assert self.switches.show_every_colour
            self.sealed = act
            return
        assert disc in colour
        self.disc = disc
        self.caught, self.accused = self.accused if disc == act.stand else None, None

    def plead(self, act):
        assert act.seat == self.caught != act.thrower
        assert act.thrower not in self.out

    def askadvice(self, act):
        assert len(self.seats) >= self.edition.advice.from_players

    def advise(self, act):
        assert act.seat not in (self.thrower, self.accused)

    def pickcolour(self, act):
        assert self.switches.show_every_colour

    def figures(self, seat):
        on_special = list(self.baskets[seat].values())
        return {
            "full": on_special.count(False),
            "half": on_special.count(True),
            "stolen": len(self.handbags[seat]),
            "cash": self.cash(seat),
            "out": seat in self.out,
        }

    def winners(self):
        cash = (lambda seat: 0) if self.switches.finishers_share else self.cash
        standing = {seat: (len(self.goods(seat)), cash(seat)) for seat in self.staying()}
        return tuple(seat for seat in standing if standing[seat] == max(standing.values()))


_recounts = WeakKeyDictionary()


def recount(people):
    if people not in _recounts:
        _recounts[people] = Recount(people.setup)
    return _recounts[people].follow(people.acts)


def check_step(people, state):
    """Call it with the state after each step that the people have reported."""
    truth = recount(people)
    assert list(state.in_store) == truth.staying()
    assert state.throw == len(truth.throws)
    if truth.throws:
        assert state.rounds[-1].thrower == truth.thrower
        assert state.rounds[-1].special == truth.on_special
    for seat, book in enumerate(state.books or ()):
        assert book.cash == truth.cash(seat) >= 0
        assert set(book.handbag) == truth.handbags[seat]
        assert sorted(mark.stand for mark in book.marks) == sorted(truth.goods(seat))
    if state.floor:
        pawns = {seat: truth.store.position(at) for seat, at in enumerate(state.floor.pawns) if at}
        assert pawns == truth.pawns


def check_end(people, state):
    check_step(people, state)
    truth = recount(people)
    assert state.ending
    if state.ending != "host":
        alone = len(truth.staying()) == 1 and not truth.switches.last_needs_all
        broke = not any(map(truth.can_finish, truth.staying()))
        assert alone or broke or len(truth.goods(state.winners[0])) == truth.goal
        assert truth.accused is None
        assert truth.caught is None
    if state.books or state.ending != "host":
        assert state.winners == truth.winners()
    names = people.setup.seating.players
    assert people.results(state) == [{"name": names[s], **truth.figures(s)} for s in truth.seats]
