"""`companion print`."""

from pathlib import Path

import click

from companion.cli.common import data_option
from companion.cli.output_file import check_output, write_output
from companion.cli.plugins import installed_kits
from companion.printing.booklet import PAPERS
from companion.printing.kits import Order

KITS = installed_kits()
_PARTS = " ".join(f"{name} has {', '.join(kit.parts)}." for name, kit in KITS.items() if kit.parts)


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
@click.option("--players", type=int, metavar="N", help="Pieces for only so many players.")
@click.option("--part", "parts", multiple=True, help=f"Only this part; may repeat. {_PARTS}")
@click.option("--low-ink", is_flag=True, help="Outlines and patterns in place of colours.")
@data_option
def print(
    kit: str,
    out: Path,
    paper: str,
    players: int | None,
    parts: tuple[str, ...],
    low_ink: bool,
    data: Path,
) -> None:
    """Make a PDF of a game, or of something to use with one, from your edition."""
    check_output(out)
    write_output(out, KITS[kit].pdf(data, paper, Order(players, parts, low_ink)))
    click.echo(f"Wrote {out}. Its first page says how to print it.", err=True)
