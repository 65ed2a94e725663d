"""Pixels dice thrown, handled and cut off at random, through bleak into real games."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from time import monotonic, sleep

from companion.devices.dice.all_dice import Dice
from companion.devices.dice.questions import Questions
from companion.devices.dice.serial_ports import NamedPort
from companion.devices.dice.source import Host
from companion.engine.commands import FACES
from companion.table.table import Table
from tests.support.dice.bluez import AT_REST, CROOKED, HANDLED, ROLLED, ROLLING, BlueZ, Pixel
from tests.support.dice.dice_table import keep_a_die_due


def wait(condition: Callable[[], object], seconds: float = 30) -> bool:
    give_up_at = monotonic() + seconds
    while not condition():
        if monotonic() > give_up_at:
            return False
        sleep(0.001)
    return True


def tap(dice: Dice, part: str, label: str) -> bool:
    """A button of the Devices page, if it is there."""
    for each in (*dice.parts(), dice.invitations()):
        for offer in each.offers:
            if part in str(each.health.part) and str(offer.label) == label:
                dice.accept(each.key(offer))
                return True
    return False


class Evening:
    """One d6 has the older firmware, which calls every rest a roll."""

    def __init__(self, bluez: BlueZ, table: Table, data: Path, seed: int) -> None:
        self._table, self._rng, self._questions = table, Random(seed), Questions(table)
        self._hands = {
            "d6": [bluez.add("Old", 6, old=True), bluez.add("Pips", 21, 8)],
            "d12": [bluez.add("Twelve", 12, 6)],
        }
        host = Host(take=table.throw, data=data, ask=self._questions.ask, retry_after=0.01)
        self._dice = Dice([NamedPort("pixels")], host)
        self.fates = Counter[str]()

    def play(self, rolls: int, drop_one_in: int) -> None:
        with self._dice:
            tap(self._dice, "", "Look for Pixels dice")
            for pixel in (pixel for some in self._hands.values() for pixel in some):
                assert wait(lambda name=pixel.name: tap(self._dice, name, "Pair"))  # type: ignore[misc]
                self._catch_up(pixel)
            expected = Counter[object]()
            for _ in range(rolls):
                expected.update(self._turn(self._rng.randrange(drop_one_in) == 0))
        counts = self._table.face_counts()
        stored = Counter[object](
            (source.split()[1], throw)
            for source in counts.keys() - {"typed"}
            for throw in counts[source].elements()
            if source.startswith("Pixels")
        )
        self.fates["FAULT: doubled or invented"] = (stored - expected).total()
        self.fates["FAULT: finished in reach, but not stored"] = (expected - stored).total()

    def _turn(self, drop: bool) -> list[object]:
        """Returns what the die itself should have entered."""
        rng, table = self._rng, self._table
        keep_a_die_due(table, rng)  # It also ends a long game, which would take no more throws.
        while not ((status := table.snapshot().status) and status.due):
            keep_a_die_due(table, rng)
        faces, pixel = FACES[status.due], rng.choice(self._hands[status.due])
        while (fidget := rng.randrange(8)) < 4:
            self._fidget(pixel, fidget, rng.randint(1, len(faces)))
        face, before = rng.randint(1, len(faces)), table.snapshot().thrown
        throw, steps = faces[face - 1], [HANDLED, ROLLING, ROLLING, ROLLED]
        cut = rng.randrange(len(steps) + 1) if drop else len(steps)
        pixel.move(*steps[:cut], face=face if cut == len(steps) else rng.randint(1, len(faces)))
        if drop:
            pixel.vanish()
            wait(lambda: "Asleep" in self._says(pixel))
        if cut == len(steps):
            wait(lambda: table.snapshot().thrown is not before)
            thrown = table.snapshot().thrown
            self.fates["counted" if thrown and not thrown.ignored else "FAULT: ignored"] += 1
            if drop:
                self._catch_up(pixel)
                self.fates["asked needlessly: found at rest, and due"] += self._asked(pixel)
            return [(pixel.name, throw)]
        pixel.move(*steps[cut:], face=face)
        answers_at_once = rng.random() < 0.5
        if not answers_at_once:
            self._catch_up(pixel)
        self.fates["lost, and asked about" if self._asked(pixel) else "FAULT: lost unasked"] += 1
        table.throw(throw, "typed")
        self._catch_up(pixel)
        self.fates["FAULT: asked twice"] += self._asked(pixel)
        return []

    def _fidget(self, pixel: Pixel, how: int, face: int) -> None:
        name, states = [
            ("picked up and put down", [HANDLED, AT_REST]),
            ("tipped over gently", [pixel.state]),
            ("landed crooked, and nudged", [HANDLED, ROLLING, CROOKED, HANDLED, AT_REST]),
            ("shaken and put down", [HANDLED, ROLLING, HANDLED, AT_REST]),
        ][how]
        self.fates[name] += 1
        pixel.move(*states, face=face)

    def _says(self, pixel: Pixel) -> str:
        return next(str(each) for each in self._dice.health() if pixel.name in str(each.part))

    def _asked(self, pixel: Pixel) -> bool:
        return any(pixel.name in source for source in self._questions.open(self._table.snapshot()))

    def _catch_up(self, pixel: Pixel) -> None:
        pixel.in_reach = True
        assert wait(lambda: "Ready" in self._says(pixel))
        # Messages keep their order, so once this one shows, the state before it has been judged.
        for level, word in ((5, "low"), (80, "Ready")):
            pixel.drain(level)
            assert wait(lambda word=word: word in self._says(pixel))  # type: ignore[misc]
