"""What lies on a card and is no known card: a token, a tile, a finger, a stranger."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from vision.locate.faces import HALF, SIZE, Face, halved, opponents
from vision.pictures import Array
from vision.quads import frame, mapping, project

_STAIN = 0.3  # as a logarithm
_LEAST_AREA = 0.008  # of the face, as all areas here
_TOKEN_AREA = (0.016, 0.12)  # a disc of 10 to 27 mm on a card of 63
_ROUNDNESS = 0.55  # of the circle round it; a square has 0.64
_FOREIGN, _LEAST_FOREIGN = 0.1, 0.1  # as a logarithm, and the share of a thing that is so
_HUES = np.array(
    [np.divide(way, np.linalg.norm(way)) for way in product((-1, 0, 1), repeat=3) if any(way)]
).T
_VIVID = np.array([1, 1.5, 1.5], np.float32)
_EVEN, _LEAST_EVEN = 0.15, 0.25  # as a logarithm, and the share of a token that is so
_FAINTEST, _SAME_STROKE = 0.015, 0.8  # a contrast, and a likeness
_MOST_THROUGH = 0.14  # of the strokes under a cover: so many agree with its own by chance
_FAINTEST_EDGE, _LEAST_EDGE = 0.03, 0.72  # a contrast, and a share of its length
# How far a cover's true edge may be from the one that was guessed: in pixels, and turned.
_ASIDE, _ASKEW = np.arange(-14, 15), np.exp(1j * np.radians(np.arange(-10, 11, 2)))

_ALIKE = 0.55
_REACH = 44  # from a face's middle to beyond its corners, at half size
_WAYS = np.exp(2j * np.pi * np.arange(48) / 48)
_PLACES = (np.arange(HALF[0]) + 1j * np.arange(HALF[1])[:, None] - complex(*HALF) / 2).ravel()
_LINES = (_PLACES / _WAYS[:, None] + _REACH).real.astype(np.intp)


@dataclass(frozen=True)
class Thing:
    outline: Array
    """In the picture, convex."""
    share: float
    is_token: bool


def things_on(known: Face, seen: Face, sound: Array) -> list[Thing]:
    """Where the colours of a face are not the enrolled ones', in more than a stroke.

    `sound` is a part, at half size, that mostly shows the card.
    """
    shown = cv2.resize(seen.visible, SIZE) > 0.5
    stains = _stains(known, seen, cv2.resize(sound, SIZE))
    stained: Array = ((stains > _STAIN) & shown).view(np.uint8)
    stained = cv2.morphologyEx(stained, cv2.MORPH_OPEN, np.ones((2, 2)))
    stained = cv2.morphologyEx(stained, cv2.MORPH_CLOSE, np.ones((5, 5)))
    outlines = cv2.findContours(stained, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    cv2.drawContours(stained, outlines, -1, [1], cv2.FILLED)
    thick = cv2.morphologyEx(stained, cv2.MORPH_OPEN, np.ones((4, 4)))
    # Where a token has the colour of the print beneath, its stain falls apart.
    thick = cv2.morphologyEx(thick, cv2.MORPH_CLOSE, np.ones((9, 9)))
    things, to_picture = [], mapping(frame(SIZE), seen.quad)
    for outline in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        hull = cv2.convexHull(outline)[:, 0]
        share = cv2.contourArea(hull) / thick.size
        if share > _LEAST_AREA:
            token = _TOKEN_AREA[0] < share < _TOKEN_AREA[1] and _is_token(hull, known, seen)
            things.append(Thing(project(hull, to_picture), share, token))
    return things


def cover_of(known: Face, seen: Face) -> Thing:
    """The straight edge beyond which the print is least the enrolled one's, and all past it."""
    one, other = known.reliefs[0], seen.reliefs[0]
    both, was, now = (cv2.blur(halved(x), (3, 3)) for x in (one * other, one * one, other * other))
    # Bare paper speaks for neither side.
    evidence = (
        (both - _ALIKE * np.sqrt(was * now) - 0.2 * np.abs(was - now)) * seen.visible
    ).ravel()
    gains = np.array([np.bincount(line, evidence, 2 * _REACH).cumsum() for line in _LINES])
    way, offset = np.unravel_index(gains.argmax(), gains.shape)
    edge = np.array([0, 0, 2, 2]) * _REACH + offset - _REACH + np.array([-2j, 2j, 2j, -2j]) * _REACH
    corners = edge * _WAYS[way] + complex(*HALF) / 2
    beyond = np.stack([corners.real, corners.imag], axis=1).astype(np.float32)
    size, outline = cv2.intersectConvexConvex(beyond, frame(HALF) * 1.1 - 3)
    outline = np.zeros((3, 2)) if outline is None else outline
    return Thing(
        project(outline, mapping(frame(HALF), seen.quad)), size / len(evidence) / 1.21, False
    )


def is_opaque(known: Face, seen: Face, cover: Thing) -> bool:
    """Whether the card's own strokes end at its edge. Round another title they go on."""
    one, other = known.strokes, seen.strokes
    both, was, now = (cv2.blur(halved(x), (5, 5)) for x in (one * other, one * one, other * other))
    inside = cv2.erode(_mask(seen, cover), np.ones((3, 3))) * seen.visible
    printed = (inside > 0) & (was > _FAINTEST**2)
    through = printed & (both > _SAME_STROKE * np.sqrt(np.abs(was * now)))
    return bool(through.sum() <= _MOST_THROUGH * printed.sum())


