"""A seat's note pad, which follows the seat to another phone and is shown to nobody else."""

import msgspec
from flask import Blueprint, abort

from companion.engine.seats import Seat
from companion.engine.words import say, shown
from companion.storage.note_pads import LONGEST, NotePads
from web.access import visitor
from web.pages.dashboard import live_game
from web.serving.bodies import posted


class _Draft(msgspec.Struct):
    was: str
    text: str


def blueprint(pads: NotePads) -> Blueprint:
    routes = Blueprint("note_pad", __name__)
    routes.add_app_template_global(lambda: LONGEST, "longest_note")

    @routes.get("/note-pad")
    def pad() -> dict[str, object]:
        return {"text": pads.read(live_game().id, _own_seat())}

    @routes.post("/note-pad")
    def write() -> dict[str, object]:
        seat, draft = _own_seat(), posted(_Draft)
        return {"text": pads.write(live_game().id, seat, draft.was, draft.text)}

    return routes


def _own_seat() -> Seat:
    if (seat := visitor().seat) is None:
        abort(403, shown(say("A note pad opens only in its own seat.")))
    return seat
