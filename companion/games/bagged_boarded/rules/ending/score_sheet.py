"""The score sheet: a finished game as a person types it, checked for what can lie on a table."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import tomli_w
from msgspec import Struct

from companion.engine.editions import Facts
from companion.engine.errors import BadInput
from companion.engine.money import Cents, parse_money
from companion.engine.names import as_seen, match_name, quoted
from companion.engine.typed_files import Misfit, TypedFile, at, convert
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.catalogue import Card, CardId, Hero
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import PLAYERS, SMALLEST_SET
from companion.games.bagged_boarded.model.holdings import Comic, DealtCard, DisplayedSet, Holdings

FORMAT = 1
MOST_ENDGAME_CARDS = 3
LONGEST_NAME = 60
LONGEST_ENTRY = 120

_SIGNED = re.compile(r"(?i)^\(?signed\)?[ ,:]+|[ ,(-]*(?<![a-z])signed\)?$")


class Sheet(Struct, frozen=True):
    players: tuple[Holdings, ...]
    dealt: tuple[DealtCard, ...]


class _TypedSet(Facts, frozen=True):
    hero: str
    issues: tuple[int, ...]
    signed: tuple[int, ...] = ()
    slab: Any = None


class _TypedPlayer(Facts, frozen=True):
    name: str | int
    cash: Any = 0
    bagged: tuple[str, ...] = ()
    loose: tuple[str, ...] = ()
    endgame: Any = 0
    sets: tuple[_TypedSet, ...] = ()


class _TypedCard(Facts, frozen=True):
    card: str
    publisher: str = ""


class _TypedSheet(Facts, frozen=True):
    format: int = FORMAT
    endgame: tuple[_TypedCard, ...] = ()
    players: tuple[_TypedPlayer, ...] = ()


def read_sheet(file: TypedFile, edition: Edition) -> Sheet:
    with file.blamed():
        return sheet_from(file.data, edition)


def sheet_from(data: dict[str, Any], edition: Edition) -> Sheet:
    """The sheet in a file's or a form's data, or a `Misfit` that says where it is wrong."""
    if data.get("format", FORMAT) != FORMAT:
        raise Misfit(
            ("format",),
            say("This companion reads only sheets of format %(format)s.", format=FORMAT),
        )
    typed = convert(data, _TypedSheet)
    if not typed.players:
        raise BadInput.say("There is nobody to score. Each player needs [[players]] and a name.")
    if len(typed.players) > PLAYERS[-1]:
        raise Misfit(
            ("players", PLAYERS[-1]), say("A game has at most %(most)s players.", most=PLAYERS[-1])
        )
    reader = _Reader(edition)
    for position, card in enumerate(typed.endgame):
        with at("endgame", position):
            reader.deal(card)
    for seat, player in enumerate(typed.players):
        with at("players", seat):
            reader.seat(player)
    return Sheet(tuple(reader.players), tuple(reader.dealt))


class _Reader:
    """Lays a sheet out on the table piece by piece, and stops at the first that doesn't fit."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.dealt: list[DealtCard] = []
        self.players: list[Holdings] = []
        self._lies: dict[CardId, Words] = {}

    def deal(self, typed: _TypedCard) -> None:
        if len(self.dealt) == MOST_ENDGAME_CARDS:
            raise BadInput.say(
                "A game has at most %(most)s endgame cards.", most=MOST_ENDGAME_CARDS
            )
        cards = {card.name: card for card in self.edition.endgame_cards}
        with at("card"):
            card = cards[match_name(typed.card, cards, "endgame card")]
        publisher = None
        with at("publisher"):
            if typed.publisher and card.of_publisher:
                publisher = self.edition.catalogue.publisher_named(typed.publisher)
            elif typed.publisher:
                raise BadInput.say("%(card)s takes no publisher.", card=card.name)
        if card.of_publisher and publisher is None:
            raise BadInput.say("%(card)s needs its publisher.", card=card.name)
        if DealtCard(card.name, publisher) in self.dealt:
            raise BadInput.say("%(card)s is listed twice.", card=card.name)
        self.dealt.append(DealtCard(card.name, publisher))

    def seat(self, typed: _TypedPlayer) -> None:
        with at("name"):
            name = self._name(str(typed.name))
        if len(typed.bagged) > (limit := self.edition.bag_limit):
            cause = say(
                "%(name)s has %(count)s bagged comics, but the limit is %(limit)s.",
                name=name,
                count=len(typed.bagged),
                limit=limit,
            )
            raise Misfit(("bagged",), cause)
        sets: dict[Hero, DisplayedSet] = {}
        for position, each in enumerate(typed.sets):
            with at("sets", position):
                with at("hero"):
                    hero = self.edition.catalogue.hero_named(each.hero)
                    if hero in sets:
                        raise BadInput.say(
                            "%(name)s has two sets of %(hero)s; a player has one a hero.",
                            name=name,
                            hero=hero,
                        )
                sets[hero] = self._set(name, hero, each)
        self.players.append(
            Holdings(
                name=name,
                cash=_money("cash", typed.cash),
                sets=tuple(sets.values()),
                bagged=self._pile(name, "bagged", typed.bagged),
                loose=self._pile(name, "loose", typed.loose),
                by_hand=_money("endgame", typed.endgame),
            )
        )

    def _name(self, typed: str) -> str:
        name = as_seen(typed)
        if not 0 < len(name) <= LONGEST_NAME:
            raise BadInput.say(
                "Every player needs a name, of at most %(most)s characters.", most=LONGEST_NAME
            )
        if any(unicodedata.category(sign) in ("Cc", "Cs") for sign in name):
            raise BadInput.say(
                "The name %(name)s holds a character that can't be shown.", name=quoted(name)
            )
        if any(name.casefold() == other.name.casefold() for other in self.players):
            raise BadInput.say("Two players are called %(name)s.", name=name)
        return name

    def _set(self, name: str, hero: Hero, typed: _TypedSet) -> DisplayedSet:
        where = say("%(name)s's set of %(hero)s", name=name, hero=hero)
        with at("issues"):
            comics = tuple(
                self._lay(self.edition.catalogue.card(hero, issue), issue in typed.signed, where)
                for issue in typed.issues
            )
            if len(comics) < SMALLEST_SET:
                raise BadInput.say(
                    "A set needs %(least)s issues; %(where)s has %(count)s.",
                    least=SMALLEST_SET,
                    where=where,
                    count=len(comics),
                )
        with at("signed"):
            for issue in typed.signed:
                if issue not in typed.issues:
                    raise BadInput.say(
                        "Issue %(issue)s is signed, but isn't in %(where)s.",
                        issue=issue,
                        where=where,
                    )
                if typed.signed.count(issue) > 1:
                    raise BadInput.say(
                        "Issue %(issue)s is signed twice; a comic takes one autograph.", issue=issue
                    )
        slab = None if typed.slab is None else _money("slab", typed.slab)
        return DisplayedSet(hero, comics, slab)

    def _pile(self, name: str, zone: str, entries: Sequence[str]) -> tuple[Comic, ...]:
        comics = []
        where = say("%(name)s's loose comics", name=name)
        if zone == "bagged":
            where = say("%(name)s's bagged comics", name=name)
        for position, entry in enumerate(entries):
            with at(zone, position):
                words = " ".join(entry.split())
                if len(words) > LONGEST_ENTRY:
                    raise BadInput.say("%(typed)s is too long for one comic.", typed=quoted(words))
                title, signed = _SIGNED.subn("", words, count=1)
                card = self.edition.catalogue.card_named(title)
                comics.append(self._lay(card, bool(signed), where))
        return tuple(comics)

    def _lay(self, card: Card, signed: bool, where: Words) -> Comic:
        if first := self._lies.get(card.id):
            places = say("in both %(first)s and %(second)s", first=first, second=where)
            if first == where:
                places = say("twice in %(where)s", where=where)
            raise BadInput.say(
                "There is only one %(comic)s, but it is %(places)s.",
                comic=card.title,
                places=places,
            )
        self._lies[card.id] = where
        return Comic(card.id, signed)


