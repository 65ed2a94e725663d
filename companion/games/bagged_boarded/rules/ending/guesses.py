"""The placeholders that a score can rest on, each as a question about the box."""

from collections.abc import Iterator, Sequence

from companion.engine.edition_fixes import Fact
from companion.engine.edition_form import Field, Guess, Kind, fact_at
from companion.engine.editions import Mark
from companion.engine.typed_files import Place, dotted, undotted
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import PLAYERS, TRACK_SPACES
from companion.games.bagged_boarded.rules.wording import listed

CROSSOVERS = Field(
    ("switches", "crossovers_count_for_both"),
    "On display, one raises the value of",
    "choice",
    {False: "The hero of its set", True: "Both its heroes"},
)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def unchecked(edition: Edition, *places: Place) -> tuple[str, ...]:
    """Those of these places, dotted, that hold a placeholder."""
    return tuple(dotted(place) for place in places if edition.overall(place) is Mark.ASSUMED)


def guess(edition: Edition, dotted_place: str) -> Guess:
    place = undotted(dotted_place)
    value = fact_at(edition, place)

    def amount(label: str, question: str, kind: Kind = "cents") -> Guess:
        field = Field(place, label, kind)
        shown = str(field.in_words(value))
        return Guess(field, value, shown, shown.join(question.rsplit("…", 1)))

    match place:
        case ("hero_track", int(space)):
            issues = f"{_NUMBERS[TRACK_SPACES[space]]} issues"
            return amount(f"Hero value at {issues}", f"Does your track show … at {issues}?")
        case ("set_values", int(position)):
            size = _NUMBERS[TRACK_SPACES[position + 1]]
            return amount(f"A set of {size}", f"Does a set of {size} score …?")
        case ("prices", "displayed_autograph"):
            return amount("Autograph on display", "Does an autograph on display score …?")
        case ("prices", "shared_prize_step"):
            return amount("Shares round down to", "Is a shared prize rounded down to the next …?")
        case ("player_counts", int(position), "slabs"):
            slabs = f"for {_NUMBERS[PLAYERS[position]]} players"
            return amount(f"Slabs {slabs}", f"Do your slabs {slabs} show …?", "stack")
        case ("endgame_cards", int(position), "prizes"):
            name = edition.endgame_cards[position].name
            return amount(f"{name}'s prizes", f"Does {name} pay …?", "amounts")
        case ("publishers", int(position), "heroes"):
            name = edition.publishers[position].name
            question = (
                f"Does {name} have {listed(value)}, and does {value[0]} "
                f"share issue 6 with {value[1]} and issue 7 with {value[2]}?"
            )
            field = Field(place, f"Heroes of {name}", "text")
            return Guess(field, value, listed(value), question, mendable=False)
        case ("switches", "crossovers_count_for_both"):
            whose = "both its heroes" if value else "only the hero of its set"
            field = Field(place, "A displayed crossover raises", "choice", CROSSOVERS.choices)
            return Guess(
                field, value, whose, f"Does a displayed crossover raise the value of {whose}?"
            )
    raise LookupError(f"No score rests on {dotted_place}.")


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
