"""What the bot would do in a player's seat, and why, in words."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from companion.engine.commands import Command
from companion.engine.options import Option
from companion.engine.words import Words, joined, listed, say
from companion.games.bagged_boarded.bots.collection import Collection
from companion.games.bagged_boarded.bots.keen import Keen
from companion.games.bagged_boarded.bots.planning import Planner
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c

_NEW_ISSUES = say("More comics to look at are more chances of a set.")
_FOR_A_SET = say("That comic adds more to your sets than it costs.")
_SPARE = say("A comic that leads to no set is worth more as cash.")
_WHY: dict[object, Words] = {
    Action.RESERVE_LOOSE: _FOR_A_SET,
    Action.RESERVE_BAGGED: _FOR_A_SET,
    Action.MAIL_ORDER: _NEW_ISSUES,
    Action.BARGAIN_BIN: _NEW_ISSUES,
    Action.SNEAK_PREVIEW: _NEW_ISSUES,
    c.Buy: _FOR_A_SET,
    c.DoChores: say("Nothing else that you can afford pays more for a cube."),
    c.KeepSuperpower: say("Its use is worth more to you than its price."),
    c.SellSuperpower: say("Its price is worth more to you than its use."),
    c.UseSuperpower: say("You have bagged comics to use it on."),
    c.Unbag: say("You are over the limit, and these do least for your sets."),
}
for _kinds, _why in (
    ((Action.SWAG, c.TakeSwag), say("It is a comic for nothing.")),
    ((Action.SELL, c.Sell), _SPARE),
    ((Action.AUTOGRAPH, c.Sign), say("A signed comic scores more, bagged or on display.")),
    ((Action.GRADE, c.Grade), say("A slab scores, and a set that isn't growing loses least.")),
    ((Action.BAG_AND_BOARD, c.Bag), say("Only bagged comics score or can go on display.")),
    ((Action.DISPLAY, c.Display), say("A set scores only on display.")),
):
    _WHY |= dict.fromkeys(_kinds, _why)
_NOTHING_LEFT = say("Nothing more here is worth its price to you.")
_UNSEEN = (c.BuyHidden, c.BuyByHero, c.SellByHero)
"""The bot would have to see cards that the companion doesn't."""


class Idea(NamedTuple):
    move: Words
    why: Words


def idea(mine: Collection, options: Sequence[Option], *, whole_list: bool) -> Idea:
    """Its very move on a referee's turn, and otherwise what it would be working towards."""
    kinds = {type(option.command) for option in options}
    if mine.view.referee and c.DoChores in kinds:
        return _in_words(mine, options, Planner(mine).choose(options, Random(0)))
    resolving = mine.view.referee and not kinds.isdisjoint((c.Pass, c.FinishSuperpower))
    if resolving and whole_list and kinds.isdisjoint(_UNSEEN):
        move = Keen(Random(0)).choose(mine.view, options, mine.secrets)
        return _in_words(mine, options, move.command, move.cards)
    return _aim(mine)


def _in_words(
    mine: Collection, options: Sequence[Option], command: Command, cards: Sequence[str] = ()
) -> Idea:
    option = next((each for each in options if each.covers(command)), None)
    if option is None:
        return _aim(mine)
    catalogue = mine.view.edition.catalogue
    words = [*option.labels, *(catalogue.cards[card].title for card in cards)]
    words += (each.label for each in option.picked(command))
    if isinstance(command, c.Claim | c.Boost):
        why = joined([_WHY.get(command.action, ""), say("It pays most for its cubes.")])
    else:
        why = _WHY.get(type(command), _NOTHING_LEFT)
    return Idea(joined(words, ", "), why)


def _aim(mine: Collection) -> Idea:
    catalogue = mine.view.edition.catalogue
    for hero, cards, _ in mine.showings(mine.bagged + mine.loose)[:1]:
        issues = ", ".join(map(str, sorted(catalogue.cards[card].issue for card in cards)))
        move = say("Display %(hero)s %(issues)s", hero=hero, issues=issues)
        if set(cards) & set(mine.loose):
            move = say("Bag and display %(hero)s %(issues)s", hero=hero, issues=issues)
        return Idea(move, _WHY[c.Display])
    bargains = [
        (mine.want(slot.comic.card) - slot.price.cents, slot.comic.title, slot.price.starred)
        for row in mine.view.rows
        for slot in row.slots
        if slot.comic and slot.price and not slot.closed and slot.claimant in (None, mine.me.seat)
    ]
    if bargains and (best := max(bargains))[0] >= 0:
        return Idea(say("Buy %(comic)s for %(price)s", comic=best[1], price=best[2]), _FOR_A_SET)
    for card in mine.spare(mine.bagged + mine.loose)[:1]:
        return Idea(say("Sell %(comic)s", comic=catalogue.cards[card].title), _SPARE)
    if heroes := [hero for hero in mine.values if mine.growing(hero)]:
        move = say("Look for more of %(heroes)s", heroes=listed(heroes))
        return Idea(move, say("You have begun on those, so they are nearest to a set."))
    return Idea(say("Look through the mail order or the bargain bin"), _NEW_ISSUES)