def _money(key: str, typed: object) -> Cents:
    with at(key):
        return parse_money(typed)


def sheet_toml(edition: Edition, players: Sequence[Holdings], dealt: Sequence[DealtCard]) -> str:
    """The sheet that `read_sheet` reads back as these holdings."""
    tables = [_table("endgame", card=each.card, publisher=each.publisher) for each in dealt]
    for player in players:
        tables.append(
            _table(
                "players",
                name=player.name,
                cash=player.cash / 100,
                bagged=[entry_for(comic) for comic in player.bagged],
                loose=[entry_for(comic) for comic in player.loose],
                endgame=player.by_hand / 100 or None,
            )
        )
        for each in player.sets:
            signed = {edition.catalogue.cards[c.card].issue: c.signed for c in each.comics}
            tables.append(
                _table(
                    "players.sets",
                    hero=each.hero,
                    issues=list(signed),
                    signed=[issue for issue in signed if signed[issue]],
                    slab=None if each.slab is None else each.slab / 100,
                )
            )
    return "\n".join(tables)


def entry_for(comic: Comic) -> str:
    return f"{comic.card} signed" if comic.signed else comic.card


def _table(heading: str, **values: object) -> str:
    filled = {key: value for key, value in values.items() if value not in (None, [])}
    return f"[[{heading}]]\n{tomli_w.dumps(filled)}"
