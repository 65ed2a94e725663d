"""A card of the table's own box joins the edition when it first comes up, and goes into play."""

import msgspec

from companion.engine.editions import check_edition
from companion.engine.editions.fixes import explained
from companion.engine.errors import Refusal
from companion.engine.names import find_name, quoted
from companion.engine.typed_files import Misfit, convert
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.form import ENDGAME_CARDS, SUPERPOWERS
from companion.games.bagged_boarded.edition.parts import EndgameCard, Superpower
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.events import CardNamed
from companion.games.bagged_boarded.model.holdings import DealtCard
from companion.games.bagged_boarded.rules.actions import superpowers
from companion.games.bagged_boarded.rules.ending import dealing
from companion.games.bagged_boarded.rules.play import Play


def name_superpower(play: Play, command: c.NameSuperpower) -> None:
    _check_new(play.state.edition, command.card)
    play.add(CardNamed(superpower=command.card))
    superpowers.keep(play, c.KeepSuperpower(command.seat, command.hero, command.card.name))


def name_endgame_card(play: Play, command: c.NameEndgameCard) -> None:
    _check_new(play.state.edition, command.card)
    play.add(CardNamed(endgame_card=command.card))
    dealt, new = list(play.state.setup.endgame), DealtCard(command.card.name, command.publisher)
    if command.instead_of is None:
        dealt.append(new)
    elif command.instead_of in dealt:
        dealt[dealt.index(command.instead_of)] = new
    else:
        raise Refusal.say("The card that it was to replace is no longer on the table.")
    dealing.set_cards(play, c.SetEndgameCards(tuple(dealt)))


def _check_new(edition: Edition, card: Superpower | EndgameCard) -> None:
    known = edition.superpowers if isinstance(card, Superpower) else edition.endgame_cards
    if same := find_name(card.name, [each.name for each in known]):
        raise Refusal.say("This game has a card called %(name)s already.", name=quoted(same))
    checked_with(edition, card)


def checked_with(edition: Edition, card: Superpower | EndgameCard) -> Edition:
    """The edition with this card, held to all that its file would be."""
    try:
        larger = convert(msgspec.to_builtins(edition.with_card(card)), Edition)
        check_edition(larger)
    except Misfit as error:
        raise Refusal(explained((SUPERPOWERS, ENDGAME_CARDS), error)) from None
    return larger
