"""The names and numbers of Bagged & Boarded. `default.toml` says what each of them means."""

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from itertools import filterfalse
from pathlib import Path
from typing import Annotated, Self

from msgspec import Meta, structs

from companion.engine.editions import BaseEdition, Facts, Mark, Marks, edition_in
from companion.engine.money import Cents
from companion.engine.names import name_key
from companion.engine.typed_files import Place, parse_toml
from companion.games.bagged_boarded.edition.catalogue import (
    Catalogue,
    FormerName,
    Hero,
    Publisher,
    Told,
)
from companion.games.bagged_boarded.edition.checks import check_edition
from companion.games.bagged_boarded.edition.grouping import Grouping, all_about
from companion.games.bagged_boarded.edition.parts import (
    MOST_CARDS,
    PLAYERS,
    TRACK_SPACES,
    Action,
    ActionRow,
    Actions,
    ActionSpace,
    Count,
    Draft,
    EndgameCard,
    PlayerCount,
    Positive,
    Price,
    Prices,
    Reserve,
    Superpower,
    Switches,
    Travel,
    board_side,
)

GAME_ID = "bagged-and-boarded"
MOST_REMEMBERED = 200


class Box(Facts, frozen=True):
    """All that an edition says of heroes and publishers. Events carry it."""

    publishers: tuple[Publisher, ...]
    marks: Marks
    told: tuple[Told, ...] = ()
    former_names: tuple[FormerName, ...] = ()


class Edition(BaseEdition, frozen=True, kw_only=True):
    hero_track: Annotated[tuple[Price, ...], Meta(min_length=7, max_length=7)]
    set_values: Annotated[tuple[Price, ...], Meta(min_length=6, max_length=6)]
    bag_limit: Positive
    time_cubes: Positive
    allowance: Price
    swag_cards: Count
    sneak_preview_cards: Count
    prices: Prices
    travel: Travel
    reserve: Reserve
    draft: Draft
    switches: Switches
    publishers: Annotated[tuple[Publisher, ...], Meta(min_length=1, max_length=12)]
    player_counts: tuple[PlayerCount, ...]
    actions: Actions
    superpowers: Annotated[tuple[Superpower, ...], Meta(max_length=MOST_CARDS)] = ()
    endgame_cards: Annotated[tuple[EndgameCard, ...], Meta(max_length=MOST_CARDS)] = ()
    told: Annotated[tuple[Told, ...], Meta(max_length=MOST_REMEMBERED)] = ()
    former_names: Annotated[tuple[FormerName, ...], Meta(max_length=MOST_REMEMBERED)] = ()

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.publishers, self.former_names)

    @cached_property
    def grouping(self) -> Grouping:
        told = _grouping(self.publishers, self.told)
        checked = (
            fact
            for position, publisher in enumerate(self.publishers)
            if not self.assumed("publishers", position, "heroes")
            and not told.knows_all_of(publisher.heroes[0])
            for fact in all_about(publisher)
        )
        return _grouping(self.publishers, (*checked, *self.told))

    @cached_property
    def hero_places(self) -> dict[Hero, Place]:
        return {
            hero: ("publishers", position, "heroes", number)
            for position, publisher in enumerate(self.publishers)
            for number, hero in enumerate(publisher.heroes)
        }

    @cached_property
    def publisher_places(self) -> dict[str, Place]:
        return {each.name: ("publishers", n, "name") for n, each in enumerate(self.publishers)}

    @cached_property
    def made_up(self) -> frozenset[str]:
        """Our placeholders among its heroes and publishers. An owner's names need no mark."""
        return self._assumed_names() & default_edition()._assumed_names()

    def unchecked(self, places: Mapping[str, Place]) -> list[str]:
        """The names that nobody has read off a cover."""
        return [name for name, place in places.items() if self.mark(*place) is not Mark.CHECKED]

    def _assumed_names(self) -> frozenset[str]:
        places = (*self.hero_places.items(), *self.publisher_places.items())
        return frozenset(name for name, place in places if self.assumed(*place))

    @property
    def box(self) -> Box:
        lists = structs.astuple(self.marks)
        marks = Marks(*(tuple(sorted(filter(_in_box, paths))) for paths in lists))
        return Box(self.publishers, marks, self.told, self.former_names)

    def with_box(self, box: Box) -> Self:
        if box == self.box:
            return self
        lists = zip(structs.astuple(self.marks), structs.astuple(box.marks), strict=True)
        marks = Marks(*((*filterfalse(_in_box, old), *new) for old, new in lists))
        return structs.replace(self, **structs.asdict(box) | {"marks": marks})

    @property
    def track(self) -> dict[int, Cents]:
        return dict(zip(TRACK_SPACES, self.hero_track, strict=True))

    def for_players(self, players: int) -> PlayerCount:
        return self.player_counts[PLAYERS.index(players)]

    def space(self, action: Action) -> ActionSpace:
        space: ActionSpace = getattr(self.actions, action)
        return space

    def rows(self, action: Action, players: int) -> tuple[ActionRow, ...]:
        """The open rows, top first. A reserve action has one, which holds for each slot."""
        rows: tuple[ActionRow, ...] = getattr(self.space(action), board_side(players))
        return tuple(row for row in rows if row.players <= players)

    def with_card(self, card: Superpower | EndgameCard) -> Self:
        """With a card as the owner has read it out, in place of any by that name."""
        key = "superpowers" if isinstance(card, Superpower) else "endgame_cards"
        cards = {name_key(each.name): each for each in (*getattr(self, key), card)}
        place = key, list(cards).index(name_key(card.name))
        return structs.replace(self, **{key: tuple(cards.values())}).marked(Mark.CHECKED, place)

    def check(self) -> None:
        check_edition(self)


class LearningEdition(Edition, frozen=True, kw_only=True):
    """An edition on a real table, where no guess may make one card of two."""

    @classmethod
    def of(cls, edition: Edition) -> "LearningEdition":
        return cls(**structs.asdict(edition))

    @cached_property
    def catalogue(self) -> Catalogue:
        return _as_known(self.publishers, self.former_names, self.grouping)


_grouping = lru_cache(maxsize=16)(Grouping)


@lru_cache(maxsize=16)
def _as_known(
    publishers: tuple[Publisher, ...], former: tuple[FormerName, ...], grouping: Grouping
) -> Catalogue:
    return Catalogue(publishers, former, grouping.knows_partner)


def _in_box(path: str) -> bool:
    return path.partition(".")[0] in Box.__struct_fields__


@cache
def default_edition() -> Edition:
    shipped = Path(__file__).with_name("default.toml")
    return edition_in(parse_toml(shipped.read_bytes(), str(shipped)), Edition, GAME_ID)
