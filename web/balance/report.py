"""The report's page. It needs no server, script or other file."""

from collections.abc import Iterator, Sequence

import msgspec
from jinja2 import Environment, StrictUndefined

from companion.archive.summaries import release
from companion.engine.editions import BaseEdition
from companion.engine.typed_files import Place, dotted
from companion.plugin import Plugin
from companion.virtual.balance import summary
from companion.virtual.balance.comparison import Variant, compared, measures_of
from companion.virtual.balance.measures import Measured
from companion.virtual.balance.playtests import Playtest
from web import plots
from web.balance.curves import curves
from web.game_files import loader
from web.words import add_words


def report_html(variant: Variant, played: Sequence[Playtest], command: str) -> str:
    """`command` is what plays the same games again."""
    simulation, plugin = variant.simulation, variant.simulation.plugin()
    game, measures = plugin.game, measures_of(plugin)
    edition = simulation.edition or game.default_edition()

    def alike(test: Playtest) -> bool:
        same_rules = test.edition and not changes(test.edition, edition)
        return bool(same_rules) and len(test.result.players) == simulation.players

    same_bots = len(simulation.random_seats) in (0, simulation.players)
    page = _pages(plugin).select_template([f"{game.id}/balance.html", "balance/report.html"])
    return page.render(
        edition=edition,
        changes=changes(game.default_edition(), edition),
        simulation=simulation,
        findings=variant.findings,
        measures=measures,
        measured=variant.measured,
        playtests=Measured(measures, (each.result for each in played if alike(each))),
        other_games=Measured(measures, (each.result for each in played if not alike(each))),
        timed=sum(bool(each.result.minutes) for each in played),
        points=summary.summary(variant.findings, game.recap, same_bots=same_bots),
        command=command,
    )


def comparison_html(variants: Sequence[Variant], command: str) -> str:
    simulation = variants[0].simulation
    page = _pages(simulation.plugin()).get_template("balance/sweep.html")
    return page.render(
        edition=simulation.edition,
        simulation=simulation,
        findings=variants[0].findings,
        comparison=list(compared(variants)),
        command=command,
    )


def _pages(plugin: Plugin) -> Environment:
    game = plugin.game
    pages = Environment(
        loader=loader({game.id: plugin}, "templates", "static"),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    add_words(pages)
    pages.globals.update(plugin.study.names, plots=plots, curves=curves, words=summary)
    pages.globals.update(game=game, version=release())
    return pages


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
