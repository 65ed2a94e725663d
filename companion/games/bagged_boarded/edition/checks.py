"""Whether an edition of Bagged & Boarded makes a game that can be played."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

from companion.engine.names import find_name, name_key, quoted
from companion.engine.typed_files import Misfit, Place, at
from companion.games.bagged_boarded.edition.parts import (
    CARDS_A_PUBLISHER,
    COUNTED,
    PLAYERS,
    SHOPPING,
    SINGLE_ROW,
    SMALLEST_SET,
    Action,
    ActionRow,
    Boost,
    EndgameCard,
    PlayerCount,
    Superpower,
    board_side,
)

if TYPE_CHECKING:
    from companion.games.bagged_boarded.edition.facts import Edition

_OUR_WORDS = {
    "superpowers": ("Another superpower",),
    "endgame_cards": ("Another card",),
    "actions": ("Boost", "End turn", "Unbag", "My list", "Buy"),
}
"""Names that the companion's own buttons have, beside those from the edition."""


def check_edition(edition: Edition) -> None:
    _check_names(edition)
    for key in ("hero_track", "set_values"):
        for position, (fewer, more) in enumerate(pairwise(getattr(edition, key)), 1):
            if more < fewer:
                raise Misfit((key, position), "More issues can't be worth less than fewer.")
    if edition.reserve.sinking_slots > min(
        edition.reserve.loose_slots, edition.reserve.bagged_slots
    ):
        raise Misfit(("reserve", "sinking_slots"), "More slots sink than a row has.")
    if edition.draft.loose + edition.draft.bagged > edition.draft.hand:
        raise Misfit(("draft", "hand"), "A player keeps more cards than a hand has.")
    if edition.draft.bagged > edition.bag_limit:
        raise Misfit(("bag_limit",), "The draft alone would go over the bag limit.")
    if edition.bag_limit < SMALLEST_SET:
        raise Misfit(("bag_limit",), f"A set is displayed from {SMALLEST_SET} bagged comics.")
    if [count.players for count in edition.player_counts] != list(PLAYERS):
        raise Misfit(("player_counts",), "There is one each for 2 to 6 players, in order.")
    for position, count in enumerate(edition.player_counts):
        with at("player_counts", position):
            _check_player_count(edition, count)
    for action in Action:
        with at("actions", action.value):
            _check_action(edition, action)
    for position, power in enumerate(edition.superpowers):
        with at("superpowers", position):
            _check_superpower(power)
    for position, card in enumerate(edition.endgame_cards):
        with at("endgame_cards", position, "prizes"):
            _check_prizes(card)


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
