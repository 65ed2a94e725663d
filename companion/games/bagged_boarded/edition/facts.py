"""The names and numbers of Bagged & Boarded. `default.toml` says what each of them means."""

from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Self

from msgspec import Meta, structs

from companion.engine.editions import BaseEdition, Mark, edition_in
from companion.engine.money import Cents
from companion.engine.names import name_key
from companion.engine.typed_files import parse_toml
from companion.games.bagged_boarded.edition.catalogue import Catalogue, Publisher
from companion.games.bagged_boarded.edition.checks import check_edition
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

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.publishers)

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


@cache
def default_edition() -> Edition:
    shipped = Path(__file__).with_name("default.toml")
    return edition_in(parse_toml(shipped.read_bytes(), str(shipped)), Edition, GAME_ID)
