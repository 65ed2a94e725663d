"""Bagged & Boarded's edition, laid out as an owner finds it in the box."""

from companion.engine.edition_form import Editor, Field, Kind, Listing, Part, Section
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import (
    COUNTED,
    MOST_BOOSTS,
    MOST_CARDS,
    MOST_ROWS,
    MOST_SLOTS,
    PLAYERS,
    SHOPPING,
    SINGLE_ROW,
    TRACK_SPACES,
    Action,
    board_side,
)
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules.ending import declaring, guesses

SIDES = {"small_side": "2–3", "large_side": "4–6"}
_TURNS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_PLACES = {"home": "Home", "store": "Store", "convention": "Convention"}


def _table(key: str, kind: Kind, **labels: str) -> tuple[Field, ...]:
    return tuple(Field((key, name), label, kind) for name, label in labels.items())


def _column(key: str, label: str, **choices: str) -> Field:
    return Field((key,), label, "choice", choices)


def _either(key: str, label: str, no: str, yes: str) -> Field:
    return Field((key,), label, "choice", {False: no, True: yes})


HERO_VALUES = Part(
    "Hero values",
    tuple(Field(("hero_track", n), f"{x} displayed", "cents") for n, x in enumerate(TRACK_SPACES)),
)
SET_VALUES = Part(
    "Sets",
    tuple(Field(("set_values", n), f"Set of {x}", "cents") for n, x in enumerate(TRACK_SPACES[1:])),
    "What each scores at the end.",
)
PRICES = Part(
    "Prices",
    _table(
        "prices",
        "cents",
        chore="A cube on Chores",
        mail_order="Mail Order",
        bargain_bin="Bargain Bin",
        sneak_preview="Sneak Preview",
        grading="Grading fee",
        least_signed_sale="Least for a signed comic",
        displayed_autograph="Autograph on display",
    ),
)
TIES = Part(
    "Tied prizes",
    _table("prices", "cents", shared_prize_step="Shares round down to"),
    "Players who tie on an endgame card share its prizes.",
)
CROSSOVERS = Part("Crossovers", (guesses.CROSSOVERS,))
RESERVE_SLOTS = Part(
    "Reserve rows",
    tuple(
        Field(
            ("reserve", f"{side}_slots"),
            f"Slots in Reserve {side.title()}",
            "choice",
            {count: str(count) for count in range(2, MOST_SLOTS + 1)},
        )
        for side in ("loose", "bagged")
    ),
)
TRAVEL = Part(
    "Travel",
    _table("travel", "number", store="To the store", convention="To the convention"),
    "In time cubes.",
)
EACH_DAY = Part(
    "Each day",
    (
        Field(("time_cubes",), "Time cubes"),
        Field(("bag_limit",), "Most bagged comics"),
        Field(("swag_cards",), "Cards onto Swag"),
        Field(("sneak_preview_cards",), "Cards in Sneak Preview"),
        Field(("reserve", "sinking_slots"), "Reserve slots that sink"),
    ),
)
THE_START = Part(
    "The start",
    (
        Field(("allowance",), "Starting cash", "cents"),
        *_table("draft", "number", hand="Draft hand", loose="Kept loose", bagged="Kept bagged"),
    ),
)
SUPERPOWERS = Part(
    "Superpowers",
    (
        Listing(
            ("superpowers",),
            "Superpower",
            (
                Field(("name",), "Name", "name"),
                _column(
                    "kind", "Kind", immediate="Immediate", one_time="One-time", ongoing="Ongoing"
                ),
                _column(
                    "effect",
                    "The companion",
                    by_hand="only shows the text",
                    sell_at_full_value="sells at full value",
                    sign="signs comics",
                    cheaper_store_travel="cuts travel to the store",
                ),
                Field(("count",), "Comics or cubes", optional=True),
                Field(("text",), "Text", "text"),
            ),
            MOST_CARDS,
            cards=True,
        ),
    ),
    "We know only three. A name is enough; you play the effect by hand, with corrections.",
)
ENDGAME_CARDS = Part(
    "Endgame cards",
    (
        Listing(
            ("endgame_cards",),
            "Card",
            (
                Field(("name",), "Name", "name"),
                _column("kind", "It pays", most="for the most", each="for each", by_hand="by hand"),
                Field(("prizes",), "Prizes, best first", "amounts"),
                _either("crossover", "Of these", "comics", "crossovers"),
                _either("signed", "That are", "signed or not", "signed"),
                _column(
                    "zone",
                    "And lie",
                    any="anywhere",
                    loose="loose",
                    bagged="bagged",
                    displayed="on display",
                ),
                _either("of_publisher", "From", "any publisher", "its publisher"),
            ),
            MOST_CARDS,
            cards=True,
        ),
    ),
    "We know only one. Those that you don't add here, you settle by hand.",
)


