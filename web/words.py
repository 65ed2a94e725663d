"""Gives each request its language, and templates `_`, `ngettext` and `{% trans %}` in it."""

import logging
import threading
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from babel import negotiate_locale
from flask import Blueprint, Response, abort, jsonify, render_template, url_for
from jinja2 import Environment
from markupsafe import Markup, escape
from werkzeug.http import parse_accept_header, parse_cookie

from companion.engine.words import ENGLISH, Language, language, listed, shown
from web.catalogues import SHIPPED, Catalogue, locale_of, shipped

log = logging.getLogger(__name__)

LANGUAGE = "companion.language"
"""Where a request's environment holds it, for a page that is drawn again later."""

_CHOSEN = "table-language"
_CHOSEN_SECONDS = 365 * 24 * 60 * 60


class Languages:
    """English, those that ship, and the owner's. Each is read when it is first asked for."""

    def __init__(self, owners: Path) -> None:
        self._shipped, self._owners = _by_tag(SHIPPED), _by_tag(owners)
        self.tags = list(dict.fromkeys(["en", *self._shipped, *self._owners]))
        self._read: dict[str, Language] = {} if "en" in self._owners else {"en": ENGLISH}
        self._reading = threading.Lock()

    def __getitem__(self, tag: str) -> Language:
        if tag not in self._read:
            with self._reading:
                self._read[tag] = self._read.get(tag) or self._load(tag)
        return self._read[tag]

    def _load(self, tag: str) -> Language:
        ours = shipped(self._shipped[tag]) if tag in self._shipped else None
        if path := self._owners.get(tag):
            try:
                return Catalogue(path, ours)
            except Exception as error:  # Babel and gettext raise many kinds.
                log.warning("%s can't be read, and is left out: %s", path, error)
        return ours or ENGLISH

    def offered(self) -> list[tuple[str, str, bool]]:
        """Each one's tag, its own name for itself, and whether a model translated it."""
        usable = (t for t in self.tags if t in ("en", *self._shipped) or self[t] is not ENGLISH)
        return [(tag, locale_of(tag).display_name or tag, tag in self._shipped) for tag in usable]

    def spoken_by(self, app: WSGIApplication) -> WSGIApplication:
        """In the device's choice from the menu, or else the browser's first that is here."""

        def translated(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            accepted = parse_accept_header(environ.get("HTTP_ACCEPT_LANGUAGE"))
            wanted = [parse_cookie(environ).get(_CHOSEN, ""), *(t for t, q in accepted if q)]
            environ[LANGUAGE] = self[(negotiate_locale(wanted, self.tags, "-") or "en").lower()]
            before = language.set(environ[LANGUAGE])
            try:
                return app(environ, start_response)
            finally:
                language.reset(before)

        return translated


def _by_tag(folder: Path) -> dict[str, Path]:
    return {path.stem.lower().replace("_", "-"): path for path in sorted(folder.glob("*.po"))}


def language_menu(languages: Languages) -> Blueprint:
    routes = Blueprint("languages", __name__)

    @routes.get("/sheet/language")
    def sheet() -> str:
        now = into.tag.lower() if isinstance(into := language.get(), Catalogue) else "en"
        return render_template("sheets/language.html", offered=languages.offered(), now=now)

    @routes.post("/language/<tag>")
    def choose(tag: str) -> Response:
        if tag not in languages.tags:
            abort(404)
        answer = jsonify(go=url_for("dashboard.table"), replace=True)
        # For every link, so that it outlasts a game and holds in a seat that the tablet opens.
        answer.set_cookie(_CHOSEN, tag, _CHOSEN_SECONDS, httponly=True, samesite="Lax")
        return answer

    return routes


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
        return Markup('lang="{}" data-words="{}"').format(into.tag, into.for_scripts)
    return Markup('lang="en"')


def _listed(items: Iterable[object]) -> Markup:
    """As `listed` does, but markup such as a name's stays markup."""
    return Markup(shown(listed(map(escape, items))))
