"""Brings the catalogues in web/languages up to date with the source, or starts new ones.

python -m scripts.languages [FILE.po]...
"""

import io
import sys
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog, pofile
from babel.messages.frontend import CommandLineInterface

from web.catalogues import SHIPPED, fits, forms, locale_of, of_scripts

ROOT = Path(__file__).parents[1]


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def extracted() -> Catalog:
    # Babel warns of every f-string among a message's arguments.
    with TemporaryDirectory() as folder, chdir(ROOT), redirect_stderr(io.StringIO()):
        pot = Path(folder, "messages.pot")
        options = [
            "-F",
            "pyproject.toml",
            "--add-location=file",
            "-c",
            "Translators:",
            "-o",
            str(pot),
        ]
        command = ["pybabel", "-q", "extract", *options, "companion", "vision", "web"]
        CommandLineInterface().run(command)  # type: ignore[no-untyped-call]
        return read(pot)


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    wanted, has = ({tuple(forms(m.id)) for m in each if m.id} for each in (template, catalogue))
    yield from (f"missing: {ids[0]}" for ids in sorted(wanted - has))
    yield from (f"no longer used: {ids[0]}" for ids in sorted(has - wanted))
    for text in sorted(of_scripts(template) - of_scripts(catalogue)):
        yield f"not listed as a script's: {text}"
    for message in list(catalogue)[1:]:
        if message.fuzzy or not all(forms(message.string or "")):
            yield f"to translate: {message.id}"
        elif not fits(message):
            yield f"other placeholders, tags or quotes: {message.id}"


def update(path: Path, template: Catalog) -> Catalog:
    catalogue = read(path) if path.exists() else Catalog(locale_of(path.stem), fuzzy=False)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.project, catalogue.version = "tabletop-companion", ""
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return catalogue


def main() -> None:
    template, paths = extracted(), list(map(Path, sys.argv[1:])) or sorted(SHIPPED.glob("*.po"))
    left = [f"{p.name}: {each}" for p in paths for each in faults(update(p, template), template)]
    sys.exit("\n".join(left) or None)


if __name__ == "__main__":
    main()
