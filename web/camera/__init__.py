"""The camera's pages: setting it up, naming slots, the deck, covers and photo scoring."""

from pathlib import Path

from companion.devices.camera import Camera
from web.camera import batch, covers, gallery, marking, photos, slots
from web.camera.collection import Collection
from web.features import Feature


def features(camera: Camera, data: Path) -> list[Feature]:
    collection = Collection(camera, data)
    return [
        marking.feature(camera),
        slots.feature(camera, collection),
        gallery.feature(camera, collection),
        batch.feature(camera, collection),
        covers.feature(collection),
        photos.feature(camera, collection),
    ]
