"""Which endgame cards are on the table. The host may say so at any time, even after the end."""

from collections.abc import Iterator, Sequence

from companion.engine.errors import Refusal
from companion.engine.names import quoted
from companion.engine.options import Choice, Option, Pick, Step
from companion.engine.words import Words, say
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.commands import SetEndgameCards
from companion.games.bagged_boarded.model.holdings import DealtCard
from companion.games.bagged_boarded.model.state import Setup, State
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.ending.score_sheet import MOST_ENDGAME_CARDS
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.setup import FIRST_GAME_CARDS, SETTLED_BY_HAND

_MENU = Step("endgame", say("Endgame cards"))


def dealable(setup: Setup) -> list[DealtCard]:
    publishers = setup.edition.catalogue.publishers if setup.learning else setup.publishers
    known = (
        DealtCard(card.name, publisher)
        for card in setup.edition.endgame_cards
        for publisher in (publishers if card.of_publisher else (None,))
    )
    return [*known, DealtCard(SETTLED_BY_HAND)]


def tokens(state: State) -> list[str]:
    """The publishers to offer for a card."""
    setup = state.setup
    if not setup.learning:
        return list(setup.publishers)
    names = [
        each for each in setup.edition.catalogue.publishers if each not in setup.edition.made_up
    ]
    settled = (
        len([each for each in setup.publishers if each in names]) == state.for_count.publishers
    )
    return list(state.named_publishers) if settled else names


def label(dealt: DealtCard) -> Words:
    if dealt.card == SETTLED_BY_HAND:
        return say("Another card, settled by hand")
    return f"{dealt.card}: {dealt.publisher}" if dealt.publisher else dealt.card


def set_cards(play: Play, command: SetEndgameCards) -> None:
    before, cards = play.state, command.cards
    if len(cards) > MOST_ENDGAME_CARDS:
        raise Refusal.say("A game has at most %(most)s endgame cards.", most=MOST_ENDGAME_CARDS)
    for position, card in enumerate(cards):
        if card not in dealable(before.setup):
            raise Refusal.say(
                "%(card)s can't be dealt in this game.", card=quoted(str(label(card)))
            )
        if card not in _free(before, cards[:position]):
            raise Refusal.say("%(card)s can't be dealt twice.", card=card.card)
    usual = FIRST_GAME_CARDS if before.setup.first_game else MOST_ENDGAME_CARDS
    complete = command.complete or len(cards) >= usual
    play.add(e.EndgameDealt(cards, complete))
    # One amount stands for all the cards that are settled by hand, so it goes with them.
    if _by_hand(play.state) != _by_hand(before):
        for seat, player in enumerate(before.players):
            if player.declared.endgame is not None:
                play.add(e.Declared(seat, "endgame", None))


def _by_hand(state: State) -> list[str]:
    return sorted(card.name for card in declaring.endgame_cards(state) if card.kind == "by_hand")


def _free(state: State, dealt: Sequence[DealtCard]) -> list[DealtCard]:
    return [c for c in dealable(state.setup) if c not in dealt or c.card == SETTLED_BY_HAND]


def corrections(state: State) -> Iterator[Option]:
    dealt = state.setup.endgame

    def at(position: int) -> tuple[Pick]:
        choices = tuple(
            Choice((*dealt[:position], card, *dealt[position + 1 :]), label(card))
            for card in _free(state, dealt)
            if card.publisher in (None, *tokens(state))
        )
        return (Pick("cards", say("Which endgame card?"), choices),)

    if len(dealt) < MOST_ENDGAME_CARDS:
        yield Option(SetEndgameCards(), (_MENU, Step("add", say("Add a card"))), at(len(dealt)))
    for position, card in enumerate(dealt):
        path = _MENU, Step(str(position + 1), label(card))
        yield Option(SetEndgameCards(), (*path, Step("change", say("Change"))), at(position))
        others = dealt[:position] + dealt[position + 1 :]
        yield Option(SetEndgameCards(others), (*path, Step("remove", say("Remove"))))
    if state.endgame_open:
        done = say("That's all of them") if dealt else say("We play without any")
        yield Option(SetEndgameCards(dealt, complete=True), (_MENU, Step("complete", done)))
