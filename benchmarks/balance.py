"""How each way of playing Bag or Basket? fares, and the search for an edition that evens them.

docs/performance.md has the figures. Seeds are fixed, so a run gives the same figures on
any number of cores.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from msgspec.structs import asdict, replace

from companion.cli.plugins import plugin_called
from companion.games.bag_or_basket.bots.shopper import CAREFUL, Temperament
from companion.games.bag_or_basket.edition.facts import (
    GAME_ID,
    Edition,
    Layout,
    default_edition,
    dollars,
)
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.study import MIXED, WORTH_TRYING, StoreFindings
from companion.storage.editions import edition_called, shipped_editions
from companion.virtual.balance.samples import Estimate
from companion.virtual.simulation import Simulation, cores, play_many

SLY = Temperament("sly", "always", wary=True)

PURSES = (25000, 26000, 27000, 28000, 28500, 29000, 29500)
"""All short of the list's $300: with enough money, honesty would win for want of temptation."""
BOARDS = {
    "usual lanes": default_edition().layout,
    "short lanes": Layout(5, (1, 3), (3, 5), (1, 3), (3, 5)),
    "long lanes": Layout(15, (1, 7), (7, 15), (1, 9), (9, 15)),
    "small shelves": Layout(9, (2, 4), (6, 8), (1, 3), (7, 9)),
}
# Not `one_turn_order`: at a table of six, it lets only two players ever be the detective.
SWITCHES = ("still_on_d12", "lane_from_d6", "show_every_colour")

MOST_BARRED_EARLY = 0.05
THROWS = (30, 60)
A_SWITCH, A_BOARD = 0.005, 0.02
"""What a change has to add to the weakest share of the wins. A new board must be printed."""

TABLE, OTHER_TABLES = 6, (4, 8)
SCAN_GAMES, FIRST_HEAT, TRIAL_GAMES = 240, 36, 900
SCAN_SEED, HEAT_SEED, TRIAL_SEED, FIGURES_SEED = 0, 30_000, 60_000, 900_000


def play(
    edition: Edition,
    seeds: range,
    jobs: int,
    findings: StoreFindings,
    mix: tuple[Temperament, ...] = MIXED,
) -> StoreFindings:
    simulation = Simulation(
        partial(plugin_called, GAME_ID), len(findings.seat_wins), edition=edition, mix=mix
    )
    return findings.add_all(result for result, _ in play_many(simulation, seeds, jobs))


def weakest(findings: StoreFindings) -> Estimate:
    return min(findings.wins(kind.name).share() for kind in MIXED)


def is_sane(findings: StoreFindings) -> bool:
    return (
        findings.everyone.barred_early.average <= MOST_BARRED_EARLY
        and THROWS[0] <= findings.length.average <= THROWS[1]
    )


def variants(edition: Edition) -> Iterator[Edition]:
    for layout in BOARDS.values():
        for count in range(len(SWITCHES) + 1):
            for chosen in combinations(SWITCHES, count):
                switches = replace(edition.switches, **dict.fromkeys(chosen, True))
                yield replace(edition, layout=layout, switches=switches)


def best_variant(edition: Edition, jobs: int) -> Edition:
    """Successive halving: the best third go on to three times as many games."""
    field = {variant: StoreFindings(TABLE) for variant in variants(edition)}

    def merit(variant: Edition) -> float:
        findings = field[variant]
        changes = A_SWITCH * sum(asdict(variant.switches).values())
        changes += A_BOARD * (variant.layout != edition.layout)
        # A few games can't condemn a variant for barring, so this is a slope and not a wall.
        barring = max(0, findings.everyone.barred_early.average - MOST_BARRED_EARLY)
        length = not THROWS[0] <= findings.length.average <= THROWS[1]
        return weakest(findings).value - changes - 2 * barring - length

    games = FIRST_HEAT
    while len(field) > 1:
        for variant, findings in field.items():
            play(variant, range(HEAT_SEED + findings.games, HEAT_SEED + games), jobs, findings)
        ranked = sorted(field, key=merit, reverse=True)
        if len(field) <= 4:
            for variant in ranked:
                show(variant, field[variant])
        field = {variant: field[variant] for variant in ranked[: round(len(ranked) / 3)]}
        games *= 3
    return next(iter(field))


def passes(edition: Edition, jobs: int) -> bool:
    """On seeds that didn't choose it, with every interval clear of the bar."""
    for players in (TABLE, *OTHER_TABLES):
        seeds = range(TRIAL_SEED, TRIAL_SEED + TRIAL_GAMES)
        findings = play(edition, seeds, jobs, StoreFindings(players))
        show(edition, findings)
        if weakest(findings).low < WORTH_TRYING or not is_sane(findings):
            return False
    return True


def search(jobs: int) -> None:
    """The smallest purse that can be made fair, since being short of money is the game."""
    default = default_edition()
    for purse in PURSES:
        edition = replace(default, prices=replace(default.prices, purse=purse))
        scan = play(edition, range(SCAN_SEED, SCAN_SEED + SCAN_GAMES), jobs, StoreFindings(TABLE))
        show(edition, scan)
        if weakest(scan).value < WORTH_TRYING / 3:
            continue
        print("The last heat:")
        best = best_variant(edition, jobs)
        print("Its winner, on fresh seeds:")
        if passes(best, jobs):
            print(f"Found: {described(best)}")
            return
    print("No variant passes.")


def figures(edition: Edition, games: int, jobs: int) -> None:
    for players in sorted((TABLE, *OTHER_TABLES)):
        seeds = range(FIGURES_SEED, FIGURES_SEED + games)
        show(edition, play(edition, seeds, jobs, StoreFindings(players)))


def thieves(edition: Edition, games: int, jobs: int) -> None:
    """Stealing everything against stealing when short, where both dodge the cameras."""
    seeds = range(FIGURES_SEED, FIGURES_SEED + games)
    show(edition, play(edition, seeds, jobs, StoreFindings(TABLE), (CAREFUL, SLY)))


def described(edition: Edition) -> str:
    board = next((name for name, layout in BOARDS.items() if layout == edition.layout), "own board")
    switches = (name for name, on in asdict(edition.switches).items() if on)
    return ", ".join((dollars(edition.prices.purse), board, *switches))


def show(edition: Edition, findings: StoreFindings) -> None:
    def share(estimate: Estimate) -> str:
        return "{:.1%} ({:.1%}-{:.1%})".format(*estimate)

    everyone, kinds = findings.everyone, sorted(findings.kinds.items())
    print(
        f"{described(edition)}; {len(findings.seat_wins)} players, {findings.games} games",
        *(
            f"{name} wins {share(findings.wins(name).share())}; {kind.barred.average:.1%} barred, "
            f"{kind.thieves.average:.0%} steal, {kind.specials.average:.1f} specials"
            for name, kind in kinds
        ),
        f"barred {share(everyone.barred.share())}, early {share(everyone.barred_early.share())}; "
        f"{findings.length.average:.1f} throws; {findings.stalled.counts[True]} stalled",
        sep="\n    ",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=["figures", "thieves", "search"])
    parser.add_argument("--edition", action="append", help="all shipped ones, if none is named")
    parser.add_argument("--games", type=int, default=1200, help="for figures and thieves")
    parser.add_argument("--jobs", type=int, default=cores())
    asked = parser.parse_args()
    if asked.what == "search":
        search(asked.jobs)
        return
    measure = thieves if asked.what == "thieves" else figures
    for name in asked.edition or shipped_editions(GAME):
        measure(edition_called(GAME, name), asked.games, asked.jobs)


if __name__ == "__main__":
    main()
