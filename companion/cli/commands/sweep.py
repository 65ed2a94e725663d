"""`companion simulate --sweep`: what is typed, and the table that comes back."""

from collections.abc import Sequence

import click
import msgspec
from msgspec.structs import replace

from companion.cli.common import Failure
from companion.engine.errors import BadInput
from companion.engine.names import quoted
from companion.engine.typed_files import Misfit, dotted
from companion.virtual.balance.comparison import Variant, compared
from companion.virtual.balance.summary import span
from companion.virtual.balance.sweep import check_count, combinations, setting_called, varied
from companion.virtual.simulation import Simulation


def swept(simulation: Simulation, sweeps: Sequence[str]) -> list[Variant]:
    """With no sweep, that is the simulation as it is."""
    assert simulation.edition
    sweep: dict[str, list[str]] = {}
    for text in sweeps:
        typed, _, listed = text.partition("=")
        values = [value.strip() for value in listed.split(",") if value.strip()]
        if not values:
            raise Failure(f"--sweep: {quoted(text)} has no values. Write KEY=A,B,C.")
        if (key := setting_called(simulation.edition, typed.strip())) in sweep:
            raise Failure(f"--sweep: {key} is named twice. List all its values at once.")
        sweep[key] = list(dict.fromkeys(values))
    check_count(*map(len, sweep.values()))
    variants = []
    for typed_values in combinations(sweep):
        try:
            edition, settings = varied(simulation.edition, typed_values)
        except BadInput as error:
            tried = ", ".join(f"{key}={quoted(str(each))}" for key, each in typed_values.items())
            place = dotted(error.place) if isinstance(error, Misfit) else ""
            where = f" {place}:" if place and list(sweep) != [place] else ""
            raise Failure(f"--sweep {tried}:{where} {error}") from None
        step, *rest = [_written(value) for value in settings.values()] or [""]
        series = (f"{key}={value}" for key, value in zip(list(sweep)[1:], rest, strict=True))
        changed = replace(simulation, edition=edition, settings=settings)
        variants.append(Variant(changed, step, ", ".join(series)))
    return variants


def _written(value: object) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def print_comparison(title: str, variants: Sequence[Variant]) -> None:
    key = next(iter(variants[0].simulation.settings))
    width = max(len(str(each.label)) for each in variants)
    click.echo(f"{title}, for each value of {key}. In brackets are 95% intervals.")
    for each in compared(variants):
        write = each.measure.write
        click.echo(f"\n{each.measure.label}{'' if each.differs else ': no clear difference'}")
        for variant, found in each.estimates:
            click.echo(
                f"  {variant.label!s:{width}}  {write(found.value):>7} ({span(found, write)})"
            )
