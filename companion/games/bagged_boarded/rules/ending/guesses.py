"""The placeholders that play or a score can rest on, each as a question about the box."""

from collections.abc import Iterator, Sequence

from companion.engine.editions import Mark
from companion.engine.editions.fixes import Fact
from companion.engine.editions.form import Field, Guess, Kind, fact_at
from companion.engine.typed_files import Place, dotted, undotted
from companion.engine.words import Words, joined, listed, say
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import PLAYERS, TRACK_SPACES, Action, ActionRow
from companion.games.bagged_boarded.rules.prices import CROSSOVER_RULING
from companion.games.bagged_boarded.rules.wording import ROW_NAMES, cubes_in_words, row_yield

CROSSOVERS = Field(
    CROSSOVER_RULING,
    say("On display, one raises the value of"),
    "choice",
    {False: say("The hero of its set"), True: say("Both its heroes")},
)
_NUMBERS = {
    0: say("no"),
    2: say("two"),
    3: say("three"),
    4: say("four"),
    5: say("five"),
    6: say("six"),
    7: say("seven"),
    8: say("eight"),
}


def unchecked(edition: Edition, *places: Place) -> tuple[str, ...]:
    """Those of these places, dotted, that hold a placeholder."""
    return tuple(dotted(place) for place in places if edition.overall(place) is Mark.ASSUMED)


def guess(edition: Edition, dotted_place: str) -> Guess:
    place = undotted(dotted_place)
    value = fact_at(edition, place)

    if place[0] in ("actions", "reserve") or place[-1] == "forfeits":
        return _referees_guess(edition, place)
    amounts = Field(place, "", "amounts" if isinstance(value, tuple) else "cents").in_words

    def amount(label: Words, question: Words, kind: Kind = "cents") -> Guess:
        return Guess(Field(place, label, kind), value, amounts(value), question)

    match place:
        case ("hero_track", int(space)):
            count = _NUMBERS[TRACK_SPACES[space]]
            return amount(
                say("Hero value at %(count)s issues", count=count),
                say(
                    "Does your track show %(amount)s at %(count)s issues?",
                    amount=amounts(value),
                    count=count,
                ),
            )
        case ("set_values", int(position)):
            size = _NUMBERS[TRACK_SPACES[position + 1]]
            return amount(
                say("A set of %(size)s", size=size),
                say("Does a set of %(size)s score %(amount)s?", size=size, amount=amounts(value)),
            )
        case ("prices", "displayed_autograph"):
            return amount(
                say("Autograph on display"),
                say("Does an autograph on display score %(amount)s?", amount=amounts(value)),
            )
        case ("prices", "shared_prize_step"):
            return amount(
                say("Shares round down to"),
                say("Is a shared prize rounded down to the next %(step)s?", step=amounts(value)),
            )
        case ("player_counts", int(position), "slabs"):
            count = _NUMBERS[PLAYERS[position]]
            return amount(
                say("Slabs for %(count)s players", count=count),
                say(
                    "Do your slabs for %(count)s players show %(amounts)s?",
                    count=count,
                    amounts=amounts(value),
                ),
                "stack",
            )
        case ("player_counts", int(position), "extra_money"):
            count = _NUMBERS[PLAYERS[position]]
            return amount(
                say("Extra cash for %(count)s players, in turn order", count=count),
                say(
                    "In turn order, is the extra starting cash %(amounts)s?", amounts=amounts(value)
                ),
                "amounts",
            )
        case ("endgame_cards", int(position), "prizes"):
            name = edition.endgame_cards[position].name
            return amount(
                say("%(card)s's prizes", card=name),
                say("Does %(card)s pay %(amounts)s?", card=name, amounts=amounts(value)),
                "amounts",
            )
        case ("publishers", int(position), "heroes"):
            name = edition.publishers[position].name
            question = say(
                "Does %(publisher)s have %(heroes)s, and does %(first)s "
                "share issue 6 with %(second)s and issue 7 with %(third)s?",
                publisher=name,
                heroes=listed(value),
                first=value[0],
                second=value[1],
                third=value[2],
            )
            field = Field(place, say("Heroes of %(publisher)s", publisher=name), "text")
            return Guess(field, value, listed(value), question, mendable=False)
        case ("switches", "crossovers_count_for_both"):
            whose = say("both its heroes") if value else say("only the hero of its set")
            field = Field(place, say("A displayed crossover raises"), "choice", CROSSOVERS.choices)
            return Guess(
                field,
                value,
                whose,
                say("Does a displayed crossover raise the value of %(heroes)s?", heroes=whose),
            )
    raise LookupError(f"No score rests on {dotted_place}.")


def _referees_guess(edition: Edition, place: Place) -> Guess:
    value = fact_at(edition, place)
    if place[0] == "reserve":
        row = ROW_NAMES["loose" if place[1] == "loose_slots" else "bagged"]
        question = say("Does %(row)s have %(count)s slots?", row=row, count=value)
        return Guess(Field(place, say("Slots in %(row)s", row=row)), value, str(value), question)
    label: Words
    if place[0] == "actions":
        action, part = Action(str(place[1])), place
        label, shown = edition.space(action).name, joined((_row(action, x) for x in value), " / ")
        question = say("Does %(action)s show %(rows)s?", action=label, rows=shown)
    else:
        label, shown, part = say("Cubes set aside"), ", ".join(map(str, value)), (*place, 0)
        question = say("In turn order, are %(cubes)s cubes set aside on day 1?", cubes=shown)
    return Guess(Field(place, label, "text"), value, shown, question, False, dotted(part))


def _row(action: Action, row: ActionRow) -> Words:
    return joined((cubes_in_words(row.cubes), row_yield(action, row)), ": ")


def giving_way(edition: Edition, facts: Sequence[Fact]) -> Iterator[Fact]:
    """The placeholders that must move along with these facts, for a track never to fall."""
    given = {fact.place: fact.value for fact in facts}
    for key in ("hero_track", "set_values"):
        track = getattr(edition, key)
        places = [f"{key}.{space + 1}" for space in range(len(track))]
        known = {n: given[at] for n, at in enumerate(places) if isinstance(given.get(at), int)}
        for space, cents in enumerate(track):
            floor = max([cents, *(known[n] for n in known if n < space)])
            fitted = min([floor, *(known[n] for n in known if n > space)])
            if fitted != cents and space not in known and edition.assumed(key, space):
                yield Fact(places[space], fitted, assumed=True)
