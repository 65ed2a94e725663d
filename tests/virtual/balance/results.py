"""Results written down, for tests that are about adding them up."""

from companion.games.bag_or_basket.virtual.figures import StoreResult
from companion.virtual.play import PLAYERS

KINDS = {"h": "honest", "c": "careful", "r": "reckless"}


def store_game(table="hcrr", winners=(0,), throws=40, barred=None, stalled=False, seed=0):
    """`barred` gives a seat's throw. Each reckless shopper stole 30 goods."""
    shoppers = [
        {"name": name, "half": seat, "stolen": 30 * (kind == "r")}
        for seat, (name, kind) in enumerate(zip(PLAYERS, table, strict=False))
    ]
    barred_on = [(barred or {}).get(seat) for seat in range(len(table))]
    names, bots = [PLAYERS[seat] for seat in winners], [KINDS[kind] for kind in table]
    sat_out = [throws - (throw or throws) for throw in barred_on]
    steps = ("cameras", "challenges", "guesses", "caught", "pleas", "punished")
    own = dict.fromkeys(steps, len(barred or ())) | {"barred_on": barred_on, "sat_out": sat_out}
    return StoreResult(seed, 0, 0, names, shoppers, stalled, throws, bots, **own, visits={"F1": 1})
