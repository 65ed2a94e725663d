"""Editions with every setting drawn at random, and all that must hold for one."""

from contextlib import suppress
from pathlib import Path
from random import Random

from companion.engine.errors import BadInput
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.printing.kits import KITS
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.lesson import examples
from companion.printing.kits import Order
from companion.storage.editions import owners_edition, owners_path, save_edition
from tests.conformance.checks import check_game, numbered_case
from tests.conformance.odd_editions import people_for
from tests.games.bag_or_basket.playing import SWITCHES, edition_with


def _settings(rng):
    lanes, length = rng.randint(2, 6), rng.randint(4, 15)
    full = rng.choice((0, 35, 500, 1000, 1000, 2550))
    goods = rng.choice((0, rng.randint(2, 5 * lanes)))
    settings = {
        "prices.full": full,
        "prices.half": rng.choice((full // 2, rng.randint(0, full))),
        "prices.purse": round((goods or 5 * lanes) * max(full, 100) * rng.uniform(0, 1.25)),
        "layout.lanes": lanes,
        "layout.lane_length": length,
        "shopping.goods": goods,
        "shopping.handbag": rng.choice((0, rng.randint(1, 4), rng.randint(1, 30))),
        "dice.d6s": rng.randint(1, 5),
        "dice.red": rng.randint(1, 11),
        "dice.special": rng.randint(1, 12),
        "plea.let_off": rng.randint(1, 5),
        "plea.penalty": rng.choice(("out", "fine", "disc", "throws")),
        "plea.fine": rng.randint(0, 10_000),
        "plea.throws": rng.randint(1, 30),
        "advice.from_players": rng.randint(3, 9),
    }
    for side in ("left", "right"):
        a, b, c, d = sorted(rng.choices(range(1, length + 1), k=4))
        front, back = rng.choice((((a, b), (c, d)), ((a, c), (b, d))))
        settings |= {f"layout.{side}_front": front, f"layout.{side}_back": back}
    colours, priced = rng.sample(list(COLOURS), rng.randint(1, 10)), rng.choice((0, 0.2, 1))
    for number in range(1, 31):
        settings[f"stands.{number}.colour"] = rng.choice(colours)
        settings[f"stands.{number}.price"] = rng.randint(1, 2 * full + 1) * (rng.random() < priced)
    return settings | {f"switches.{switch}": rng.random() < 0.3 for switch in SWITCHES}


def random_edition(seed: int):
    """The first of this seed's draws that isn't refused."""
    rng = Random(f"edition {seed}")
    while True:
        with suppress(BadInput):
            return edition_with(_settings(rng))


def check_a_game(edition, number: int):
    """Under the conformance checks and the oracle. The number picks the level, table and play."""
    case = numbered_case(GAME.id, number)
    most = 600 if case.at_random else 10_000
    people = people_for(case, edition)
    steps = check_game(case, probe_every=100, most_commands=most, people=people)
    for step in steps:
        assert GAME.narrate(step.before, step.command, step.events).text
    return steps


def check_on_paper(edition, data: Path, seed: int):
    """Its file reads back the same, How to play has its examples, and the kit prints."""
    save_edition(owners_path(data, GAME.id), edition)
    assert owners_edition(data, GAME) == edition
    assert examples(edition).story
    order = Order(4 + seed % 5, low_ink=seed % 4 == 3)
    assert KITS[GAME.id].pdf(data, ("a4", "letter")[seed % 2], order).startswith(b"%PDF")
