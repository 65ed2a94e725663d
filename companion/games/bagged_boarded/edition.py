"""The names and numbers of Bagged & Boarded. `default.toml` says what each of them means."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from companion.engine.editions import BaseEdition, Facts, load_edition
from companion.engine.money import Cents
from companion.engine.names import find_name, name_key, quoted
from companion.engine.typed_files import Misfit, Place, at
from companion.games.bagged_boarded.catalogue import Catalogue, Name, Publisher

GAME_ID = "bagged-and-boarded"
PLAYERS = range(2, 7)
SMALLEST_SET = 3
TRACK_SPACES = (0, 3, 4, 5, 6, 7, 8)
"""The number of displayed issues that each space of the hero-value track stands for."""
MOST_SLOTS = 8
MOST_ROWS = 6
MOST_BOOSTS = 4
MOST_CARDS = 60
CARDS_A_PUBLISHER = 26
_OUR_WORDS = {
    "superpowers": ("Another superpower",),
    "endgame_cards": ("Another card",),
    "actions": ("Boost", "End turn", "Unbag", "My list", "Buy"),
}
"""Names that the companion's own buttons have, beside those from the edition."""

Price = Annotated[Cents, Meta(ge=0, le=10_000)]
Count = Annotated[int, Meta(ge=0, le=50)]
Positive = Annotated[int, Meta(ge=1, le=50)]
Slots = Annotated[int, Meta(ge=2, le=MOST_SLOTS)]


class Action(StrEnum):
    """The 13 actions, in the order in which they are resolved."""

    CHORES = "chores"
    MAIL_ORDER = "mail_order"
    RESERVE_LOOSE = "reserve_loose"
    SELL = "sell"
    BARGAIN_BIN = "bargain_bin"
    RESERVE_BAGGED = "reserve_bagged"
    SWAG = "swag"
    SNEAK_PREVIEW = "sneak_preview"
    AUTOGRAPH = "autograph"
    GRADE = "grade"
    BAG_AND_BOARD = "bag_and_board"
    DISPLAY = "display"
    EARLY_BEDTIME = "early_bedtime"


COUNTED = {
    Action.MAIL_ORDER: "draw",
    Action.SELL: "sell",
    Action.BARGAIN_BIN: "draw",
    Action.AUTOGRAPH: "sign",
    Action.BAG_AND_BOARD: "bag",
    Action.DISPLAY: "display",
}
"""The actions whose rows have a `count`, and what it lets a player do."""
SHOPPING = (Action.MAIL_ORDER, Action.BARGAIN_BIN)
SINGLE_ROW = (Action.RESERVE_LOOSE, Action.RESERVE_BAGGED, Action.SWAG, Action.SNEAK_PREVIEW)


class ActionRow(Facts, frozen=True):
    """`count` is the draws, sales, autographs, comics or points; it is open from `players` up."""

    cubes: Positive
    count: Count = 0
    buys: Count = 0
    players: Annotated[int, Meta(ge=2, le=6)] = 2


class Boost(Facts, frozen=True):
    cubes: Positive
    count: Count = 0
    buys: Count = 0
    no_fee: bool = False


class ActionSpace(Facts, frozen=True):
    """An action's rows on the side for 2–3 players and on the side for 4–6."""

    name: Name
    place: Literal["home", "store", "convention"]
    small_side: Annotated[tuple[ActionRow, ...], Meta(max_length=MOST_ROWS)] = ()
    large_side: Annotated[tuple[ActionRow, ...], Meta(max_length=MOST_ROWS)] = ()
    boosts: Annotated[tuple[Boost, ...], Meta(max_length=MOST_BOOSTS)] = ()


class Actions(Facts, frozen=True):
    chores: ActionSpace
    mail_order: ActionSpace
    reserve_loose: ActionSpace
    sell: ActionSpace
    bargain_bin: ActionSpace
    reserve_bagged: ActionSpace
    swag: ActionSpace
    sneak_preview: ActionSpace
    autograph: ActionSpace
    grade: ActionSpace
    bag_and_board: ActionSpace
    display: ActionSpace
    early_bedtime: ActionSpace


class Prices(Facts, frozen=True):
    chore: Price
    mail_order: Price
    bargain_bin: Price
    sneak_preview: Price
    grading: Price
    least_signed_sale: Price
    displayed_autograph: Price
    shared_prize_step: Annotated[Cents, Meta(ge=1, le=100)]


class Travel(Facts, frozen=True):
    store: Count
    convention: Count


class Reserve(Facts, frozen=True):
    loose_slots: Slots
    bagged_slots: Slots
    sinking_slots: Count


class Draft(Facts, frozen=True):
    hand: Positive
    loose: Count
    bagged: Count


