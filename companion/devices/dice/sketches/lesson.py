"""One pairing, from the first byte to the rate and the shape. No I/O."""

import math
import threading
from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from companion.devices.dice.line import unseal
from companion.devices.dice.sketches.learning import Finding, findings
from companion.devices.dice.sketches.lines import PAUSE, Line, Lines
from companion.devices.dice.sketches.shapes import Pairing
from companion.engine.commands import FACES, Die
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import Words, say

THROWS, MOST_THROWS = 3, 8
PATIENCE = 90.0
LINES_KEPT = 300

COMMON_RATES = (9600, 115200, 57600)
RARE_RATES = (38400, 19200, 74880, 4800, 14400, 28800, 2400, 230400, 250000, 1200)
STARTING = 3.0
"""For so long after its port opens, a board may be restarting."""


class Rates:
    """Listens at the rate with the least against it.

    Junk from a board that is starting says little, since an ESP makes some at every rate.
    """

    def __init__(self, given: int | None) -> None:
        doubts = dict.fromkeys(COMMON_RATES, 0.0) | dict.fromkeys(RARE_RATES, 1.5)
        self._doubts = {given: 0.0} if given else doubts
        self.rate = given or COMMON_RATES[0]
        self._junk: list[float] = []
        self._unended = 0
        self.opened_at: set[int] = set()

    @property
    def wants_restart(self) -> bool:
        """Once for each rate, or boot noise would chase us round them for ever."""
        return self.rate not in self.opened_at

    def hear(self, line: Line, age: float, *, ended: bool) -> None:
        self._unended = 0 if ended and line.legible else self._unended + 1
        if line.legible and self._unended < 2 * MOST_THROWS:
            # Junk is legible by chance, but then seldom long or ended.
            if ended or len(line.text) > 8:
                self._junk = []
        elif not self._junk or age - self._junk[-1] > PAUSE:
            self._junk.append(age)

    def move_on(self, age: float) -> bool:
        """Whether junk has stood for long enough, with no words after it, to try another rate."""
        if not self._junk:
            return False
        starting = self._junk[0] < STARTING
        if age - self._junk[0] < (1.5 if starting and len(self._junk) == 1 else 0.5):
            return False
        self._doubts[self.rate] += 1 if starting and len(self._junk) == 1 else 3
        before, self.rate = self.rate, min(self._doubts, key=self._doubts.__getitem__)
        self._junk, self._unended = [], 0
        return self.rate != before


