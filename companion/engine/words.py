"""Words as data: a message and its arguments, put into a language only where it is shown.

    say("%(name)s has %(cash)s.", name=name, cash=format_money(cash))
    say_count("%(count)s cube", "%(count)s cubes", cubes)

Babel collects the texts, so each is one literal and a whole phrase. `str` gives English, for the
command line, the API and the journal. A page gets the reader's language.
"""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from gettext import NullTranslations
from html import escape


class Language(NullTranslations):
    """English, in which all is written. web/catalogues.py has the others."""

    def amounts(self, text: str) -> str:
        """The text in this language's way of writing money, if it holds nothing else."""
        return text

    def figure(self, english: str) -> str:
        """A number such as "1,234.5" or "7.5%", as this language writes it."""
        return english

    def listed(self, items: Sequence[str]) -> str:
        return f"{', '.join(items[:-1])} and {items[-1]}"

    def recognised(self, english: str) -> str:
        return english


ENGLISH = Language()

language: ContextVar[Language] = ContextVar("language", default=ENGLISH)
"""That of the page being drawn. No rule reads it."""


class Message:
    __slots__ = ("arguments", "plural", "text")

    def __init__(self, text: str, arguments: dict[str, object], plural: str = "") -> None:
        self.text, self.arguments, self.plural = text, arguments, plural

    def translated(self, into: Language) -> str:
        if self.plural:
            count = self.arguments["count"]
            assert isinstance(count, int)
            text = into.ngettext(self.text, self.plural, count)
        else:
            text = into.gettext(self.text)
        return text % {name: _put(value, into) for name, value in self.arguments.items()}

    def __str__(self) -> str:
        return self.translated(ENGLISH)

    def __html__(self) -> str:
        return escape(self.translated(language.get()))

    def __repr__(self) -> str:
        return f"say({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (
            (self.text, self.arguments) == (other.text, other.arguments)
        )

    def __hash__(self) -> int:
        return hash((self.text, *self.arguments.values()))


Words = Message | str
"""A plain string is never translated: a name, a number, or what somebody typed."""


def _put(value: object, into: Language) -> object:
    if isinstance(value, Message):
        return value.translated(into)
    return into.amounts(value) if isinstance(value, str) else value


def say(text: str, /, **arguments: object) -> Message:
    return Message(text, arguments)


def say_count(one: str, many: str, count: int, /, **arguments: object) -> Message:
    return Message(one, {"count": count, **arguments}, many)


def shown(words: Words) -> str:
    """In the reader's language, for where a template doesn't do that."""
    into = language.get()
    return words.translated(into) if isinstance(words, Message) else into.amounts(words)


class _Joined(Message):
    __slots__ = ()

    def translated(self, into: Language) -> str:
        return self.text.join(str(_put(part, into)) for part in self.arguments.values())


def joined(parts: Iterable[Words], separator: str = " ") -> Words:
    """Whole sentences or items, one after another. Empty ones are left out."""
    kept = [part for part in parts if part]
    if len(kept) < 2:
        return kept[0] if kept else ""
    return _Joined(separator, _numbered(kept))


class _Listed(Message):
    __slots__ = ()

    def translated(self, into: Language) -> str:
        return into.listed([str(_put(item, into)) for item in self.arguments.values()])


def listed(items: Iterable[Words]) -> Words:
    """Such as "Ana, Ben and Cleo"."""
    kept = list(items) or [say("nothing")]
    return _Listed("", _numbered(kept)) if len(kept) > 1 else kept[0]


def _numbered(parts: Iterable[Words]) -> dict[str, object]:
    return {str(place): part for place, part in enumerate(parts)}


class _Stored(Message):
    __slots__ = ()

    def translated(self, into: Language) -> str:
        return into.recognised(self.text)


def stored(sentence: str) -> Words:
    """One of our own that was kept in English, as the journal keeps them."""
    return _Stored(sentence, {}) if sentence else ""
