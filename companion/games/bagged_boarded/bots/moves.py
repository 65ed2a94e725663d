"""What a bot holds, and what it does."""

from collections.abc import Sequence

from msgspec import Struct

from companion.engine.commands import Command
from companion.engine.options import Option, Pick, PickSeveral
from companion.games.bagged_boarded.edition.catalogue import CardId


class Secrets(Struct, frozen=True):
    """A player's face-down comics, and the cards that they have drawn to choose from."""

    loose: tuple[CardId, ...]
    bagged: tuple[CardId, ...]
    drawn: tuple[CardId, ...] = ()


class TrueMove(Struct, frozen=True):
    """A command, and the `cards` that it only counts: the ones bought, bagged or unbagged."""

    command: Command
    cards: Sequence[CardId] = ()


def offered(option: Option, field: str) -> Pick | PickSeveral | None:
    picks = (blank for blank in option.blanks if isinstance(blank, Pick | PickSeveral))
    return next((pick for pick in picks if pick.field == field), None)
