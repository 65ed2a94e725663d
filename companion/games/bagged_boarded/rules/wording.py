"""Small pieces of English that refusals, buttons and the log share."""

from collections.abc import Iterable

from companion.engine.options import Step
from companion.engine.words import say
from companion.games.bagged_boarded.edition.parts import COUNTED, Action
from companion.games.bagged_boarded.model.state import Pile, Side

ROW_NAMES: dict[Side, str] = {"loose": "Reserve Loose", "bagged": "Reserve Bagged"}

SIDE_STEPS = {"loose": Step("loose", say("Loose")), "bagged": Step("bagged", say("Bagged"))}

PILE_NAMES: dict[Pile, str] = {
    "supply": "Supply",
    "supply_discard": "Supply discard",
    "bin": "Bargain Bin",
    "bin_discard": "Bargain Bin discard",
    "swag": "Swag",
    "preview": "Sneak Preview",
    "loose": "Face-down loose comics",
    "bagged": "Face-down bagged comics",
    "drawn": "Drawn cards",
}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    *others, last = list(words) or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def row_yield(action: Action, count: int, buys: int) -> str:
    """What a row gives, such as "draw 5, buy 2"; nothing for an action with no numbers."""
    parts = (count and f"{COUNTED.get(action, 'use')} {count}", buys and f"buy {buys}")
    return ", ".join(part for part in parts if part)


def boost_yield(action: Action, count: int, buys: int, no_fee: bool) -> str:
    return "no fee" if no_fee else f"{row_yield(action, count, buys)} more"
