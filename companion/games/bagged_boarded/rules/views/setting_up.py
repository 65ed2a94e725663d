"""The set-up for this many players, and the draft, step by step."""

from collections.abc import Iterable, Iterator

from companion.engine.seats import Seat
from companion.engine.words import Words, joined, listed, say, say_count
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import set_up_for
from companion.games.bagged_boarded.model.state import SIDES, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.prices import starred
from companion.games.bagged_boarded.rules.wording import ROW_NAMES


def steps(state: State) -> Iterator[Words]:
    edition, count, names = state.edition, state.for_count, state.names
    order = state.referee.order if state.referee and state.day == 1 else state.setup.order
    yield say(
        "Lay out both boards on the side for %(side)s players, and "
        "cover every row that needs more than %(players)s.",
        side="2–3" if len(names) <= 3 else "4–6",
        players=len(names),
    )
    yield say(
        "Shuffle the comics of %(publishers)s together: the Supply.",
        publishers=cards.publishers_in_words(state),
    )
    yield say(
        "Deal face down: %(swag)s to Swag, %(preview)s to Sneak Preview and %(bin)s to the "
        "Bargain Bin.",
        swag=edition.swag_cards,
        preview=edition.sneak_preview_cards,
        bin=count.bargain_bin,
    )
    for side in SIDES:
        closed = side == "loose" and count.closed_loose_slots
        fill = say("Fill %(row)s face up from the Supply.", row=ROW_NAMES[side])
        yield joined((fill, say("Its leftmost slot stays empty all game.") if closed else ""))
    yield say(
        "Put the hero tokens in play on %(value)s. Keep coins and autograph tiles at hand.",
        value=starred(edition.hero_track[0], edition.assumed("hero_track", 0)),
    )
    yield say(
        "Put the Unique Heroes marker at its start, and the stop marker on the space for "
        "%(players)s players. Lay out %(count)s superpowers.",
        players=len(names),
        count=count.superpowers,
    )
    slabs = listed(starred(slab, declaring.slabs_assumed(state)) for slab in count.slabs)
    yield say("Stack the slabs, highest on top: %(slabs)s.", slabs=slabs)
    dealt = [f"{x.card} ({x.publisher})" if x.publisher else x.card for x in state.setup.endgame]
    if dealt:
        yield say("Lay out the endgame cards: %(cards)s.", cards=listed(dealt))
    elif state.setup.first_game:
        yield say("Lay out only the two endgame cards that the rulebook gives for a first game.")
    else:
        yield say(
            "Deal an endgame card from each of the three decks, "
            "with any publisher token that it asks for."
        )
    yield turn_order(state, order)
    cash = starred(edition.allowance, edition.assumed("allowance"))
    yield say(
        "Everybody has %(cubes)s time cubes and %(cash)s.", cubes=edition.time_cubes, cash=cash
    )
    for seat, cubes, extra in zip(order, count.forfeits, count.extra_money, strict=True):
        if cubes:
            yield say_count(
                "%(name)s sets %(count)s cube aside until day 2.",
                "%(name)s sets %(count)s cubes aside until day 2.",
                cubes,
                name=names[seat],
            )
        if extra:
            place = set_up_for(len(names), "extra_money")
            more = starred(extra, edition.assumed(*place, order.index(seat)))
            yield say("%(name)s has %(cash)s more for starting late.", name=names[seat], cash=more)


def turn_order(state: State, order: Iterable[Seat]) -> Words:
    return say("Turn order: %(names)s.", names=listed(state.names[seat] for seat in order))


def draft(edition: Edition) -> list[Words]:
    sizes = edition.draft
    return [
        say("Deal %(count)s comics to everybody from the Supply.", count=sizes.hand),
        say(
            "Keep one face down as loose and pass the rest left, until you have %(count)s.",
            count=sizes.loose,
        ),
        say("Go on the same way, until you also have %(count)s bagged.", count=sizes.bagged),
        say("Put what is left of each hand on the Bargain Bin discard."),
    ]
