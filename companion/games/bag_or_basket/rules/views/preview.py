"""What a pick-up would lead to. A challenge has no preview: that would be its verdict."""

from collections.abc import Sequence

from companion.engine.commands import Command
from companion.engine.game import Preview
from companion.engine.seats import Viewer
from companion.engine.words import Words, say
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import dollars
from companion.games.bag_or_basket.model.commands import Take
from companion.games.bag_or_basket.model.evolve import evolve
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules import checks, shopping


def _take(state: State, commands: Sequence[Take], viewer: Viewer) -> Words:
    take = commands[0]
    if viewer.seat != take.seat:
        return ""
    book = checks.book_of(evolve(state, shopping.take(state, take)[0]), take.seat)
    if take.into == "basket":
        return say("leaves %(cash)s", cash=dollars(book.cash))
    colour = state.edition.stand(take.stand).colour
    alike = [number for number in book.handbag if state.edition.stand(number).colour == colour]
    return say("%(colour)s discs: %(count)s", colour=COLOURS[colour], count=len(alike))


PREVIEWS: dict[type[Command], Preview[State]] = {Take: _take}
