"""The `companion` command."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from companion.cli.common import Failure
from companion.engine.errors import BadInput, Refusal

# Each lives in the module of its name, and is imported only when called: OpenCV and Flask take
# seconds to load on a Pi.
COMMANDS = {
    "serve": "Run a real table.",
    "demo": "Watch, or take over, a virtual table.",
    "score": "Score a finished game of Bagged & Boarded.",
    "games": "List, export, import or restore the stored games.",
    "simulate": "Let bots play many games.",
    "cards": "Teach the camera a deck, and read photos.",
    "print": "Make a PDF of a game, the practice deck or the camera mat.",
    "dice": "Watch the electronic dice, or put the firmware on them.",
    "doctor": "Check the dice, camera, GPIO, disk and clock.",
    "pi": "Set up a Raspberry Pi to boot into the game.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"companion.cli.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A terminal that lacks "ë" or "¢" gets a "?" and not a traceback.
            sys.stdout.reconfigure(errors="replace")
        # Before NumPy loads: its threads only spin on matrices as small as ours.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BadInput, Refusal) as error:
            raise Failure(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="tabletop-companion")
def main() -> None:
    """Keeps the books beside a game of Bagged & Boarded or Bag or Basket?"""
