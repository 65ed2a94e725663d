"""Teaching many cards from one picture of them: by their print, or else in catalogue order."""

import secrets
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Literal

import cv2
from flask import Response, abort, g, render_template, request
from msgspec import Struct

from companion.devices.camera import Camera
from companion.devices.camera.lessons import told
from companion.devices.camera.offers import Offer, offers_for
from companion.devices.camera.worker import Worker
from companion.engine.errors import Refusal
from companion.engine.words import Words, shown
from vision.pictures import Picture, encode_jpeg
from web.camera.collection import Collection
from web.camera.routes import blueprint, jpeg, uploaded_file
from web.features import Feature
from web.serving.bodies import posted


@dataclass(frozen=True)
class Batch:
    """Cut-out cards that await the owner's nod. None stands for one that was missed."""

    cuts: tuple[Picture | None, ...] = ()
    first: str | None = None
    offers: tuple[Offer, ...] = ()
    """One for each cut. With none, the cuts are named by their order."""
    version: str = field(init=False, default_factory=lambda: secrets.token_hex(4))


class _Change(Struct):
    version: str
    change: Literal["drop", "gap", "turn", "first", "learn", "replace", "discard", "name", "order"]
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

    def named() -> list[str]:
        """Each cut's card, as far as they go. It is blank where the print gave none of its own."""
        read = [collection.catalogue().find(offer.card) or "" for offer in batch.offers]
        return [card if read.count(card) == 1 else "" for card in read] or to_come()

    def unchanged(version: str) -> Batch:
        if version != batch.version:
            raise Refusal.say("The cards on this page have changed since. Look at them again.")
        return batch

    def invitation() -> str:
        """Late cards come one at a time in play. After a game, they are all out of the box."""
        live = g.snapshot.live
        if not (camera.attached and live and live.status.over and live.game.row_rules):
            return ""
        unknown = collection.catalogue().titles.keys() - collection.learnt().keys()
        return render_template("camera/teach_the_rest.html", unknown=len(unknown))

    @pages.get("")
    def teach() -> str:
        cards, learnt = named(), collection.learnt()
        pairs = zip(cards, batch.cuts, strict=False)
        pictured = [card for card, cut in pairs if card and cut is not None]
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

    @pages.get("/<int:place>")
    def choose_name(place: int) -> str:
        if place >= len(unchanged(request.args.get("v", "")).offers):
            abort(404)
        catalogue = collection.catalogue()
        return render_template(
            "camera/name_cut.html", batch=batch, place=place, catalogue=catalogue
        )

    @pages.post("/new")
    def new_series() -> dict[str, object]:
        nonlocal batch
        before = unchanged(request.form["version"])
        place, name = request.form.get("place", type=int), request.form["name"]
        card = collection.add_series(name, request.form["number"])
        if place is None:
            batch = replace(unchanged(before.version), first=card)
            return {}
        # Its other cards can now be read too.
        again = [n for n, offer in enumerate(before.offers) if not offer.card or offer.new_series]
        cuts = [cut for n in again if (cut := before.cuts[n]) is not None]
        read = dict(zip(again, offers_for(camera.child, cuts, collection.catalogue()), strict=True))
        offers = tuple(read.get(n, offer) for n, offer in enumerate(before.offers))
        batch = replace(unchanged(before.version), offers=_with_name(offers, place, card))
        return {}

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
        offers = offers_for(camera.child, cuts, collection.catalogue())
        if sum(bool(offer.card or offer.new_series) for offer in offers) < len(cuts) / 2:
            offers = []
        upright = (
            cv2.rotate(cut, cv2.ROTATE_180) if offer and offer.upside_down else cut
            for cut, offer in zip_longest(cuts, offers)
        )
        batch = replace(batch, cuts=tuple(upright), offers=tuple(offers))
        return {}

    @pages.post("/change")
    def change() -> dict[str, object]:
        nonlocal batch
        asked = posted(_Change)
        cuts, offers, place = unchanged(asked.version).cuts, batch.offers, asked.place
        match asked.change:
            case "drop":
                cuts, offers = cuts[:place] + cuts[place:][1:], offers[:place] + offers[place:][1:]
                batch = replace(batch, cuts=cuts, offers=offers)
            case "gap":
                batch = replace(batch, cuts=(*cuts[:place], None, *cuts[place:]), offers=())
            case "name":
                card = collection.catalogue().named(asked.card)
                batch = replace(batch, offers=_with_name(offers, place, card))
            case "order":
                batch = replace(batch, offers=())
            case "turn":
                turned = (c if c is None else cv2.rotate(c, cv2.ROTATE_180) for c in cuts[::-1])
                batch = replace(batch, cuts=tuple(turned), offers=offers[::-1])
            case "first":
                batch = replace(batch, first=collection.catalogue().named(asked.card))
            case "discard":
                batch = replace(batch, cuts=(), offers=())
            case "learn" | "replace":
                following = next(iter(named()[len(cuts) :]), None)
                message, batch = learn(replacing=asked.change == "replace"), Batch(first=following)
                return {"message": shown(message)}
        return {}

    def learn(*, replacing: bool) -> Words:
        cards, learnt = named(), collection.learnt()
        if len(batch.cuts) > len(cards):
            raise Refusal.say("There are more pictures than cards left in the catalogue.")
        change = camera.deck.enrol_all(
            (learnt.get(card, card), cut)
            for card, cut in zip(cards, batch.cuts, strict=False)
            if card and cut is not None and (replacing or card not in learnt)
        )
        camera.deck_changed(change)
        return told(change)

    return Feature(pages, panel=invitation)


def _with_name(offers: tuple[Offer, ...], place: int, card: str) -> tuple[Offer, ...]:
    """A person's word takes the name from any other cut that had it."""
    others = (replace(offer, card="") if offer.card == card else offer for offer in offers)
    return tuple(Offer(card) if n == place else offer for n, offer in enumerate(others))
