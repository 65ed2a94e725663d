"""How each way of playing Bag or Basket? fares in the editions that come with it.

Seeds are fixed, so a run gives the same figures on any number of cores.
"""

import argparse
from functools import partial

from companion.cli.plugins import plugin_called
from companion.games.bag_or_basket.bots.shopper import CAREFUL, Temperament
from companion.games.bag_or_basket.edition.facts import (
    GAME_ID,
    Edition,
)
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.study import MIXED, StoreFindings
from companion.storage.editions import edition_called, shipped_editions
from companion.virtual.balance.samples import Estimate
from companion.virtual.simulation import Simulation, cores, play_many

SLY = Temperament("sly", "always", wary=True)

TABLE, OTHER_TABLES = 6, (4, 8)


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


def figures(edition: Edition, seeds: range, jobs: int) -> None:
    for players in sorted((TABLE, *OTHER_TABLES)):
        show(edition, play(edition, seeds, jobs, StoreFindings(players)))


def thieves(edition: Edition, seeds: range, jobs: int) -> None:
    """Stealing everything against stealing when short, where both dodge the cameras."""
    show(edition, play(edition, seeds, jobs, StoreFindings(TABLE), (CAREFUL, SLY)))


def show(edition: Edition, findings: StoreFindings) -> None:
    def share(estimate: Estimate) -> str:
        return "{:.1%} ({:.1%}-{:.1%})".format(*estimate)

    everyone, kinds = findings.everyone, sorted(findings.kinds.items())
    print(
        f"{edition.name}; {len(findings.seat_wins)} players, {findings.games} games",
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
    parser.add_argument("what", nargs="?", choices=["figures", "thieves"])
    parser.add_argument("--edition", action="append", help="all shipped ones, if none is named")
    parser.add_argument("--games", type=int, default=1200)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--seed", type=int, default=900_000)
    asked = parser.parse_args()
    measure = thieves if asked.what == "thieves" else figures
    for name in asked.edition or shipped_editions(GAME):
        measure(edition_called(GAME, name), range(asked.seed, asked.seed + asked.games), asked.jobs)


if __name__ == "__main__":
    main()
