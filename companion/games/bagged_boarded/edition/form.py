"""Bagged & Boarded's edition, laid out as an owner finds it in the box."""

from collections.abc import Iterator, Sequence

from companion.engine.editions.fixes import Fact
from companion.engine.editions.form import Editor, Field, Kind, Listing, Part, Section
from companion.engine.typed_files import Place, dotted
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.mending import after_editing
from companion.games.bagged_boarded.edition.parts import (
    ACTIONS,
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
    set_up_for,
)
from companion.games.bagged_boarded.model.state import Referee, State
from companion.games.bagged_boarded.rules.box import guessed_amounts
from companion.games.bagged_boarded.rules.ending import declaring, guesses
from companion.games.bagged_boarded.rules.wording import ROW_NAMES

SIDES = {"small_side": "2–3", "large_side": "4–6"}
_TURNS = (say("1st"), say("2nd"), say("3rd"), say("4th"), say("5th"), say("6th"))
_PLACES = {"home": say("Home"), "store": say("Store"), "convention": say("Convention")}
_VERBS = {
    "draw": say("Draw"),
    "sell": say("Sell"),
    "sign": say("Sign"),
    "bag": say("Bag up"),
    "display": say("Display"),
    "grade": say("Grade"),
}


def _table(key: str, kind: Kind, **labels: Words) -> tuple[Field, ...]:
    return tuple(Field((key, name), label, kind) for name, label in labels.items())


def _column(key: str, label: Words, **choices: Words) -> Field:
    return Field((key,), label, "choice", choices)


def _either(key: str, label: Words, no: Words, yes: Words) -> Field:
    return Field((key,), label, "choice", {False: no, True: yes})


HERO_VALUES = Part(
    say("Hero values"),
    tuple(
        Field(("hero_track", n), say("%(count)s displayed", count=x), "cents")
        for n, x in enumerate(TRACK_SPACES)
    ),
)
SET_VALUES = Part(
    say("Sets"),
    tuple(
        Field(("set_values", n), say("Set of %(size)s", size=x), "cents")
        for n, x in enumerate(TRACK_SPACES[1:])
    ),
    say("What each scores at the end."),
)
PRICES = Part(
    say("Prices"),
    _table(
        "prices",
        "cents",
        chore=say("A cube on Chores"),
        mail_order="Mail Order",
        bargain_bin="Bargain Bin",
        sneak_preview="Sneak Preview",
        grading=say("Grading fee"),
        least_signed_sale=say("Least for a signed comic"),
        displayed_autograph=say("Autograph on display"),
    ),
)
TIES = Part(
    say("Tied prizes"),
    _table("prices", "cents", shared_prize_step=say("Shares round down to")),
    say("Players who tie on an endgame card share its prizes."),
)
CROSSOVERS = Part(say("Crossovers"), (guesses.CROSSOVERS,))
RESERVE_SLOTS = Part(
    say("Reserve rows"),
    tuple(
        Field(
            ("reserve", f"{side}_slots"),
            say("Slots in %(row)s", row=row),
            "choice",
            {count: str(count) for count in range(2, MOST_SLOTS + 1)},
        )
        for side, row in ROW_NAMES.items()
    ),
)
TRAVEL = Part(
    say("Travel"),
    _table("travel", "number", store=say("To the store"), convention=say("To the convention")),
    say("In time cubes."),
)
EACH_DAY = Part(
    say("Each day"),
    (
        Field(("time_cubes",), say("Time cubes")),
        Field(("bag_limit",), say("Most bagged comics")),
        Field(("swag_cards",), say("Cards onto Swag")),
        Field(("sneak_preview_cards",), say("Cards in Sneak Preview")),
        Field(("reserve", "sinking_slots"), say("Reserve slots that sink")),
    ),
)
THE_START = Part(
    say("The start"),
    (
        Field(("allowance",), say("Starting cash"), "cents"),
        *_table(
            "draft",
            "number",
            hand=say("Draft hand"),
            loose=say("Kept loose"),
            bagged=say("Kept bagged"),
        ),
    ),
)
SUPERPOWERS = Part(
    say("Superpowers"),
    (
        Listing(
            ("superpowers",),
            say("Superpower"),
            (
                Field(("name",), say("Name"), "name"),
                _column(
                    "kind",
                    say("Kind"),
                    immediate=say("Immediate"),
                    one_time=say("One-time"),
                    ongoing=say("Ongoing"),
                ),
                _column(
                    "effect",
                    say("The companion"),
                    by_hand=say("only shows the text"),
                    sell_at_full_value=say("sells at full value"),
                    sign=say("signs comics"),
                    cheaper_store_travel=say("cuts travel to the store"),
                ),
                Field(("count",), say("Comics or cubes"), optional=True),
                Field(("text",), say("Text"), "text"),
            ),
            MOST_CARDS,
            cards=True,
        ),
    ),
    say("We know only three. A name is enough; you play the effect by hand, with corrections."),
)
ENDGAME_CARDS = Part(
    say("Endgame cards"),
    (
        Listing(
            ("endgame_cards",),
            say("Card"),
            (
                Field(("name",), say("Name"), "name"),
                _column(
                    "kind",
                    say("It pays"),
                    most=say("for the most"),
                    each=say("for each"),
                    by_hand=say("by hand"),
                ),
                Field(("prizes",), say("Prizes, best first"), "amounts"),
                _either("crossover", say("Of these"), say("comics"), say("crossovers")),
                _either("signed", say("That are"), say("signed or not"), say("signed")),
                _column(
                    "zone",
                    say("And lie"),
                    any=say("anywhere"),
                    loose=say("loose"),
                    bagged=say("bagged"),
                    displayed=say("on display"),
                ),
                _either("of_publisher", say("From"), say("any publisher"), say("its publisher")),
                Field(("text",), say("Text"), "text"),
            ),
            MOST_CARDS,
            cards=True,
        ),
    ),
    say("We know only one. Those that you don't add here, you settle by hand."),
)


