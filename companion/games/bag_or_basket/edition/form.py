"""Bag or Basket?'s edition, laid out for a table with house rules or a board of its own."""

from typing import get_args

from companion.engine.edition_form import Editor, Field, Part, Section
from companion.games.bag_or_basket.edition.facts import (
    LANES,
    SHELVES,
    STANDS_A_LANE,
    Colour,
    Edition,
    Switches,
)
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules.setup import QUESTIONS

_COLOURS = {colour: colour for colour in get_args(Colour)}

_PURSE = Field(("prices", "purse"), "Starting cash", "dollars")
_GOODS = (
    Field(("prices", "full"), "Full price", "dollars"),
    Field(("prices", "half"), "On special", "dollars"),
)
SWITCHES = Part(
    "Switches",
    tuple(
        Field(("switches", key), prompt, "choice", {False: no, True: yes})
        for key, (prompt, no, yes) in QUESTIONS.items()
        if key in Switches.__struct_fields__
    ),
    "Where the rules can be read in two ways.",
)
ADVICE = Part(
    "Advice",
    (Field(("advice", "from_players"), "Fewest shoppers"),),
    "In a game this large, a detective may ask the others.",
)
LENGTH = Part("Lanes", (Field(("layout", "lane_length"), "Squares in each"),))
SHELF_ENDS = Part(
    "Shelves",
    tuple(
        Field(("layout", shelf, end), f"{shelf.replace('_', ' ').capitalize()}, {word}")
        for shelf in SHELVES
        for end, word in enumerate(("from", "to"))
    ),
    "The squares from which each is reached, counted from the front.",
)


def _lane(lane: int) -> Part:
    fields: list[Field] = []
    for position in range((lane - 1) * STANDS_A_LANE, lane * STANDS_A_LANE):
        fields += (
            Field(("stands", position, "name"), f"Stand {position + 1}", "name"),
            Field(("stands", position, "colour"), f"Disc {position + 1}", "choice", _COLOURS),
        )
    return Part(f"Lane {lane}", tuple(fields))


STANDS = tuple(map(_lane, LANES))


def sections(edition: Edition) -> tuple[Section, ...]:
    return (
        Section("rules", "Prices and rules", (Part("Prices", (_PURSE, *_GOODS)), ADVICE, SWITCHES)),
        Section(
            "stands",
            "Stands",
            STANDS,
            "In each lane: left front, left back, right front, right back, back wall. The more "
            "stands share a colour, the harder a detective's guess.",
        ),
        Section("floor", "The floor", (LENGTH, SHELF_ENDS)),
    )


def fixable(state: State) -> tuple[Part, ...]:
    """Not the lanes' length, since pawns stand on them, nor cash that has been handed out."""
    if state.books:
        prices = Part("Prices", _GOODS, "What has been bought keeps its price.")
    else:
        prices = Part("Prices", (_PURSE, *_GOODS), "A whole paper list is added up with these.")
    return (prices, ADVICE, SWITCHES, *((SHELF_ENDS,) if state.floor else ()), *STANDS)


EDITOR: Editor[State] = Editor(
    sections=sections, fixable=fixable, own_name="Our house rules", tick="As we play it"
)
