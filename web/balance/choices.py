"""What the host asks to try: editions, numbers of players, and settings to sweep."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from companion.engine.editions.fixes import explained
from companion.engine.editions.form import Field, Part, fact_at, parts_of
from companion.engine.errors import BadInput
from companion.engine.game import AnyGame
from companion.engine.typed_files import Misfit, dotted
from companion.engine.words import Words, joined, say_count
from companion.virtual.balance.comparison import Variant
from companion.virtual.balance.sweep import check_count, combinations, varied
from companion.virtual.simulation import Simulation
from web.editions.fields import from_text

SWEEPS = ("first", "second")


class Setting(NamedTuple):
    part: Part
    field: Field

    @property
    def label(self) -> Words:
        return joined([self.part.title, self.field.label], " › ")


def settings_of(game: AnyGame, edition: Any) -> dict[str, Setting]:
    return {
        dotted(field.place): Setting(part, field)
        for part in parts_of(game.editor.sections(edition) if game.editor else ())
        for field in part.fields
        if isinstance(field, Field) and field.kind in ("number", "cents", "dollars", "choice")
    }


def asked_for(
    form: MultiDict[str, str], base: Simulation, editions: Sequence[Any]
) -> Iterator[Variant]:
    game = base.plugin().game
    counts = sorted(set(form.getlist("players", type=int)))
    if not (editions and counts):
        raise BadInput.say("Pick at least one edition, and one number of players.")
    for count in counts:
        game.check_player_count(count)
    settings = settings_of(game, base.edition)
    sweep: dict[str, list[object]] = {}
    for which in SWEEPS:
        if key := form.get(which):
            if key not in settings or key in sweep:
                raise BadInput.say("Pick two different settings from the list, or only one.")
            sweep[key] = _values(settings[key], form.get(f"{which}-values", ""), base.edition)
    check_count(len(editions), len(counts), *map(len, sweep.values()))
    for values, edition, count in product(combinations(sweep), editions, counts):
        told = [settings[key].field.in_words(value) for key, value in values.items()]
        try:
            changed, held = varied(edition, values)
        except Misfit as error:
            why = explained([each.part for each in settings.values()], error)
            raise BadInput(joined([joined([edition.name, *told], ", "), why], ": ")) from None
        except LookupError:
            raise BadInput.say("%(name)s has no such setting.", name=edition.name) from None
        players = say_count("%(count)s player", "%(count)s players", count)
        series = [
            *told[1:],
            edition.name if editions[1:] or not (told or counts[1:]) else "",
            players if counts[1:] else "",
        ]
        simulation = replace(base, players=count, edition=changed, settings=held)
        yield Variant(simulation, told[0] if told else "", joined(series, ", "))


def _values(setting: Setting, typed: str, edition: Any) -> list[object]:
    field = setting.field
    if field.kind == "choice":
        return list(field.choices)
    # In an amount, a comma between digits may mark decimals or thousands.
    commas = "," if field.kind == "number" else r",(?!\d)"
    texts = [text for text in re.split(rf"[\s;]+|{commas}", typed) if text]
    if not texts:
        raise BadInput.say(
            "Type the values to try for “%(setting)s”, with spaces between. It is now %(value)s.",
            setting=setting.label,
            value=field.in_words(fact_at(edition, field.place)),
        )
    check_count(len(texts))
    try:
        return list(dict.fromkeys(from_text(field, text) for text in texts))
    except BadInput as error:
        raise BadInput(joined([setting.label, error.reason], ": ")) from None
