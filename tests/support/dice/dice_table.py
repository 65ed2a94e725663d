"""The host of `dice_soak`, in a process that can be killed: the real table, always in a game."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from random import Random

from companion.devices.dice.serial_ports import NamedPort
from companion.devices.hardware import Hardware
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.rules.game import GAME
from companion.storage.journal import Journal
from companion.table.table import Table
from tests.support.games import GAMES

SEATING = Seating(Level.ASSISTANT, ("Ana", "Ben", "Cleo", "Dev"))
LONGEST_GAME = 200


def keep_a_die_due(table: Table, rng: Random) -> None:
    live = table.snapshot().live
    if live is None or live.status.over or live.entries > LONGEST_GAME:
        table.start(GAME, GAME.prepare(SEATING, GAME.default_edition(), {}, rng))
    elif live.status.due is None:
        seats = (None, *range(len(SEATING.players)))
        options = [option for seat in seats for option in GAME.options(live.state, seat)]
        with suppress(Refusal):
            table.submit(rng.choice(options).at_random(rng))


def main(data: Path, ports: list[str]) -> None:
    parent, rng = os.getppid(), Random(0)
    with Journal(data, GAMES) as journal:
        table = Table(journal)
        if game_id := journal.last_opened():
            table.resume(game_id)
        changed = threading.Event()
        table.subscribe(lambda snapshot: changed.set())
        with Hardware(table, [NamedPort(port) for port in ports], usb_ports=list):
            while os.getppid() == parent:
                changed.clear()
                keep_a_die_due(table, rng)
                changed.wait(0.5)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
