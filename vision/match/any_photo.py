"""A photo as people send it: read even if it is mirrored, and with what kept it from being read."""

from dataclasses import replace

import cv2

from vision.locate.picture_faults import Fault, faults
from vision.match.recogniser import Recogniser
from vision.pictures import Picture
from vision.quads import as_corners, as_quad, reading_order
from vision.readings import PhotoReading, Reading


def read_any_photo(recogniser: Recogniser, picture: Picture) -> tuple[PhotoReading, list[Fault]]:
    """Corners are those of the photo as it is, so in a mirrored one they run anticlockwise."""
    reading = recogniser.read_photo(picture)
    if recogniser.looks_mirrored(picture, [as_quad(each.corners) for each in reading.unsure]):
        flipped = recogniser.read_photo(cv2.flip(picture, 1))
        if len(flipped.cards) > len(reading.cards):
            width = picture.shape[1]
            reading = PhotoReading(_back(flipped.cards, width), _back(flipped.unsure, width))
    unsure = [as_quad(each.corners) for each in reading.unsure]
    return reading, faults(picture, unsure) if unsure or not reading.cards else []


def _back(readings: tuple[Reading, ...], width: int) -> tuple[Reading, ...]:
    quads = [as_quad(each.corners) * (-1, 1) + (width - 1, 0) for each in readings]
    order = reading_order(list(map(as_quad, quads)))
    return tuple(replace(readings[index], corners=as_corners(quads[index])) for index in order)
