"""The routes that change the game. docs/http.md describes them."""

import hashlib
import secrets
from typing import TypeVar

import msgspec
from flask import Blueprint, Response, g, request
from msgspec import Struct

from companion.engine.commands import FACES, Command, Die, Dot, Throw
from companion.engine.errors import BadInput, Refusal
from companion.engine.money import parse_money
from companion.engine.options import Option
from companion.engine.words import shown
from companion.table.revealing import Unconfirmed
from companion.table.stale import Stale
from companion.table.table import Table
from web.access import visitor
from web.asking import as_sheet, asks_first
from web.dashboard import live_game
from web.menus import as_json, menu_for

LARGEST_COMMAND = 64 * 1024


class Request(Struct, kw_only=True, forbid_unknown_fields=True):
    id: str | None = None
    """The same request under the same id counts once."""
    game: str | None = None
    """The game that the sender has in mind."""


class CommandRequest(Request):
    command: dict[str, object]
    money: dict[str, str] = {}
    """Fields of the command as a person typed them."""


class ThrowRequest(Request):
    die: Die
    face: int | None = None
    dot: Dot | None = None


class UndoRequest(Request):
    entry: int | None = None
    """The entry that the sender means to take back, or to bring back."""


class JumpRequest(Request):
    entry: int


AnyRequest = TypeVar("AnyRequest", bound=Request)


def blueprint(table: Table) -> Blueprint:
    api = Blueprint("api", __name__, url_prefix="/api")
    api.app_errorhandler(Unconfirmed)(as_sheet)

    @api.errorhandler(Stale)
    def stale(error: Stale) -> tuple[dict[str, object], int]:
        now = table.snapshot().live or live_game()
        return {"error": shown(error.reason), "waivable": False, "entry": now.head.number}, 409

    @api.get("/state")
    def state() -> Response:
        live, who = g.snapshot.live, visitor()
        body = {"revision": g.snapshot.revision, "game": None}
        if live is not None:
            seats = (None, *range(len(live.players)))
            body |= {
                "game": live.id,
                "kind": live.game.id,
                "players": live.players,
                "seat": who.seat,
                "entry": live.head.number,
                "status": live.status,
                "view": live.view(who.seat),
                "options": [_told(o) for seat in seats for o in menu_for(live, who, seat).options],
            }
        return Response(as_json(body), mimetype="application/json")

    @api.post("/command")
    def command() -> dict[str, object]:
        asked, receipt = _read(CommandRequest)
        typed = {field: parse_money(text) for field, text in asked.money.items()}
        sent: Command = msgspec.convert(asked.command | typed, live_game().game.command_type)
        if isinstance(sent, Throw) and not sent.corrects:
            return _throw(sent, "typed", receipt)
        entry = table.submit(sent, visitor().sender, receipt, seen=_seen(), ask=asks_first())
        return {"entry": entry.number} if entry else {"repeat": True}

    @api.post("/throw")
    def throw() -> dict[str, object]:
        asked, receipt = _read(ThrowRequest)
        if asked.face is None:
            return _throw(secrets.choice(FACES[asked.die]), "screen", receipt)
        return _throw(_typed_throw(asked.die, asked.face, asked.dot), "typed", receipt)

    def _throw(made: Throw, source: str, receipt: str | None) -> dict[str, object]:
        thrown = table.throw(made, source, sender=visitor().sender, receipt=receipt, seen=_seen())
        if thrown is None:
            return {"repeat": True}
        return {"die": made.die, "face": made.face, "dot": made.dot, "ignored": str(thrown.ignored)}

    @api.post("/undo")
    def undo() -> dict[str, object]:
        (asked, receipt), sender = _read(UndoRequest), visitor().sender
        done = table.undo(sender, receipt, entry=asked.entry, seen=_seen(), ask=asks_first())
        return {} if done else {"repeat": True}

    @api.post("/redo")
    def redo() -> dict[str, object]:
        asked, receipt = _read(UndoRequest)
        done = table.redo(visitor().sender, receipt, entry=asked.entry, ask=asks_first())
        return {} if done else {"repeat": True}

    @api.post("/jump")
    def jump() -> dict[str, object]:
        asked, receipt = _read(JumpRequest)
        done = table.jump(asked.entry, visitor().sender, receipt, seen=_seen(), ask=asks_first())
        return {} if done else {"repeat": True}

    return api


def _told(option: Option) -> dict[str, object]:
    fields = ("command", "id", "path", "blanks", "note", "secret")
    return {field: getattr(option, field) for field in fields}


def _seen() -> int | None:
    return request.headers.get("Seen-Entry", type=int)


def _read(kind: type[AnyRequest]) -> tuple[AnyRequest, str | None]:
    request.max_content_length = LARGEST_COMMAND
    try:
        asked = msgspec.json.decode(request.get_data() or b"{}", type=kind)
    except (RecursionError, UnicodeDecodeError) as error:
        raise BadInput.say("The request is nested too deeply, or isn't UTF-8.") from error
    if asked.game not in (None, live_game().id):
        raise Refusal.say("Another game is on the table now.")
    return asked, receipt_for(asked.id, as_json(asked))


def receipt_for(request_id: str | None, content: str) -> str | None:
    """Pages use what they show as the id. Each seat has ids of its own."""
    if not request_id:
        return None
    named = as_json([request.path, visitor().sender.seat, request_id, content])
    return hashlib.sha256(named.encode()).hexdigest()[:32]


def _typed_throw(die: Die, face: int, dot: Dot | None) -> Throw:
    if dot is None and 1 <= face <= len(FACES[die]):
        return FACES[die][face - 1]
    if die == "d12" and 1 <= face <= 6:
        return Throw(die, face, dot)
    raise BadInput.say(
        "The %(die)s has no face %(face)s.", die=die, face=f"{dot} {face}" if dot else face
    )
