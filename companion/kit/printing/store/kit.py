"""Everything in the box but the dice."""

from companion.games.bag_or_basket.edition import Edition
from companion.kit.printing.booklet import Booklet
from companion.kit.printing.store.board import board
from companion.kit.printing.store.check_lists import check_lists
from companion.kit.printing.store.discs import discs
from companion.kit.printing.store.house_style import GREEN, TITLE, banner
from companion.kit.printing.store.pieces import pieces
from companion.kit.printing.store.rule_book import rule_book

_NEEDS = (
    "You need card of 200 g/m² (110 lb index) or more, scissors, glue and pencils; and a d6 and a "
    "d12, or the companion to throw them."
)


def bag_or_basket(edition: Edition) -> Booklet:
    parts = [rule_book(edition), discs(edition), board(edition), pieces(), check_lists(edition)]
    return Booklet(TITLE, edition.name, GREEN, banner, _NEEDS, parts)
