"""Everything in the box but the dice."""

from companion.engine.words import say
from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.printing.board import board
from companion.games.bag_or_basket.printing.check_lists import check_lists
from companion.games.bag_or_basket.printing.discs import discs
from companion.games.bag_or_basket.printing.house_style import GREEN, TITLE, banner
from companion.games.bag_or_basket.printing.pieces import pieces
from companion.games.bag_or_basket.printing.rule_book import rule_book
from companion.games.bag_or_basket.rules.game import GAME
from companion.printing.booklet import Booklet
from companion.printing.kits import Kit

_SUMMARY = say("The whole game: board, discs, pawns, baskets, handbags, check lists and rule book.")
_NEEDS = say(
    "You need card of 200 g/m² (110 lb index) or more, scissors, glue and pencils; and a d6 and a "
    "d12, or the companion to throw them."
)


def bag_or_basket(edition: Edition) -> Booklet:
    parts = [rule_book(edition), discs(edition), board(edition), pieces(), check_lists(edition)]
    return Booklet(TITLE, edition.name, GREEN, banner, _NEEDS, parts)


KITS = {GAME.id: Kit(GAME.title, _SUMMARY, GAME, bag_or_basket)}