def sections(edition: Edition) -> tuple[Section, ...]:
    return (
        Section(
            "money", say("Values and prices"), (HERO_VALUES, SET_VALUES, PRICES, TIES, CROSSOVERS)
        ),
        Section(
            "slabs",
            say("Grading slabs"),
            tuple(map(_slabs, PLAYERS)),
            say("Each slab of the stack."),
        ),
        *(
            Section(
                side.replace("_", "-"),
                say("Boards for %(side)s", side=players),
                tuple(_rows(edition, action, side) for action in Action if action != Action.CHORES),
                say(
                    "Turn both boards to the side for %(side)s players. The top row comes first.",
                    side=players,
                ),
            )
            for side, players in SIDES.items()
        ),
        Section(
            "boosts",
            say("Boosts and travel"),
            (*_boosts(edition), TRAVEL),
            say("These hold for both sides of the boards."),
        ),
        Section(
            "publishers",
            say("Publishers and heroes"),
            _publishers(edition),
            say(
                "We know most names, but not who belongs with whom. Take any one hero's issues 6 "
                "and 7 from the box: they fix all of that publisher's crossovers."
            ),
        ),
        Section("superpowers", say("Superpowers"), (SUPERPOWERS,)),
        Section("endgame-cards", say("Endgame cards"), (ENDGAME_CARDS,)),
        Section(
            "set-up",
            say("Set-up"),
            (
                RESERVE_SLOTS,
                EACH_DAY,
                THE_START,
                *(part for count in PLAYERS for part in (_dealing(count), _turn_order(count))),
            ),
        ),
        Section("actions", say("Names of the actions"), tuple(map(_action, Action))),
    )


def first_look(edition: Edition) -> tuple[Section, ...]:
    """What matters most, for the short page before the first game."""
    whole = {section.id: section for section in sections(edition)}
    return (
        Section("board", say("On the boards"), (HERO_VALUES, RESERVE_SLOTS)),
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
        Part(
            card.name,
            (Field(("endgame_cards", n, "prizes"), say("Prizes, best first"), "amounts"),),
        )
        for n, card in enumerate(edition.endgame_cards)
        if card.name in dealt and card.kind != "by_hand"
    )
    side = board_side(players)
    rows = (_rows(edition, action, side) for action in Action if action != Action.CHORES)
    return (
        HERO_VALUES,
        _slabs(players, say("Those that have been taken change too.")),
        *prizes,
        TIES,
        CROSSOVERS,
        SET_VALUES,
        PRICES,
        _turn_order(players, say("Once play has begun, only what we assumed is put right.")),
        *((*rows, *_boosts(edition), TRAVEL) if state.referee else ()),
    )


def asked_now(state: State) -> tuple[str, ...]:
    """The unchecked places that something in this game has rested on so far."""
    if declaring.is_over(state):
        return declaring.score(state).assumed
    places = [place for _, place in guessed_amounts.places(state)]
    if any(each.slab is not None for player in state.players for each in player.sets):
        stack = set_up_for(len(state.players), "slabs")
        places += guesses.unchecked(state.edition, stack)
    if state.referee and not state.ending:
        places += guesses.unchecked(state.edition, *_refereed_by(state, state.referee))
    return tuple(dict.fromkeys(places))


def _refereed_by(state: State, referee: Referee) -> Iterator[Place]:
    """What the referee goes by today, for as long as an answer can still change the day."""
    players = len(state.players)
    if referee.stage == "setup" and not state.watched:
        yield from RESERVE_SLOTS.places
    forfeits = set_up_for(players, "forfeits")
    unread = any(state.edition.assumed(*forfeits, turn) for turn in range(players))
    if unread and state.day == 1 and referee.stage in ("draft", "claiming"):
        yield forfeits
    for cubes in referee.placed:
        if cubes.row is not None:
            yield ("actions", cubes.action.value, board_side(players))


