"""The camera's strip under the game: its state, a mismatch, and slots that ask for a name."""

from typing import Literal

from flask import Response, g, render_template
from msgspec import Struct

from companion.devices.camera import Camera
from companion.devices.camera.lessons import taken_back
from companion.devices.camera.reconcile import tracked_rows
from companion.devices.camera.worker import SLOT_CHANGED, Worker
from companion.engine.errors import Refusal
from companion.engine.words import Words, say, shown
from vision.readings import Seen
from web.api import Request, receipt_for
from web.camera.collection import Collection
from web.camera.routes import blueprint, jpeg, posted
from web.features import Feature

_TOLD = {
    "empty": say("Told the camera that a slot is empty."),
    "face-down": say("Told the camera that a card is face down."),
}


class _Undoing(Struct):
    entry: int


class _Naming(Struct):
    card: str = ""
    seen: Literal["card", "empty", "face-down"] = "card"


def feature(camera: Camera, collection: Collection) -> Feature:
    pages = blueprint("slots", "/camera")
    reconciler = camera.reconciler

    def panel() -> str:
        rules, rows = tracked_rows(g.snapshot.live)
        if not (camera.attached and rules and rows):
            return ""
        return render_template(
            "camera/panel.html",
            health=camera.health(),
            behind=camera.is_behind,
            findings=reconciler.findings,
            titles=rules.titles,
        )

    @pages.get("/slots/<int:serial>")
    def ask(serial: int) -> str:
        live = g.snapshot.live
        rules, _ = tracked_rows(live)
        unsure = next((slot for slot in reconciler.findings.unsure if slot.serial == serial), None)
        if not (rules and unsure):
            raise Refusal(SLOT_CHANGED)
        return render_template(
            "camera/name_slot.html",
            unsure=unsure,
            titles=rules.titles,
            catalogue=collection.catalogue(),
            in_play=rules.cards(live.state),
        )

    @pages.get("/slots/<int:serial>.jpg")
    def close_up(serial: int) -> Response:
        return jpeg(camera.child.ask(Worker.close_up, serial))

    @pages.post("/slots/<int:serial>")
    def name(serial: int) -> dict[str, object]:
        naming = posted(_Naming)
        card, learn = None, False
        line = _TOLD.get(naming.seen, "")
        if naming.seen == "card":
            card = collection.catalogue().named(naming.card)
            # A picture that left the camera unsure is no better than the one that it has.
            learn = card not in collection.learnt()
            line = say("Told the camera that a card is %(card)s.", card=card)
        camera.name_slot(serial, Seen(naming.seen), card, line, learn=learn)
        # Learning a new deck is a run of these questions: go straight on to the next.
        following = [slot for slot in reconciler.findings.unsure if slot.serial != serial]
        return {"message": shown(line), "sheet": ask(following[0].serial) if following else None}

    @pages.post("/undo")
    def undo() -> dict[str, object]:
        lesson = camera.undo_lesson(posted(_Undoing).entry)
        return {"message": shown(taken_back(lesson.line))}

    @pages.post("/take")
    def take() -> dict[str, object]:
        reconciler.take_cameras_rows(receipt_for(posted(Request).id, ""))
        return {}

    def to_undo() -> tuple[str, int, Words] | None:
        lesson = camera.lesson_to_undo()
        return ("camera/undo", lesson.number, lesson.line) if lesson else None

    return Feature(pages, panel=panel, undo=to_undo)
