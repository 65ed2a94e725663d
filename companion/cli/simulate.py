"""`companion simulate`."""

import os
import secrets
from collections import Counter
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from companion.cli.common import Failure, data_option, json_option, print_json
from companion.games import GAMES
from companion.virtual.play import PLAYERS
from companion.virtual.simulation import Result, Simulation, play_many

MOST_GAMES = 10_000_000


@click.command()
@click.argument("game_id", metavar="GAME", type=click.Choice(list(GAMES), case_sensitive=False))
@click.option("--players", default=4, show_default=True)
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=100, show_default=True)
@click.option("--seed", type=int, help="Game k has seed S + k, from 0. Default: a random one.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes. Default: one for each core.")
@click.option(
    "--bots",
    type=click.Choice(["purposeful", "random", "one-purposeful"]),
    default="purposeful",
    show_default=True,
    help="With one-purposeful, the first seat plays with purpose and the others at random.",
)
@click.option(
    "--sheets",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each game's score sheet there as SEED.toml (Bagged & Boarded).",
)
@json_option
@data_option
def simulate(
    game_id: str,
    players: int,
    games: int,
    seed: int | None,
    jobs: int | None,
    bots: str,
    sheets: Path | None,
    as_json: bool,
    data: Path,
) -> None:
    """Let bots play GAME, bagged-and-boarded or bag-or-basket, at Referee level."""
    game = GAMES[game_id]
    game.check_player_count(players)
    if sheets and game_id != "bagged-and-boarded":
        raise Failure(f"--sheets: {game.title} has no score sheet.")
    purposeful = {"purposeful": players, "random": 0, "one-purposeful": 1}[bots]
    simulation = Simulation(game_id, players, tuple(range(purposeful, players)), bool(sheets))
    first = secrets.randbelow(10**6) if seed is None else seed
    summary = _Summary()
    errors = Console(stderr=True)
    with Progress(
        console=errors, transient=True, redirect_stdout=False, disable=not errors.is_terminal
    ) as progress:
        bar = progress.add_task(game.title, total=games)
        for result, sheet in play_many(
            simulation, range(first, first + games), jobs or os.cpu_count() or 1
        ):
            if sheets and sheet:
                _write(sheets / f"{result.seed}.toml", sheet)
            if as_json:
                print_json(result)
            summary.add(result)
            progress.advance(bar)
    if not as_json:
        summary.print(f"{game.title}: {games:,} games from seed {first}", PLAYERS[:players])


def _write(path: Path, sheet: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(sheet, encoding="utf-8")
    except OSError as error:
        raise Failure(f"{path}: can't be written: {error.strerror}.") from error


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
