"""A second referee, which shares no rule with the product.

It follows what the virtual hands really did, on a board drawn here, with heaps of discs and money
of its own. It fails on an illegal act, and wherever the companion's books differ from its count.
It knows the default names and numbers, and games that nobody has interrupted.
"""

from weakref import WeakKeyDictionary

AISLE = "o##o##o##o##o##o"
BACK_WALL = [5, 5, 10, 10, 10, 15, 15, 15, 20, 20, 20, 25, 25, 25, 30, 30]
SAME_COLOUR = [
    {16, 19, 22}, {7, 18, 30}, {1, 11, 24}, {2, 13, 26}, {3, 9, 21},
    {4, 14, 28}, {5, 12, 27}, {6, 17, 29}, {8, 20, 25}, {10, 15, 23},
]  # fmt: skip
FLOOR = {(x, y) for x in range(16) for y in range(13) if y in (0, 12) or AISLE[x] == "o"}


def position(square):
    if square[0] in "FB":
        return int(square[1:]) - 1, 0 if square[0] == "F" else 12
    lane, row = map(int, square.split("-"))
    return 3 * lane - 3, row


def lane_at(x, y):
    return x // 3 + 1 if AISLE[x] == "o" else None


def in_reach(x, y):
    if y in (0, 12):
        return {BACK_WALL[x]} if y else set()
    shelves = {-4: y <= 5, -3: y >= 5, -2: y <= 7, -1: y >= 7}
    return {5 * lane_at(x, y) + offset for offset, near in shelves.items() if near}


def steps_away(start, steps):
    """No way round a block is shorter than 30, so a walk of up to 6 is a shortest path."""
    seen = ring = {start}
    for _ in range(steps):
        around = {(x + i, y + j) for x, y in ring for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        ring = around & FLOOR - seen
        seen = seen | ring
    return ring


class Recount:
    def __init__(self, setup):
        self.seats = range(len(setup.seating.players))
        self.switches = setup.edition.switches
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
        return 250 - sum(self.baskets[seat].values())

    def staying(self):
        return [seat for seat in self.seats if seat not in self.out]

    def watched(self):
        in_lane = {
            s for s in self.staying() if self.camera and lane_at(*self.pawns[s]) == self.camera
        }
        return in_lane - {self.thrower}

    def start(self, act):
        assert act.seat not in self.pawns
        self.pawns[act.seat] = position(act.square)
        assert lane_at(*self.pawns[act.seat]) is None

    def throw(self, act):
        if self.caught is not None:
            assert act.die == "d6"
            self.out |= {self.caught} if act.face in (2, 4, 6) else set()
            self.caught = None
            return
        assert act.die == ("d6", "d6", "d12")[len(self.throws) % 3]
        assert not self.to_move
        assert self.accused is None
        assert not (self.throws and self.watched()), "a challenge was due"
        assert all(len(self.goods(seat)) < 30 for seat in self.staying()), "it was over"
        assert len(self.staying()) > 1 or self.switches.last_needs_all, "it was over"

        order = "both" if self.switches.one_turn_order else act.die
        after = self.last_thrower.get(order, -1)
        self.thrower = min(self.staying(), key=lambda seat: (seat - after - 1) % len(self.seats))
        self.last_thrower[order] = self.thrower
        self.jumped.discard(self.thrower)

        lane = self.throws[-1].face if act.dot and self.switches.lane_from_d6 else act.face
        if len(self.throws) % 3:
            self.on_special = lane if act.dot == "red" else None
        self.camera = lane if act.dot == "blue" else None
        self.throws.append(act)
        self.to_move = set() if act.dot and self.switches.still_on_d12 else set(self.staying())
        self.may_take = set()

    def move(self, act):
        self.to_move.remove(act.seat)
        assert position(act.square) in steps_away(self.pawns[act.seat], self.throws[-1].face)
        self.pawns[act.seat] = position(act.square)
        self.may_take.add(act.seat)

    def jump(self, act):
        self.to_move.remove(act.seat)
        assert (act.seat, "d6") == (self.thrower, self.throws[-1].die)
        x, y = self.pawns[act.seat] = position(act.square)
        self.jumped.add(act.seat)
        assert y in (0, 12)
        assert abs(x - 3 * (self.throws[-1].face - 1)) == 1

    def take(self, act):
        self.may_take.remove(act.seat)
        assert not (self.switches.jumper_waits and act.seat in self.jumped)
        assert act.stand in in_reach(*self.pawns[act.seat]) - self.goods(act.seat)
        if act.into == "handbag":
            self.handbags[act.seat].add(act.stand)
        else:
            self.baskets[act.seat][act.stand] = 5 if (act.stand + 4) // 5 == self.on_special else 10
        assert self.cash(act.seat) >= 0

    def takenothing(self, act):
        self.may_take.remove(act.seat)

    def challenge(self, act):
        assert not self.to_move
        assert act.seat == self.thrower
        assert act.shopper in self.watched()
        self.camera, self.shown = None, None
        self.accused = act.shopper if self.handbags[act.shopper] else None

    def show(self, act):
        assert act.seat == self.accused
        assert act.stand in self.handbags[act.seat]
        self.shown = act.stand

    def accuse(self, act):
        assert act.seat == self.thrower
        colour = next(stands for stands in SAME_COLOUR if act.stand in stands)
        # With every colour on show, a lone disc of its colour needs no picking out.
        (disc,) = {self.shown} if self.shown else colour & self.handbags[self.accused]
        assert disc in colour
        self.caught, self.accused = self.accused if disc == act.stand else None, None

    def plead(self, act):
        assert act.seat == self.caught != act.thrower
        assert act.thrower not in self.out

    def askadvice(self, act):
        assert len(self.seats) > 6

    def advise(self, act):
        assert act.seat not in (self.thrower, self.accused)

    def pickcolour(self, act):
        assert self.switches.show_every_colour

    def figures(self, seat):
        prices = list(self.baskets[seat].values())
        return {
            "full": prices.count(10),
            "half": prices.count(5),
            "stolen": len(self.handbags[seat]),
            "cash": 100 * self.cash(seat),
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
        assert book.cash == 100 * truth.cash(seat) >= 0
        assert set(book.handbag) == truth.handbags[seat]
        assert sorted(mark.stand for mark in book.marks) == sorted(truth.goods(seat))
    if state.floor:
        pawns = {seat: position(at) for seat, at in enumerate(state.floor.pawns) if at}
        assert pawns == truth.pawns


def check_end(people, state):
    check_step(people, state)
    truth = recount(people)
    assert state.ending
    if state.ending != "host":
        alone = len(truth.staying()) == 1 and not truth.switches.last_needs_all
        assert alone or len(truth.goods(state.winners[0])) == 30
        assert truth.accused is None
        assert truth.caught is None
    if state.books or state.ending != "host":
        assert state.winners == truth.winners()
    names = people.setup.seating.players
    assert people.results(state) == [{"name": names[s], **truth.figures(s)} for s in truth.seats]
