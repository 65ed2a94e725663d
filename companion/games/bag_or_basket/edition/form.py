"""Bag or Basket?'s edition, laid out for a table with house rules or a board of its own."""

from dataclasses import replace

from companion.engine.editions.form import Editor, Field, Listing, Part, Section
from companion.engine.words import say
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import (
    GAME_ID,
    LANES,
    MOST_OWN_RULES,
    SHELVES,
    STANDS_A_LANE,
    Edition,
    Switches,
)
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules.setup import QUESTIONS

_PURSE = Field(("prices", "purse"), say("Starting cash"), "dollars")
_GOODS = (
    Field(("prices", "full"), say("Full price"), "dollars"),
    Field(("prices", "half"), say("On special"), "dollars"),
)
SWITCHES = Part(
    say("Switches"),
    tuple(
        Field(("switches", key), prompt, "choice", {False: no, True: yes})
        for key, (prompt, no, yes) in QUESTIONS.items()
        if key in Switches.__struct_fields__
    ),
    say("Where the rules can be read in two ways."),
)
ADVICE = Part(
    say("Advice"),
    (Field(("advice", "from_players"), say("Fewest shoppers")),),
    say("In a game this large, a detective may ask the others."),
)
DICE = Part(
    say("The d12"),
    (
        Field(("dice", "d6s"), say("Throws of the d6 before it")),
        Field(("dice", "red"), say("Faces that count as red")),
        Field(("dice", "special"), say("Throws that a special lasts")),
    ),
    say(
        "With other than 6 red faces, some lanes get only specials or only cameras, unless the "
        "lane is the number on the d6 before."
    ),
)
_PENALTIES = {
    "out": say("Out of the game"),
    "fine": say("A fine"),
    "disc": say("The disc is lost"),
    "throws": say("Throws missed"),
}
PLEA = Part(
    say("The plea"),
    (
        Field(
            ("plea", "let_off"),
            say("Faces of the d6 that let a shopper off"),
            "choice",
            {count: str(count) for count in range(1, 6)},
        ),
        Field(("plea", "penalty"), say("Otherwise"), "choice", _PENALTIES),
        Field(("plea", "fine"), say("If a fine, how much"), "dollars"),
        Field(("plea", "throws"), say("If throws, how many")),
    ),
)
SHOPPING = Part(
    say("The shopping"),
    (
        Field(("shopping", "goods"), say("Goods on a full list"), optional=True),
        Field(("shopping", "handbag"), say("Discs that a handbag holds"), optional=True),
    ),
    say("Leave them empty for a good from every stand, and a handbag that is never full."),
)
BOTS = Part(
    say("Bots"),
    (
        Field(("bots", "memory"), say("Memory, 0 to 100")),
        Field(("bots", "boldness"), say("Boldness, 0 to 100")),
    ),
    say(
        "With a memory of 100 they see and keep every pick-up. The bolder they are, the less they "
        "mind the cameras. At your table they never steal below 20, and steal everything above 80."
    ),
)
_SHELF_NAMES = (say("Left front"), say("Left back"), say("Right front"), say("Right back"))
SHELF_ENDS = Part(
    say("Shelves"),
    tuple(
        Field(("layout", shelf, end), label)
        for shelf, name in zip(SHELVES, _SHELF_NAMES, strict=True)
        for end, label in enumerate(
            (say("%(shelf)s, from", shelf=name), say("%(shelf)s, to", shelf=name))
        )
    ),
    say(
        "Tap beside a square to stretch a shelf to it, or tap a shelf's end to shorten it. All "
        "lanes are alike."
    ),
    picture=f"{GAME_ID}/floor_plan.html",
)
FLOOR = replace(
    SHELF_ENDS,
    title=say("Lanes and shelves"),
    fields=(
        Field(("layout", "lane_length"), say("Squares in each")),
        Field(("layout", "lanes"), say("How many")),
        *SHELF_ENDS.fields,
    ),
)
OWN_RULES = Part(
    say("Our own rules"),
    (
        Listing(
            ("own_rules",),
            say("Rule"),
            (Field(("title",), say("Heading"), "name"), Field(("text",), say("Text"), "text")),
            MOST_OWN_RULES,
            cards=True,
        ),
    ),
    say("They are shown under Rules and printed with the kit. The table sees to them."),
)


def _lane(lane: int) -> Part:
    fields: list[Field] = []
    for position in range((lane - 1) * STANDS_A_LANE, lane * STANDS_A_LANE):
        fields += (
            Field(
                ("stands", position, "name"), say("Stand %(number)s", number=position + 1), "name"
            ),
            Field(
                ("stands", position, "colour"),
                say("Disc %(number)s", number=position + 1),
                "choice",
                COLOURS,
            ),
        )
    return Part(say("Lane %(lane)s", lane=lane), tuple(fields))


STANDS = tuple(map(_lane, LANES))


def _own_prices(edition: Edition) -> Part:
    return Part(
        say("A price for each stand"),
        tuple(
            Field(("stands", position, "price"), stand.label, "dollars", optional=True)
            for position, stand in enumerate(edition.on_sale)
        ),
        say("Leave one empty for the full price. A special takes the same share off each."),
    )


def sections(edition: Edition) -> tuple[Section, ...]:
    return (
        Section(
            "rules",
            say("Prices and rules"),
            (Part(say("Prices"), (_PURSE, *_GOODS)), SHOPPING, ADVICE, DICE, PLEA, SWITCHES),
        ),
        Section(
            "stands",
            say("Stands"),
            (*STANDS[: edition.layout.lanes], _own_prices(edition)),
            say(
                "In each lane: left front, left back, right front, right back, back wall. The "
                "more stands share a colour, the harder a detective's guess."
            ),
        ),
        Section("floor", say("The floor"), (FLOOR,)),
        Section("own-rules", OWN_RULES.title, (OWN_RULES,)),
        Section("bots", BOTS.title, (BOTS,)),
    )


def fixable(state: State) -> tuple[Part, ...]:
    """Not the lanes, since pawns stand on them, nor the list, handbag or cash handed out."""
    if state.books:
        prices = Part(say("Prices"), _GOODS, say("What has been bought keeps its price."))
    else:
        prices = Part(
            say("Prices"), (_PURSE, *_GOODS), say("A whole paper list is added up with these.")
        )
    shelves, stands = (SHELF_ENDS,) if state.floor else (), STANDS[: state.edition.layout.lanes]
    rules = (prices, ADVICE, DICE, PLEA, SWITCHES, *((BOTS,) if state.bots else ()))
    return (*rules, *shelves, *stands, _own_prices(state.edition))


EDITOR: Editor[State, Edition] = Editor(
    sections=sections, fixable=fixable, own_name="Our house rules", tick=say("As we play it")
)
