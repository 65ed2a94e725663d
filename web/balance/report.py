"""The report's page. It needs no server, script or other file."""

from collections.abc import Iterator
from importlib.metadata import version

import msgspec
from jinja2 import Environment, StrictUndefined

from companion.engine.editions import BaseEdition
from companion.engine.typed_files import Place, dotted
from companion.virtual.balance import summary
from companion.virtual.balance.findings import Findings
from companion.virtual.simulation import Simulation
from web import plots
from web.game_files import loader
from web.words import add_words


def report_html(simulation: Simulation, findings: Findings, command: str) -> str:
    """`command` is what plays the same games again."""
    plugin = simulation.plugin()
    game = plugin.game
    edition = simulation.edition or game.default_edition()
    pages = Environment(
        loader=loader({game.id: plugin}, "templates", "static"),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    add_words(pages)
    shared: dict[str, object] = {"plots": plots, "words": summary, **plugin.study.names}
    pages.globals |= shared
    same_bots = len(simulation.random_seats) in (0, simulation.players)
    return pages.select_template([f"{game.id}/balance.html", "balance/report.html"]).render(
        game=game,
        edition=edition,
        changes=changes(game.default_edition(), edition),
        simulation=simulation,
        findings=findings,
        points=summary.summary(findings, str(game.recap.round_name), same_bots=same_bots),
        command=command,
        version=version("tabletop-companion"),
    )


def changes(default: BaseEdition, edition: BaseEdition) -> list[tuple[str, str, str]]:
    """Each fact that differs: its place, its default and its value, as a file has them."""
    old, new = dict(_facts(default)), dict(_facts(edition))
    return [
        (dotted(place), old.get(place, "none"), new.get(place, "none"))
        for place in new | old
        if old.get(place) != new.get(place) and place[0] not in BaseEdition.__struct_fields__
    ]


def _facts(value: object, place: Place = ()) -> Iterator[tuple[Place, str]]:
    if isinstance(value, msgspec.Struct):
        for key, inner in msgspec.structs.asdict(value).items():
            yield from _facts(inner, (*place, key))
    elif isinstance(value, tuple) and any(isinstance(inner, msgspec.Struct) for inner in value):
        for position, inner in enumerate(value):
            yield from _facts(inner, (*place, position))
    elif value is not None:
        yield place, msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
