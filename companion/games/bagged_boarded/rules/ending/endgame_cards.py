"""What the endgame cards pay. Each is worked out on its own."""

from collections.abc import Sequence

from companion.engine.money import Cents, format_money
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import EndgameCard
from companion.games.bagged_boarded.model.holdings import Holdings
from companion.games.bagged_boarded.rules.ending.guesses import unchecked
from companion.games.bagged_boarded.rules.prices import starred

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


def card_text(card: EndgameCard, publisher: str | None = None, *, assumed: bool = False) -> str:
    """What a card pays, in a sentence."""
    if card.kind == "by_hand":
        return "Settled by hand."
    first, *others = (starred(prize, assumed) for prize in card.prizes)
    if card.kind == "each":
        return f"{first} for each {_wanted(card, publisher, 1)}."
    then = f", then {', '.join(others)}" if others else ""
    return f"{first} for the most {_wanted(card, publisher, 2)}{then}."


def prizes_assumed(edition: Edition, card: EndgameCard) -> bool:
    known = edition.endgame_cards
    return card in known and bool(
        unchecked(edition, ("endgame_cards", known.index(card), "prizes"))
    )


def payouts(
    edition: Edition, card: EndgameCard, publisher: str | None, players: Sequence[Holdings]
) -> list[tuple[Cents, str, bool]]:
    """Each player's money from a card not settled by hand, why, and whether it is a share."""
    counts = [matching(edition, card, publisher, player) for player in players]
    paid = []
    for count in counts:
        has = f"{count or 'no'} {_wanted(card, publisher, count)}"
        ahead, tied = sum(other > count for other in counts), counts.count(count)
        prizes = card.prizes[ahead : ahead + tied]
        if card.kind == "each":
            paid.append(
                (count * card.prizes[0], f"{has}, {format_money(card.prizes[0])} each", False)
            )
        elif not count or not prizes:
            paid.append((0, has, False))
        elif tied == 1:
            paid.append((prizes[0], f"{_PLACES[ahead]} with {has}", False))
        else:
            step = edition.prices.shared_prize_step
            shared = f"{tied} players share {format_money(sum(prizes))}"
            why = f"tied {_PLACES[ahead]} with {has}; {shared}"
            paid.append((sum(prizes) // tied // step * step, why, True))
    return paid


def matching(edition: Edition, card: EndgameCard, publisher: str | None, player: Holdings) -> int:
    cards = edition.catalogue.cards
    return sum(
        card.zone in ("any", zone)
        and (comic.signed or not card.signed)
        and (cards[comic.card].crossover or not card.crossover)
        and (cards[comic.card].publisher == publisher or not card.of_publisher)
        for zone, comic in player.comics()
    )


def _wanted(card: EndgameCard, publisher: str | None, count: int) -> str:
    words = (
        card.signed and "signed",
        card.zone != "any" and card.zone,
        ("crossover" if card.crossover else "comic") + ("" if count == 1 else "s"),
        card.of_publisher and f"from {publisher or 'its publisher'}",
    )
    return " ".join(word for word in words if word)
