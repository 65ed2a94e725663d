"""`companion games`."""

from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.cli.common import data_option, json_option, print_json
from companion.table import rescue
from companion.table.journal import Journal
from companion.table.lock import sole_server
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


@games.command()
@data_option
def restore(data: Path) -> None:
    """After damage, set the stored games aside and bring back their backup."""
    with sole_server(data), rescue.open_or_set_aside(data) as journal:
        folders = rescue.waiting(data)
        for folder in folders:
            count = len(rescue.restore(journal, folder))
            click.echo(f"Games restored: {count}. The damaged file stays in {folder}.")
    if not folders:
        click.echo(f"Nothing in {data} is damaged, so nothing was changed.")


def _result(game: Shelved) -> str:
    result = f"won by {' and '.join(game.winners) or 'nobody'}" if game.finished else "unfinished"
    return game.problem or result + (" (demo)" if game.virtual else "")
