"""What all commands share: the data folder, JSON lines, and how bad input ends them."""

from pathlib import Path

import click
import msgspec
from platformdirs import user_data_path

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="COMPANION_DATA",
    default=lambda: user_data_path("tabletop-companion"),
    metavar="DIR",
    help="Where games and decks are kept. Default: COMPANION_DATA, else your data folder.",
)

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object a line, and nothing else."
)


class Failure(click.ClickException):
    """Ends a command with one message and no traceback."""

    exit_code = 2


def print_json(value: object) -> None:
    """As UTF-8, whatever the terminal's encoding."""
    click.echo(msgspec.json.encode(value))