class PlayerCount(Facts, frozen=True):
    """The set-up for one number of players. `forfeits` and `extra_money` go by turn order."""

    players: int
    publishers: Positive
    superpowers: Positive
    bargain_bin: Count
    closed_loose_slots: Count
    slabs: Annotated[tuple[Price, ...], Meta(max_length=20)]
    forfeits: tuple[Count, ...]
    extra_money: tuple[Price, ...]


class Superpower(Facts, frozen=True):
    name: Name
    kind: Literal["immediate", "one_time", "ongoing"]
    text: Annotated[str, Meta(max_length=300)] = ""
    effect: Literal["by_hand", "sell_at_full_value", "sign", "cheaper_store_travel"] = "by_hand"
    count: Count = 0


class EndgameCard(Facts, frozen=True):
    """Pays for the comics that match: a prize a place for the `most`, or one for `each`."""

    name: Name
    kind: Literal["most", "each", "by_hand"]
    prizes: Annotated[tuple[Price, ...], Meta(max_length=6)] = ()
    zone: Literal["any", "loose", "bagged", "displayed"] = "any"
    of_publisher: bool = False
    signed: bool = False
    crossover: bool = False


class Switches(Facts, frozen=True):
    crossovers_count_for_both: bool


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

    def check(self) -> None:
        _check_names(self)
        for key in ("hero_track", "set_values"):
            for position, (fewer, more) in enumerate(pairwise(getattr(self, key)), 1):
                if more < fewer:
                    raise Misfit((key, position), "More issues can't be worth less than fewer.")
        if self.reserve.sinking_slots > min(self.reserve.loose_slots, self.reserve.bagged_slots):
            raise Misfit(("reserve", "sinking_slots"), "More slots sink than a row has.")
        if self.draft.loose + self.draft.bagged > self.draft.hand:
            raise Misfit(("draft", "hand"), "A player keeps more cards than a hand has.")
        if self.draft.bagged > self.bag_limit:
            raise Misfit(("bag_limit",), "The draft alone would go over the bag limit.")
        if self.bag_limit < SMALLEST_SET:
            raise Misfit(("bag_limit",), f"A set is displayed from {SMALLEST_SET} bagged comics.")
        if [count.players for count in self.player_counts] != list(PLAYERS):
            raise Misfit(("player_counts",), "There is one each for 2 to 6 players, in order.")
        for position, count in enumerate(self.player_counts):
            with at("player_counts", position):
                _check_player_count(self, count)
        for action in Action:
            with at("actions", action.value):
                _check_action(self, action)
        for position, power in enumerate(self.superpowers):
            with at("superpowers", position):
                _check_superpower(power)
        for position, card in enumerate(self.endgame_cards):
            with at("endgame_cards", position, "prizes"):
                _check_prizes(card)


def board_side(players: int) -> str:
    return "small_side" if players <= 3 else "large_side"


@cache
def default_edition() -> Edition:
    return load_edition(Path(__file__).with_name("default.toml"), Edition, GAME_ID)


def _check_names(edition: Edition) -> None:
    for key in ("publishers", "superpowers", "endgame_cards"):
        named = enumerate(getattr(edition, key))
        _check_distinct(((key, position, "name"), each.name) for position, each in named)
    _check_distinct((("actions", each.value, "name"), edition.space(each).name) for each in Action)
    # Below Referee level, its button stands beside these.
    if find_name(edition.actions.chores.name, ("Sell", "Display", "Autograph", "Grade")):
        raise Misfit(("actions", "chores", "name"), "That is another action's button.")
    _check_distinct(
        (("publishers", position, "heroes", rank), hero)
        for position, publisher in enumerate(edition.publishers)
        for rank, hero in enumerate(publisher.heroes)
    )


def _check_distinct(names: Iterable[tuple[Place, str]]) -> None:
    seen: set[str] = set()
    for place, name in names:
        if not name_key(name) or not name.isprintable():
            raise Misfit(place, f"{quoted(name)} isn't a name that can be shown and typed.")
        if name_key(name) in seen:
            raise Misfit(place, f"The name {quoted(name)} is used twice.")
        if find_name(name, _OUR_WORDS.get(str(place[0]), ())):
            raise Misfit(place, f"The companion has a button of its own called {quoted(name)}.")
        seen.add(name_key(name))