def sections(edition: Edition) -> tuple[Section, ...]:
    return (
        Section("money", "Values and prices", (HERO_VALUES, SET_VALUES, PRICES, TIES, CROSSOVERS)),
        Section("slabs", "Grading slabs", tuple(map(_slabs, PLAYERS)), "Each slab of the stack."),
        *(
            Section(
                side.replace("_", "-"),
                f"Boards for {players}",
                tuple(_rows(edition, action, side) for action in Action if action != Action.CHORES),
                f"Turn both boards to the side for {players} players. The top row comes first.",
            )
            for side, players in SIDES.items()
        ),
        Section(
            "boosts",
            "Boosts and travel",
            (*_boosts(edition), TRAVEL),
            "These hold for both sides of the boards.",
        ),
        Section(
            "publishers",
            "Publishers and heroes",
            _publishers(edition),
            "We know most names, but not who belongs with whom. Take any one hero's issues 6 and 7 "
            "from the box: they fix all of that publisher's crossovers.",
        ),
        Section("superpowers", "Superpowers", (SUPERPOWERS,)),
        Section("endgame-cards", "Endgame cards", (ENDGAME_CARDS,)),
        Section(
            "set-up",
            "Set-up",
            (
                RESERVE_SLOTS,
                EACH_DAY,
                THE_START,
                *(part for count in PLAYERS for part in (_dealing(count), _turn_order(count))),
            ),
        ),
        Section("actions", "Names of the actions", tuple(map(_action, Action))),
    )


def first_look(edition: Edition) -> tuple[Section, ...]:
    """What matters most, for the short page before the first game."""
    whole = {section.id: section for section in sections(edition)}
    return (
        Section("board", "On the boards", (HERO_VALUES, RESERVE_SLOTS)),
        *(whole[key] for key in ("slabs", "publishers", "endgame-cards")),
    )


def fixable(state: State) -> tuple[Part, ...]:
    """Not the cards or the reserve slots, which the game is made of, nor what is dealt already.

    Once it is over, only the placeholders that its score rests on.
    """
    edition, players = state.edition, len(state.players)
    if declaring.is_over(state):
        return tuple(guesses.guess(edition, place).part for place in declaring.score(state).assumed)
    dealt = {each.card for each in state.setup.endgame}
    prizes = (
        Part(card.name, (Field(("endgame_cards", n, "prizes"), "Prizes, best first", "amounts"),))
        for n, card in enumerate(edition.endgame_cards)
        if card.name in dealt and card.kind != "by_hand"
    )
    side = board_side(players)
    rows = (_rows(edition, action, side) for action in Action if action != Action.CHORES)
    return (
        HERO_VALUES,
        _slabs(players, "Those that have been taken change too."),
        *prizes,
        TIES,
        CROSSOVERS,
        SET_VALUES,
        PRICES,
        _turn_order(players, "Once play has begun, cash and cubes stay as they are."),
        *((*rows, *_boosts(edition), TRAVEL) if state.referee else ()),
    )


