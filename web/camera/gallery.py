"""What the deck knows: look through it, mend it, hand it on."""

import cv2
from flask import Response, render_template, request
from msgspec import Struct

from companion.devices.camera import Camera
from companion.devices.camera.cards import PRACTICE, enrol_practice_deck
from companion.devices.camera.lessons import brought_back, pictures_named, taken_back, told
from companion.devices.camera.worker import Worker
from companion.engine.errors import Refusal
from companion.engine.words import Words, say, shown
from vision.deck.store import Change, Kind, deck_names
from vision.deck.zip_file import export_deck, unpack_deck
from vision.lettering import model
from vision.pictures import load_picture
from web.asking import confirm
from web.camera.collection import Collection
from web.camera.covers import small
from web.camera.routes import blueprint, uploaded_file
from web.features import Feature
from web.serving.bodies import attachment, posted


class _Picture(Struct):
    picture: str
    kind: Kind = Kind.CARD


class _Renaming(Struct):
    picture: str
    card: str


class _Step(Struct):
    deck: str
    change: int
    redo: bool = False


def feature(camera: Camera, collection: Collection) -> Feature:
    pages = blueprint("deck", "/deck")
    pages.add_app_template_global(model.is_installed, "reads_print")

    def changed(change: Change | None, message: Words = "") -> dict[str, object]:
        camera.deck_changed(change)
        return {"message": shown(message or told(change))}

    @pages.get("")
    def gallery() -> str:
        return render_template(
            "camera/gallery.html",
            deck=camera.deck.name,
            decks=sorted({*deck_names(camera.decks), camera.deck.name, PRACTICE}),
            entries=(entries := camera.deck.entries()),
            by_id={entry.id: entry for entry in entries if entry.kind is Kind.CARD},
            learnt=collection.learnt(),
            steps={redo: camera.deck.next_step(redo=redo) for redo in (False, True)},
            told=told,
            catalogue=collection.catalogue(),
        )

    @pages.get("/picture.jpg")
    def picture() -> Response:
        kind = request.args.get("kind", Kind.CARD, Kind)
        response = small(camera.deck.jpeg(request.args["picture"], kind))
        # The address holds the picture's digest.
        response.headers["Cache-Control"] = "private, max-age=86400"
        return response

    @pages.get("/mend")
    def mend() -> str:
        asked = (request.args.get("kind"), request.args.get("picture"))
        entry = next((e for e in camera.deck.entries() if (e.kind, e.id) == asked), None)
        if entry is None:
            raise Refusal.say("That picture is no longer in the deck.")
        return render_template("camera/mend.html", entry=entry, catalogue=collection.catalogue())

    @pages.get("/duplicates")
    def duplicates() -> str:
        entries = {entry.id: entry for entry in camera.deck.entries()}
        pairs = camera.child.ask(Worker.duplicates)
        return render_template(
            "camera/duplicates.html",
            pairs=[(entries[a], entries[b]) for a, b in pairs if {a, b} <= entries.keys()],
        )

    @pages.post("/rename")
    def rename() -> dict[str, object]:
        renaming = posted(_Renaming)
        return name(renaming.picture, collection.catalogue().named(renaming.card))

    @pages.post("/new")
    def new_series() -> dict[str, object]:
        form = request.form
        return name(form["picture"], collection.add_series(form["name"], form["number"]))

    def name(picture: str, card: str) -> dict[str, object]:
        other = collection.learnt().get(card)
        if other == picture:
            return {}
        if other is None:
            return changed(camera.deck.rename(picture, card))
        # Two names mixed up is the usual slip, and swapping them loses neither picture.
        pictures = [camera.deck.jpeg(id_) for id_ in (picture, other)]
        ids = (other, picture)
        return changed(
            camera.deck.store([(Kind.CARD, *pair) for pair in zip(ids, pictures, strict=True)]),
            say(
                "It is now %(card)s, and the picture of that name is now %(other)s.",
                card=card,
                other=ids[1],
            ),
        )

    @pages.post("/turn")
    def turn() -> dict[str, object]:
        id_ = posted(_Picture).picture
        turned = cv2.rotate(load_picture(camera.deck.jpeg(id_)), cv2.ROTATE_180)
        return changed(camera.deck.enrol(id_, turned), say("Turned %(card)s round.", card=id_))

    @pages.post("/forget")
    def forget() -> dict[str, object]:
        asked = posted(_Picture)
        return changed(camera.deck.forget(asked.picture, asked.kind))

    @pages.post("/undo")
    def undo() -> dict[str, object]:
        step = posted(_Step)
        if step.deck != camera.deck.name:
            raise Refusal.say("Another deck is in use now.")
        change = camera.deck.undo(step.change, redo=step.redo)
        return changed(change, (brought_back if step.redo else taken_back)(told(change)))

    @pages.post("/use")
    def use() -> dict[str, object]:
        name = request.form.get("deck", "").strip()
        if name == PRACTICE:
            enrol_practice_deck(camera.decks, collection.practice_cards())
        camera.use_deck(name)
        return {}

    @pages.post("/reader")
    def get_reader() -> dict[str, object]:
        model.install()
        return {"message": shown(say("The camera can now read the print on cards."))}

    @pages.get("/export")
    def export() -> Response:
        return attachment(export_deck(camera.deck), f"{camera.deck.name}.deck.zip")

    @pages.post("/import")
    def import_() -> dict[str, object]:
        file, name = uploaded_file("deck")
        pictures = unpack_deck(file, name=name)
        if known := camera.deck.would_replace(pictures):
            cards = pictures_named(known)
            confirm(say("The file's pictures will replace yours of %(cards)s.", cards=cards))
        return changed(camera.deck.store(pictures))

    links = ((say("Your deck"), "deck.gallery"),)
    return Feature(pages, links=links, home_links=links)
