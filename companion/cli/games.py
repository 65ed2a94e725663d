"""`companion games`."""

from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.cli.common import data_option, json_option, print_json
from companion.table.journal import Journal
from companion.table.shelf import Shelved, shelved


@click.group()
def games() -> None:
    """The stored games."""


@games.command("list")
@json_option
@data_option
def listing(as_json: bool, data: Path) -> None:
    """List the stored games, oldest first."""
    with Journal(data) as journal:
        stored = shelved(journal)
    if as_json:
        for game in stored:
            print_json(game)
    elif not stored:
        click.echo(f"No game is stored in {data}.")
    else:
        table = Table("Id", "Game", "Started", "Players", "Entries", "Result")
        for game in stored:
            cells = (game.id, game.game, game.started[:10], ", ".join(game.players), game.entries)
            table.add_row(*(Text(str(cell)) for cell in cells), Text(_result(game)))
        Console().print(table)


def _result(game: Shelved) -> str:
    result = f"won by {' and '.join(game.winners) or 'nobody'}" if game.finished else "unfinished"
    return game.problem or result + (" (demo)" if game.virtual else "")
