"""Finding a font that can show a name. A name that none can show is refused, never boxed."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Literal

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from companion.engine.errors import BadInput
from companion.engine.names import quoted

Style = Literal["plain", "bold", "title"]

OWN_FONT = "print.ttf"
"""In the data folder, for names that the others can't show."""

_VERA = Path(reportlab.__file__).parent / "fonts"
_BUILT_IN = {"plain": "Vera.ttf", "bold": "VeraBd.ttf", "title": "VeraBI.ttf"}
# DejaVu is Vera with more letters, and most Linux systems have it.
_DEJAVU = {
    "plain": ("DejaVuSans.ttf",),
    "bold": ("DejaVuSans-Bold.ttf",),
    "title": ("DejaVuSans-BoldOblique.ttf", "DejaVuSans-Bold.ttf"),
}
SYSTEM_FOLDERS = tuple(
    Path("/usr/share/fonts", name) for name in ("truetype/dejavu", "dejavu-sans-fonts", "TTF")
)
# A sign that is asked for as an emoji, and what joins emoji into keys, families and flags.
_EMOJI_PARTS = re.compile(r"[^\w\s]?\ufe0f|[\u200d\u20e3\U000e0020-\U000e007f]")


class Fonts:
    def __init__(self, data: Path) -> None:
        self._own = data / OWN_FONT

    def file_for(self, text: str, style: Style) -> Path:
        text = tidy(text)
        if any(_needs_shaping(letter) for letter in text):
            raise BadInput.say(
                "%(name)s can't be printed: its letters join, stack or run from right to "
                "left, and would come out wrong. Spell it otherwise in the edition.",
                name=quoted(text),
            )
        built_in = _VERA / _BUILT_IN[style]
        if not _missing(built_in, text):
            return built_in
        system = [folder / name for name in _DEJAVU[style] for folder in SYSTEM_FOLDERS]
        files = [file for file in (built_in, *system, self._own) if file.is_file()]
        best = min(files, key=lambda file: len(_missing(file, text)))
        if missing := _missing(best, text):
            raise BadInput.say(
                "%(name)s can't be printed: no font here has “%(letter)s” (U+%(code)s). Copy "
                "a TrueType font that can show the whole name to %(file)s, or change the name "
                "in the edition.",
                name=quoted(text),
                letter=missing[0],
                code=format(ord(missing[0]), "04X"),
                file=self._own,
            )
        return best

    def name_for(self, text: str, style: Style) -> str:
        return font_name(self.file_for(text, style))


def tidy(text: str) -> str:
    """On one line, each accent one with its letter, and with no emoji unless that is all."""
    text = unicodedata.normalize("NFC", text)
    return " ".join(without_emoji(text).split() or text.split())


def without_emoji(text: str) -> str:
    """They are ornaments, and no font that can be embedded has them all."""
    return "".join(letter for letter in _EMOJI_PARTS.sub("", text) if not _is_emoji(letter))


def _is_emoji(letter: str) -> bool:
    symbol = unicodedata.category(letter) in ("So", "Sk")
    return "\U0001f000" <= letter <= "\U0001faff" or (
        symbol and unicodedata.east_asian_width(letter) == "W"
    )


def font_name(file: Path) -> str:
    """What ReportLab knows this file as."""
    return _loaded(file).fontName


def _needs_shaping(letter: str) -> bool:
    right_to_left = unicodedata.bidirectional(letter) in ("R", "AL")
    return right_to_left or unicodedata.category(letter).startswith("M")


def _missing(file: Path, text: str) -> list[str]:
    glyphs = _loaded(file).face.charToGlyph
    return [letter for letter in text if not glyphs.get(ord(letter))]


def _loaded(file: Path) -> TTFont:
    return _load(file, file.stat().st_mtime_ns)


@cache
def _load(file: Path, changed: int) -> TTFont:
    try:
        font = TTFont(f"font{abs(hash((file, changed)))}", str(file))
    except Exception as error:  # A damaged font fails in the parser in many ways.
        raise BadInput.say(
            "%(file)s: It isn't a TrueType font that can be embedded (%(error)s).",
            file=file,
            error=error,
        ) from None
    pdfmetrics.registerFont(font)
    return font
