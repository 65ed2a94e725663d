"""What an entry would lead to, read off a rehearsal of it. Its price is on its button already."""

from collections.abc import Iterator, Sequence
from typing import Any

from companion.engine.commands import Command
from companion.engine.game import Preview
from companion.engine.money import format_money
from companion.engine.seats import Seat, Viewer
from companion.engine.words import Words, joined, say, say_count
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.decide import RULES
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.ending.scoring import Item
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.prices import starred


def preview(before: State, commands: Sequence[Any], viewer: Viewer) -> Words:
    play, seat = Play(before, commands[0]), commands[0].seat
    # Only the command's own rule: what a referee does next is no result of it.
    for command in commands:
        RULES[type(command)](play, command)
    after = play.state
    moves = list(_values_moved(before, after))
    parts = [words for words, _ in moves]
    if moves or isinstance(commands[0], c.Display | c.Sell | c.Grade):
        parts += _sets(before, after, seat)
    if moves:
        rose = moves[0][1]
        parts.append(
            say("others' bagged ones gain too") if rose else say("others' bagged ones lose too")
        )
    if isinstance(commands[0], c.Sign | c.UnbagSigned | c.DeclareComics):
        parts.append(_worth(before, after, seat, commands[0]))
    if (earned := len(after.earned) - len(before.earned)) > 0:
        parts.append(say_count("earns %(count)s superpower", "earns %(count)s superpowers", earned))
    if after.last_day != before.last_day:
        parts.append(say("day %(day)s will be the last", day=after.last_day))
    if before.cash and after.cash and before.cash[seat] != after.cash[seat]:
        parts.append(say("you then have %(cash)s", cash=format_money(after.cash[seat])))
    return joined(parts, "; ")


def _values_moved(before: State, after: State) -> Iterator[tuple[Words, bool]]:
    """Each with whether it rose."""
    was = {each.hero: each for each in cards.all_values(before)}
    for now in cards.all_values(after):
        if (old := was.get(now.hero)) and old.cents != now.cents:
            values = (starred(each.cents, each.assumed) for each in (old, now))
            yield f"{now.hero} {' → '.join(values)}", now.cents > old.cents


def _sets(before: State, after: State, seat: Seat) -> Iterator[Words]:
    changed = [each for each in after.players[seat].sets if each not in before.players[seat].sets]
    if changed:
        heroes = [each.hero for each in changed]
        worth = _sum([x for x in _items(after, seat) if x.part != "endgame" and x.what in heroes])
        yield say_count("your set %(worth)s", "your sets %(worth)s", len(changed), worth=worth)


def _worth(before: State, after: State, seat: Seat, command: Command) -> Words:
    """Of the comics that a player has just turned face up, or would lose an autograph from."""
    old, new = _items(before, seat), _items(after, seat)
    if isinstance(command, c.UnbagSigned):
        lost = [each for each in old if each not in new and each.part in ("bagged", "autographs")]
        return say("gives up %(worth)s at the end", worth=_sum(lost)) if lost else ""
    if shown := [each for each in new if each not in old and each.part == "bagged"]:
        if isinstance(command, c.DeclareComics):
            return say("these score %(worth)s", worth=_sum(shown))
        return say(
            "signed and bagged, worth %(worth)s at the end; everybody sees them", worth=_sum(shown)
        )
    return ""


def _items(state: State, seat: Seat) -> Sequence[Item]:
    return declaring.score(state).players[seat].items


def _sum(items: Sequence[Item]) -> str:
    return starred(sum(each.cents for each in items), any(each.assumed for each in items))


PREVIEWS: dict[type[Command], Preview[State]] = dict.fromkeys(
    (
        *(c.DoChores, c.Buy, c.BuyByHero, c.BuyHidden, c.Sell, c.SellByHero, c.SellSuperpower),
        *(c.Sign, c.UnbagSigned, c.Grade, c.Display, c.DeclareComics),
    ),
    preview,
)
