"""A finished game: who stole how much and when, and who nearly paid for it."""

from collections import Counter
from collections.abc import Sequence

from companion.engine.recap import Chart, Series
from companion.engine.seats import Seat
from companion.engine.words import joined, say
from companion.games.bag_or_basket.model.state import Book, State

NEAR_MISSES = say(
    "A near miss is a wrong guess by the detective, or a plea that got the shopper off."
)


def charts(states: Sequence[State]) -> list[Chart]:
    end, misses = states[-1], _near_misses(states)
    if not end.books:
        series = (Series(name, (misses[seat],), seat) for seat, name in enumerate(end.players))
        note = joined([NEAR_MISSES, say("The thefts are on the paper check lists.")])
        return [Chart("bars", say("Near misses"), note, (say("Near misses"),), tuple(series))]
    shoppers = list(enumerate(zip(end.players, end.books, strict=True)))
    counts = (Series(name, (book.tally.stolen, misses[s]), s) for s, (name, book) in shoppers)
    thefts = (Series(name, _thefts(book, end.throw), s) for s, (name, book) in shoppers)
    measures, throws = (say("Thefts"), say("Near misses")), tuple(map(str, range(end.throw + 1)))
    return [
        Chart("bars", say("Thefts and near misses"), NEAR_MISSES, measures, tuple(counts)),
        Chart(
            "lines",
            say("In the handbag"),
            say("Stolen goods, throw by throw."),
            throws,
            tuple(thefts),
            say("Throw"),
        ),
    ]


def _near_misses(states: Sequence[State]) -> Counter[Seat | None]:
    # A throw's last state holds its challenge as it stood after any correction.
    last_of_throw = {state.throw: state for state in states}
    return Counter(
        camera.shopper
        for state in last_of_throw.values()
        if (camera := state.camera)
        and not camera.penalty
        and (camera.outcome == "wrong" or (camera.plea and camera.shopper in state.in_store))
    )


def _thefts(book: Book, throws: int) -> tuple[int, ...]:
    """A theft that the host wrote in has no throw, and counts from the last."""
    stolen_on = [mark.throw or throws for mark in book.marks if mark.way == "stolen"]
    return tuple(sum(on <= throw for on in stolen_on) for throw in range(throws + 1))
