"""What the table's answers force: which publisher a hero has, and who shares a crossover.

An edition's order is a guess that fits all that has been told. Number a publisher's heroes from
0 to 3: two share issue 6, 7 or 8 when the XOR of their numbers is 1, 2 or 3.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from companion.games.bagged_boarded.edition.catalogue import CROSSOVERS, Hero, Publisher, Told

Spot = tuple[int, int]
"""A publisher's position in the edition, and a hero's in the publisher."""


class _Block(NamedTuple):
    """Heroes whom crossovers tie together, with their numbers, and their publisher if known."""

    heroes: dict[Hero, int]
    home: int | None = None


class Grouping:
    def __init__(self, publishers: Sequence[Publisher], told: Iterable[Told]) -> None:
        self._names = [each.name for each in publishers]
        self._spots = {h: (p, n) for p, x in enumerate(publishers) for n, h in enumerate(x.heroes)}
        self.told = tuple(fact for fact in told if self._holds(fact))
        """Less what the order contradicts: it has been edited since."""
        self._blocks = self._tied(self.told, {}) or {}
        self.partners, self.publishers = cache(self._partners), cache(self._publishers)

    def _partners(self, hero: Hero, issue: int) -> tuple[Hero, ...]:
        """All who may share this crossover."""
        return tuple(each for each in self._spots if self._may(Told(hero, issue, each)))

    def _publishers(self, hero: Hero) -> tuple[str, ...]:
        """All whose hero this may be."""
        return tuple(each for each in self._names if self._may(Told(hero, publisher=each)))

    def knows_partner(self, hero: Hero, issue: int) -> bool:
        others = (Told(hero, issue, each) for each in self._spots)
        return not any(self._may(fact) for fact in others if not self._holds(fact))

    def knows_all_of(self, hero: Hero) -> bool:
        paired = all(self.knows_partner(hero, issue) for issue in CROSSOVERS)
        return paired and len(self.publishers(hero)) == 1

    def with_fact(self, fact: Told) -> tuple[list[Told], list[list[Hero]]]:
        """What is believed then, and each publisher's heroes. The newest word counts."""
        kept = [fact]
        for older in reversed(self.told):
            if older not in kept and self._arranged([older, *kept], {}) is not None:
                kept.insert(0, older)
        spots = self._arranged(kept, {})
        assert spots is not None
        lying = {spot: hero for hero, spot in spots.items()}
        lying = {spot: hero for hero, spot in self._spots.items() if hero not in spots} | lying
        free = [spot for spot in self._spots.values() if spot not in lying]
        for hero in [each for each in self._spots if each not in lying.values()]:
            spot = next((each for each in free if each[0] == self._spots[hero][0]), free[0])
            free.remove(spot)
            lying[spot] = hero
        return kept, [[lying[p, n] for n in range(4)] for p in range(len(self._names))]

    def _holds(self, fact: Told) -> bool:
        if (spot := self._spots.get(fact.hero)) is None:
            return False
        if fact.publisher:
            return self._names[spot[0]] == fact.publisher
        wanted = spot[0], spot[1] ^ (fact.issue - 5)
        return fact.issue in CROSSOVERS and self._spots.get(fact.partner) == wanted

    def _may(self, fact: Told) -> bool:
        return self._holds(fact) or self._arranged([fact], self._blocks) is not None

    def _tied(self, told: Iterable[Told], to: Mapping[Hero, _Block]) -> dict[Hero, _Block] | None:
        """Each hero's block, or None if the facts contradict each other."""
        blocks = dict(to)

        def block_of(hero: Hero) -> _Block:
            return blocks.get(hero) or _Block({hero: self._spots[hero][1]})

        for fact in told:
            own = block_of(fact.hero)
            if fact.publisher:
                other, shift = _Block({}, self._names.index(fact.publisher)), 0
            else:
                other = block_of(fact.partner)
                shift = own.heroes[fact.hero] ^ other.heroes[fact.partner] ^ (fact.issue - 5)
            heroes = own.heroes | {hero: n ^ shift for hero, n in other.heroes.items()}
            homes = {own.home, other.home} - {None}
            clash = shift and fact.hero in other.heroes
            if clash or len(homes) > 1 or len(set(heroes.values())) < len(heroes):
                return None
            blocks |= dict.fromkeys(heroes, _Block(heroes, next(iter(homes), None)))
        return blocks

    def _arranged(self, told: Iterable[Told], to: Mapping[Hero, _Block]) -> dict[Hero, Spot] | None:
        """A spot for each hero of whom anything is known, the present one where that will do."""
        if (tied := self._tied(told, to)) is None:
            return None
        blocks = sorted(
            (block for hero, block in tied.items() if hero == next(iter(block.heroes))),
            key=lambda block: (block.home is None, block.home, -len(block.heroes)),
        )
        taken, hopeless = [0] * len(self._names), set[object]()

        def place(done: int) -> dict[Hero, Spot] | None:
            if done == len(blocks):
                return {}
            heroes, home = blocks[done]
            # Publishers with the same gaps are alike, which keeps the search small.
            key = done, home is not None and _shape(taken[home]), *sorted(map(_shape, taken))
            if key in hopeless:
                return None
            first = next(iter(heroes))
            here, number = self._spots[first]
            for p in (here, *range(len(taken))) if home is None else (home,):
                for step in range(4):
                    shift = heroes[first] ^ number ^ step
                    mask = sum(1 << (n ^ shift) for n in heroes.values())
                    if not taken[p] & mask:
                        taken[p] ^= mask
                        if (rest := place(done + 1)) is not None:
                            return rest | {hero: (p, n ^ shift) for hero, n in heroes.items()}
                        taken[p] ^= mask
            hopeless.add(key)
            return None

        return place(0)


@cache
def _shape(mask: int) -> int:
    """The same for any two sets of numbers that one XOR turns into each other."""
    return min(sum(1 << (n ^ shift) for n in range(4) if mask >> n & 1) for shift in range(4))


def all_about(publisher: Publisher) -> list[Told]:
    """The answers that fix a publisher's heroes and their order."""
    first, *others = publisher.heroes
    pairs = (Told(first, issue, other) for issue, other in zip(CROSSOVERS, others, strict=True))
    return [Told(first, publisher=publisher.name), *pairs]
