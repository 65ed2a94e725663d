"""The `companion` command."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from companion.cli.common import Failure
from companion.cli.plugins import installed_games, installed_plugins
from companion.engine.errors import BadInput, Refusal
from companion.engine.names import shortened
from companion.plugin import Subcommand
from vision.errors import VisionError

# Each lives in the module of its name, and is imported only when called: OpenCV and Flask take
# seconds to load on a Pi.
COMMANDS = {
    "serve": "Run a real table.",
    "demo": "Watch, or take over, a virtual table.",
    "games": "List, export, import, delete or mend the stored games.",
    "backup": "Write the whole table to one file.",
    "restore": "Add such a file to this table.",
    "simulate": "Let bots play many games.",
    "cards": "Teach the camera a deck, and read photos.",
    "print": "Make a PDF of a game, or of something to use with one.",
    "dice": "Watch or pair the electronic dice, or put the firmware on them.",
    "doctor": "Check the dice, camera, GPIO, disk and clock.",
    "pi": "Set up a Raspberry Pi to boot into the game.",
}


def _of_the_games() -> dict[str, Subcommand]:
    offered = (each for plugin in installed_plugins().values() for each in plugin.commands.items())
    return {name: command for name, command in offered if name not in COMMANDS}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS, *_of_the_games()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            own = _of_the_games().get(cmd_name)
            return own.load() if own else None
        # What is loaded stays for good, and searching it for garbage only slows the start.
        gc.disable()
        try:
            module = import_module(f"companion.cli.commands.{cmd_name}")
        finally:
            gc.freeze()
            gc.enable()
        command: click.Command = getattr(module, cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            own = ((name, command.summary) for name, command in _of_the_games().items())
            formatter.write_dl([*COMMANDS.items(), *own])
        with formatter.section("Games"):
            formatter.write_dl([(name, game.title) for name, game in installed_games().items()])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A terminal that lacks "ë" or "¢" gets a "?" and not a traceback.
            sys.stdout.reconfigure(errors="replace")
        # Before NumPy loads: its threads only spin on matrices as small as ours.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _refusing():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _refusing():
            return super().invoke(ctx)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (BadInput, Refusal, VisionError) as error:
        raise Failure(shortened(str(error))) from error
    except OSError as error:
        if error.filename is None:
            raise
        raise Failure(shortened(f"{error.filename}: {error.strerror}.")) from error
    except click.ClickException as error:
        if (short := shortened(error.format_message())) != error.format_message():
            raise Failure(short) from error
        raise


@click.group(cls=_Commands)
@click.version_option(package_name="tabletop-companion")
def main() -> None:
    """Keeps the books beside a real board game."""
