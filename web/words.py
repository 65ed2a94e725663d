"""Gives each request its language, and templates `_`, `ngettext` and `{% trans %}` in it."""

import io
import json
import logging
import re
from collections.abc import Iterable
from gettext import GNUTranslations, c2py
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from babel import Locale, negotiate_locale
from babel.messages import Message, mofile, pofile
from jinja2 import Environment
from markupsafe import Markup, escape
from werkzeug.http import parse_accept_header

from companion.engine.typed_files import decode_text
from companion.engine.words import ENGLISH, language, listed, shown

log = logging.getLogger(__name__)

LANGUAGE = "companion.language"
"""Where a request's environment holds it, for a page that is drawn again later."""

_CODE = re.compile(r'%\(\w+\)s|%%?|<[^<>]*>?|"')
_MAY_BE_LEFT_OUT = {"%(count)s", "%(num)s", '"', "%%"}


class Catalogue(GNUTranslations):
    """A .po file that is named after its language, such as de.po or pt_BR.po."""

    def __init__(self, path: Path) -> None:
        self.locale = Locale.parse(path.stem.replace("-", "_"))
        typed = io.StringIO(decode_text(path.read_bytes()), newline=None)
        messages = pofile.read_po(typed, self.locale, abort_invalid=True)
        messages.charset = "utf-8"
        for message in messages:
            if message.id and not _fits(message):
                log.warning("%s: “%s” has other placeholders, tags or quotes.", path, message.id)
                message.flags.add("fuzzy")
        mofile.write_mo(compiled := io.BytesIO(), messages)
        compiled.seek(0)
        super().__init__(compiled)
        # A broken rule for plurals fails now, and not on a page.
        list(map(c2py(messages.plural_expr), range(200)))
        texts = [m.id for m in messages if any(name.endswith(".js") for name, _ in m.locations)]
        self.for_scripts = json.dumps(
            {text: self.gettext(text) for text in texts if isinstance(text, str)},
            ensure_ascii=False,
        )


def _fits(message: Message) -> bool:
    """Whether it can stand in for the English. Templates take it as markup, in attributes too."""
    english = {code for text in _forms(message.id) for code in _CODE.findall(text)}
    needed = english.intersection(*map(_CODE.findall, _forms(message.id))) - _MAY_BE_LEFT_OUT
    forms = [set(_CODE.findall(text)) for text in _forms(message.string or "") if text]
    return all(needed <= form <= english | {"%%"} for form in forms)


def _forms(text: str | Iterable[str]) -> Iterable[str]:
    return [text] if isinstance(text, str) else text


def in_readers_language(app: WSGIApplication, folder: Path) -> WSGIApplication:
    """The browser's first choice among English and the folder's catalogues."""
    languages = {"en": ENGLISH}
    for path in sorted(folder.glob("*.po")):
        try:
            catalogue = Catalogue(path)
            languages[_tag(catalogue.locale).lower()] = catalogue
        except Exception as error:  # Babel and gettext raise many kinds.
            log.warning("%s can't be read, and is left out: %s", path, error)

    def translated(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        accepted = parse_accept_header(environ.get("HTTP_ACCEPT_LANGUAGE"))
        best = negotiate_locale([tag for tag, weight in accepted if weight], languages, "-")
        environ[LANGUAGE] = languages[(best or "en").lower()]
        before = language.set(environ[LANGUAGE])
        try:
            return app(environ, start_response)
        finally:
            language.reset(before)

    return translated


def readers_locale() -> Locale:
    return into.locale if isinstance(into := language.get(), Catalogue) else Locale("en")


def _tag(locale: Locale) -> str:
    return str(locale).replace("_", "-")


def add_words(templates: Environment) -> None:
    templates.add_extension("jinja2.ext.i18n")
    templates.policies["ext.i18n.trimmed"] = True
    templates.install_gettext_callables(  # type: ignore[attr-defined]
        lambda text: language.get().gettext(text),
        lambda one, many, count: language.get().ngettext(one, many, count),
        newstyle=True,
    )
    templates.filters |= {
        "listed": _listed,
        "shown": shown,
        "isolated": Markup("<bdi>{}</bdi>").format,
    }
    templates.globals["language_attributes"] = _language_attributes


def _language_attributes() -> Markup:
    """For <html>, where words.js finds the scripts' texts."""
    if isinstance(into := language.get(), Catalogue):
        return Markup('lang="{}" data-words="{}"').format(_tag(into.locale), into.for_scripts)
    return Markup('lang="en"')


def _listed(items: Iterable[object]) -> Markup:
    """As `listed` does, but markup such as a name's stays markup."""
    return Markup(shown(listed(map(escape, items))))