def fixable_by(state: State, facts: Sequence[Fact]) -> tuple[Part, ...]:
    """With the questions that these facts answer, which may be about a whole list."""
    parts, given = fixable(state), {fact.place for fact in facts}
    given -= {dotted(place) for part in parts for place in part.places}
    answered = [guesses.guess(state.edition, at).part for at in asked_now(state) if at in given]
    over = {dotted(part.places[0]) + "." for part in answered}
    return (*answered, *(x for x in parts if not dotted(x.places[-1]).startswith(tuple(over))))


def _slabs(players: int, hint: Words = "") -> Part:
    place = set_up_for(players, "slabs")
    return Part(
        say("Slabs for %(count)s players", count=players),
        (Field(place, say("The stack"), "stack"),),
        hint,
    )


def _dealing(players: int) -> Part:
    labels = {
        "publishers": say("Publishers"),
        "superpowers": say("Superpowers"),
        "bargain_bin": say("Cards in the Bargain Bin"),
        "closed_loose_slots": say("Closed loose slots"),
    }
    place = set_up_for(players)
    fields = tuple(Field((*place, key), label) for key, label in labels.items())
    return Part(say("Set-up for %(count)s players", count=players), fields)


def _turn_order(players: int, hint: Words = "") -> Part:
    place, turns = set_up_for(players), tuple(enumerate(_TURNS[:players]))
    fields = (
        *(
            Field((*place, "forfeits", n), say("%(turn)s: cubes set aside", turn=turn))
            for n, turn in turns
        ),
        *(
            Field((*place, "extra_money", n), say("%(turn)s: extra cash", turn=turn), "cents")
            for n, turn in turns
        ),
    )
    return Part(
        say("Day 1 for %(count)s players", count=players), fields, hint or say("By turn order.")
    )


def _gives(edition: Edition, action: Action, *, optional: bool = False) -> tuple[Field, ...]:
    space = edition.space(action)
    in_use = any(each.count for each in (*space.small_side, *space.large_side)) or any(
        each.count for each in space.boosts
    )
    verb = COUNTED.get(action, "grade" if in_use else "")
    count = Field(("count",), _VERBS.get(verb, ""), optional=optional or action not in COUNTED)
    buys = Field(("buys",), say("Buy"), optional=optional)
    return (count, buys) if action in SHOPPING else (count,) if verb else ()


def _rows(edition: Edition, action: Action, side: str) -> Part:
    place = ("actions", action.value)
    title = f"{edition.space(action).name} ({SIDES[side]})"
    cubes = Field(("cubes",), say("Cubes"))
    if action in SINGLE_ROW:
        return Part(title, (Listing((*place, side), say("Row"), (cubes,), 1),))
    open_from = Field(("players",), say("Players"), "choice", {n: f"{n}+" for n in PLAYERS})
    (other,) = SIDES.keys() - {side}
    like = (say("Copy the %(side)s side", side=SIDES[other]), (*place, other))
    columns = (cubes, *_gives(edition, action), open_from)
    return Part(title, (Listing((*place, side), say("Row"), columns, MOST_ROWS, like=like),))


def _boosts(edition: Edition) -> tuple[Part, ...]:
    parts = []
    for action in Action:
        if action in COUNTED or action is Action.GRADE:
            fee = (
                (_either("no_fee", say("Fee"), say("as usual"), say("none")),)
                if action not in COUNTED
                else ()
            )
            columns = (
                Field(("cubes",), say("Cubes")),
                *_gives(edition, action, optional=True),
                *fee,
            )
            boosts = Listing(
                ("actions", action.value, "boosts"), say("Boost"), columns, MOST_BOOSTS
            )
            parts.append(
                Part(say("%(action)s boosts", action=edition.space(action).name), (boosts,))
            )
    return tuple(parts)


def _action(action: Action) -> Part:
    place = ("actions", action.value)
    name = Field((*place, "name"), say("Name"), "name")
    where = Field((*place, "place"), say("Where"), "choice", _PLACES)
    title = say("Action %(number)s", number=ACTIONS.index(action) + 1)
    return Part(title, (name,) if action is Action.CHORES else (name, where))


def _publishers(edition: Edition) -> tuple[Part, ...]:
    labels = (
        say("One hero"),
        say("shares issue 6 with"),
        say("and issue 7 with"),
        say("The fourth hero"),
    )
    return tuple(
        Part(
            say("Publisher %(number)s", number=n + 1),
            (
                Field(("publishers", n, "name"), say("Name"), "name"),
                *(Field(("publishers", n, "heroes", k), x, "name") for k, x in enumerate(labels)),
            ),
            whole=("publishers", n),
            suggestions=edition.catalogue.heroes,
        )
        for n in range(len(edition.publishers))
    )


EDITOR: Editor[State, Edition] = Editor(
    sections=sections,
    fixable=fixable,
    own_name="Our box",
    tick=say("As in my box"),
    guess=guesses.guess,
    asked_now=asked_now,
    giving_way=guesses.giving_way,
    after_editing=after_editing,
)
