"""The camera's strip under the game: its state, a mismatch, and slots that ask for a name."""

from typing import Literal

from flask import Response, g, render_template, request
from msgspec import Struct

from companion.devices.camera import Camera
from companion.devices.camera.entering.reconcile import tracked_rows
from companion.devices.camera.lessons import taken_back
from companion.devices.camera.offers import Offer
from companion.devices.camera.worker import SLOT_CHANGED, Worker
from companion.engine.errors import Refusal
from companion.engine.words import Words, say, say_count, shown
from vision.readings import Seen
from web.api.play import Request, receipt_for
from web.camera.collection import Collection
from web.camera.routes import blueprint, jpeg
from web.features import Feature
from web.serving.bodies import posted

_TOLD = {
    "empty": say("Told the camera that a slot is empty."),
    "face-down": say("Told the camera that a card is face down."),
}


class _Undoing(Struct):
    entry: int


class _Naming(Struct):
    card: str = ""
    seen: Literal["card", "empty", "face-down"] = "card"


class _Yes(Struct):
    cards: dict[int, str]


def feature(camera: Camera, collection: Collection) -> Feature:
    pages = blueprint("slots", "/camera")
    reconciler = camera.reconciler

    def offers() -> dict[int, Offer]:
        """What the print suggests for each slot that asks, while there are cards left to learn."""
        live, catalogue = g.snapshot.live, collection.catalogue()
        rules, _ = tracked_rows(live)
        asking = [slot.serial for slot in reconciler.findings.unsure]
        if not (rules and asking) or collection.learnt().keys() >= catalogue.titles.keys():
            return {}
        return camera.offers.of(asking, catalogue, rules.cards(live.state))

    def following(serial: int) -> str | None:
        """Go straight on to the next question, unless the strip has a guess at it."""
        read = _cards(offers())
        for slot in reconciler.findings.unsure:
            if slot.serial != serial and slot.serial not in read:
                return None if camera.offers.reading else ask(slot.serial)
        return None

    def tell(serial: int, seen: Seen, card: str | None, line: Words) -> dict[str, object]:
        # A picture that left the camera unsure is no better than the one that it has.
        learn = bool(card) and card not in collection.learnt()
        camera.name_slot(serial, seen, card, line, learn=learn)
        return {"message": shown(line), "sheet": following(serial)}

    def panel() -> str:
        rules, rows = tracked_rows(g.snapshot.live)
        if not (camera.attached and rules and rows):
            return ""
        return render_template(
            "camera/panel.html",
            health=camera.health(),
            behind=camera.is_behind,
            findings=reconciler.findings,
            offers=(offered := offers()),
            read=_cards(offered),
            reading=camera.offers.reading,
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
            offer=offers().get(serial),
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
        if naming.seen != "card":
            return tell(serial, Seen(naming.seen), None, _TOLD[naming.seen])
        card = collection.catalogue().named(naming.card)
        return tell(serial, Seen.CARD, card, _told([card]))

    @pages.post("/slots/<int:serial>/new")
    def new_series(serial: int) -> dict[str, object]:
        if all(slot.serial != serial for slot in reconciler.findings.unsure):
            raise Refusal(SLOT_CHANGED)
        card = collection.add_series(request.form["name"], request.form["number"])
        return tell(serial, Seen.CARD, card, _told([card]))

    @pages.post("/yes")
    def yes() -> dict[str, object]:
        """To the guesses that the page showed, and to no others."""
        cards = posted(_Yes).cards
        if not (cards and cards.items() <= _cards(offers()).items()):
            raise Refusal(SLOT_CHANGED)
        line = _told([*cards.values()])
        camera.name_cards(cards, line, learn={*cards.values()} - collection.learnt().keys())
        return {"message": shown(line)}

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


def _cards(offers: dict[int, Offer]) -> dict[int, str]:
    return {serial: offer.card for serial, offer in offers.items() if offer.card}


def _told(cards: list[str]) -> Words:
    if len(cards) == 1:
        return say("Told the camera that a card is %(card)s.", card=cards[0])
    return say_count(
        "Told the camera the name of %(count)s card.",
        "Told the camera the names of %(count)s cards.",
        len(cards),
    )
