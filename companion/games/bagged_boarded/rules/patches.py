"""What the face-up comics in a player's patch mean: a purchase, an autograph, or a set.

A patch only ever adds. A comic that leaves it may just have been picked up; its sale is seen in
Reserve Loose.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.engine.patches import Deed, Groups, Lying, Meaning
from companion.engine.seats import Seat
from companion.engine.words import listed, say
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.parts import SMALLEST_SET
from companion.games.bagged_boarded.model.commands import Answer, Display, Sign
from companion.games.bagged_boarded.model.state import SIDES, Question, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.ending import laid_out


def explain(state: State, seat: Seat, groups: Groups) -> Iterator[Deed]:
    if not state.watched:
        return
    lying = [each.card for group in groups for each in group if each.card]
    own = {card: at for card in lying if (at := state.owned.get(card)) and at.seat == seat}
    yield Deed(_meaning("signed", [card for card, at in own.items() if at.signed]))
    displayed = [card for card, at in own.items() if at.hero]
    yield Deed(_meaning("displayed", displayed))
    # If one of these is sold while the patch is out of date, it hasn't been bought back.
    elsewhere = {each.card for each in state.questions}.union(state.face_up.difference(own))
    yield Deed(_meaning("bought", [card for card in lying if card not in elsewhere]))
    if state.ending:
        # Now every comic counts, so nothing is taken for the whole while one can't be read.
        unread = list(_unread(state, seat, groups, together=1))
        for deed in laid_out.deeds(state, seat, groups):
            yield replace(deed, sure=False) if unread else deed
        yield from unread
        return
    # The top of a loose pile, say, won't be taken for a bagged comic at the end.
    yield Deed(_meaning("bagged", [card for card in lying if card not in own]))
    running, tokens = state.players[seat].running, list[CardId]()
    signing = running is not None and running.effect == "sign"
    for group in groups:
        in_sight = [each for each in group if not each.hidden or each.card in displayed]
        together = _Together(state, seat, in_sight)
        yield from together.purchases()
        if signing:
            tokens += together.tokens
        else:
            yield from together.autographs()
        yield from together.displays()
        if len(in_sight) < len(group):
            yield from (replace(d, sure=False) for d in _Together(state, seat, group).displays())
    yield from _bagged_or_loose(state, seat, tokens) if tokens else ()
    yield from _unread(state, seat, groups, together=SMALLEST_SET)


class _Together:
    """Comics that lie together. The game may not have seen a card leave its row yet."""

    def __init__(self, state: State, seat: Seat, group: Sequence[Lying]) -> None:
        self._state, self._seat, self._group = state, seat, group
        self._name = state.names[seat]
        named = [each.card for each in group if each.card]
        own = {card: at for card in named if (at := state.owned.get(card)) and at.seat == seat}
        self._started = {at.hero for at in own.values() if at.hero}
        self._new = [card for card in named if card not in state.face_up]
        self._free = [c for c in named if c in self._new or (c in own and not own[c].hero)]
        self.tokens = [
            each.card
            for each in group
            if each.card and each.token and not (each.card in own and own[each.card].signed)
        ]
        self._plain = [card for card in self._new if card not in self.tokens]

    def purchases(self) -> Iterator[Deed]:
        state = self._state
        if self._started:
            # A comic that comes straight from a row isn't on display, wherever it is put down.
            fresh = {*state.row("loose"), *state.row("bagged"), *(each[0] for each in state.lifted)}
            yield Deed(
                _meaning("displayed", [x.card for x in self._group if x.card and x.card in fresh])
            )
        latest = {each.card: each for each in state.questions if each.number > state.today.asked}
        for card in self._new:
            if (question := latest.get(card)) and self._names_the_buyer(question):
                words = say("Did %(name)s buy %(comic)s?", name=self._name, comic=self._title(card))
                yield Deed(_meaning("bought", [card]), Answer(self._seat, question.number), words)

    def _names_the_buyer(self, question: Question) -> bool:
        # What sinks from Reserve Loose may come back from the Bargain Bin that same day.
        just_now = question.row == "bagged" or "bagged" not in self._state.sunk
        return question.kind == "bought" or (question.kind == "sunk" and just_now)

    def autographs(self) -> Iterator[Deed]:
        # In a set, a token may lie across two comics.
        sure = not (self._started or self._plain)
        for card in self.tokens:
            meanings = _meaning("signed", [card])
            if sure and len(self._free) >= SMALLEST_SET:
                # To put a comic beside two others as it is signed is not to display the three.
                meanings |= _meaning("displayed", [card])
            words = say(
                "Did %(name)s have %(comic)s signed?", name=self._name, comic=self._title(card)
            )
            yield Deed(meanings, Sign(self._seat, (card,)), words, sure)

    def displays(self) -> Iterator[Deed]:
        heroes = {card: self._state.edition.catalogue.cards[card].heroes for card in self._free}
        counts = Counter(hero for card in self._free for hero in heroes[card])
        sets = [hero for hero in counts if hero in self._started or counts[hero] >= SMALLEST_SET]
        homes = {card: [hero for hero in sets if hero in heroes[card]] for card in self._free}
        # Three of a hero among other comics may be a heap of loose ones.
        tidy = all(homes[card] for card in self._plain)
        for hero in sets:
            could = [card for card in self._free if hero in homes[card]]
            must = [card for card in could if len(homes[card]) == 1]
            if hero in self._started and must:
                yield self._display(hero, must, sure=True)
            elif len(must) >= SMALLEST_SET:
                yield self._display(hero, must, sure=tidy)
            if could != must:
                yield self._display(hero, could, sure=False)

    def _display(self, hero: Hero, comics: Sequence[CardId], *, sure: bool) -> Deed:
        state, seat = self._state, self._seat
        signed = tuple(c for c in comics if state.referee and c in state.players[seat].bagged)
        command = Display(seat, hero, tuple(c for c in comics if c not in signed), signed)
        words = say(
            "Did %(name)s display %(comics)s, in a set of %(hero)s?",
            name=self._name,
            comics=listed(map(self._title, comics)),
            hero=hero,
        )
        return Deed(_meaning("displayed", comics), command, words, sure)

    def _title(self, card: CardId) -> str:
        return cards.title(self._state, card)


def _bagged_or_loose(state: State, seat: Seat, signed: Sequence[CardId]) -> Iterator[Deed]:
    """Under a superpower, loose comics are signed too."""
    name, comics = state.names[seat], listed(cards.title(state, card) for card in signed)
    words = {
        "loose": say("Did %(name)s have %(comics)s signed, loose?", name=name, comics=comics),
        "bagged": say("Did %(name)s have %(comics)s signed, bagged?", name=name, comics=comics),
    }
    for side in SIDES:
        yield Deed(_meaning("signed", signed), Sign(seat, tuple(signed), side), words[side], False)


def _unread(state: State, seat: Seat, groups: Groups, together: int) -> Iterator[Deed]:
    """More comics lie in groups of that size or more than the game can account for."""
    known = {card for card, at in state.owned.items() if at.seat == seat}
    known.update(state.players[seat].declared.bagged or ())
    unseen = known.difference(each.card for group in groups for each in group)
    unread = (x for group in groups if len(group) >= together for x in group if x.card is None)
    if len(list(unread)) > len(unseen):
        yield Deed(
            words=say(
                "A comic in front of %(name)s can't be read. "
                "Let its title and number show, or enter it by hand.",
                name=state.names[seat],
            )
        )


def _meaning(what: str, comics: Sequence[CardId]) -> frozenset[Meaning]:
    return frozenset((card, what) for card in comics)
