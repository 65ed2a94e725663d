"""A player's own list of their hidden comics. It is an aid to memory, and no rule reads it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.engine.commands import Command
from companion.engine.options import Option, PickSeveral, Step
from companion.engine.private_lists import Leaving, Listing, ListRules
from companion.engine.seats import Seat
from companion.engine.words import say, say_count
from companion.games.bagged_boarded.model.commands import (
    ForgetComics,
    NoteComics,
    SellByHero,
    SetCount,
)
from companion.games.bagged_boarded.model.events import AnyEvent, CardsMoved, ListChanged
from companion.games.bagged_boarded.model.evolve import evolve, turned_up
from companion.games.bagged_boarded.model.state import SIDES, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.play import Play

_LIST = Step("list", say("My list"))


def change(play: Play, command: NoteComics | ForgetComics) -> None:
    """Naming a comic that is in doubt, or none at all, settles the doubt."""
    # Any unseen card may be named, listed or not: a refusal would give the list away.
    cards.check_face_down(play.state, command.cards)
    noted = dict(play.state.players[command.seat].noted)
    for card in command.cards:
        if isinstance(command, NoteComics):
            noted[card] = command.zone
        else:
            noted.pop(card, None)
    doubt = play.state.players[command.seat].doubt
    stays = doubt and command.cards and set(command.cards).isdisjoint(doubt.cards)
    play.add(ListChanged(command.seat, tuple(noted.items()), doubt if stays else None))


def _listed(state: State, seat: Seat) -> Listing:
    player = state.players[seat]
    return Listing(dict(player.noted), (player.doubt,) if player.doubt else ())


def _with_list(state: State, seat: Seat, listing: Listing) -> State:
    in_play, zones = cards.in_play(state).cards, listing.zones
    noted = ((c, side) for c, at in zones.items() if c in in_play for side in SIDES if side == at)
    doubt = next((each for each in listing.doubts if each.seat == seat), None)
    return evolve(state, ListChanged(seat, tuple(noted), doubt))


def _now_called(state: State, card: str) -> str:
    catalogue = state.edition.catalogue
    found = catalogue.cards.get(card) or catalogue.find_card(card)
    return found.id if found else card


def _unnamed(state: State, command: Command, events: Sequence[AnyEvent]) -> Iterator[Leaving]:
    if isinstance(command, SellByHero):
        # From either side: below Referee level, a comic is bagged without an entry.
        issues = state.edition.catalogue.issues_of.get(command.hero, ())
        yield Leaving(command.seat, tuple(card.id for card in issues))
    for moved in events:
        if not isinstance(moved, CardsMoved) or moved.seat is None or moved.source not in SIDES:
            continue
        if moved.target or isinstance(command, SetCount):
            every = tuple(cards.in_play(state).cards)
            yield Leaving(moved.seat, every, moved.count, moved.source, moved.target or "")


def _options(state: State, seat: Seat) -> Iterator[Option]:
    if seat in state.left:
        return
    player = state.players[seat]
    if player.doubt:
        yield from _answers(state, player.doubt)
    if state.ending:
        return
    unseen, own = cards.unseen(state), cards.choices(state, dict(player.noted))
    for command, step, choices in (
        (NoteComics(seat, "loose"), Step("loose", say("Add as loose")), unseen),
        (NoteComics(seat, "bagged"), Step("bagged", say("Add as bagged")), unseen),
        (ForgetComics(seat), Step("off", say("Take off")), own),
    ):
        if choices:
            pick = PickSeveral("cards", say("Which comics?"), choices, 1, len(choices))
            yield Option(command, (_LIST, step), (pick,), secret=True)


def _answers(state: State, doubt: Leaving) -> Iterator[Option]:
    seat, count = doubt.seat, doubt.count
    question = {
        "": say_count("Which one went?", "Which ones went?", count),
        "bagged": say_count("Which one did you bag?", "Which ones did you bag?", count),
        "loose": say_count("Which one did you unbag?", "Which ones did you unbag?", count),
    }[doubt.to]
    path, choices = (_LIST, Step("went", question)), cards.choices(state, doubt.cards)
    answer = next((NoteComics(seat, to) for to in SIDES if to == doubt.to), ForgetComics(seat))
    if (most := min(count, len(choices))) > 1:
        pick = PickSeveral("cards", question, choices, 1, most)
        yield Option(answer, (*path, Step("pick", say("Pick them"))), (pick,), secret=True)
    else:
        for card in doubt.cards:
            step = Step(card, cards.title(state, card))
            yield Option(replace(answer, cards=(card,)), (*path, step), secret=True)
    yield Option(ForgetComics(seat), (*path, Step("none", say("None of these"))), secret=True)


LIST_RULES: ListRules[State] = ListRules(
    listed=_listed,
    with_list=_with_list,
    now_called=_now_called,
    options=lambda state, seat: list(_options(state, seat)),
    turned_up=turned_up,
    unnamed=_unnamed,
)
