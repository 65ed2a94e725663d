"""What the endgame cards pay. Each is worked out on its own."""

from collections.abc import Sequence

from companion.engine.money import Cents, format_money
from companion.engine.words import Words, joined, say, say_count
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import EndgameCard
from companion.games.bagged_boarded.model.holdings import Holdings
from companion.games.bagged_boarded.rules.ending.guesses import unchecked
from companion.games.bagged_boarded.rules.prices import starred

_PLACES = (say("first"), say("second"), say("third"), say("fourth"), say("fifth"), say("sixth"))


def card_text(card: EndgameCard, publisher: str | None = None, *, assumed: bool = False) -> Words:
    """What is printed on a card, if its owner has typed that in, and what it pays."""
    return joined((card.text, _pays(card, publisher, assumed)))


def _pays(card: EndgameCard, publisher: str | None, assumed: bool) -> Words:
    if card.kind == "by_hand":
        return say("Settled by hand.")
    first, *others = (starred(prize, assumed) for prize in card.prizes)
    if card.kind == "each":
        return say("%(prize)s for each %(comic)s.", prize=first, comic=_wanted(card, publisher, 1))
    comics = _wanted(card, publisher, 2)
    if not others:
        return say("%(prize)s for the most %(comics)s.", prize=first, comics=comics)
    return say(
        "%(prize)s for the most %(comics)s, then %(others)s.",
        prize=first,
        comics=comics,
        others=", ".join(others),
    )


def prizes_assumed(edition: Edition, card: EndgameCard) -> bool:
    known = edition.endgame_cards
    return card in known and bool(
        unchecked(edition, ("endgame_cards", known.index(card), "prizes"))
    )


def payouts(
    edition: Edition, card: EndgameCard, publisher: str | None, players: Sequence[Holdings]
) -> list[tuple[Cents, Words, bool]]:
    """Each player's money from a card not settled by hand, why, and whether it is a share."""
    counts = [matching(edition, card, publisher, player) for player in players]
    paid: list[tuple[Cents, Words, bool]] = []
    for count in counts:
        comics = _wanted(card, publisher, count)
        has = joined((str(count), comics)) if count else say("no %(comics)s", comics=comics)
        ahead, tied = sum(other > count for other in counts), counts.count(count)
        prizes = card.prizes[ahead : ahead + tied]
        if card.kind == "each":
            why = say("%(comics)s, %(prize)s each", comics=has, prize=format_money(card.prizes[0]))
            paid.append((count * card.prizes[0], why, False))
        elif not count or not prizes:
            paid.append((0, has, False))
        elif tied == 1:
            why = say("%(place)s with %(comics)s", place=_PLACES[ahead], comics=has)
            paid.append((prizes[0], why, False))
        else:
            step = edition.prices.shared_prize_step
            why = say(
                "tied %(place)s with %(comics)s; %(count)s players share %(prizes)s",
                place=_PLACES[ahead],
                comics=has,
                count=tied,
                prizes=format_money(sum(prizes)),
            )
            paid.append((sum(prizes) // tied // step * step, why, True))
    return paid


def matching(edition: Edition, card: EndgameCard, publisher: str | None, player: Holdings) -> int:
    cards = edition.catalogue.cards
    return sum(
        card.counts(zone, comic.signed, cards[comic.card].crossover)
        and (cards[comic.card].publisher == publisher or not card.of_publisher)
        for zone, comic in player.comics()
    )


def _wanted(card: EndgameCard, publisher: str | None, count: int) -> Words:
    """The noun for so many of the comics that count, without the number."""
    comics = say_count("comic", "comics", count)
    if card.crossover:
        comics = say_count("crossover", "crossovers", count)
    comics = {
        "any": comics,
        "loose": say("loose %(comics)s", comics=comics),
        "bagged": say("bagged %(comics)s", comics=comics),
        "displayed": say("displayed %(comics)s", comics=comics),
    }[card.zone]
    if card.signed:
        comics = say("signed %(comics)s", comics=comics)
    if not card.of_publisher:
        return comics
    return say(
        "%(comics)s from %(publisher)s", comics=comics, publisher=publisher or say("its publisher")
    )
