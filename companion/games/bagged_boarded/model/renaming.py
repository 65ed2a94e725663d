"""When the catalogue is mended, all that names a hero, a publisher or a card goes along."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.mending import Mend
from companion.games.bagged_boarded.model.state import UNNAMED, Earned, Moment, Player, Slots, State


class Renaming:
    """A crossover stays with the hero of its set, or else with the one that it is named for."""

    def __init__(self, state: State, edition: Edition, mend: Mend) -> None:
        self._state, self._edition, self._mend = state, edition, mend
        self._in_set = {move.card: move.was_in for move in state.today.moves}
        self._in_set |= {card: place.hero for card, place in state.owned.items() if place.hero}

    def hero(self, hero: Hero) -> Hero:
        return self._mend.name if hero and hero == self._mend.hero else hero

    def card(self, card: CardId) -> CardId:
        if card == UNNAMED:
            return card
        old = self._state.edition.catalogue.cards[card]
        hero = self._in_set.get(card) or old.heroes[0]
        return self._edition.catalogue.card(self.hero(hero), old.issue).id

    def state(self) -> State:
        old, today = self._state, self._state.today
        moves = (
            replace(m, card=self.card(m.card), was_in=self.hero(m.was_in)) for m in today.moves
        )
        new = replace(
            old,
            setup=replace(old.setup, edition=self._edition),
            players=tuple(map(self._player, old.players)),
            rows=old.rows and (self._slots(old.rows[0]), self._slots(old.rows[1])),
            unique_heroes=tuple(map(self.hero, old.unique_heroes)),
            seen=tuple(map(self.hero, old.seen)),
            twins=tuple((self.card(one), self.card(other)) for one, other in old.twins),
            earned=self._earned(old.earned),
            lifted=tuple((self.card(card), side, slot) for card, side, slot in old.lifted),
            questions=tuple(
                replace(
                    q, card=self.card(q.card), hero=self.hero(q.hero), moment=self._at(q.moment)
                )
                for q in old.questions
            ),
            guessed=tuple((s, replace(b, moment=self._at(b.moment)), n) for s, b, n in old.guessed),
            today=replace(
                today,
                moves=tuple(moves),
                earned=self._earned(today.earned),
                graded=tuple((seat, self.hero(hero)) for seat, hero in today.graded),
            ),
        )
        mend = self._mend
        return with_publisher(new, mend.publisher, mend.name) if mend.publisher else new

    def _cards(self, cards: Iterable[CardId]) -> tuple[CardId, ...]:
        return tuple(map(self.card, cards))

    def _slots(self, slots: Slots) -> Slots:
        return tuple(card and self.card(card) for card in slots)

    def _earned(self, earned: Iterable[Earned]) -> tuple[Earned, ...]:
        return tuple(replace(x, hero=self.hero(x.hero), moment=self._at(x.moment)) for x in earned)

    def _at(self, moment: Moment | None) -> Moment | None:
        if moment is None:
            return None
        shown = tuple((self.hero(hero), issue) for hero, issue in moment.shown)
        return Moment(self.hero(moment.hero), moment.issue, shown)

    def _player(self, player: Player) -> Player:
        sets = (
            replace(
                each,
                hero=self.hero(each.hero),
                comics=tuple(replace(comic, card=self.card(comic.card)) for comic in each.comics),
            )
            for each in player.sets
        )
        declared = player.declared
        return replace(
            player,
            sets=tuple(sets),
            bagged=self._cards(player.bagged),
            loose=self._cards(player.loose),
            noted=tuple((self.card(card), side) for card, side in player.noted),
            declared=replace(
                declared,
                bagged=declared.bagged and self._cards(declared.bagged),
                loose=declared.loose and self._cards(declared.loose),
            ),
        )


def with_publisher(state: State, old: str, new: str) -> State:
    """In play and on the endgame cards, in place of the old one."""
    setup = state.setup
    publishers = tuple(new if each == old else each for each in setup.publishers)
    endgame = tuple(replace(c, publisher=new) if c.publisher == old else c for c in setup.endgame)
    return replace(state, setup=replace(setup, publishers=publishers, endgame=endgame))
