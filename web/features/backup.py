"""“Backup”: the whole table as one file, to the tablet or a USB stick and back."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from datetime import date
from typing import IO

from flask import Blueprint, Response, g, render_template, request, url_for

from companion.archive.adding import restore_backup
from companion.archive.sticks import Sticks
from companion.archive.summaries import summaries_of
from companion.engine.errors import Refusal
from companion.engine.words import say, shown
from companion.storage.files import reading, saving
from companion.storage.journal import NotStored, decode_record
from companion.storage.records import Note
from companion.storage.recovery.backup_file import LARGEST_FILE, SUFFIX, TOO_LARGE, write_backup
from companion.storage.recovery.spares import Spared
from companion.table.table import Table
from web.features import Feature
from web.serving.bodies import attachment, upload

_TAKEN = Note(str(say("A backup, with every player's secrets, was saved from the tablet.")))
_LINK = ((say("Backup"), "backup.page"),)


def feature(
    table: Table,
    kinds: Sequence[Spared],
    sticks: Sticks | None = None,
    take_effect: Callable[[], object] = lambda: None,
) -> Feature:
    """`take_effect` has the devices heed the files that a restore has added."""
    pages = Blueprint("backup", __name__, url_prefix="/backup")
    journal, data = table.journal, table.journal.path.parent

    def note_in_unfinished_games() -> None:
        # A card that takes no more writes must not keep its games from being rescued.
        with suppress(NotStored):
            for game in summaries_of(journal):
                if game.finished or game.virtual or game.problem:
                    continue
                last = journal.unchecked_records(game.id)[-1:]
                if [decode_record(text) for _, text in last] != [_TAKEN]:
                    table.note(_TAKEN.text, game.id)

    def restored(file: IO[bytes], name: str) -> dict[str, str]:
        added = restore_backup(file, name, data, journal.installed, kinds)
        if added.files:
            take_effect()
        if table.snapshot().live is None and (game_id := journal.last_opened()):
            table.resume(game_id)
        lines = [shown(line) for line in added.lines]
        return {"sheet": render_template("backup/restored.html", added=added, lines=lines)}

    @pages.get("")
    def page() -> str:
        return render_template("backup/page.html", sticks=sticks)

    @pages.post("")
    def download() -> Response:
        note_in_unfinished_games()
        with ExitStack() as unless_sent, saving(data):
            file = unless_sent.enter_context(tempfile.TemporaryFile())
            write_backup(data, file)
            unless_sent.pop_all()
        return attachment(file, f"table-{date.today()}{SUFFIX}", "application/octet-stream")

    @pages.post("/restore")
    def restore() -> dict[str, str]:
        return restored(*upload("backup", LARGEST_FILE, TOO_LARGE, say("Choose a backup.")))

    @pages.post("/stick")
    def copy_to_stick() -> dict[str, str]:
        if not (sticks and sticks.present()):
            raise Refusal.say("No USB stick is plugged in that can be written to.")
        note_in_unfinished_games()
        sticks.copy()
        if sticks.trouble:
            raise Refusal(sticks.trouble)
        message = shown(say("The stick has a fresh copy. It may be pulled out."))
        return {"go": url_for("backup.page"), "message": message}

    @pages.post("/stick/restore")
    def restore_from_stick() -> dict[str, str]:
        file = (sticks.backups() if sticks else {}).get(request.args.get("file", ""))
        if file is None:
            raise Refusal.say("That backup is no longer on the stick.")
        with reading(file), file.open("rb") as opened:
            return restored(opened, file.name)

    def panel() -> str:
        live = g.snapshot.live
        if not (sticks and sticks.trouble and live and live.status.over):
            return ""
        return render_template("backup/panel.html", sticks=sticks)

    return Feature(pages, links=_LINK, home_links=_LINK, panel=panel)
