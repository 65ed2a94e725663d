"""A box that isn't ours, a true game played with it, and that game's totals counted by hand."""

from collections import Counter
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.commands import Command
from companion.engine.editions import Marks, check_edition
from companion.engine.game import Seating
from companion.games.bagged_boarded.bots.careless import Careless
from companion.games.bagged_boarded.edition.catalogue import Publisher
from companion.games.bagged_boarded.edition.facts import Edition, default_edition
from companion.games.bagged_boarded.edition.parts import Action, EndgameCard, Superpower, Switches
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.virtual.play import PLAYERS, play_out

_FIRST = ["Iron", "Silver", "Mighty", "Tiny", "Atomic", "Sleepy", "Cosmic", "Rubber", "Polar",
          "Dusty"]  # fmt: skip
_LAST = ["Otter", "Turnip", "Comet", "Walrus", "Teapot", "Falcon", "Pickle", "Magnet", "Badger",
         "Waffle"]  # fmt: skip
_MISHEARD = {"Quokkamole": "Quackamole", "Garfunkle": "Garfunkel", "Rat Man": "Rad Man"}


def hidden_box(seed: int) -> Edition:
    """It keeps what our source states, but for a name that we misheard, and changes the rest."""
    rng, ours = Random(seed), default_edition()
    track = [10, 20, 30]
    while len(track) < 7:
        track.append(track[-1] + rng.choice((5, 10, 15, 20, 30)))
    box = replace(
        ours,
        hero_track=tuple(track),
        prices=replace(ours.prices, shared_prize_step=rng.choice((1, 5, 10))),
        switches=Switches(rng.random() < 0.2),
        publishers=_publishers(rng, ours),
        player_counts=tuple(_for_count(rng, each) for each in ours.player_counts),
        superpowers=(*ours.superpowers, *_superpowers(rng)),
        endgame_cards=(*ours.endgame_cards, *_endgame_cards(rng)),
        marks=Marks(checked=(*ours.marks.stated, *ours.marks.derived, *ours.marks.assumed)),
    )
    check_edition(box)
    return box


def _publishers(rng, ours):
    new = [f"{a} {b}" for a, b in zip(rng.sample(_FIRST, 8), rng.sample(_LAST, 8), strict=True)]
    groups = [
        ["The Pacifier"],
        ["Garfunkle"],
        list(ours.publishers[2].heroes),
        ["Doctor Weird", "Diversion Man"],
        [],
        [],
    ]
    free = [h for h in ours.catalogue.heroes[:16] if not any(h in each for each in groups)] + new
    rng.shuffle(free)
    names = [each.name for each in ours.publishers[:3]]
    names += [f"{word} House" for word in rng.sample(_LAST, 3)]
    misheard = dict([rng.choice(sorted(_MISHEARD.items()))])
    for heroes in groups:
        heroes += [free.pop() for _ in range(4 - len(heroes))]
        rng.shuffle(heroes)
    return tuple(
        Publisher(name, tuple(misheard.get(hero, hero) for hero in heroes))
        for name, heroes in zip(names, groups, strict=True)
    )


def _for_count(rng, ours):
    slabs = rng.sample(range(20, 155, 5), ours.players + rng.randint(0, 3))
    extra = sorted(rng.choice((0, 5, 10, 15)) for _ in range(3))
    return replace(
        ours,
        slabs=tuple(sorted(slabs, reverse=True)),
        extra_money=(*ours.extra_money[:-3], *extra) if ours.players > 4 else ours.extra_money,
    )


def _superpowers(rng):
    kinds = [
        ("immediate", "sell_at_full_value", 0),
        ("one_time", "sign", rng.randint(1, 3)),
        ("ongoing", "cheaper_store_travel", 1),
        ("ongoing", "by_hand", 0),
    ]
    for word in rng.sample(_FIRST, 9):
        kind, effect, count = rng.choice(kinds)
        yield Superpower(f"{word} Touch", kind, "As printed.", effect, count)


def _endgame_cards(rng):
    for word in rng.sample(_LAST, 4):
        most = rng.random() < 0.6
        yield EndgameCard(
            f"{word} Prize",
            "most" if most else "each",
            (rng.choice((95, 110, 150)), rng.choice((35, 50))) if most else (rng.choice((5, 15)),),
            rng.choice(("any", "loose", "bagged", "displayed")),
            *(rng.random() < share for share in (0.5, 0.2, 0.3)),
        )


class _Moody(Collectors):
    """Keen players with whims, since a keen one never sells from a set or sells an autograph."""

    def __init__(self, seating, seed, **more):
        super().__init__(seating, seed, **more)
        self._mood, self._keen = Random(seed), self._players

    def _players_move(self, state):
        odds = {None: 0.15, Action.SELL: 0.7, Action.RESERVE_BAGGED: 0.5}
        whim = self._mood.random() < odds.get(self._referee.action, 0)
        self._players = [Careless(self._mood)] * len(self._keen) if whim else self._keen
        return super()._players_move(state)


class Move(NamedTuple):
    """What the table has to report, in the box's own names."""

    command: Command
    before: State
    events: tuple


