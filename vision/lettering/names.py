"""Which of a list's names a card's print spells.

Each name is scored against the reader's chances for every letter, not against its best reading, so
print that is too faint to be read alone still tells names apart.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from vision.lettering.lines import Lettering, Line, phrases, prominence
from vision.lettering.model import letters
from vision.pictures import Array
from vision.quads import area, extent

# In natural logarithms of chance: what a letter that fits earns, and the most that a letter
# costs which is wrong, or stands before or after the name.
_EARNS, _WRONG, _STRAY = 2.5, 8.0, 0.7
_NUMBER_EARNS = 4.0
_LIKELY, _LIKELY_FIT, _CLEAR_FIT = 3.0, 0.3, 0.75
_LEAD, _FAINT_FIT, _LEGIBLE = 2.0, -0.4, 0.85
"""Where no title is legible, one that fits poorly is likely if it is this far ahead of the rest."""

_NUMBERED = re.compile(r"(?i)(.*?[^\W\d].*?)[\s#_-]+(?:no\.? ?)?(\d{1,4})")
_NUMBER = re.compile(r"(?:no|nr|n|issue)?0*(\d{1,4})")


@dataclass(frozen=True)
class Guess:
    name: str
    score: float
    fit: float
    """1 if every letter of the title is there, and no other."""
    number: float
    """How surely the name's number was read. 1 if it has none."""

    @property
    def clear(self) -> bool:
        return self.number > 0.9 and self.fit > _CLEAR_FIT


class Names:
    """A number that ends a name, as in "Rat Man 4", may be printed anywhere on the card."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = [name for name in dict.fromkeys(names) if letters(name)]
        parts = [_NUMBERED.fullmatch(name) for name in self._names]
        titles = [letters(p[1] if p else n) for n, p in zip(self._names, parts, strict=True)]
        self._numbers = [str(int(part[2])) if part else "" for part in parts]
        spelt = {title: index for index, title in enumerate(dict.fromkeys(titles))}
        self._title_of = np.array([spelt[title] for title in titles], int)
        self._alphabet = {letter: code for code, letter in enumerate({"", *"".join(spelt)})}
        self._lengths = np.array([len(title) for title in spelt], int)
        self._codes = np.zeros((len(spelt), self._lengths.max(initial=1)), int)
        for codes, title in zip(self._codes, spelt, strict=True):
            codes[: len(title)] = [self._alphabet[letter] for letter in title]

    def guesses(self, lettering: Lettering) -> list[Guess]:
        """The likely ones, best first."""
        full = _EARNS * self._lengths
        scores, as_title = np.full((2, len(full)), -np.inf)
        spelt_out, legible = np.zeros(len(full), bool), False
        for phrase in phrases(lettering.lines):
            earned = self._earned(phrase)
            stands_out = min(prominence(line.quad, lettering.card) for line in phrase)
            scores = np.maximum(scores, earned - (1 - stands_out) * (abs(earned) + _LIKELY))
            spelt_out |= self._spelt_out(earned)
            if stands_out == 1 and len(phrase) == 1:
                as_title = np.maximum(as_title, earned)
                legible |= phrase[0].spelling.sureness > _LEGIBLE and phrase[0].weight > 2
        fits, numbers = scores / full, numbers_on(lettering)
        likely = spelt_out | (scores > _LIKELY) & (fits > _LIKELY_FIT)
        if not (likely.any() or legible):
            runner_up = np.sort([-np.inf, -np.inf, *as_title])[-2]
            likely = as_title > np.maximum(runner_up + _LEAD, _FAINT_FIT * full)
        found = []
        for index in np.flatnonzero(likely[self._title_of]):
            title, number = self._title_of[index], self._numbers[index]
            chance = numbers.get(number, 0)
            score = scores[title] + _NUMBER_EARNS * chance
            found.append(Guess(self._names[index], score, fits[title], chance if number else 1))
        return sorted(found, key=lambda guess: -guess.score)

    def is_title(self, phrase: Sequence[Line]) -> bool:
        """Whether this print, all by itself, clearly spells a name."""
        return bool(self._spelt_out(self._earned(phrase)).any())

    def _spelt_out(self, earned: Array) -> Array:
        return np.asarray(earned > np.maximum(_CLEAR_FIT * _EARNS * self._lengths, 2 * _LIKELY))

    def _earned(self, phrase: Sequence[Line]) -> Array:
        """For each title, over all the ways to lay its letters along the line."""
        steps = [step for line in phrase for step in line.spelling.steps]
        chances = np.full((len(steps), len(self._alphabet)), np.exp(-_WRONG))
        for row, step in zip(chances, steps, strict=True):
            for letter in step.keys() & self._alphabet.keys():
                row[self._alphabet[letter]] += step[letter]
        at_letter, past_letter = np.zeros((2, *self._codes.shape))
        last = np.arange(len(self._codes)), self._lengths - 1
        before, after = 1.0, np.zeros(len(self._codes))
        for row in chances:
            nothing, either = row[self._alphabet[""]], at_letter + past_letter
            reached = np.roll(either, 1, axis=1)
            reached[:, 0] = before
            at_letter, past_letter = (at_letter + reached) * row[self._codes], either * nothing
            stray = max(nothing, np.exp(-_STRAY))
            before, after = before * stray, np.maximum(after * stray, at_letter[last])
        return np.asarray(np.log(after + 1e-300) + _EARNS * self._lengths)


def numbers_on(lettering: Lettering) -> dict[str, float]:
    """How likely each is to be the card's own: one that stands alone, or ends a line, high up."""
    found: dict[str, float] = {}
    for line in lettering.lines:
        text, chance = line.spelling.text, line.spelling.sureness
        if re.search(r"\d ?[¢c%]|[$€£] ?\d|\d[.,/]\d", text):
            continue  # A price, or some such.
        if alone := _NUMBER.fullmatch(letters(text)):
            number = alone[1]
        elif ending := re.search(r"(?<!\d)\d{1,4}$", text):
            number, chance = str(int(ending[0])), 0.6 * chance
        else:
            continue
        chance *= prominence(line.quad, lettering.card) ** 0.5
        found[number] = max(found.get(number, 0), chance)
    return found


def title_on(lettering: Lettering) -> str:
    """The largest print as it was read, for a card that is on no list. Empty if it is unclear."""

    def is_clear(line: Line) -> bool:
        text, sure = line.spelling.text, line.spelling.sureness > 0.9
        large = prominence(line.quad, lettering.card) == 1
        return sure and large and len(letters(text)) > 1 and not _NUMBER.fullmatch(letters(text))

    clear = [(extent(line.quad)[1], line) for line in lettering.lines if is_clear(line)]
    tallest = max((height for height, _ in clear), default=0)
    runs = phrases([line for height, line in clear if height > 0.7 * tallest])
    best = max(runs, key=lambda run: sum(area(line.quad) for line in run), default=())
    return " ".join(re.sub(r"[\s#]+\d+$", "", line.spelling.text) for line in best)
