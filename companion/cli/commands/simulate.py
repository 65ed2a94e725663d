"""`companion simulate`."""

import os
import re
import secrets
import shlex
from collections import Counter
from functools import partial
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from companion.cli.commands.sweep import print_comparison, swept
from companion.cli.common import Failure, data_option, json_option, print_json
from companion.cli.output_file import NotOurs, check_output, may_replace, sealed, write_output
from companion.cli.plugins import installed_games, installed_plugins, plugin_called
from companion.engine.errors import BadInput
from companion.plugin import Plugin
from companion.storage.editions import edition_called
from companion.storage.files import saving
from companion.storage.journal import FILE_NAME, Journal
from companion.virtual.balance.playtests import Playtest, pace, playtests
from companion.virtual.play import PLAYERS
from companion.virtual.results import Result
from companion.virtual.simulation import Simulation, cores, play_all, play_many

MOST_GAMES = 10_000_000
GAMES_FOR_A_LOOK = 100
GAMES_FOR_A_REPORT = 600
"""Enough to know any share of the wins within 4 points."""


@click.command()
@click.argument(
    "game_id", metavar="GAME", type=click.Choice(list(installed_plugins()), case_sensitive=False)
)
@click.option("--players", default=4, show_default=True)
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    help=f"Default: {GAMES_FOR_A_LOOK}, or {GAMES_FOR_A_REPORT} for a report.",
)
@click.option("--seed", type=int, help="Game k has seed S + k, from 0. Default: a random one.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes. Default: one for each core.")
@click.option(
    "--bots",
    type=click.Choice(["purposeful", "random", "one-purposeful", "mixed"]),
    help="With one-purposeful, the first seat plays with purpose and the others at random. With "
    "mixed, a game's kinds of purposeful bot take turns in each seat. Default: purposeful, or "
    "mixed for a report on a game that has several kinds.",
)
@click.option(
    "--edition",
    "edition_name",
    default="default",
    show_default=True,
    metavar="NAME_OR_FILE",
    help="An edition that comes with the companion, or a TOML file.",
)
@click.option(
    "--sweep",
    "sweeps",
    multiple=True,
    metavar="KEY=A,B,C",
    help="Play the same seeds under each value of an edition's setting, named by its dotted TOML "
    "key. Money is in cents. If it is repeated, every combination is played.",
)
@click.option(
    "--report",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.html",
    help="Write a balance report, with plots and confidence intervals.",
)
@click.option(
    "--sheets",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each game's score sheet there as SEED.toml, if the game has one.",
)
@json_option
@data_option
def simulate(
    game_id: str,
    players: int,
    games: int | None,
    seed: int | None,
    jobs: int | None,
    bots: str | None,
    edition_name: str,
    sweeps: tuple[str, ...],
    report: Path | None,
    sheets: Path | None,
    as_json: bool,
    data: Path,
) -> None:
    """Let bots play GAME at Referee level. `companion --help` lists the games."""
    plugin = partial(plugin_called, game_id)
    game, study = plugin().game, plugin().study
    game.check_player_count(players)
    if sheets and not study.sheet:
        raise Failure(f"--sheets: {game.title} has no score sheet.")
    if sheets and sweeps:
        raise Failure("--sheets names a sheet by its seed, so it can't go with --sweep.")
    if bots == "mixed" and not study.mix:
        raise Failure(f"--bots mixed: {game.title} has one kind of purposeful bot.")
    edition = edition_called(game, edition_name)
    if report:
        if report.suffix.lower() == ".toml":
            raise Failure(f"--report: {report} looks like an edition. Name an HTML file to write.")
        check_output(report)
    games = games or (GAMES_FOR_A_REPORT if report else GAMES_FOR_A_LOOK)
    bots = bots or ("mixed" if report and study.mix else "purposeful")
    at_random = tuple(range({"random": 0, "one-purposeful": 1}.get(bots, players), players))
    mix = study.mix if bots == "mixed" else ()
    played = _playtests(data, plugin()) if report or as_json or sweeps else []
    simulation = Simulation(
        plugin, players, at_random, bool(sheets), edition, mix, pace=pace(plugin(), played)
    )
    variants = swept(simulation, sweeps)
    first = secrets.randbelow(10**6) if seed is None else seed
    seeds, total = range(first, first + games), games * len(variants)
    jobs = min(jobs or cores(), total)
    if sheets:
        _check_sheets(sheets, simulation, seeds, jobs)
    summary, errors = _Summary(), Console(stderr=True)
    each_game = ((which, seed) for which in range(len(variants)) for seed in seeds)
    with Progress(
        console=errors, transient=True, redirect_stdout=False, disable=not errors.is_terminal
    ) as progress:
        bar = progress.add_task(game.title, total=total)
        for which, (result, sheet) in play_all([v.simulation for v in variants], each_game, jobs):
            if sheets and sheet:
                write_output(_sheet_path(sheets, result.seed), sealed(sheet, "# %s"))
            if as_json:
                print_json(result)
            if report or mix or sweeps:
                variants[which].add(result)
            summary.add(result)
            progress.advance(bar)
    title = f"{game.title}: {games:,} games from seed {first}"
    if sweeps and not as_json:
        print_comparison(title, variants)
    elif not as_json:
        summary.print(title, PLAYERS[:players])
        if mix:
            wins = variants[0].findings.wins
            shares = (f"{kind.name} {wins(kind.name).average:.1%}" for kind in mix)
            click.echo(f"Shares of the wins: {', '.join(shares)}.")
    if report:
        # Only now, since the pages take longer to load than a few games take to play.
        from web.balance.report import comparison_html, report_html

        again = (
            f"companion simulate {game_id} --edition {shlex.quote(edition_name)} "
            f"--players {players} --bots {bots} --games {games} --seed {first}"
        ) + "".join(f" --sweep {shlex.quote(each)}" for each in sweeps)
        page = (
            comparison_html(variants, again) if sweeps else report_html(variants[0], played, again)
        )
        write_output(report, sealed(page, "<!-- %s -->"))
        click.echo(f"Wrote {click.format_filename(report)}. Open it in a browser.", err=True)


