"""Everything in the box but the dice."""

from companion.engine.errors import BadInput
from companion.engine.words import say
from companion.games.bag_or_basket.edition.facts import PLAYERS, Edition
from companion.games.bag_or_basket.printing.board import board
from companion.games.bag_or_basket.printing.check_lists import check_lists
from companion.games.bag_or_basket.printing.discs import discs
from companion.games.bag_or_basket.printing.feedback import feedback
from companion.games.bag_or_basket.printing.house_style import GREEN, LOW_INK, TITLE, banner
from companion.games.bag_or_basket.printing.own_rules import own_rules
from companion.games.bag_or_basket.printing.pieces import pieces
from companion.games.bag_or_basket.printing.rule_book import rule_book
from companion.games.bag_or_basket.rules.game import GAME
from companion.printing.booklet import Booklet
from companion.printing.kits import Kit, Order

_SUMMARY = say("The whole game: board, discs, pawns, baskets, handbags, check lists and rule book.")
_NEEDS = say(
    "You need card of 200 g/m² (110 lb index) or more, scissors, glue and pencils; and a d6 and a "
    "d12, or the companion to throw them."
)
_PARTS = {
    "rules": say("Rule book"),
    "discs": say("Discs"),
    "own-rules": say("Our own rules"),
    "board": say("Board"),
    "pieces": say("Pawns, baskets and handbags"),
    "check-lists": say("Check lists"),
    "feedback": say("Playtest sheets"),
}


def bag_or_basket(edition: Edition, order: Order) -> Booklet:
    players = order.players or PLAYERS[-1]
    chapters = {
        "rules": rule_book(edition),
        "discs": discs(edition, players),
        "own-rules": own_rules(edition),
        "board": board(edition),
        "pieces": pieces(players),
        "check-lists": check_lists(edition, players),
        "feedback": feedback(players),
    }
    wanted = order.parts or _PARTS.keys() - {"feedback"}
    parts = [chapter for part, chapter in chapters.items() if part in wanted and chapter.pages]
    if not parts:
        raise BadInput.say("This edition has no rules of your own. Write them under Editions.")
    patterns = LOW_INK if order.low_ink else None
    return Booklet(TITLE, edition.name, GREEN, banner, _NEEDS, parts, patterns)


KITS = {GAME.id: Kit(GAME.title, _SUMMARY, GAME, bag_or_basket, _PARTS)}