def has_an_edge(seen: Face, cover: Thing) -> bool:
    """Whether a straight line runs right across the card near its border. Glare has none."""
    border = cv2.morphologyEx(_mask(seen, cover), cv2.MORPH_GRADIENT, np.ones((2, 2)))
    y, x = np.nonzero((border * seen.visible)[2:-2, 2:-2])
    if len(x) < 2:
        return False
    points = 2 * (x + 1j * y + 2 + 2j)
    middle = points.mean()
    way = np.exp(0.5j * np.angle(np.sum((points - middle) ** 2)))
    strip = np.linspace(-1, 1, 24) * np.abs(points - middle).max() + 1j * _ASIDE[:, None]
    colours = opponents(seen.picture)

    def sample(places: Array) -> Array:
        at = np.dstack([places.real, places.imag]).astype(np.float32)
        return cv2.remap(colours, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def longest(turn: complex) -> float:
        here, further = (sample(middle + way * turn * (strip + step)) for step in (0, 2))
        across, along = (np.abs(d).max(axis=2) for d in (here[2:] - here[:-2], further - here))
        return float(np.mean(across > 2 * along[1:-1] + _FAINTEST_EDGE, axis=1).max())

    return any(longest(turn) > _LEAST_EDGE for turn in _ASKEW)


def is_foreign(known: Face, seen: Face, thing: Thing) -> bool:
    """Whether it has colours that the card lacks there. Another title has the same, rearranged."""
    was, now = (cv2.blur(opponents(halved(f.picture)) * _VIVID, (3, 3)) for f in (known, seen))
    shown, inside = seen.visible > 0.5, _mask(seen, thing)
    on, off = shown & (inside > 0), shown & (inside == 0)
    if not (on.any() and off.any()):
        return False
    colours = now[on] - np.median((now - was)[off], axis=0)
    near = cv2.dilate(inside, np.ones((5, 5))) > 0
    # Any blend of the inks there is the card's own, and larger letters show them purer.
    inks = (opponents(known.picture[::2, ::2]) * _VIVID)[near]
    gaps = (colours @ _HUES - (inks @ _HUES).max(axis=0)).max(axis=1)
    return bool(np.mean(gaps > _FOREIGN) > _LEAST_FOREIGN)


def is_plain(seen: Face, thing: Thing) -> bool:
    """Whether much of it is of one even colour. A clump of letters can be as round as a token."""
    colours = opponents(seen.picture)
    uneven = cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, np.ones((3, 3))).max(axis=2)
    inside = cv2.resize(_mask(seen, thing), SIZE, interpolation=cv2.INTER_NEAREST) > 0
    return bool(np.sum(uneven[inside] < _EVEN) > _LEAST_EVEN * inside.sum())


def _mask(seen: Face, thing: Thing) -> Array:
    mask = np.zeros(HALF[::-1], np.uint8)
    outline = project(thing.outline, mapping(seen.quad, frame(HALF)))
    cv2.fillConvexPoly(mask, outline.round().astype(np.int32), [1])
    return mask


def _stains(known: Face, seen: Face, sound: Array) -> Array:
    """The lamp and a sleeve change every colour along a line; a shadow does so smoothly."""
    was, now = (cv2.GaussianBlur(f.picture, (3, 3), 0.8).astype(np.float32) for f in (known, seen))
    weights, even = sound, now
    for _ in range(3):
        trusted = (weights > 0.5).view(np.uint8)
        (middle, spread), (level, contrast) = (cv2.meanStdDev(x, mask=trusted) for x in (was, even))
        gain = contrast / (spread + 1)
        expected = cv2.max(
            cv2.transform(was, np.hstack([np.diag(gain[:, 0]), level - gain * middle])), 0
        )
        greys = (
            cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) * (weights + 0.002) for each in (now, expected)
        )
        light = np.divide(*(cv2.blur(grey, (35, 35)) + 1 for grey in greys))
        even, floor = now / cv2.merge([light] * 3), 0.35 * float(level.mean()) + 1
        blue, green, red = cv2.split(np.abs(cv2.log((even + floor) / (expected + floor))))
        stains = np.maximum(np.maximum(blue, green), red)
        weights = cv2.resize(seen.visible, SIZE) / (1 + np.square(np.square(stains / 0.25)))
    return np.asarray(stains)


def _is_token(hull: Array, known: Face, seen: Face) -> bool:
    """Round or square, wholly on the card, and with an edge of its own, which glare lacks."""
    (x, y), radius = cv2.minEnclosingCircle(hull)
    inside = (hull > 0).all() and (hull < np.array(SIZE) - 1).all()
    if not inside or cv2.contourArea(hull) < _ROUNDNESS * np.pi * radius**2:
        return False
    rays = [
        cv2.warpPolar(
            np.log(f.picture + np.float32(40)), (24, 32), (x, y), 1.5 * radius, cv2.INTER_LINEAR
        )
        for f in (known, seen)
    ]
    steps = np.abs((rays[1] - rays[0])[:, 12:22] - (rays[1] - rays[0])[:, 9:19]).max(axis=(1, 2))
    return bool(np.mean(steps > 0.2) > 0.75)
