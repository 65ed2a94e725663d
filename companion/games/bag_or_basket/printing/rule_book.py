"""The rule book's two pages: its words in columns, a piece of the board, and the colours."""

from functools import partial, reduce

from companion.engine.words import Words, joined, say
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import STANDS, Edition
from companion.games.bag_or_basket.model.board import board_of
from companion.games.bag_or_basket.printing import house_style as house
from companion.games.bag_or_basket.printing import rules
from companion.games.bag_or_basket.printing.board import SQUARE, box_of, draw_board
from companion.games.bag_or_basket.printing.house_style import GREEN, MINT, PAINTS
from companion.printing.booklet import Chapter
from companion.printing.pen import INK
from companion.printing.prose import Prose, pour, pour_fitted
from companion.printing.sheet import WHITE, Box, Sheet

_WIDTH, _COLUMN = 186, 89


def rule_book(edition: Edition) -> Chapter:
    pages = [partial(_first_page, edition), partial(_second_page, edition)]
    return Chapter(
        say("Rule book"), pages, say("One sheet, with this edition's numbers."), two_sided=True
    )


def _columns(sheet: Sheet, top: float, height: float) -> tuple[Box, Box]:
    left = sheet.centred(_WIDTH, height, top)._replace(width=_COLUMN)
    return left, left._replace(x=left.x + _WIDTH - _COLUMN)


def _first_page(edition: Edition, sheet: Sheet) -> None:
    house.banner(sheet, sheet.centred(_WIDTH, 32, top=12))
    prose = Prose(sheet.fonts, GREEN, 9)
    left, right = _columns(sheet, 50, 146)
    pour_fitted(sheet, left, prose, partial(rules.setting_up, edition))
    pour_fitted(sheet, right, prose, partial(rules.a_throw, edition))
    _example(sheet, edition, sheet.centred(_WIDTH, 64, top=194))


def _example(sheet: Sheet, edition: Edition, box: Box) -> None:
    """A walk of four, round the end of the first stands."""
    view = box_of(edition, 0, -1, 6, 4)
    scale = box.height / view.height
    with (
        sheet.at((box.x - view.x * scale, box.y - view.y * scale), scale=scale),
        sheet.only_in(view),
    ):
        draw_board(edition, sheet)
        walk = [(2, 0), (3, 0), (4, 0), (4, 1), (4, 2)]
        centres = [box_of(edition, *square).centre for square in walk]
        for step, centre in enumerate(centres):
            sheet.circle(centre, SQUARE / 4, WHITE if step else house.GOLD, INK, 1)
            sheet.text(str(step) if step else say("You"), centre, 9 if step else 5.5, INK, "bold")
    prose = Prose(sheet.fonts, GREEN, 9)
    reach: list[Words] = [
        rules.stand_named(edition.stand(n), prose) for n in board_of(edition).spots["2-2"].reach
    ]
    walked = say(
        "You stand on a shaded square of the front aisle, and somebody throws a 4 on the d6. You "
        "walk round the corner to the second square of lane 2."
    )
    then = (
        say("There you may take from %(stands)s.", stands=reduce(_either, reach))
        if reach
        else say("There nothing is in reach.")
    )
    words = [
        prose.heading(say("For example")),
        prose.paragraph(joined([walked, then])),
        prose.say("You are now in view of lane 2's camera. Is the d12 next?"),
    ]
    pour(sheet, Box(box.right - _COLUMN + 6, box.y + 2, _COLUMN - 6, box.height), words)


def _either(one: Words, other: Words) -> Words:
    return say("%(one)s or %(other)s", one=one, other=other)


def _second_page(edition: Edition, sheet: Sheet) -> None:
    prose = Prose(sheet.fonts, GREEN, 10)
    left, right = _columns(sheet, 12, 168)
    pour_fitted(sheet, left, prose, partial(rules.the_d12, edition))
    pour_fitted(sheet, right, prose, partial(rules.the_end, edition))
    _colours(sheet, edition, sheet.centred(_WIDTH, 78, top=180))


def _colours(sheet: Sheet, edition: Edition, box: Box) -> None:
    sheet.box(box, MINT, radius=3)
    heading = say("For the detective: the stands of each colour")
    sheet.text(heading, (box.x + 5, box.y + 6), 4.2, GREEN, "title", align="left")
    stands = [stand for colour in PAINTS for stand in edition.coloured(colour)]
    across = 3
    pitch = (box.height - 13) / (len(STANDS) / across)
    for place, stand in enumerate(stands):
        row, column = divmod(place, across)
        x, y = box.x + 5 + column * 60, box.y + 11 + (row + 0.5) * pitch
        sheet.text(COLOURS[stand.colour], (x, y), 3, INK, "bold", align="left", room=13)
        house.chip(sheet, stand, (x + 16.5, y), 2.7)
        sheet.text(stand.good, (x + 21, y), 3.1, align="left", room=35)
