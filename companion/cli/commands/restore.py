"""`companion restore`."""

import os
import sys
from pathlib import Path

import click

from companion.archive.adding import restore_backup
from companion.cli.common import data_option
from companion.cli.plugins import installed_games
from companion.cli.spared import spared
from companion.engine.errors import BadInput
from companion.storage.files import reading
from companion.storage.recovery.backups import back_up
from companion.storage.recovery.spares import keep_spares


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Add a backup to the data folder, also while a table runs. Nothing there is replaced."""
    if sys.platform != "win32" and data.exists() and os.geteuid() == 0 != data.stat().st_uid:
        raise BadInput(
            f"{data}: root's files there would lock its owner out. Restore from the tablet, or "
            f"as that user: sudo -u '#{data.stat().st_uid}' companion restore ..."
        )
    name, games = click.format_filename(file), installed_games()
    kinds = spared(games)
    with reading(name), file.open("rb") as opened:
        added = restore_backup(opened, name, data, games, kinds)
    back_up(data)
    keep_spares(data, kinds)
    for line in added.lines:
        click.echo(str(line))
