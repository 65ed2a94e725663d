"""Editions with some of their settings changed."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from msgspec import Struct

from companion.engine.editions import BaseEdition, check_edition, places_in
from companion.engine.editions.fixes import Fact, with_values
from companion.engine.editions.form import fact_at
from companion.engine.errors import BadInput
from companion.engine.names import match_name
from companion.engine.typed_files import dotted, undotted
from companion.engine.words import say

MOST_VARIANTS = 100

Sweep = Mapping[str, Sequence[object]]
"""The values to try, by their settings' dotted places."""


def setting_called(edition: BaseEdition, typed: str) -> str:
    places = (p for p in places_in(edition) if not isinstance(fact_at(edition, p), Struct | tuple))
    keys = list(map(dotted, places))
    return typed if typed in keys else match_name(typed, keys, say("setting"))


def check_count(*choices: int) -> None:
    if (count := math.prod(choices)) > MOST_VARIANTS:
        raise BadInput.say(
            "That makes %(count)s combinations, and the limit is %(most)s.",
            count=count,
            most=MOST_VARIANTS,
        )


def combinations(sweep: Sweep) -> Iterator[dict[str, object]]:
    return (dict(zip(sweep, values, strict=True)) for values in product(*sweep.values()))


def varied(edition: BaseEdition, values: Mapping[str, object]) -> tuple[Any, dict[str, Any]]:
    """The edition, and the values as it holds them; or a `Misfit` if it can't be played."""
    changed = with_values(edition, (Fact(key, value) for key, value in values.items()))
    check_edition(changed)
    return changed, {key: fact_at(changed, undotted(key)) for key in values}