def _playtests(data: Path, plugin: Plugin) -> list[Playtest]:
    try:
        if os.path.exists(data / FILE_NAME):  # noqa: PTH110, since Path raises if it may not look
            with Journal(data, installed_games()) as journal:
                return playtests(journal, plugin)
    except BadInput as error:
        click.echo(f"Stored games are left out. {error}", err=True)
    return []


def _check_sheets(folder: Path, simulation: Simulation, seeds: range, jobs: int) -> None:
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
        names = [re.fullmatch(r"(-?[0-9]+)\.toml", path.name) for path in folder.iterdir()]
    there = sorted(int(name[1]) for name in names if name and int(name[1]) in seeds)
    in_doubt = [seed for seed in there if not may_replace(_sheet_path(folder, seed))]
    # One with no seal is ours if its game gives that very sheet.
    for result, sheet in play_many(simulation, in_doubt, jobs):
        path = _sheet_path(folder, result.seed)
        if not may_replace(path, by=sealed(sheet or "", "# %s")):
            raise NotOurs(path)


def _sheet_path(folder: Path, seed: int) -> Path:
    return folder / f"{seed}.toml"


class _Summary:
    def __init__(self) -> None:
        self.games = self.commands = self.stalled = 0
        self.wins: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        self.games += 1
        self.commands += result.commands
        self.stalled += result.stalled
        self.wins.update(result.winners)

    def print(self, title: str, names: tuple[str, ...]) -> None:
        table = Table("Seat", "Player", "Wins", "Share")
        for seat, name in enumerate(names, 1):
            wins = self.wins[name]
            table.add_row(str(seat), name, f"{wins:,}", f"{wins / self.games:.1%}")
        console = Console(highlight=False)
        console.print(title, table, sep="\n")
        console.print(
            f"A game took {self.commands / self.games:,.0f} commands on average. "
            f"{self.stalled:,} stalled and had to be ended. A shared win counts for each winner."
        )
