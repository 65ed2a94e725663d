"""Names and phrases that refusals, buttons and the log share."""

from companion.engine.options import Step
from companion.engine.words import Words, joined, say
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.state import Pile, Side

ROW_NAMES: dict[Side, str] = {"loose": "Reserve Loose", "bagged": "Reserve Bagged"}

SIDE_STEPS = {"loose": Step("loose", say("Loose")), "bagged": Step("bagged", say("Bagged"))}

PILE_NAMES: dict[Pile, Words] = {
    "supply": say("Supply"),
    "supply_discard": say("Supply discard"),
    "bin": "Bargain Bin",
    "bin_discard": say("Bargain Bin discard"),
    "swag": "Swag",
    "preview": "Sneak Preview",
    "loose": say("Face-down loose comics"),
    "bagged": say("Face-down bagged comics"),
    "drawn": say("Drawn cards"),
}

ANOTHER_POWER = say("Another superpower")


def power_name(name: str) -> Words:
    """Only the one that stands for any other is ours to translate."""
    return ANOTHER_POWER if name == ANOTHER_POWER.text else name


def publisher_name(edition: Edition, publisher: str) -> Words:
    """One that we made up goes by its number."""
    if publisher not in edition.made_up:
        return publisher
    number = list(edition.publisher_places).index(publisher) + 1
    return say("Unnamed publisher %(number)s", number=number)


def row_yield(action: Action, count: int, buys: int) -> Words:
    """What a row gives, such as "draw 5, buy 2"; nothing for an action with no numbers."""
    gives = {
        Action.MAIL_ORDER: say("draw %(count)s", count=count),
        Action.SELL: say("sell %(count)s", count=count),
        Action.BARGAIN_BIN: say("draw %(count)s", count=count),
        Action.AUTOGRAPH: say("sign %(count)s", count=count),
        Action.BAG_AND_BOARD: say("bag %(count)s", count=count),
        Action.DISPLAY: say("display %(count)s", count=count),
    }.get(action, say("use %(count)s", count=count))
    return joined([gives if count else "", say("buy %(count)s", count=buys) if buys else ""], ", ")


def boost_yield(action: Action, count: int, buys: int, no_fee: bool) -> Words:
    return say("no fee") if no_fee else say("%(gives)s more", gives=row_yield(action, count, buys))
