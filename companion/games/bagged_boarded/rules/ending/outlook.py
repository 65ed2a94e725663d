"""For a player's own eyes: their score if the game ended now, and what a display would add."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.money import Cents
from companion.engine.seats import Seat
from companion.games.bagged_boarded.edition.catalogue import Hero
from companion.games.bagged_boarded.edition.parts import SMALLEST_SET
from companion.games.bagged_boarded.model.holdings import Comic, DisplayedSet, Holdings
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.ending.scoring import PlayerScore, final_score


class Prospect(Struct, frozen=True):
    """Displaying these issues, `to_bag` of which are still loose, changes the score by `gain`."""

    hero: Hero
    issues: tuple[int, ...]
    to_bag: int
    gain: Cents
    assumed: bool


class Outlook(Struct, frozen=True):
    score: PlayerScore
    prospects: tuple[Prospect, ...]


def outlook(state: State, seat: Seat) -> Outlook:
    """From what lies face up and this player's own list, and nobody else's."""
    players = [declaring.holdings(state, each) for each in state.seats]

    def score_with(own: Holdings) -> PlayerScore:
        return final_score(
            state.edition,
            [*players[:seat], own, *players[seat + 1 :]],
            state.setup.endgame,
            slabs_assumed=declaring.slabs_assumed(state),
        ).players[seat]

    own = _with_list(state, seat, players[seat])
    now, prospects = score_with(own), []
    for hero, comics in _displays(state, own):
        then = score_with(_displayed(own, hero, comics))
        issues = sorted(state.edition.catalogue.cards[comic.card].issue for comic in comics)
        to_bag = sum(comic in own.loose for comic in comics)
        assumed = any(item.assumed for item in {*then.items} ^ {*now.items})
        prospects.append(Prospect(hero, tuple(issues), to_bag, then.total - now.total, assumed))
    return Outlook(now, tuple(sorted(prospects, key=lambda each: -each.gain)))


def _with_list(state: State, seat: Seat, shown: Holdings) -> Holdings:
    return replace(
        shown,
        bagged=(*shown.bagged, *map(Comic, state.listed(seat, "bagged"))),
        loose=(*shown.loose, *map(Comic, state.listed(seat, "loose"))),
    )


def _displays(state: State, own: Holdings) -> Iterator[tuple[Hero, list[Comic]]]:
    """For each hero, all the bagged issues; and those with the loose ones, if there are any."""
    cards, sets = state.edition.catalogue.cards, {each.hero: each for each in own.sets}
    held = (*own.bagged, *own.loose)
    for hero in dict.fromkeys(hero for comic in held for hero in cards[comic.card].heroes):
        shown = sets.get(hero, DisplayedSet(hero, ()))
        every = [comic for comic in held if hero in cards[comic.card].heroes]
        bagged = [comic for comic in every if comic in own.bagged]
        for comics in (bagged, every) if bagged != every else (bagged,):
            if comics and shown.slab is None and len(shown.comics) + len(comics) >= SMALLEST_SET:
                yield hero, comics


def _displayed(own: Holdings, hero: Hero, comics: Sequence[Comic]) -> Holdings:
    before = next((each.comics for each in own.sets if each.hero == hero), ())
    others = (each for each in own.sets if each.hero != hero)
    return replace(
        own,
        sets=(*others, DisplayedSet(hero, (*before, *comics))),
        bagged=tuple(comic for comic in own.bagged if comic not in comics),
        loose=tuple(comic for comic in own.loose if comic not in comics),
    )
