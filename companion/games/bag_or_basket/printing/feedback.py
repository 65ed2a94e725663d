"""A playtester's sheet, two to a page."""

import math
from functools import partial

from companion.engine.words import joined, say
from companion.games.bag_or_basket.printing.house_style import GREEN, HALF_PAGE, TITLE, twice
from companion.printing.booklet import Chapter
from companion.printing.sheet import FAINT, GREY, Sheet

_WIDTH = HALF_PAGE[0]
_FACTS = (say("Date"), say("Players"), say("Minutes"), say("My goods"), say("Of those, stolen"))
_SCALES = (
    (say("The game was"), say("too short"), say("too long")),
    (say("Stealing was"), say("too risky"), say("too safe")),
    (say("Specials were"), say("too rare"), say("too common")),
    (say("The penalty was"), say("too mild"), say("too harsh")),
    (say("As detective I"), say("only guessed"), say("knew")),
    (say("I sat and waited"), say("never"), say("most of the time")),
    (say("I would play again"), say("never"), say("at once")),
)
_QUESTIONS = (
    say("The best moment"),
    say("A rule that was unclear"),
    say("One thing that I would change"),
)


def feedback(players: int) -> Chapter:
    how = say("Two to a sheet of plain paper: one a player, to fill in after the game.")
    return Chapter(say("Playtest sheets"), [partial(twice, _form)] * math.ceil(players / 2), how)


def _form(sheet: Sheet) -> None:
    sheet.text(joined([TITLE, say("Playtest")], " · "), (0, 4), 5, GREEN, "title", align="left")
    cell = _WIDTH / len(_FACTS)
    for place, fact in enumerate(_FACTS):
        sheet.line((place * cell, 18), ((place + 1) * cell - 4, 18), GREY)
        sheet.text(fact, (place * cell, 21), 2.8, GREY, align="left", room=cell - 4)
    for row, (subject, low, high) in enumerate(_SCALES):
        y = 30 + 7 * row
        sheet.text(subject, (0, y), 3.4, style="bold", align="left", room=50)
        sheet.text(low, (88, y), 3.2, align="right", room=34)
        for step in range(5):
            sheet.circle((96 + 11 * step, y), 2.2, None, GREY, 0.25)
        sheet.text(high, (148, y), 3.2, align="left", room=38)
    for row, question in enumerate(_QUESTIONS):
        y = 82 + 13 * row
        sheet.text(question, (0, y), 3.4, style="bold", align="left")
        sheet.line((0, y + 9), (_WIDTH, y + 9), FAINT)