def true_game(box, level, seed):
    """The people, whose cardboard is as the game left it, and their moves."""
    rng = Random(seed)
    seating = Seating(level, PLAYERS[: rng.randint(2, 6)])
    dealt = rng.sample(box.endgame_cards, rng.randint(2, 3))
    answers = {f"endgame_{n}": card.name for n, card in enumerate(dealt, 1)}
    people = _Moody(seating, seed, edition=box, answers=answers)
    return people, [Move(x.command, x.before, x.events) for x in play_out(GAME, people)]


def owned(board):
    return {
        "loose": board.loose,
        "bagged": board.bagged,
        "displayed": [card for cards in board.sets.values() for card in cards],
    }


def totals(people):
    """From the cardboard and the box's numbers, with none of the companion's scoring."""
    table, box = people.table, people.setup.edition
    sums = []
    for board in table.boards:
        total = board.coins + sum(board.slabs.values())
        total += sum(box.set_values[len(cards) - 3] for cards in board.sets.values())
        total += 20 * len(table.signed.intersection(owned(board)["displayed"]))
        for card in board.bagged:
            value = max(map(table.hero_value, box.catalogue.cards[card].heroes))
            total += value * (3 if card in table.signed else 1) // 2
        sums.append(total)
    for dealt in people.setup.endgame:
        for seat, cents in _prizes(table, box, dealt).items():
            sums[seat] += cents
    return sums


def counting(table, card, board):
    """A player's comics that an endgame card counts, if they are its publisher's."""
    ids = (x for zone, held in owned(board).items() if card.zone in ("any", zone) for x in held)
    comics = (table.edition.catalogue.cards[x] for x in ids if x in table.signed or not card.signed)
    return [comic for comic in comics if len(comic.heroes) == 2 or not card.crossover]


def _counts(table, dealt):
    (card,) = (each for each in table.edition.endgame_cards if each.name == dealt.card)
    return card, [
        sum(dealt.publisher in (None, comic.publisher) for comic in counting(table, card, board))
        for board in table.boards
    ]


def _prizes(table, box, dealt):
    card, counts = _counts(table, dealt)
    if card.kind == "each":
        return {seat: count * card.prizes[0] for seat, count in enumerate(counts)}
    purse, paid = list(card.prizes), Counter()
    for count in sorted(set(counts) - {0}, reverse=True):
        tied = [seat for seat, each in enumerate(counts) if each == count]
        share, purse = sum(purse[: len(tied)]) // len(tied), purse[len(tied) :]
        for seat in tied:
            paid[seat] = share - share % box.prices.shared_prize_step if tied[1:] else share
    return paid


def worth_asking(people, moves):
    """What an amount of the true game rested on: places, crossovers, and heroes' publishers."""
    table, box = people.table, people.setup.edition
    cards, players, found = box.catalogue.cards, len(table.boards), set()
    both, banked = box.switches.crossovers_count_for_both, moves[0].before.cash is not None

    def priced(state, heroes, card=None):
        lying = [(s.hero, x.card) for p in state.players for s in p.sets for x in s.comics]
        one = Counter(hero for hero, _ in lying)
        two = Counter(hero for _, each in lying for hero in cards[each].heroes)
        spaces = [max(0, *(shown[hero] - 2 for hero in heroes)) for shown in (one, two)]
        found.add(f"hero_track.{spaces[both] + 1}")
        # Until its pairing is told, any crossover in another hero's set may be this hero's too.
        crossing = {(hero, cards[each].issue) for hero, each in lying if cards[each].issue > 5}
        for hero in box.catalogue.heroes if card and heroes[1:] else heroes:
            more = {issue for _, issue in crossing if (hero, issue) not in crossing}
            if more and one[hero] + len(more) > max(2, min(one[each] for each in heroes)):
                found.add("switches.crossovers_count_for_both")
        shown = two if both else one
        if card and max([2, *shown.values()]) > max(2, min(shown[hero] for hero in heroes)):
            found.add(card)

    for command, before, events in moves:
        match command:
            case c.BuyByHero() | c.SellByHero() | c.SellSuperpower():
                priced(before, [command.hero])
            case c.Sell(_, _, card):
                priced(before, cards[card].heroes, card)
            case c.Display(seat, hero, shown):
                after = GAME.after(before, events)
                if hero in (x.hero for x in (before if banked else after).today.earned):
                    priced(after, [hero])
                # Signed under one hero and displayed under the other, it may be one card or two.
                issues = {cards[each].issue for each in shown}
                found.update(x for x in before.players[seat].bagged if cards[x].issue in issues)
                found.update(shown if both else ())
    for card in (card for board in table.boards for card in board.bagged):
        priced(moves[-1].before, cards[card].heroes, card)
    if any(board.slabs for board in table.boards):
        found.add(f"player_counts.{players - 1}.slabs")
    if banked:
        found.add(f"player_counts.{players - 1}.extra_money")
    for dealt in people.setup.endgame:
        card, counts = _counts(table, dealt)
        places = sorted(filter(None, counts), reverse=True)[: len(card.prizes)]
        if card.kind == "most" and any(counts.count(count) > 1 for count in places):
            found.add("prices.shared_prize_step")
        for board in table.boards if dealt.publisher else ():
            found.update(hero for comic in counting(table, card, board) for hero in comic.heroes)
    return found
