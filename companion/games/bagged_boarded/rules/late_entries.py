"""Below Referee level, a trade is priced at its place in the day's order of actions."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.options import Option, Pick, Step
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.state import State

_NOW = Step("now", say("At the value now"))


def place(state: State, action: Action, now: bool) -> Action | None:
    """The action whose hero values count, or None for the present ones."""
    if now and state.referee:
        raise Refusal.say("At Referee level nothing is entered late.")
    return None if now else action


def displayed_today(state: State) -> list[CardId]:
    return [move.card for move in state.today.moves if not move.was_in]


def displayed_since(state: State, seat: Seat, *, signed: bool) -> list[CardId]:
    """Display comes late in the day, so an entry may name a comic that has gone on display."""
    today = displayed_today(state)
    own = (comic for each in state.players[seat].sets for comic in each.comics) if today else ()
    return [comic.card for comic in own if comic.signed == signed and comic.card in today]


def both_prices(state: State, options: Callable[[bool], Iterator[Option]]) -> Iterator[Option]:
    """The options by the rule, then those of them that the present values price otherwise."""
    return _both(options) if state.today.moves else options(False)


def _both(options: Callable[[bool], Iterator[Option]]) -> Iterator[Option]:
    by_rule = {option.id: option for option in options(False)}
    yield from by_rule.values()
    for option in options(True):
        usual = _offers(by_rule[option.id]) if option.id in by_rule else set()
        if _offers(option) <= usual:
            continue
        picks = tuple(
            replace(p, choices=tuple(c for c in p.choices if (c.value, str(c.note)) not in usual))
            for p in option.blanks
            if isinstance(p, Pick)
        )
        first, *rest = option.steps
        command = option.filled({"at_value_now": True})
        yield Option(command, (first, _NOW, *rest), picks, option.note)


def _offers(option: Option) -> set[tuple[object, str]]:
    """What it trades, each with the price on its button."""
    choices = (c for pick in option.blanks if isinstance(pick, Pick) for c in pick.choices)
    return {(c.value, str(c.note)) for c in choices} or {(None, str(option.note))}