def _slabs(players: int, hint: str = "") -> Part:
    place = ("player_counts", PLAYERS.index(players), "slabs")
    return Part(f"Slabs for {players} players", (Field(place, "The stack", "stack"),), hint)


def _dealing(players: int) -> Part:
    labels = {
        "publishers": "Publishers",
        "superpowers": "Superpowers",
        "bargain_bin": "Cards in the Bargain Bin",
        "closed_loose_slots": "Closed loose slots",
    }
    place = ("player_counts", PLAYERS.index(players))
    fields = tuple(Field((*place, key), label) for key, label in labels.items())
    return Part(f"Set-up for {players} players", fields)


def _turn_order(players: int, hint: str = "") -> Part:
    place, turns = ("player_counts", PLAYERS.index(players)), tuple(enumerate(_TURNS[:players]))
    fields = (
        *(Field((*place, "forfeits", n), f"{turn}: cubes set aside") for n, turn in turns),
        *(Field((*place, "extra_money", n), f"{turn}: extra cash", "cents") for n, turn in turns),
    )
    return Part(f"Day 1 for {players} players", fields, hint or "By turn order.")


def _gives(edition: Edition, action: Action, *, optional: bool = False) -> tuple[Field, ...]:
    space = edition.space(action)
    in_use = any(each.count for each in (*space.small_side, *space.large_side)) or any(
        each.count for each in space.boosts
    )
    verb = COUNTED.get(action, "grade" if in_use else "")
    count = Field(("count",), verb.title(), optional=optional or action not in COUNTED)
    buys = Field(("buys",), "Buy", optional=optional)
    return (count, buys) if action in SHOPPING else (count,) if verb else ()


def _rows(edition: Edition, action: Action, side: str) -> Part:
    place = ("actions", action.value)
    title = f"{edition.space(action).name} ({SIDES[side]})"
    cubes = Field(("cubes",), "Cubes")
    if action in SINGLE_ROW:
        return Part(title, (Listing((*place, side), "Row", (cubes,), 1),))
    open_from = Field(("players",), "Players", "choice", {n: f"{n}+" for n in PLAYERS})
    (other,) = SIDES.keys() - {side}
    like = (f"Copy the {SIDES[other]} side", (*place, other))
    columns = (cubes, *_gives(edition, action), open_from)
    return Part(title, (Listing((*place, side), "Row", columns, MOST_ROWS, like=like),))


def _boosts(edition: Edition) -> tuple[Part, ...]:
    parts = []
    for action in Action:
        if action in COUNTED or action is Action.GRADE:
            fee = (_either("no_fee", "Fee", "as usual", "none"),) if action not in COUNTED else ()
            columns = (Field(("cubes",), "Cubes"), *_gives(edition, action, optional=True), *fee)
            boosts = Listing(("actions", action.value, "boosts"), "Boost", columns, MOST_BOOSTS)
            parts.append(Part(f"{edition.space(action).name} boosts", (boosts,)))
    return tuple(parts)


def _action(action: Action) -> Part:
    place = ("actions", action.value)
    name = Field((*place, "name"), "Name", "name")
    where = Field((*place, "place"), "Where", "choice", _PLACES)
    title = f"Action {list(Action).index(action) + 1}"
    return Part(title, (name,) if action is Action.CHORES else (name, where))


def _publishers(edition: Edition) -> tuple[Part, ...]:
    labels = ("One hero", "shares issue 6 with", "and issue 7 with", "The fourth hero")
    return tuple(
        Part(
            f"Publisher {n + 1}",
            (
                Field(("publishers", n, "name"), "Name", "name"),
                *(Field(("publishers", n, "heroes", k), x, "name") for k, x in enumerate(labels)),
            ),
            whole=("publishers", n),
            suggestions=edition.catalogue.heroes,
        )
        for n in range(len(edition.publishers))
    )


EDITOR: Editor[State] = Editor(
    sections=sections,
    fixable=fixable,
    own_name="Our box",
    tick="As in my box",
    guess=guesses.guess,
    giving_way=guesses.giving_way,
)
