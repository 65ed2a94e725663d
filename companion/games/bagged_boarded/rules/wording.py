"""Names and phrases that refusals, buttons and the log share."""

from functools import cache

from companion.engine.options import Step
from companion.engine.words import Words, joined, say, say_count
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import Action, ActionRow, Boost
from companion.games.bagged_boarded.model.state import Pile, Side

ROW_NAMES: dict[Side, str] = {"loose": "Reserve Loose", "bagged": "Reserve Bagged"}

SIDE_STEPS = {"loose": Step("loose", say("Loose")), "bagged": Step("bagged", say("Bagged"))}

PILE_NAMES: dict[Pile, Words] = {
    # Translators: the main pile of face-down comics.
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


def row_yield(action: Action, row: ActionRow | Boost) -> Words:
    """What a row gives, such as "draw 5, buy 2"; nothing for an action with no numbers."""
    count, buys = row.count, row.buys
    gives = {
        Action.MAIL_ORDER: say("draw %(count)s", count=count),
        Action.SELL: say("sell %(count)s", count=count),
        Action.BARGAIN_BIN: say("draw %(count)s", count=count),
        Action.AUTOGRAPH: say("sign %(count)s", count=count),
        Action.BAG_AND_BOARD: say("bag %(count)s", count=count),
        Action.DISPLAY: say("display %(count)s", count=count),
    }.get(action, say("use %(count)s", count=count))
    return joined([gives if count else "", say("buy %(count)s", count=buys) if buys else ""], ", ")


def boost_yield(action: Action, boost: Boost) -> Words:
    gives = row_yield(action, boost)
    return say("no fee") if boost.no_fee else say("%(gives)s more", gives=gives)


@cache
def cubes_in_words(cubes: int, travel: int = 0) -> Words:
    cost = say_count("%(count)s cube", "%(count)s cubes", cubes)
    return say("%(cubes)s and %(count)s for travel", cubes=cost, count=travel) if travel else cost
