"""`companion backup`."""

from pathlib import Path

import click

from companion.cli.common import data_option
from companion.cli.output_file import check_output
from companion.storage.files import replacing
from companion.storage.recovery.backup_file import is_backup, write_backup


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path) -> None:
    """Write the games, decks, editions and settings to one file, also while a table runs.

    It holds the players' secrets, and no link or password.
    """
    if file.exists() and not file.is_file():
        raise click.BadParameter(f"{click.format_filename(file)} is no file.", param_hint="FILE")
    if not is_backup(file):
        check_output(file)
    with replacing(file.resolve(), private=True) as draft, draft.open("w+b") as opened:
        write_backup(data, opened)
    click.echo(f"Wrote {click.format_filename(file)}.", err=True)
