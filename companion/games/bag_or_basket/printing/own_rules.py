"""The rules that the owner has written into the edition."""

from collections.abc import Sequence
from functools import partial

from companion.engine.words import say
from companion.games.bag_or_basket.edition.facts import Edition, OwnRule
from companion.games.bag_or_basket.printing.house_style import GREEN, banner
from companion.printing.booklet import Chapter
from companion.printing.prose import Prose, pour_fitted
from companion.printing.sheet import Sheet

_A_PAGE = 6


def own_rules(edition: Edition) -> Chapter:
    rules = edition.own_rules
    pages = [partial(_page, rules[at : at + _A_PAGE]) for at in range(0, len(rules), _A_PAGE)]
    return Chapter(say("Our own rules"), pages, say("Keep them with the rule book."))


def _page(rules: Sequence[OwnRule], sheet: Sheet) -> None:
    banner(sheet, sheet.centred(186, 32, top=12))
    pour_fitted(
        sheet,
        sheet.centred(186, 206, top=50),
        Prose(sheet.fonts, GREEN, 11),
        lambda prose: [
            prose.heading(say("Our own rules")),
            prose.say("Where they differ from the rule book, these hold."),
            *(
                part
                for rule in rules
                for part in (
                    prose.heading(prose.named(rule.title)),
                    prose.paragraph(prose.named(rule.text)),
                )
            ),
        ],
    )
