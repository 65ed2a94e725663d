"""Teaching many cards from one picture of them, laid out in catalogue order."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Literal

import cv2
from flask import Response, abort, render_template, request
from msgspec import Struct

from companion.devices.camera import Camera
from companion.devices.camera.lessons import told
from companion.devices.camera.worker import Worker
from companion.engine.errors import Refusal
from companion.engine.words import Words, shown
from vision.pictures import Picture, encode_jpeg
from web.camera.collection import Collection
from web.camera.routes import blueprint, jpeg, posted, uploaded_file
from web.features import Feature


@dataclass(frozen=True)
class Batch:
    """Cut-out cards that await the owner's nod. None stands for one that was missed."""

    cuts: tuple[Picture | None, ...] = ()
    first: str | None = None
    version: str = field(init=False, default_factory=lambda: secrets.token_hex(4))


class _Change(Struct):
    version: str
    change: Literal["drop", "gap", "turn", "first", "learn", "replace", "discard"]
    place: int = 0
    card: str = ""


def feature(camera: Camera, collection: Collection) -> Feature:
    pages = blueprint("batch", "/deck/batch")
    batch = Batch()

    def to_come() -> list[str]:
        """From the chosen card, or else the first that isn't known, to the catalogue's end."""
        cards, learnt = list(collection.catalogue().titles), collection.learnt()
        unknown = next((card for card in cards if card not in learnt), cards[0])
        return cards[cards.index(batch.first if batch.first in cards else unknown) :]

    @pages.get("")
    def teach() -> str:
        cards, learnt = to_come(), collection.learnt()
        pictured = [card for card, cut in zip(cards, batch.cuts, strict=False) if cut is not None]
        return render_template(
            "camera/batch.html",
            batch=batch,
            cards=cards,
            pictured=pictured,
            catalogue=collection.catalogue(),
            learnt=learnt,
            attached=camera.attached,
        )

    @pages.get("/first")
    def choose_first() -> str:
        return render_template("camera/first.html", batch=batch, catalogue=collection.catalogue())

    @pages.get("/<int:place>.jpg")
    def cut(place: int) -> Response:
        found = batch.cuts[place] if place < len(batch.cuts) else None
        return jpeg(encode_jpeg(found, quality=75)) if found is not None else abort(404)

    @pages.post("/photo")
    def photo() -> dict[str, object]:
        nonlocal batch
        picture, name = (None, "") if request.is_json else uploaded_file("photo")
        cuts = camera.child.ask(Worker.cut_cards, picture, name)
        if not cuts:
            raise Refusal.say("No cards were found. Lay them a finger apart on a plain table.")
        batch = replace(batch, cuts=tuple(cuts))
        return {}

    @pages.post("/change")
    def change() -> dict[str, object]:
        nonlocal batch
        asked, cuts = posted(_Change), batch.cuts
        if asked.version != batch.version:
            raise Refusal.say("The cards on this page have changed since. Look at them again.")
        match asked.change:
            case "drop":
                batch = replace(batch, cuts=cuts[: asked.place] + cuts[asked.place :][1:])
            case "gap":
                batch = replace(batch, cuts=(*cuts[: asked.place], None, *cuts[asked.place :]))
            case "turn":
                turned = (c if c is None else cv2.rotate(c, cv2.ROTATE_180) for c in cuts[::-1])
                batch = replace(batch, cuts=tuple(turned))
            case "first":
                batch = replace(batch, first=collection.catalogue().named(asked.card))
            case "discard":
                batch = replace(batch, cuts=())
            case "learn" | "replace":
                following = next(iter(to_come()[len(cuts) :]), None)
                message, batch = learn(replacing=asked.change == "replace"), Batch(first=following)
                return {"message": shown(message)}
        return {}

    def learn(*, replacing: bool) -> Words:
        cards, learnt = to_come(), collection.learnt()
        if len(batch.cuts) > len(cards):
            raise Refusal.say("There are more pictures than cards left in the catalogue.")
        named = zip(cards, batch.cuts, strict=False)
        change = camera.deck.enrol_all(
            (learnt.get(card, card), cut)
            for card, cut in named
            if cut is not None and (replacing or card not in learnt)
        )
        camera.deck_changed(change)
        return told(change)

    return Feature(pages)
