"""A kit's PDF: a page that says how to print it, and then its parts."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.engine.words import Words, joined, language, say, shown
from companion.printing.fonts import Fonts, without_emoji
from companion.printing.low_ink import LowInk, Pattern
from companion.printing.pen import INK, Point
from companion.printing.prose import Prose, pour
from companion.printing.sheet import FAINT, GREY, Box, Sheet

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

Page = Callable[[Sheet], None]
"""Draws within the middle 190 mm, from 10 to 258 mm down, which both papers have."""

AFTER_THE_TEST = 3
"""The first page of a two-sided kit's own parts."""

_WIDTH = 186
_LONGEST_NAME = 70
# Off centre, so that a sheet that was flipped on the wrong edge misses it.
_TARGET = (22, 226)


@dataclass(frozen=True)
class Chapter:
    title: Words
    pages: Sequence[Page]
    how: Words
    """How to print it and put it together."""
    two_sided: bool = False
    footer: bool = True
    picture: Callable[[Sheet, Box], None] | None = None
    """For the first page, such as the part when it is put together."""


@dataclass(frozen=True)
class Booklet:
    """Its two-sided parts come first, so that it prints in two runs."""

    title: Words
    edition: str
    accent: str
    banner: Callable[[Sheet, Box], None]
    needs: Words
    parts: Sequence[Chapter]
    patterns: Mapping[str, Pattern] | None = None
    """Set for low ink: what stands for each colour that must be told from the others."""

    @property
    def two_sided(self) -> bool:
        return any(part.two_sided for part in self.parts)

    @property
    def sheets(self) -> int:
        return 1 + sum(len(part.pages) // (2 if part.two_sided else 1) for part in self.parts)

    def numbered(self) -> Iterator[tuple[Chapter, range]]:
        first = AFTER_THE_TEST if self.two_sided else 2
        for part in self.parts:
            yield part, range(first, first + len(part.pages))
            first += len(part.pages)


def bind(booklet: Booklet, paper: str, fonts: Fonts) -> bytes:
    file, size = io.BytesIO(), PAPERS[paper]
    canvas = Canvas(
        file,
        (size[0] * mm, size[1] * mm),
        invariant=True,
        # Or the file would name Helvetica, and not embed it.
        initialFontName=fonts.name_for("", "plain"),  # type: ignore[arg-type]
        pdfVersion=(1, 7),
        lang=language.get().info().get("language") or "en",
    )
    canvas.setTitle(shown(booklet.title))
    canvas.setAuthor(shown(say("Tabletop companion")))
    canvas.setSubject(booklet.edition)
    canvas.setViewerPreference("PrintScaling", "None")

    def add(title: Words, pages: Sequence[Page], *, footer: bool = True) -> None:
        canvas.bookmarkPage(str(title))
        canvas.addOutlineEntry(shown(title), str(title))
        for page in pages:
            patterns = booklet.patterns
            sheet = (
                LowInk(canvas, size, fonts, patterns) if patterns else Sheet(canvas, size, fonts)
            )
            with sheet.at((0, 0)):
                page(sheet)
            if footer:
                _footer(sheet, booklet, title)
            canvas.showPage()

    add(say("How to print"), [lambda sheet: _guide(sheet, booklet)])
    if booklet.two_sided:
        add(say("Two-sided test"), [_back_of_guide])
    for part in booklet.parts:
        add(part.title, part.pages, footer=part.footer)
    canvas.save()
    return file.getvalue()


def _guide(sheet: Sheet, booklet: Booklet) -> None:
    top = sheet.centred(_WIDTH, 42, top=12)
    with sheet.only_in(top):
        booklet.banner(sheet, top)
    prose = Prose(sheet.fonts, booklet.accent, points=9)
    story = [
        prose.paragraph(booklet.needs),
        prose.heading(say("How to print")),
        prose.paragraph(
            joined(
                [say("Print at <b>actual size</b> (100%%), never “fit to page”."), _sides(booklet)]
            )
        ),
        *(
            prose.say(
                "<b>%(part)s, %(pages)s.</b> %(how)s",
                part=part.title,
                pages=_span(pages),
                how=part.how,
            )
            for part, pages in booklet.numbered()
        ),
    ]
    below = pour(sheet, Box(top.x, 60, _WIDTH, 146), story) + 4
    for part in booklet.parts:
        if part.picture:
            part.picture(sheet, Box(top.x, below, _WIDTH, 205 - below))

    left = top.right - 112
    sheet.text(say("Check the size"), (left, 213), 3.6, booklet.accent, "title", align="left")
    with sheet.at((left, 226)):
        _ruler(sheet, tick=3, size=2.6)
    sheet.text(say("If a real ruler disagrees, turn scaling off."), (left, 240), 3, align="left")
    if booklet.two_sided:
        x, y = sheet.width / 2 - _WIDTH / 2 + _TARGET[0], _TARGET[1]
        sheet.text(
            say("Check the two sides"), (top.x, 213), 3.6, booklet.accent, "title", align="left"
        )
        sheet.circle((x, y), 2, None, INK, 0.4)
        sheet.circle((x, y), 8, None, FAINT, 0.4)
        hint = shown(say("Against the light, the cross on the\nback must meet in the small ring."))
        for row, line in enumerate(hint.splitlines()):
            sheet.text(line, (top.x, 240 + 4.5 * row), 3, align="left")


def _back_of_guide(sheet: Sheet) -> None:
    x, y = sheet.width / 2 + _WIDTH / 2 - _TARGET[0], _TARGET[1]
    sheet.line((x - 10, y), (x + 10, y), nib=0.5)
    sheet.line((x, y - 10), (x, y + 10), nib=0.5)
    prose = Prose(sheet.fonts)
    story = [
        prose.heading(say("Try this sheet first")),
        prose.say(
            "Print pages 1 and 2 on one sheet, and hold it up to the light. If the cross "
            "below meets inside the small ring on the front, every back will fit its front."
        ),
        prose.say(
            "If this side is upside down, flip on the <b>long edge</b>. If the cross only "
            "just misses, push the paper guides up against the paper, or turn the sheets by "
            "hand."
        ),
    ]
    pour(sheet, sheet.centred(130, 60, top=90), story)


def _sides(booklet: Booklet) -> Words:
    if not booklet.two_sided:
        return say("Print on one side of the paper.")
    spans = list(booklet.numbered())
    last = max(pages[-1] for part, pages in spans if part.two_sided)
    rest = range(last + 1, spans[-1][1].stop)
    if not rest:
        return say(
            "Print <b>pages 1–%(last)s on both sides</b>, flipped on the long edge.", last=last
        )
    return say(
        "Print <b>pages 1–%(last)s on both sides</b>, flipped on the long edge, and <b>%(rest)s "
        "on one side</b>.",
        last=last,
        rest=_span(rest),
    )


def _span(pages: range) -> Words:
    if len(pages) == 1:
        return say("page %(number)s", number=pages[0])
    return say("pages %(first)s–%(last)s", first=pages[0], last=pages[-1])


def _footer(sheet: Sheet, booklet: Booklet, part: Words) -> None:
    foot = sheet.centred(_WIDTH, 0, top=sheet.height - 13)
    page = joined(
        [booklet.title, part, say("page %(number)s", number=sheet.canvas.getPageNumber())], " · "
    )
    sheet.text(page, (foot.x, foot.y - 1.8), 2.6, GREY, "bold", align="left", room=68)
    name = without_emoji(booklet.edition)
    edition = name[:_LONGEST_NAME] + "…" * (len(name) > _LONGEST_NAME)
    sheet.text(edition, (foot.x, foot.y + 1.8), 2.3, GREY, align="left", room=68)
    with sheet.at((foot.right - 112, foot.y)):
        _ruler(sheet, tick=1.4, size=1.8)


def _ruler(sheet: Sheet, tick: float, size: float) -> None:
    """Centimetres above the line, and inches below."""

    def mark(place: Point, label: str) -> None:
        sheet.line((place[0], 0), place, GREY, 0.15)
        if label:
            at = (place[0] - size * 0.3 * len(label.split()[0]), place[1] * (1 + size * 0.7 / tick))
            sheet.text(label, at, size, GREY, align="left")

    sheet.line((0, 0), (101.6, 0), GREY, 0.15)
    for half in range(21):
        label = "10 cm" if half == 20 else "" if half % 2 else str(half // 2)
        mark((half * 5, -tick if label else -tick / 2), label)
    for inch in range(5):
        mark((inch * 25.4, tick), shown(say("4 in")) if inch == 4 else str(inch))