class Lesson:
    """The port's thread calls `hear`, and whoever watches the die calls `tell`."""

    def __init__(self, die: Die, baud: int | None = None, faces: Sequence[int] = ()) -> None:
        """`faces` are what the throws will show, if that is known beforehand."""
        if any(not 1 <= face <= len(FACES[die]) for face in faces):
            raise BadInput(f"The faces of a {die} are 1 to {len(FACES[die])}.")
        if faces and (len(faces) < THROWS or len(set(faces)) < 2):
            raise BadInput("Pairing takes at least three faces, and not all the same.")
        self.die, self.faces, self._foretold = die, list(faces), bool(faces)
        self.rates = Rates(baud)
        self.pairing: Pairing | None = None
        self.failure: Words = ""
        self.over = threading.Event()
        """Set by the port, once the pairing is stored or has failed."""
        self._lock = threading.Lock()
        self._opened_at = self._now = self._thought_at = -math.inf
        self._give_up_at = math.inf
        self._heard_any = self._garbled = self._untold = False
        self._found: list[Finding] | None = None
        self._start_afresh()

    @property
    def last_line(self) -> str:
        with self._lock:
            return self._heard[True][-1].text[:60] if self._heard[True] else ""

    def opened(self, now: float) -> None:
        self._opened_at = now
        self.rates.opened_at.add(self.rates.rate)
        self._give_up_at = min(self._give_up_at, now + PATIENCE)

    def tell(self, face: int) -> None:
        with self._lock:
            if not self._untold:
                raise Refusal.say("Nothing legible has come from the die. Throw it again.")
            self.faces.append(face)
            self._untold, self._give_up_at = False, self._now + PATIENCE
            self._found = None

    def hear(self, data: bytes, now: float) -> None:
        """Call it with no data too, as time passes. Then listen at `rates.rate`."""
        with self._lock:
            self._now = now
            self._heard_any |= bool(data)
            ended, paused = (self._cut(by_pause, data, now) for by_pause in (False, True))
            for line in paused:
                whole = any(each.text.endswith(line.text) and not each.late for each in ended)
                self.rates.hear(line, line.at - self._opened_at, ended=whole)
                if (unseal(line.text.encode()) or "").startswith(("HELLO ", "ROLL ")):
                    self.failure = say("These dice speak the dice line, and need no pairing.")
            if self.rates.move_on(now - self._opened_at):
                self._garbled = True
                self._start_afresh()
            if now - self._thought_at > PAUSE:
                self._thought_at = now
                self._think(now)

    def end(self, why: Words) -> None:
        """Nothing more will come, so what has been heard must do."""
        self.hear(b"", self._now + 10)
        if not self.pairing:
            self.failure = why

    def _start_afresh(self) -> None:
        self._cutters = {pause: Lines(self.die, by_pause=pause) for pause in (False, True)}
        self._heard = {pause: deque[Line](maxlen=LINES_KEPT) for pause in self._cutters}
        self._found, self._untold = None, False
        self.faces = self.faces if self._foretold else []

    def _cut(self, by_pause: bool, data: bytes, now: float) -> list[Line]:
        lines = self._cutters[by_pause].feed(data, now)
        for line in lines:
            tails = (
                tail for tail in line.tails(worded=True) if tail.numbers and len(tail.text) > 4
            )
            if kept := line if line.legible else next(tails, None):
                self._heard[by_pause].append(kept)
                self._found, self._untold = None, True
        return lines

    def _think(self, now: float) -> None:
        if self._found is None:
            self._found = self._findings()
        if self._found:
            best = self._found[0]
            latest = max(heard[-1].at for heard in self._heard.values() if heard)
            short = len(best.throws) < THROWS and now - latest < STARTING
            if best.is_certain(latest, now) and not short:
                self.pairing = Pairing(self.rates.rate, (best.shape,), self._is_touchy(best))
        elif now > self._give_up_at or (len(self.faces) >= MOST_THROWS and not self._foretold):
            self.failure = self._why_not()

    def _is_touchy(self, best: Finding) -> bool:
        """Whether it answered our PING with a throw."""
        if not best.strays or best.shape.greeting:
            return False
        going_round = self._foretold and best.strays[-1].face == self.faces[-1]
        return best.strays[0].at - self._opened_at < 2 * PAUSE and not going_round

    def _findings(self) -> list[Finding]:
        faces = self.faces
        if self._foretold:
            # A throw that came while the rate was being found is not thrown again.
            tries = [faces, faces[1:]] if self._garbled else [faces]
        else:
            # An early tap may have been a slip.
            tries = [faces[first:] for first in range(len(faces) - THROWS + 1)]
        for some in (some for some in tries if len(set(some)) > 1):
            found = [
                finding
                for by_pause, heard in self._heard.items()
                for finding in findings(list(heard), some, by_pause=by_pause)
            ]
            # Faces that only rise or fall may be matched by a count, or by a best so far.
            steps = {(b > a) - (b < a) for a, b in pairwise(some)}
            rivals = {each.shape.outline for each in found if each.shape.fit == "whole"}
            if found and (self._foretold or {1, -1} <= steps or len(rivals) < 2):
                return sorted(found, key=lambda finding: finding.rank)
        return []

    def _why_not(self) -> Words:
        if not self._heard_any:
            return say("Nothing came from the die. Its sketch must print each throw to Serial.")
        if not self._heard[True]:
            return say("Only junk came. Name the sketch's rate, as in PORT@9600.")
        if len(self.faces) < THROWS:
            return say("Pairing was left unfinished.")
        return say(
            "Nothing that it printed shows those faces. Its last line was: %(line)s",
            line=self._heard[True][-1].text[:60],
        )
