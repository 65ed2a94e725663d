"""A game for other programs: a spreadsheet, and the BG Stats app."""

import csv
import hashlib
import io
import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime
from urllib.parse import quote

import msgspec

from companion.archive.past import PastGame
from companion.engine.commands import SeatCommand

BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="

COLUMNS = (
    "entry",
    "time",
    "round",
    "source",
    "player",
    "action",
    "correction",
    "text",
    "rank",
    "score",
    "assumed",
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def as_csv(past: PastGame) -> str:
    """The log as the shared screen may read it, oldest first, and then any result."""
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    for row in (*_log_rows(past), *_result_rows(past)):
        writer.writerow({column: _cell(value) for column, value in row.items()})
    return out.getvalue()


def _log_rows(past: PastGame) -> Iterator[dict[str, object]]:
    end = past.end
    if end.details.note:
        yield {"time": past.times[0], "action": "Note", "text": end.details.note}
    for line in reversed(list(end.log(None))):
        if line.trace:
            continue
        if line.entry is None:
            yield {"action": "Note", "text": str(line.text)}
            continue
        entry = past.history.entries[line.entry]
        command = entry.command
        yield {
            "entry": entry.number,
            "time": past.times[entry.number],
            "round": end.game.recap.round(entry.state),
            "source": line.via,
            "player": end.players[command.seat] if isinstance(command, SeatCommand) else "",
            # Even a command's name can tell a secret, such as a jump from a walk.
            "action": type(command).__name__ if command and end.status.over else "",
            "correction": "yes" if line.correction else "",
            "text": str(line.text),
        }


def _result_rows(past: PastGame) -> Iterator[dict[str, object]]:
    end = past.end
    for seat, standing in enumerate(past.standings if end.status.over else ()):
        yield {
            "player": end.players[seat],
            "action": "Winner" if seat in end.status.winners else "Result",
            "text": str(standing.text),
            "rank": standing.rank,
            "score": standing.score,
            "assumed": str(end.game.recap.caveat(end.state)),
        }


def _cell(value: object) -> object:
    """A spreadsheet takes text after an apostrophe as text, and never as a formula."""
    if not isinstance(value, str):
        return value
    text = _CONTROLS.sub(" ", value)
    first = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return f"'{text}" if first.startswith(("=", "+", "-", "@")) else text


def bg_stats_link(past: PastGame) -> str:
    end, recap = past.end, past.end.game.recap
    players = []
    for seat, (name, standing) in enumerate(zip(end.players, past.standings, strict=True)):
        player: dict[str, object] = {
            "name": name,
            # The app remembers whom an id stands for, so how it is made can never change.
            "sourcePlayerId": hashlib.sha256(name.casefold().encode()).hexdigest()[:8],
            "startPlayer": seat == recap.first_player(end.setup),
            "winner": seat in end.status.winners,
            "rank": standing.rank,
        }
        if standing.score is not None:
            player["score"] = standing.score / 100 if recap.scores_are_money else standing.score
        players.append(player)
    play: dict[str, object] = {
        "sourceName": "Tabletop companion",
        "sourcePlayId": past.stored.id,
        "playDate": f"{datetime.fromisoformat(past.times[end.head.number]):%Y-%m-%d %H:%M:%S}",
        "durationMin": round(past.minutes),
        "game": {
            "name": end.game.title,
            "sourceGameId": end.game.id,
            "highestWins": True,
            "noPoints": not any("score" in player for player in players),
        },
        "players": players,
    }
    if comments := f"{end.details.note}\n{recap.caveat(end.state)}".strip():
        play["comments"] = comments
    # Colons and commas may stand in a query, and leaving them makes for a coarser QR code.
    return BG_STATS + quote(msgspec.json.encode(play), safe=":,")
