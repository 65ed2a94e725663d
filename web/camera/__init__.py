"""The camera's pages: setting it up, naming slots, the deck, covers and photo scoring."""

from pathlib import Path

from companion.devices.camera import Camera
from companion.plugin import Plugins
from web.camera import batch, covers, doubts, gallery, marking, photos, slots
from web.camera.collection import Collection
from web.features import Feature


def features(camera: Camera, data: Path, plugins: Plugins) -> list[Feature]:
    with_cards = {game: plugin for game, plugin in plugins.items() if plugin.cards}
    if not with_cards:
        return []
    collection = Collection(camera, data, with_cards)
    to_teach = Collection(camera, data, with_cards, teaching=True)
    return [
        marking.feature(camera, collection),
        slots.feature(camera, collection),
        doubts.feature(camera),
        gallery.feature(camera, to_teach),
        batch.feature(camera, to_teach),
        covers.feature(collection),
        photos.feature(camera, collection),
    ]
