"""Bots' games that are played beside a live table, while a page looks on."""

import logging
import secrets
import threading
from collections.abc import Sequence
from contextlib import closing

from companion.virtual.balance.comparison import Variant
from companion.virtual.balance.playtests import Playtest
from companion.virtual.simulation import cores, play_all

log = logging.getLogger(__name__)


class Trial:
    def __init__(self, variants: Sequence[Variant], games: int, played: Sequence[Playtest]) -> None:
        self.variants, self.played = variants, played
        first = secrets.randbelow(10**6)
        self.seeds = range(first, first + games)
        self.done, self.total = 0, games * len(variants)
        self.running, self.failed = True, False
        self.lock = threading.Lock()
        """Held while the variants are added to or read."""
        threading.Thread(target=self._run, name="trial", daemon=True).start()

    def stop(self) -> None:
        self.running = False

    def _run(self) -> None:
        # Seed by seed, so that every variant shows early, and a stop leaves them comparable.
        games = ((which, seed) for seed in self.seeds for which in range(len(self.variants)))
        simulations = [each.simulation for each in self.variants]
        try:
            with closing(play_all(simulations, games, cores(), beside_a_table=True)) as outcomes:
                for which, (result, _) in outcomes:
                    if not self.running:
                        break
                    with self.lock:
                        self.variants[which].add(result)
                        self.done += 1
        except Exception as error:
            # The server's own stop shuts the pool too.
            self.failed = threading.main_thread().is_alive()
            if self.failed:
                log.warning("The bots' games broke off (%r).", error)
        finally:
            self.running = False
