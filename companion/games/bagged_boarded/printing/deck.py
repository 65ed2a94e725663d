"""The practice deck: nine cards to a sheet, with their backs behind them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256

from companion.engine.words import joined, say
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.printing import covers
from companion.games.bagged_boarded.printing.covers import BORDER, HEIGHT, WIDTH, Cover
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck
from companion.printing.booklet import AFTER_THE_TEST, Booklet, Chapter, Page
from companion.printing.colours import NAVY, YELLOW
from companion.printing.fonts import tidy
from companion.printing.pen import INK, PAPER, Pen, Point
from companion.printing.sheet import GREY, Box, Sheet
from companion.printing.vectors import Vectors

CARD = (63, 88)
_ACROSS, _DOWN = 3, 3
_FINE = 2  # as the covers' pixels are drawn, so that nibs and type sizes round alike

_TITLE = say("Practice deck")
_NEEDS = say(
    "Original covers for Bagged &amp; Boarded's comics, to try the camera without the game. "
    "You need matt card of 200 g/m² (110 lb index) or more, a knife and a ruler."
)
_KNOWN = say(
    "On the dashboard's “Your deck” page, choose the deck <b>practice</b>: it knows them all."
)
_RENAMED = say(
    "Your edition has other names than the deck <b>practice</b> knows, so teach these cards to a "
    "deck of their own with “Teach many at once”."
)


def practice_deck(edition: Edition) -> Booklet:
    deck = PracticeDeck(edition.catalogue).covers
    cards, a_sheet = list(deck.values()), _ACROSS * _DOWN
    pages: list[Page] = []
    for first in range(0, len(cards), a_sheet):
        batch = cards[first : first + a_sheet]
        pages += [partial(_fronts, batch), partial(_backs, len(batch))]
    how = say(
        "%(count)s cards of %(width)s × %(height)s mm, a publisher at a time. Cut from the "
        "front, along the lines that the marks and crosses show. Plain paper will do if you "
        "print only the odd pages, and sleeve each cover with a playing card behind it.",
        count=len(cards),
        width=CARD[0],
        height=CARD[1],
    )
    known = _KNOWN if deck == PracticeDeck().covers else _RENAMED
    contents = partial(_publishers, cards)
    part = Chapter(
        say("Cards"), pages, joined((how, known)), two_sided=True, footer=False, picture=contents
    )
    return Booklet(_TITLE, edition.name, NAVY, partial(_banner, cards), _NEEDS, [part])


def _banner(cards: Sequence[Cover], sheet: Sheet, box: Box) -> None:
    sheet.box(box, NAVY, radius=3)
    sheet.text(_TITLE, (box.x + 8, box.centre[1]), 11, YELLOW, "title", align="left")
    for place, cover in enumerate(cards[:: len(cards) // 4 + 1]):
        with sheet.at((box.right - 72 + place * 18, box.centre[1]), place * 7 - 10, 0.38):
            _cover(sheet, cover, Box.around((0, 0), *CARD))


def _publishers(cards: Sequence[Cover], sheet: Sheet, box: Box) -> None:
    """Where each publisher is, since a game of few players uses only some of them."""
    pages: dict[str, list[int]] = {}
    for index, cover in enumerate(cards):
        front = AFTER_THE_TEST + index // (_ACROSS * _DOWN) * 2
        pages.setdefault(cover.publisher, []).append(front)
    firsts = {cover.publisher: cover for cover in reversed(cards)}
    pitch = box.width / max(6, len(pages))
    for place, (publisher, fronts) in enumerate(pages.items()):
        x, y = box.x + (place + 0.5) * pitch, box.centre[1]
        with sheet.at((x, y - pitch * 0.65), scale=0.92 * pitch / CARD[0]):
            _cover(sheet, firsts[publisher], Box.around((0, 0), *CARD))
        sheet.text(publisher, (x, y + 4), 2.8, INK, "bold", room=pitch - 2)
        span = say("pages %(first)s–%(last)s", first=fronts[0], last=fronts[-1] + 1)
        sheet.text(span, (x, y + 8.5), 2.8, room=pitch - 2)


def _places(sheet: Sheet) -> list[Box]:
    """In reading order. The grid is centred, so that its back is its mirror image."""
    width, height = CARD
    left, top = (sheet.width - _ACROSS * width) / 2, (sheet.height - _DOWN * height) / 2
    return [
        Box(left + column * width, top + row * height, width, height)
        for row in range(_DOWN)
        for column in range(_ACROSS)
    ]


def _fronts(cards: Sequence[Cover], sheet: Sheet) -> None:
    places = _places(sheet)[: len(cards)]
    for place in places:
        sheet.box(place.inset(-1), PAPER)
    for cover, place in zip(cards, places, strict=True):
        _cover(sheet, cover, place)
    _cut_marks(sheet, sorted({corner for place in places for corner in place.corners}))
    with sheet.at((places[0].x - 3.5, places[0].centre[1]), -90):
        page = say("Practice deck · page %(number)s", number=sheet.canvas.getPageNumber())
        sheet.text(page, (0, 0), 2.3, GREY)


def _backs(count: int, sheet: Sheet) -> None:
    places = [at._replace(x=sheet.width - at.right) for at in _places(sheet)[:count]]
    for place in places:
        sheet.box(place.inset(-2), PAPER)
    for place in places:
        _card(sheet, place, "back", lambda pen: covers.paint_back(pen, covers.FONT))


def _cut_marks(sheet: Sheet, corners: Sequence[Point]) -> None:
    """A cross in the cards' borders at each corner. At the edge, its arm runs on outwards."""
    (left, top), right, bottom = corners[0], corners[-1][0], max(y for _, y in corners)
    for x, y in corners:
        sheet.line(
            (x - (5 if x == left else 1.2), y), (x + (5 if x == right else 1.2), y), GREY, 0.12
        )
        sheet.line(
            (x, y - (4 if y == top else 1.2)), (x, y + (4 if y == bottom else 1.2)), GREY, 0.12
        )


def _cover(sheet: Sheet, cover: Cover, place: Box) -> None:
    stars = tuple(replace(star, name=tidy(star.name)) for star in cover.stars)
    cover = Cover(tidy(cover.publisher), stars, cover.issue)
    words = " ".join(
        [covers.initials(cover.publisher), *(star.name.upper() for star in cover.stars)]
    )
    font = sheet.fonts.file_for(words, "title")
    art = sha256(repr(replace(cover, issue=0)).encode()).hexdigest()[:12]
    _card(sheet, place, art, lambda pen: covers.paint_art(pen, cover, font))
    with sheet.at((place.x, place.y), scale=place.width / WIDTH):
        covers.paint_issue(Vectors(sheet), cover.issue, covers.FONT)


def _card(sheet: Sheet, place: Box, name: str, paint: Callable[[Pen], None]) -> None:
    whole, nib = Box(0, 0, WIDTH * _FINE, HEIGHT * _FINE), 3 * _FINE
    framed = whole.inset(BORDER * _FINE)

    def draw() -> None:
        sheet.box(whole, PAPER)
        with sheet.only_in(framed):
            paint(Pen(Vectors(sheet), _FINE, nib))
        sheet.box(framed, None, INK, nib)

    with sheet.at((place.x, place.y)):
        sheet.canvas.scale(place.width / whole.width, place.height / whole.height)
        sheet.stamp(name, whole, draw)
