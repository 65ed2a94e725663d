"""Games in and out: records, CSV, and the link for BG Stats."""

import segno
from flask import Blueprint, Response, render_template, url_for

from companion.archive.exports import as_csv, bg_stats_link
from companion.archive.importing import checked_record, store_record
from companion.archive.past import open_past, read_stored
from companion.archive.record_file import LARGEST_FILE, TOO_LARGE, write_record
from companion.archive.summaries import Summary
from companion.engine.errors import Refusal
from companion.engine.words import say
from companion.table.table import Table
from web.history.games import summary_or_404
from web.serving.bodies import attachment, uploaded

RECORD_TAKEN = say("A record of this game, with every player's secrets, was saved from the tablet.")


def add_routes(pages: Blueprint, table: Table) -> None:
    journal = table.journal

    @pages.get("/games/<game_id>/record")
    def record(game_id: str) -> Response:
        game = summary_or_404(journal, game_id)
        # The very rows that go out are judged, since an undo may reopen the game at any time.
        past = open_past(journal, game_id)
        if not past.end.status.over:
            raise Refusal.say(
                "This game isn't over. Ask for its record on its page: the log notes it."
            )
        return _download(game, "json", "application/json", write_record(past.stored, past.rows))

    @pages.get("/games/<game_id>/record/ask")
    def ask_for_record(game_id: str) -> str:
        return render_template("history/ask_for_record.html", game=summary_or_404(journal, game_id))

    @pages.post("/games/<game_id>/record")
    def record_openly(game_id: str) -> Response:
        game = summary_or_404(journal, game_id)
        table.note(str(RECORD_TAKEN), game_id)
        content = write_record(*read_stored(journal, game_id))
        return _download(game, "json", "application/json", content)

    @pages.get("/games/<game_id>/csv")
    def csv(game_id: str) -> Response:
        game = summary_or_404(journal, game_id)
        # Without the BOM, Excel takes it for Windows-1252.
        content = as_csv(open_past(journal, game_id)).encode("utf-8-sig")
        return _download(game, "csv", "text/csv", content)

    @pages.get("/games/<game_id>/bgstats")
    def bg_stats(game_id: str) -> str:
        summary_or_404(journal, game_id)
        link = bg_stats_link(open_past(journal, game_id))
        try:
            code = segno.make(link, error="l").svg_data_uri(light="white", omitsize=True)
        except segno.DataOverflowError:
            code = ""
        return render_template("history/bg_stats.html", link=link, code=code)

    @pages.post("/games")
    def bring_in() -> dict[str, object]:
        file = uploaded("record", LARGEST_FILE, TOO_LARGE, say("Choose a record to import."))
        imported = store_record(journal, checked_record(journal.installed, *file))
        how = "renamed" if imported.renamed else "new"
        go = url_for("history.game", game_id=imported.id, imported=how if imported.new else "known")
        return {"id": imported.id, "new": imported.new, "go": go}


def _download(game: Summary, suffix: str, kind: str, content: bytes) -> Response:
    name = f"{game.game}-{game.started[:10]}-{game.id}.{suffix}"
    return attachment(content, name, kind)
