"""All the dice of a table: those that are named or, with none named, all that we find."""

import pkgutil
import threading
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any, Self

from companion.devices.dice import kinds
from companion.devices.dice.port import DicePort
from companion.devices.dice.serial_ports import NamedPort
from companion.devices.dice.source import Host, Offer, Part, Source
from companion.devices.health import Health
from companion.engine.errors import Refusal
from companion.engine.words import say

KINDS: dict[str, Any] = {
    file.name: import_module(f"{kinds.__name__}.{file.name}").KIND
    for file in pkgutil.iter_modules(kinds.__path__)
}

OFF = "none"
"""In place of a port: no dice are looked for."""

NO_DICE = Health(
    say("Dice"),
    "absent",
    say("No electronic dice are plugged in."),
    say("Plug them in at any time, or throw on the screen."),
)
_SWITCHED_OFF = Health(NO_DICE.part, "absent", say("None are looked for."))


class Dice:
    def __init__(self, named: Sequence[NamedPort], host: Host) -> None:
        self._host = host
        self._at_first = named or [NamedPort(word) for word in KINDS]
        self._sources: dict[NamedPort, Source] = {}
        self._changing = threading.RLock()

    def __enter__(self) -> Self:
        self.choose(self._at_first)
        return self

    def __exit__(self, *_: object) -> None:
        with self._changing:
            for source in self._sources.values():
                source.stop()

    @property
    def chosen(self) -> list[NamedPort]:
        return list(self._sources)

    def choose(self, names: Sequence[NamedPort]) -> None:
        """Use just these ports and kinds from now on. Those that stay are not disturbed."""
        with self._changing:
            # Replaced whole, since pages read it meanwhile.
            before = self._sources
            self._sources = {name: before[name] for name in names if name in before}
            for name in before.keys() - self._sources.keys():
                before[name].stop()
            for name in names:
                if name not in self._sources and name.path != OFF:
                    kind = KINDS.get(name.path)
                    source = kind(self._host) if kind else DicePort(name, self._host)
                    source.start()
                    self._sources = self._sources | {name: source}

    def parts(self) -> list[Part]:
        # A search also comes upon the ports that are named, which speak for themselves.
        by_kind = sorted(self._sources.items(), key=lambda each: each[0].path in KINDS)
        parts: dict[str, Part] = {}
        for _, source in by_kind:
            parts |= {
                str(p.health.part): p for p in source.parts() if str(p.health.part) not in parts
            }
        return list(parts.values()) or [Part(NO_DICE if by_kind else _SWITCHED_OFF)]

    def health(self) -> list[Health]:
        return [part.health for part in self.parts()]

    def faults(self) -> list[Health]:
        return [fault for source in self._sources.values() if (fault := source.fault())]

    def invitations(self) -> Part:
        """The buttons that look for more dice."""
        offers = (Offer(kind.invitation, partial(self._look, word)) for word, kind in KINDS.items())
        return Part(NO_DICE, tuple(offers))

    def accept(self, key: int) -> None:
        """Do what a button on the Devices page offered."""
        with self._changing:
            for part in (*self.parts(), self.invitations()):
                for offer in part.offers:
                    if part.key(offer) == key:
                        offer.do()
                        return
        raise Refusal.say("That has changed meanwhile. Look again.")

    def _look(self, word: str) -> None:
        self.choose([*self._sources, NamedPort(word)])
        self._sources[NamedPort(word)].look()
