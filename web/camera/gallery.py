"""What the deck knows: look through it, mend it, hand it on."""

import io
from collections.abc import Sequence

import cv2
from flask import Response, render_template, request, send_file
from msgspec import Struct

from companion.devices.camera import Camera
from companion.devices.camera.cards import PRACTICE, enrol_practice_deck
from companion.devices.camera.worker import Worker
from companion.engine.errors import Refusal
from companion.engine.words import Words, say, shown
from vision.deck.store import Kind, deck_names
from vision.deck.zip_file import export_deck, import_deck
from vision.pictures import load_picture
from web.camera.collection import Collection
from web.camera.covers import small
from web.camera.routes import blueprint, posted, uploaded_file
from web.features import Feature


class _Picture(Struct):
    picture: str
    kind: Kind = Kind.CARD


class _Renaming(Struct):
    picture: str
    card: str


def feature(camera: Camera, collection: Collection) -> Feature:
    pages = blueprint("deck", "/deck")

    def changed(message: Words = "", misnamed: Sequence[str] = ()) -> dict[str, object]:
        camera.deck_changed(misnamed)
        return {"message": shown(message)}

    @pages.get("")
    def gallery() -> str:
        return render_template(
            "camera/gallery.html",
            deck=camera.deck.name,
            decks=sorted({*deck_names(camera.decks), camera.deck.name, PRACTICE}),
            entries=(entries := camera.deck.entries()),
            by_id={entry.id: entry for entry in entries if entry.kind is Kind.CARD},
            learnt=collection.learnt(),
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
            raise Refusal(say("That picture is no longer in the deck."))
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
        card = collection.catalogue().named(renaming.card)
        other = collection.learnt().get(card)
        if other == renaming.picture:
            return {}
        if other is None:
            camera.deck.rename(renaming.picture, card)
            return changed(say("It is now %(card)s.", card=card), [renaming.picture])
        # Two names mixed up is the usual slip, and swapping them loses neither picture.
        pictures = [camera.deck.jpeg(id_) for id_ in (renaming.picture, other)]
        ids = (other, renaming.picture)
        camera.deck.store([(Kind.CARD, *pair) for pair in zip(ids, pictures, strict=True)])
        return changed(
            say(
                "It is now %(card)s, and the picture of that name is now %(other)s.",
                card=card,
                other=ids[1],
            ),
            ids,
        )

    @pages.post("/turn")
    def turn() -> dict[str, object]:
        id_ = posted(_Picture).picture
        camera.deck.enrol(id_, cv2.rotate(load_picture(camera.deck.jpeg(id_)), cv2.ROTATE_180))
        return changed()

    @pages.post("/forget")
    def forget() -> dict[str, object]:
        asked = posted(_Picture)
        camera.deck.forget(asked.picture, asked.kind)
        return changed(misnamed=[asked.picture])

    @pages.post("/use")
    def use() -> dict[str, object]:
        name = request.form.get("deck", "").strip()
        if name == PRACTICE:
            enrol_practice_deck(camera.decks, collection.practice_cards())
        camera.use_deck(name)
        return {}

    @pages.get("/export")
    def export() -> Response:
        file = io.BytesIO(export_deck(camera.deck))
        return send_file(file, as_attachment=True, download_name=f"{camera.deck.name}.deck.zip")

    @pages.post("/import")
    def import_() -> dict[str, object]:
        file, name = uploaded_file("deck")
        count = len(import_deck(camera.deck, file, name=name))
        return changed(say("Cards imported: %(count)s.", count=count))

    links = ((say("Your deck"), "deck.gallery"),)
    return Feature(pages, links=links, home_links=links)
