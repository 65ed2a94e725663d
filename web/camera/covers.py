"""A small picture of each card: the owner's own if it has been learnt, else the practice cover."""

from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote

from flask import Response, abort, request
from werkzeug.wrappers import Response as AnyResponse

from companion.devices.camera.cards import Cards
from companion.engine.errors import BadInput
from companion.engine.words import say, shown
from vision.pictures import encode_jpeg, load_picture, shrink
from web.camera.collection import Collection
from web.camera.routes import blueprint, jpeg
from web.features import Feature

HEIGHT = 350


def feature(collection: Collection) -> Feature:
    pages = blueprint("covers", "/covers")

    @pages.app_template_global()
    def cover_url(card: str) -> str:
        """Empty for a card of another edition, as a past game may have."""
        with suppress(BadInput):  # An edition that can't be read has been told of.
            if card in collection.catalogue().titles:
                return f"{request.script_root}/covers/{quote(card)}.jpg"
        return ""

    @pages.get("/<path:card>.jpg")
    def cover(card: str) -> AnyResponse:
        catalogue = collection.catalogue()
        found = catalogue.find(card) or abort(404, shown(say("There is no such card.")))
        if learnt := collection.learnt().get(found):
            response = small(collection.deck.jpeg(learnt))
        else:
            response = jpeg(_drawn(catalogue, found))
        # Not for longer: the card may be learnt, or learnt again, at any time.
        response.headers["Cache-Control"] = "private, max-age=120"
        response.add_etag()
        return response.make_conditional(request)

    return Feature(pages, for_seats=True)


def small(stored: bytes) -> Response:
    return jpeg(encode_jpeg(load_picture(stored, longest=HEIGHT), quality=72))


@lru_cache(maxsize=200)
def _drawn(catalogue: Cards, card: str) -> bytes:
    return encode_jpeg(shrink(catalogue.picture(card), HEIGHT), quality=72)
