"""Gives templates `_`, `ngettext` and `{% trans %}`, in the language of the page being drawn."""

from collections.abc import Iterable

from jinja2 import Environment
from markupsafe import Markup, escape

from companion.engine.words import language, listed, shown


def add_words(templates: Environment) -> None:
    templates.add_extension("jinja2.ext.i18n")
    templates.policies["ext.i18n.trimmed"] = True
    templates.install_gettext_callables(  # type: ignore[attr-defined]
        lambda text: language.get().gettext(text),
        lambda one, many, count: language.get().ngettext(one, many, count),
        newstyle=True,
    )
    templates.filters |= {"listed": _listed, "shown": shown}


def _listed(items: Iterable[object]) -> Markup:
    """As `listed` does, but markup such as a name's stays markup."""
    return Markup(shown(listed(map(escape, items))))
