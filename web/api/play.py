"""The routes that change the game. docs/http.md describes them."""

import hashlib
import secrets
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, g, request
from msgspec import Meta, Struct

from companion.engine.commands import FACES, Command, Die, Dot, SeatCommand, Throw
from companion.engine.errors import BadInput, Refusal
from companion.engine.money import parse_money
from companion.engine.options import Option
from companion.engine.words import say, shown
from companion.table.revealing import Unconfirmed
from companion.table.stale import Stale
from companion.table.table import Table
from web.access import visitor
from web.api.answers import Done, Entered, State, Thrown
from web.api.openapi import public
from web.asking import as_sheet, asks_first
from web.menus import as_json, menu_for
from web.pages.dashboard import live_game


class Request(Struct, kw_only=True, forbid_unknown_fields=True):
    id: (
        Annotated[str, Meta(description="The same request under the same id counts once.")] | None
    ) = None
    game: (
        Annotated[str, Meta(description="It is refused if another game is on the table.")] | None
    ) = None


class CommandRequest(Request):
    """`money` has fields of the command as a person typed them."""

    command: dict[str, Any]
    money: dict[str, str] = {}


class ThrowRequest(Request):
    """With no `face` the companion throws. With no `dot`, a d12's 7 to 12 are blue 1 to 6."""

    die: Die
    face: int | None = None
    dot: Dot | None = None


class UndoRequest(Request):
    """With an `entry`, only if that is the one which would go or come back."""

    entry: int | None = None


class JumpRequest(Request):
    entry: int


def blueprint(table: Table) -> Blueprint:
    api = Blueprint("api", __name__, url_prefix="/api")
    api.app_errorhandler(Unconfirmed)(as_sheet)

    @api.errorhandler(Stale)
    def stale(error: Stale) -> tuple[dict[str, object], int]:
        now = table.snapshot().live or live_game()
        return {"error": shown(error.reason), "waivable": False, "entry": now.head.number}, 409

    @api.get("/state")
    @public(answer=State)
    def state() -> Response:
        """The game on the table, as far as this link may know it."""
        live, who = g.snapshot.live, visitor()
        body = {"revision": g.snapshot.revision, "game": None}
        if live is not None:
            seats = (None, *range(len(live.players)))
            body |= {
                "game": live.id,
                "kind": live.game.id,
                "players": live.players,
                "colours": live.colours,
                "seat": who.seat,
                "entry": live.head.number,
                "status": live.status,
                "view": live.view(who.seat),
                "options": [_told(o) for seat in seats for o in menu_for(live, who, seat).options],
            }
        return Response(as_json(body), mimetype="application/json")

    @api.post("/command")
    @public(seen=True, answer=Entered)
    def command(asked: CommandRequest) -> Entered | Thrown:
        """Enter a command. The host may add `"anyway": true` to it, to waive a rule."""
        receipt = receipt_of(asked)
        typed = {field: parse_money(text) for field, text in asked.money.items()}
        sent: Command = msgspec.convert(asked.command | typed, live_game().game.command_type)
        if isinstance(sent, Throw) and not sent.corrects:
            return _throw(sent, "typed", receipt)
        try:
            entry = table.submit(sent, visitor().sender, receipt, seen=_seen(), ask=asks_first())
        except Refusal as refusal:
            if isinstance(sent, SeatCommand) and not isinstance(refusal, Stale | Unconfirmed):
                _note_a_probe(sent)
            raise
        return Entered(entry=entry.number) if entry else Entered(repeat=True)

    def _note_a_probe(sent: SeatCommand) -> None:
        names, who = live_game().players, visitor()
        if sent.probes and who.host and who.seat != sent.seat and 0 <= sent.seat < len(names):
            told = say("An entry for %(name)s was refused on the tablet.", name=names[sent.seat])
            table.note(str(told))

    @api.post("/throw")
    @public(seen=True)
    def throw(asked: ThrowRequest) -> Thrown:
        """Throw a die, or say what a plain one shows."""
        receipt = receipt_of(asked)
        if asked.face is None:
            return _throw(secrets.choice(FACES[asked.die]), "screen", receipt)
        return _throw(_typed_throw(asked.die, asked.face, asked.dot), "typed", receipt)

    def _throw(made: Throw, source: str, receipt: str | None) -> Thrown:
        thrown = table.throw(made, source, sender=visitor().sender, receipt=receipt, seen=_seen())
        if thrown is None:
            return {"repeat": True}
        ignored = shown(thrown.ignored)
        return {"die": made.die, "face": made.face, "dot": made.dot, "ignored": ignored}

    @api.post("/undo")
    @public(seen=True)
    def undo(asked: UndoRequest) -> Done:
        """Take back the last entry that this link may."""
        receipt, sender = receipt_of(asked), visitor().sender
        done = table.undo(sender, receipt, entry=asked.entry, seen=_seen(), ask=asks_first())
        return {} if done else {"repeat": True}

    @api.post("/redo")
    @public()
    def redo(asked: UndoRequest) -> Done:
        """Bring back what was undone."""
        receipt = receipt_of(asked)
        done = table.redo(visitor().sender, receipt, entry=asked.entry, ask=asks_first())
        return {} if done else {"repeat": True}

    @api.post("/jump")
    @public(seen=True)
    def jump(asked: JumpRequest) -> Done:
        """Go on from another entry of the log. For the host only."""
        receipt = receipt_of(asked)
        done = table.jump(asked.entry, visitor().sender, receipt, seen=_seen(), ask=asks_first())
        return {} if done else {"repeat": True}

    return api


def _told(option: Option) -> dict[str, object]:
    fields = ("command", "id", "path", "blanks", "note", "secret")
    return {field: getattr(option, field) for field in fields}


def _seen() -> int | None:
    return request.headers.get("Seen-Entry", type=int)


def receipt_of(asked: Request) -> str | None:
    live_game(asked.game)
    return receipt_for(asked.id, as_json(asked))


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
