"""`companion games`."""

import os
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.archive import keeping
from companion.archive.exports import as_csv, bg_stats_link
from companion.archive.importing import checked_record, store_record
from companion.archive.past import open_past, playable, read_stored
from companion.archive.record_file import LARGEST_FILE, write_record
from companion.archive.summaries import Summary, summaries_of
from companion.cli.common import data_option, json_option, print_json
from companion.cli.plugins import installed_games
from companion.engine.errors import BadInput
from companion.storage.files import reading
from companion.storage.journal import Journal, Unopened
from companion.storage.lock import sole_server
from companion.storage.recovery import set_aside
from companion.storage.recovery.backups import back_up
from companion.storage.recovery.restoring import best_in_memory, mend_journal
from companion.storage.recovery.spares import mend_files
from companion.table import table


@click.group()
def games() -> None:
    """The stored games."""


@games.command("list")
@click.option("--bin", "binned", is_flag=True, help="List the deleted games instead.")
@json_option
@data_option
def listing(binned: bool, as_json: bool, data: Path) -> None:
    """List the stored games, oldest first."""
    with _to_read(data) as journal:
        stored = [game for game in summaries_of(journal) if game.binned == binned]
    if as_json:
        for game in stored:
            print_json(game)
    elif not stored:
        click.echo("The bin is empty." if binned else f"No game is stored in {data}.")
    else:
        table = Table("Id", "Game", "Started", "Players", "Entries", "Result")
        for game in stored:
            cells = (game.id, game.game, game.started[:10], ", ".join(game.players), game.entries)
            table.add_row(*(Text(str(cell)) for cell in cells), Text(_result(game)))
        Console().print(table)


_id_argument = click.argument(
    "game_id",
    metavar="ID",
    callback=lambda _context, _name, typed: typed.encode(errors="replace").decode().strip().lower(),
)


@games.command()
@_id_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(["record", "csv", "bgstats"], case_sensitive=False),
    default="record",
    show_default=True,
    help="A record holds the whole game, secrets included, and imports again. "
    "csv is the log and the result; bgstats is a link for that app.",
)
@data_option
def export(game_id: str, form: str, data: Path) -> None:
    """Write a game to standard output. `games list` gives the ids."""
    with _to_read(data) as journal:
        if form == "record":
            output = write_record(*read_stored(journal, game_id))
        elif form == "csv":
            output = as_csv(open_past(journal, game_id)).encode()
        else:
            output = f"{bg_stats_link(open_past(journal, game_id))}\n".encode()
    try:
        click.echo(output, nl=False)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"The export can't be written ({error.strerror}).") from None


@games.command("import")
@click.argument("file", type=click.Path(allow_dash=True))
@json_option
@data_option
def bring_in(file: str, as_json: bool, data: Path) -> None:
    """Store a record beside the other games, also while a table runs. - is standard input."""
    name = "standard input" if file == "-" else click.format_filename(file)
    with reading(name), click.open_file(file, "rb") as opened:
        raw = opened.read(LARGEST_FILE + 1)
    past = checked_record(installed_games(), raw, name)
    with Journal(data, installed_games()) as journal:
        imported = store_record(journal, past)
        back_up(data)
    if as_json:
        print_json({"id": imported.id, "new": imported.new})
    else:
        click.echo(str(imported))


@games.command()
@_id_argument
@data_option
def delete(game_id: str, data: Path) -> None:
    """Move a game to the bin. `games undelete` brings it back."""
    with Journal(data, installed_games()) as journal, ExitStack() as stack:
        stored, _ = read_stored(journal, game_id)
        if stored.virtual or game_id == journal.last_opened():
            try:
                stack.enter_context(sole_server(data))
            except BadInput:
                raise BadInput(
                    f"Game {game_id} may be on the table of the companion that is running on "
                    f"{data}. Delete it on the tablet, or stop the companion first."
                ) from None
        keeping.set_binned(table.Table(journal), game_id, binned=True)
        back_up(data)
    click.echo(f"Game {game_id} is in the bin. `companion games undelete {game_id}` restores it.")


@games.command()
@_id_argument
@data_option
def undelete(game_id: str, data: Path) -> None:
    """Take a game out of the bin. `games list --bin` gives the ids."""
    with Journal(data, installed_games()) as journal:
        read_stored(journal, game_id)
        keeping.set_binned(table.Table(journal), game_id, binned=False)
        back_up(data)
    click.echo(f"Game {game_id} is among the stored games.")


@games.command()
@click.confirmation_option(prompt="Erase every game in the bin for good?")
@data_option
def empty_bin(data: Path) -> None:
    """Erase the deleted games for good."""
    with Journal(data, installed_games()) as journal:
        erased = keeping.erase(journal, [game.id for game in journal.games()])
        back_up(data)
    click.echo(f"Games erased: {erased}.")


@games.command()
@data_option
def restore(data: Path) -> None:
    """Set aside whatever is damaged, and bring back the best copy of it."""
    # Not at the top: it loads OpenCV, which the other commands have no need to wait for.
    from companion.cli.spared import spared

    with sole_server(data):
        mend_journal(data, partial(playable, installed_games()))
        troubles = mend_files(data, spared(installed_games()), deleted_too=True)
        notices = set_aside.unread(data)
        for notice in notices:
            click.echo(notice)
        set_aside.mark_read(data)
    if troubles:
        raise BadInput("\n".join(map(str, troubles)))
    if not notices:
        click.echo(f"Nothing in {data} is damaged, so nothing was changed.")


def _to_read(data: Path) -> Journal:
    """Also where nothing can be written, which is what a dying memory card comes to."""
    if not os.access(data, os.R_OK | os.X_OK):
        return Journal(data, installed_games())  # It makes the folder, or says what is wrong.
    if os.access(data, os.W_OK):
        with suppress(Unopened):
            return Journal(data, installed_games())
    journal, restored = best_in_memory(data, partial(playable, installed_games()))
    journal.installed = installed_games()
    for loss in restored.losses:
        click.echo(str(loss), err=True)
    return journal


def _result(game: Summary) -> str:
    result = f"won by {' and '.join(game.winners) or 'nobody'}" if game.finished else "unfinished"
    result += ", if what we assumed is right" if game.assumed else ""
    return game.problem or result + (" (demo)" if game.virtual else "")
