"""A language other than English: its .po file's texts, and its ways with lists and money."""

import io
import json
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from gettext import GNUTranslations, c2py
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.messages import Catalog, Message, mofile, pofile
from babel.numbers import get_decimal_symbol, get_group_symbol

from companion.engine.typed_files import decode_text
from companion.engine.words import Language

log = logging.getLogger(__name__)

SHIPPED = Path(__file__).parent / "languages"

_CODE = re.compile(r'%\(\w+\)s|%%?|<[^<>]*>?|"')
_MAY_BE_LEFT_OUT = {"%(count)s", "%(num)s", '"', "%%"}
_PLACEHOLDER = re.compile(r"%\((\w+)\)s")
_PHRASES = {"why", "value"}
"""The placeholders of a stored sentence that hold words of ours. Others hold names or numbers."""
_DOLLARS = re.compile(r"\$(\d+(?:\.\d\d)?)")
_ONLY_AMOUNTS = re.compile(r"[\d$¢.*×/+− ]+")


def locale_of(tag: str) -> Locale:
    return Locale.parse(tag.replace("-", "_"))


@cache
def shipped(path: Path) -> "Catalogue":
    return Catalogue(path)


class Catalogue(GNUTranslations, Language):
    """A file that is named after its language, such as de.po or pt_BR.po."""

    def __init__(self, path: Path, beneath: "Catalogue | None" = None) -> None:
        """`beneath` supplies the texts that this file lacks."""
        self.locale = locale_of(path.stem)
        self.tag = str(self.locale).replace("_", "-")
        typed = io.StringIO(decode_text(path.read_bytes()), newline=None)
        messages = pofile.read_po(typed, self.locale, abort_invalid=True)
        messages.charset = "utf-8"
        for message in messages:
            if message.id and not fits(message):
                log.warning("%s: “%s” has other placeholders, tags or quotes.", path, message.id)
                message.flags.add("fuzzy")
        mofile.write_mo(compiled := io.BytesIO(), messages)
        compiled.seek(0)
        super().__init__(compiled)
        # A broken rule for plurals fails now, and not on a page.
        list(map(c2py(messages.plural_expr), range(200)))
        self._ids: list[tuple[str, ...]] = [tuple(forms(m.id)) for m in messages if m.id]
        self._of_scripts = of_scripts(messages)
        if beneath:
            self.add_fallback(beneath)
            self._ids += beneath._ids
            self._of_scripts |= beneath._of_scripts
        texts = {text: self.gettext(text) for text in sorted(self._of_scripts)}
        self.for_scripts = json.dumps(texts, ensure_ascii=False)
        money = self.locale.currency_formats["standard"]
        self._dollars = f"{money.prefix[0]}{{}}{money.suffix[0]}".replace("¤", "$")
        self._point = get_decimal_symbol(self.locale)
        percent = self.locale.percent_formats[None].suffix[0] or "%"
        signs = {".": self._point, ",": get_group_symbol(self.locale), "%": percent}
        self._signs = str.maketrans(signs)
        self._reading = lru_cache(maxsize=4096)(self._best_reading)

    def amounts(self, text: str) -> str:
        """Thousands aren't grouped, so that whatever is shown can be typed."""
        if "$" not in text or not _ONLY_AMOUNTS.fullmatch(text):
            return text
        return _DOLLARS.sub(lambda it: self._dollars.format(it[1].replace(".", self._point)), text)

    def figure(self, english: str) -> str:
        return english.translate(self._signs)

    def listed(self, items: Sequence[str]) -> str:
        return format_list(items, locale=self.locale)

    def recognised(self, english: str) -> str:
        return self._reading(english)[1]

    def _best_reading(self, english: str) -> tuple[int, str]:
        """The translation that accounts for most of its letters, after how many those are."""
        return max(self._readings(english), key=lambda reading: reading[0])

    def _readings(self, english: str) -> Iterator[tuple[int, str]]:
        yield self._as_is(english)
        for longest, pieces, ids in self._patterns:
            if longest not in english:
                continue
            if found := re.fullmatch("(.+)".join(map(re.escape, pieces[::2])), english):
                letters, values = sum(map(len, pieces[::2])), {}
                for name, value in zip(pieces[1::2], found.groups(), strict=True):
                    more, text = self._reading(value) if name in _PHRASES else self._as_is(value)
                    letters, values[name] = letters + more, text
                if len(ids) == 1:
                    text = self.gettext(ids[0])
                elif values.get("count", "").isdecimal():
                    text = self.ngettext(ids[0], ids[1], int(values["count"]))
                else:
                    continue
                if values.keys() >= set(_PLACEHOLDER.findall(text)):
                    yield letters, text % values
        if ", " in english:
            card, rest = english.split(", ", 1)
            letters, text = self._reading(rest)
            yield letters, f"{card}, {text}"

    def _as_is(self, text: str) -> tuple[int, str]:
        """An amount in a place of its own outweighs any words, which may be part of a name."""
        return 1000 * bool(_ONLY_AMOUNTS.fullmatch(text)), self.amounts(text)

    @cached_property
    def _patterns(self) -> list[tuple[str, list[str], tuple[str, ...]]]:
        """Each English text's longest run of words, to sift by, and its words and placeholders."""
        split = ((_PLACEHOLDER.split(text), ids) for ids in self._ids for text in ids)
        return [(max(each[::2], key=len), each, ids) for each, ids in split if _telling(each)]


def _telling(pieces: list[str]) -> bool:
    """Such a text as "%(a)s of %(b)s" would match sentences that it never made."""
    words, names = "".join(pieces[::2]), pieces[1::2]
    return bool(words) and (len(words) > 15 or not names or not _PHRASES.isdisjoint(names))


def of_scripts(messages: Catalog) -> set[str]:
    return {str(m.id) for m in messages if any(name.endswith(".js") for name, _ in m.locations)}


def fits(message: Message) -> bool:
    """Whether it can stand in for the English. Templates take it as markup, in attributes too."""
    english = {code for text in forms(message.id) for code in _CODE.findall(text)}
    needed = english.intersection(*map(_CODE.findall, forms(message.id))) - _MAY_BE_LEFT_OUT
    written = [set(_CODE.findall(text)) for text in forms(message.string or "") if text]
    return all(needed <= form <= english | {"%%"} for form in written)


def forms(text: str | Iterable[str]) -> Iterable[str]:
    return [text] if isinstance(text, str) else text
