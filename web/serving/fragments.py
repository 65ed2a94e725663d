"""Parts of a page that are drawn once for all who share them, and again only when they differ."""

from collections.abc import Callable, Hashable
from contextvars import Context
from functools import lru_cache

from companion.engine.words import Language, language

Macro = Callable[..., str]


def fragment(macro: Macro, *arguments: Hashable) -> str:
    """The macro's HTML. It must be imported without context, or it is a new macro each time."""
    return _drawn(macro, language.get(), arguments)


@lru_cache(maxsize=2048)
def _drawn(macro: Macro, into: Language, arguments: tuple[Hashable, ...]) -> str:
    # An empty context has no request, so no visitor's key or secret can get in but by an argument.
    apart = Context()
    apart.run(language.set, into)
    return apart.run(macro, *arguments)