def _check_player_count(edition: Edition, count: PlayerCount) -> None:
    if count.publishers > len(edition.publishers):
        raise Misfit(("publishers",), f"The edition has only {len(edition.publishers)}.")
    if count.superpowers > 4 * count.publishers:
        raise Misfit(("superpowers",), "The end would take more heroes than are in play.")
    if count.closed_loose_slots >= edition.reserve.loose_slots:
        raise Misfit(("closed_loose_slots",), "At least one slot stays open.")
    if list(count.slabs) != sorted(count.slabs, reverse=True):
        raise Misfit(("slabs",), "Slabs are stacked with the highest first.")
    for key in ("forfeits", "extra_money"):
        if len(getattr(count, key)) != count.players:
            raise Misfit((key,), f"It takes one number for each of the {count.players} players.")
    if (most := max(count.forfeits)) >= edition.time_cubes:
        place = ("forfeits", count.forfeits.index(most))
        raise Misfit(place, "A player would have no time cube on the first day.")
    rows = edition.reserve.loose_slots + edition.reserve.bagged_slots - count.closed_loose_slots
    piles = edition.swag_cards + edition.sneak_preview_cards + count.bargain_bin
    if rows + piles + count.players * edition.draft.hand > count.publishers * CARDS_A_PUBLISHER:
        raise Misfit(("publishers",), "These publishers have too few cards to set up the game.")


def _check_action(edition: Edition, action: Action) -> None:
    space = edition.space(action)
    if action is Action.CHORES:
        if space.small_side or space.large_side or [b.cubes for b in space.boosts] != [1]:
            raise Misfit((), "Chores has no rows and one boost of 1 cube, for any cube left over.")
        if space.place != "home":
            raise Misfit(("place",), "Chores are done at home, so that no cube is left over.")
        return
    fare = getattr(edition.travel, space.place, 0)
    for players in PLAYERS:
        side = board_side(players)
        if not edition.rows(action, players):
            raise Misfit((side,), f"No row is open for {players} players.")
        if action in SINGLE_ROW and len(getattr(space, side)) > 1:
            raise Misfit((side,), f"{space.name} has a single row.")
    for key in ("small_side", "large_side", "boosts"):
        for position, each in enumerate(getattr(space, key)):
            with at(key, position):
                if each.cubes + fare > edition.time_cubes:
                    cause = "It takes more cubes than a player has, travel included."
                    raise Misfit(("cubes",), cause)
                _check_yield(action, each)
    gains = [(boost.count, boost.buys, boost.no_fee) for boost in space.boosts]
    if len(set(gains)) < len(gains):
        raise Misfit(("boosts",), "Two boosts give the same.")
    if action is Action.DISPLAY:
        for players in PLAYERS:
            rows, cubes = edition.rows(action, players), edition.time_cubes - fare
            if all(_most_from(row, space.boosts, cubes) < SMALLEST_SET for row in rows):
                cause = f"With {players} players nobody could display a set of {SMALLEST_SET}."
                raise Misfit((board_side(players),), cause)


def _check_yield(action: Action, each: ActionRow | Boost) -> None:
    if each.count and action not in (*COUNTED, Action.GRADE):
        raise Misfit(("count",), "This action has nothing to count.")
    if each.buys and action not in SHOPPING:
        raise Misfit(("buys",), "This action has no number of comics to buy.")
    if isinstance(each, Boost):
        if each.no_fee and action is not Action.GRADE:
            raise Misfit(("no_fee",), "Only grading has a fee.")
        if not (each.count or each.buys or each.no_fee):
            raise Misfit((), "This boost gives nothing.")
    elif action in COUNTED and not each.count:
        raise Misfit(("count",), f"A row lets a player {COUNTED[action]} at least 1.")
    elif action in SHOPPING and not each.buys:
        raise Misfit(("buys",), "A row lets a player buy at least 1.")


def _most_from(row: ActionRow, boosts: Iterable[Boost], cubes: int) -> int:
    """The row's count, with as many of the best boost as these cubes pay for."""
    gains = ((cubes - row.cubes) // boost.cubes * boost.count for boost in boosts)
    return row.count + max(gains, default=0)


def _check_superpower(power: Superpower) -> None:
    lasting = power.effect == "cheaper_store_travel"
    if power.effect != "by_hand" and lasting != (power.kind == "ongoing"):
        kinds = "an ongoing" if lasting else "an immediate or one-time"
        raise Misfit(("kind",), f"That effect needs {kinds} superpower.")
    if (lasting or power.effect == "sign") and not power.count:
        raise Misfit(("count",), "That effect needs a number.")


def _check_prizes(card: EndgameCard) -> None:
    if card.kind == "each" and len(card.prizes) != 1:
        raise Misfit((), f"{card.name} pays one amount for each comic.")
    if card.kind == "most" and not card.prizes:
        raise Misfit((), f"{card.name} needs a prize for first place.")
    if list(card.prizes) != sorted(card.prizes, reverse=True):
        raise Misfit((), f"On {card.name}, a lower place can't pay more than a higher one.")
