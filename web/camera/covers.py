"""A small picture of each card: the owner's own if it has been learnt, else the practice cover."""

from functools import lru_cache

from flask import Response, abort, request
from werkzeug.wrappers import Response as AnyResponse

from companion.games.bagged_boarded.printing.covers import Cover, draw_cover
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck, as_picture
from vision.pictures import encode_jpeg, load_picture, shrink
from web.camera.collection import Collection
from web.camera.routes import blueprint, jpeg
from web.features import Feature

HEIGHT = 350


def feature(collection: Collection) -> Feature:
    pages = blueprint("covers", "/covers")

    @pages.get("/<path:card>.jpg")
    def cover(card: str) -> AnyResponse:
        catalogue = collection.catalogue()
        found = catalogue.find_card(card) or abort(404, "There is no such card.")
        if learnt := collection.learnt().get(found.id):
            response = small(collection.deck.jpeg(learnt))
        else:
            response = jpeg(_drawn(PracticeDeck(catalogue).covers[found.id]))
        # Not for longer: the card may be learnt, or learnt again, at any time.
        response.headers["Cache-Control"] = "private, max-age=120"
        response.add_etag()
        return response.make_conditional(request)

    return Feature(pages, for_seats=True)


def small(stored: bytes) -> Response:
    return jpeg(encode_jpeg(load_picture(stored, longest=HEIGHT), quality=72))


@lru_cache(maxsize=200)
def _drawn(cover: Cover) -> bytes:
    return encode_jpeg(shrink(as_picture(draw_cover(cover)), HEIGHT), quality=72)
