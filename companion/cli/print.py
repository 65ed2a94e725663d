"""`companion print`."""

from pathlib import Path

import click

from companion.cli.common import data_option
from companion.cli.output_file import check_output, write_output
from companion.cli.plugins import installed_kits
from companion.printing.booklet import PAPERS

KITS = installed_kits()


@click.command("print")
@click.argument("kit", type=click.Choice(list(KITS), case_sensitive=False))
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.pdf",
    help="The PDF to write.",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@data_option
def print(kit: str, out: Path, paper: str, data: Path) -> None:
    """Make a PDF of a game, or of something to use with one, from your edition."""
    check_output(out)
    write_output(out, KITS[kit].pdf(data, paper))
    click.echo(f"Wrote {out}. Its first page says how to print it.", err=True)
