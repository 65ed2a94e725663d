"""Running text. It is ReportLab's markup, so whatever an owner typed goes through `named`."""

from collections.abc import Callable, Sequence
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph

from companion.engine.words import Message, Words, shown
from companion.printing.fonts import Fonts, tidy
from companion.printing.pen import INK
from companion.printing.sheet import Box, Sheet

_SMALLEST = 6


class Prose:
    def __init__(self, fonts: Fonts, accent: str = INK, points: float = 9.5) -> None:
        self._fonts, self._accent, self.points = fonts, accent, points
        self._bold = fonts.name_for("", "bold")
        plain = fonts.name_for("", "plain")
        self._body = ParagraphStyle(
            "body",
            fontName=plain,
            fontSize=points,
            leading=points * 1.36,
            textColor=HexColor(INK),
            spaceAfter=points * 0.5,
            bulletFontName=self._bold,
            bulletFontSize=points,
            bulletColor=accent,
        )
        self._step = ParagraphStyle("step", self._body, leftIndent=points * 1.7)
        self._heading = ParagraphStyle(
            "heading",
            self._body,
            fontName=fonts.name_for("", "title"),
            fontSize=points * 1.4,
            leading=points * 1.7,
            textColor=HexColor(accent),
            spaceBefore=points * 0.6,
            spaceAfter=points * 0.4,
        )

    def smaller(self) -> "Prose":
        return Prose(self._fonts, self._accent, self.points - 0.25)

    def named(self, name: object) -> str:
        text = tidy(str(name))
        return f'<font name="{self._fonts.name_for(text, "plain")}">{escape(text)}</font>'

    def heading(self, text: Words) -> Flowable:
        return Paragraph(shown(text), self._heading)

    def paragraph(self, text: Words) -> Flowable:
        return Paragraph(self._emphasised(text), self._body)

    def say(self, text: str, /, **arguments: object) -> Flowable:
        """A paragraph of a marked text."""
        return self.paragraph(Message(text, arguments))

    def steps(self, *texts: Words) -> list[Flowable]:
        return [
            Paragraph(self._emphasised(text), self._step, bulletText=str(number))
            for number, text in enumerate(texts, start=1)
        ]

    def _emphasised(self, text: Words) -> str:
        return shown(text).replace("<b>", f'<font name="{self._bold}">').replace("</b>", "</font>")


def pour_fitted(
    sheet: Sheet, box: Box, prose: Prose, write: Callable[[Prose], Sequence[Flowable]]
) -> None:
    """In smaller type, if the text is too long for that box."""

    def height(each: Flowable) -> float:
        lines: float = each.wrap(box.width * mm, box.height * mm)[1]
        return (each.getSpaceBefore() + lines + each.getSpaceAfter()) / mm

    while sum(map(height, story := write(prose))) > box.height and prose.points > _SMALLEST:
        prose = prose.smaller()
    pour(sheet, box, story)


def pour(sheet: Sheet, box: Box, story: Sequence[Flowable]) -> float:
    """Set the text in that box, all of it, and say how far down it ends."""
    y = box.y
    for paragraph in story:
        y += paragraph.getSpaceBefore() / mm if y > box.y else 0
        y += paragraph.wrap(box.width * mm, box.height * mm)[1] / mm
        if y > box.bottom:
            raise OverflowError("The text doesn't fit its page.")
        with sheet.at((box.x, y), scale=1 / mm):
            sheet.canvas.scale(1, -1)
            paragraph.drawOn(sheet.canvas, 0, 0)
        y += paragraph.getSpaceAfter() / mm
    return y
