"""Whether an edition of Bagged & Boarded makes a game that can be played."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

from companion.engine.names import find_name, name_key, quoted
from companion.engine.typed_files import Misfit, Place, at
from companion.engine.words import say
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

_AT_LEAST_ONE = {
    "draw": say("A row lets a player draw at least 1."),
    "sell": say("A row lets a player sell at least 1."),
    "sign": say("A row lets a player sign at least 1."),
    "bag": say("A row lets a player bag at least 1."),
    "display": say("A row lets a player display at least 1."),
}


def check_edition(edition: Edition) -> None:
    _check_names(edition)
    for key in ("hero_track", "set_values"):
        for position, (fewer, more) in enumerate(pairwise(getattr(edition, key)), 1):
            if more < fewer:
                raise Misfit((key, position), say("More issues can't be worth less than fewer."))
    if edition.reserve.sinking_slots > min(
        edition.reserve.loose_slots, edition.reserve.bagged_slots
    ):
        raise Misfit(("reserve", "sinking_slots"), say("More slots sink than a row has."))
    if edition.draft.loose + edition.draft.bagged > edition.draft.hand:
        raise Misfit(("draft", "hand"), say("A player keeps more cards than a hand has."))
    if edition.draft.bagged > edition.bag_limit:
        raise Misfit(("bag_limit",), say("The draft alone would go over the bag limit."))
    if edition.bag_limit < SMALLEST_SET:
        raise Misfit(
            ("bag_limit",),
            say("A set is displayed from %(size)s bagged comics.", size=SMALLEST_SET),
        )
    if [count.players for count in edition.player_counts] != list(PLAYERS):
        raise Misfit(("player_counts",), say("There is one each for 2 to 6 players, in order."))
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
        raise Misfit(("actions", "chores", "name"), say("That is another action's button."))
    _check_distinct(
        (("publishers", position, "heroes", rank), hero)
        for position, publisher in enumerate(edition.publishers)
        for rank, hero in enumerate(publisher.heroes)
    )


def _check_distinct(names: Iterable[tuple[Place, str]]) -> None:
    seen: set[str] = set()
    for place, name in names:
        if not name_key(name) or not name.isprintable():
            raise Misfit(
                place, say("%(name)s isn't a name that can be shown and typed.", name=quoted(name))
            )
        if name_key(name) in seen:
            raise Misfit(place, say("The name %(name)s is used twice.", name=quoted(name)))
        if find_name(name, _OUR_WORDS.get(str(place[0]), ())):
            raise Misfit(
                place,
                say("The companion has a button of its own called %(name)s.", name=quoted(name)),
            )
        seen.add(name_key(name))


def _check_player_count(edition: Edition, count: PlayerCount) -> None:
    if count.publishers > len(edition.publishers):
        raise Misfit(
            ("publishers",), say("The edition has only %(count)s.", count=len(edition.publishers))
        )
    if count.superpowers > 4 * count.publishers:
        raise Misfit(("superpowers",), say("The end would take more heroes than are in play."))
    if count.closed_loose_slots >= edition.reserve.loose_slots:
        raise Misfit(("closed_loose_slots",), say("At least one slot stays open."))
    if list(count.slabs) != sorted(count.slabs, reverse=True):
        raise Misfit(("slabs",), say("Slabs are stacked with the highest first."))
    for key in ("forfeits", "extra_money"):
        if len(getattr(count, key)) != count.players:
            raise Misfit(
                (key,),
                say("It takes one number for each of the %(count)s players.", count=count.players),
            )
    if (most := max(count.forfeits)) >= edition.time_cubes:
        place = ("forfeits", count.forfeits.index(most))
        raise Misfit(place, say("A player would have no time cube on the first day."))
    rows = edition.reserve.loose_slots + edition.reserve.bagged_slots - count.closed_loose_slots
    piles = edition.swag_cards + edition.sneak_preview_cards + count.bargain_bin
    if rows + piles + count.players * edition.draft.hand > count.publishers * CARDS_A_PUBLISHER:
        raise Misfit(
            ("publishers",), say("These publishers have too few cards to set up the game.")
        )


def _check_action(edition: Edition, action: Action) -> None:
    space = edition.space(action)
    if action is Action.CHORES:
        if space.small_side or space.large_side or [b.cubes for b in space.boosts] != [1]:
            raise Misfit(
                (), say("Chores has no rows and one boost of 1 cube, for any cube left over.")
            )
        if space.place != "home":
            raise Misfit(("place",), say("Chores are done at home, so that no cube is left over."))
        return
    fare = getattr(edition.travel, space.place, 0)
    for players in PLAYERS:
        side = board_side(players)
        if not edition.rows(action, players):
            raise Misfit((side,), say("No row is open for %(players)s players.", players=players))
        if action in SINGLE_ROW and len(getattr(space, side)) > 1:
            raise Misfit((side,), say("%(action)s has a single row.", action=space.name))
    for key in ("small_side", "large_side", "boosts"):
        for position, each in enumerate(getattr(space, key)):
            with at(key, position):
                if each.cubes + fare > edition.time_cubes:
                    cause = say("It takes more cubes than a player has, travel included.")
                    raise Misfit(("cubes",), cause)
                _check_yield(action, each)
    gains = [(boost.count, boost.buys, boost.no_fee) for boost in space.boosts]
    if len(set(gains)) < len(gains):
        raise Misfit(("boosts",), say("Two boosts give the same."))
    if action is Action.DISPLAY:
        for players in PLAYERS:
            rows, cubes = edition.rows(action, players), edition.time_cubes - fare
            if all(_most_from(row, space.boosts, cubes) < SMALLEST_SET for row in rows):
                cause = say(
                    "With %(players)s players nobody could display a set of %(size)s.",
                    players=players,
                    size=SMALLEST_SET,
                )
                raise Misfit((board_side(players),), cause)


def _check_yield(action: Action, each: ActionRow | Boost) -> None:
    if each.count and action not in (*COUNTED, Action.GRADE):
        raise Misfit(("count",), say("This action has nothing to count."))
    if each.buys and action not in SHOPPING:
        raise Misfit(("buys",), say("This action has no number of comics to buy."))
    if isinstance(each, Boost):
        if each.no_fee and action is not Action.GRADE:
            raise Misfit(("no_fee",), say("Only grading has a fee."))
        if not (each.count or each.buys or each.no_fee):
            raise Misfit((), say("This boost gives nothing."))
    elif action in COUNTED and not each.count:
        raise Misfit(("count",), _AT_LEAST_ONE[COUNTED[action]])
    elif action in SHOPPING and not each.buys:
        raise Misfit(("buys",), say("A row lets a player buy at least 1."))


def _most_from(row: ActionRow, boosts: Iterable[Boost], cubes: int) -> int:
    """The row's count, with as many of the best boost as these cubes pay for."""
    gains = ((cubes - row.cubes) // boost.cubes * boost.count for boost in boosts)
    return row.count + max(gains, default=0)


def _check_superpower(power: Superpower) -> None:
    lasting = power.effect == "cheaper_store_travel"
    if power.effect != "by_hand" and lasting != (power.kind == "ongoing"):
        if lasting:
            raise Misfit(("kind",), say("That effect needs an ongoing superpower."))
        raise Misfit(("kind",), say("That effect needs an immediate or one-time superpower."))
    if (lasting or power.effect == "sign") and not power.count:
        raise Misfit(("count",), say("That effect needs a number."))


def _check_prizes(card: EndgameCard) -> None:
    if card.kind == "each" and len(card.prizes) != 1:
        raise Misfit((), say("%(card)s pays one amount for each comic.", card=card.name))
    if card.kind == "most" and not card.prizes:
        raise Misfit((), say("%(card)s needs a prize for first place.", card=card.name))
    if list(card.prizes) != sorted(card.prizes, reverse=True):
        raise Misfit(
            (), say("On %(card)s, a lower place can't pay more than a higher one.", card=card.name)
        )
