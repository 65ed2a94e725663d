"""A made-up language with no Latin letter, so that any English on a page stands out."""

import re
import string
from contextlib import contextmanager
from html.parser import HTMLParser
from pathlib import Path

from babel.messages import Catalog, pofile

from companion.engine.words import language
from web.catalogues import SHIPPED, shipped

ROOT = Path(__file__).parents[3]
TAG = "el"
"""It passes for Greek, whose dates have no Latin letter either."""

_LETTERS = str.maketrans(
    string.ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωϝχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϜΧΥΖ"
)
_LABELS = {"title", "alt", "placeholder", "aria-label", "aria-valuetext", "data-why"}


def pseudo(text, change=lambda words: words.translate(_LETTERS)):
    pieces = re.split(r"(%\(\w+\)s|<[^<>]*>|&\w+;)", text)
    return "".join(piece if n % 2 else change(piece) for n, piece in enumerate(pieces))


def longer(text):
    """By 40%, in its own letters, so that the font is the same."""

    def stretched(found):
        word, space = found.groups()
        return word + word.lower()[: round(0.4 * len(found[0]))] + space

    return pseudo(text, lambda words: re.sub("([A-Za-z]+)( ?)", stretched, words))


def write_pseudo(template, data, translate=pseudo):
    catalogue = Catalog(TAG)
    for each in template:
        if each.id:
            text = tuple(map(translate, each.id)) if each.pluralizable else translate(each.id)
            catalogue.add(each.id, text, each.locations)
    (data / "languages").mkdir(parents=True)
    with (data / "languages" / f"{TAG}.po").open("wb") as file:
        pofile.write_po(file, catalogue)


@contextmanager
def reading(tag):
    before = language.set(shipped(SHIPPED / f"{tag}.po"))
    try:
        yield
    finally:
        language.reset(before)


class Page(HTMLParser):
    """What a person can read or hear on it, and where its links and sheets lead."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.addresses = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self.texts += [has[name] or "" for name in _LABELS & has.keys()]
        if "data-sheet" in has:
            self.addresses.append(has["data-sheet"])
        elif tag == "a" and not re.match(r"#|https?:|.*\.pdf", has.get("href", "#")):
            self.addresses += [] if "download" in has else [has["href"]]

    def handle_data(self, text):
        self.texts.append(text)
