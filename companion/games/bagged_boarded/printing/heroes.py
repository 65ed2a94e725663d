"""The 24 characters of the practice deck, in catalogue order, and how a figure is drawn."""

from dataclasses import dataclass

from companion.printing import faces as f
from companion.printing.colours import (
    BLUE,
    BROWN,
    DARK,
    FAIR,
    GREEN,
    GREY,
    LIME,
    NAVY,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SKY,
    TAN,
    TEAL,
    YELLOW,
)
from companion.printing.faces import Feature
from companion.printing.pen import INK, PAPER, Pen, Point, mix, ring

Part = tuple[Feature, str]


@dataclass(frozen=True)
class Look:
    suit: str
    trim: str
    skin: str
    sky: str
    cry: str
    behind: Part | None
    face: tuple[Part, ...]


GRIN, EYES = (f.grin, PAPER), (f.eyes, BLUE)

# fmt: off
LOOKS = (
    Look(SKY, PAPER, FAIR, PURPLE, "HUSH!", None, (EYES, (f.dummy, RED), (f.cap, SKY))),
    Look(GREEN, YELLOW, "#f5e6a3", ORANGE, "RAWR!", (f.snakes, LIME),
         ((f.eyes, RED), (f.tusks, PAPER))),
    Look("#4b4f63", YELLOW, GREY, NAVY, "EEK!", (f.round_ears, GREY),
         ((f.mask, INK), (f.snout, PINK))),
    Look(BROWN, PINK, LIME, TEAL, "TOLL!", (f.flame, PINK),
         ((f.pointed_ears, LIME), (f.eyes, BROWN), (f.tusks, PAPER))),
    Look(PURPLE, ORANGE, TAN, YELLOW, "FUNK!", (f.curls, ORANGE), ((f.visor, INK), GRIN)),
    Look(NAVY, RED, FAIR, SKY, "AHOY!", None, (EYES, (f.beard, PAPER), (f.sailor_cap, NAVY))),
    Look(ORANGE, GREEN, "#b98552", LIME, "DIP!", (f.round_ears, BROWN),
         ((f.eyes, GREEN), (f.snout, INK))),
    Look(RED, YELLOW, DARK, BLUE, "GLUG!", None, ((f.mask, YELLOW), GRIN, (f.plunger, RED))),
    Look(GREEN, PURPLE, PAPER, RED, "SKREE!", (f.mane, BROWN),
         ((f.eyes, ORANGE), (f.beak, YELLOW))),
    Look(BLUE, YELLOW, TAN, PINK, "DING!", None, ((f.one_eye, GREEN), GRIN, (f.cap, YELLOW))),
    Look("#3b3347", RED, FAIR, GREEN, "SNIP!", None,
         (EYES, (f.moustache, BROWN), (f.top_hat, PURPLE))),
    Look(PINK, BROWN, TAN, "#f2b65a", "POP!", None,
         ((f.mask, NAVY), (f.brimmed_hat, BROWN), (f.bubble, PINK))),
    Look(TEAL, RED, "#cdb4f5", "#3a1466", "ODD!", (f.mane, PAPER),
         ((f.third_eye, RED), (f.moustache, INK))),
    Look(YELLOW, ORANGE, DARK, "#5d7185", "LOOK!", None, ((f.visor, SKY), GRIN, (f.cone, ORANGE))),
    Look(RED, BLUE, FAIR, "#9fe3c0", "ROAM!", (f.long_hair, "#40251a"),
         ((f.eyes, GREEN), GRIN, (f.brimmed_hat, LIME))),
    Look(PAPER, PINK, DARK, "#2f9df0", "WHIRR!", (f.long_hair, PURPLE),
         ((f.goggles, YELLOW), GRIN, (f.propeller, RED))),
    Look(ORANGE, NAVY, "#e8b86d", "#0d5a4a", "CRUNCH!", (f.horns, PAPER),
         ((f.eyes, BROWN), (f.beard, BROWN))),
    Look(NAVY, SKY, TAN, "#ffe9a8", "SLURP!", (f.long_hair, RED),
         ((f.mask, TEAL), GRIN, (f.crown, YELLOW))),
    Look(INK, ORANGE, ORANGE, "#c9b6f2", "ZEST!", (f.flame, GREEN), ((f.mask, GREEN), GRIN)),
    Look(GREY, RED, "#cfd8e6", "#b3123f", "TINK!", (f.flame, GREY), ((f.visor, RED), GRIN)),
    Look(LIME, PURPLE, "#d9d2c0", "#14122e", "FLAP!", (f.antennae, YELLOW),
         ((f.goggles, PURPLE), GRIN)),
    Look(BLUE, PAPER, SKY, "#ff9d80", "BRRING!", (f.round_ears, YELLOW),
         ((f.one_eye, NAVY), (f.moustache, NAVY))),
    Look(PINK, LIME, "#f3e3c8", "#7c8a1e", "YAWN!", (f.curls, PAPER),
         ((f.eyes, PURPLE), (f.snout, BROWN), (f.cone, BLUE))),
    Look(PURPLE, YELLOW, SKY, "#6b3b23", "BRRR!", (f.mane, "#b57be8"),
         ((f.mask, NAVY), (f.tusks, PAPER))),
)
# fmt: on

_RAISED = ((62, -44), (138, -60), (132, -150))
_ON_HIP = ((62, -44), (150, 10), (62, 62))
_FLEXED = ((62, -44), (176, -14), (150, -98))
_POINTING = ((62, -44), (120, -30), (176, -62))
_ARMS = (
    (_RAISED, _ON_HIP),
    (_FLEXED, _FLEXED),
    (_ON_HIP, _POINTING),
    (_ON_HIP, _ON_HIP),
    (_POINTING, _RAISED),
)
_PLANTED = ((24, 84), (64, 140), (70, 214))
_KICKING = ((24, 84), (128, 104), (104, 178))

_BOLT: list[Point] = [(8, -26), (-16, 4), (-2, 4), (-8, 26), (16, -6), (2, -6)]
_EMBLEMS: tuple[list[Point], ...] = (
    ring((0, 0), [25, 11], 10),
    _BOLT,
    ring((0, 0), [24], 4),
    ring((0, 3), [25], 3),
    ring((0, 0), [24, 15], 16),
    ring((0, 0), [25, 8], 8),
    ring((0, 0), [14], 20),
)


def draw_hero(pen: Pen, number: int) -> None:
    """The hero at this place in the catalogue, about 380 wide and 530 tall, chest at (0, 0)."""
    look = LOOKS[number % len(LOOKS)]
    hem = [(196, 150), (120, 128), (70, 186), (0, 140), (-84, 176), (-150, 120)]
    pen.blob([(-60, -70), (60, -70), (140, 20), hem[0], *hem, hem[-1], (-100, 20)], look.trim)
    pen.blob([(-50, 0), (50, 0), (110, 120), (0, 130), (-90, 110)], mix(look.trim, INK, 0.3),
             outline=False)  # fmt: skip
    legs = (_KICKING if number % 3 == 1 else _PLANTED, _PLANTED)
    for side, leg, arm in zip(pen.both_sides(), legs, _ARMS[number % len(_ARMS)], strict=True):
        side.limb(leg, look.suit, 44)
        side.at(leg[-1]).blob([(-30, -34), (28, -34), (26, 2), (68, 12), (58, 36), (-30, 34)],
                              look.trim)  # fmt: skip
        side.limb(arm, look.suit, 38)
        _fist(side.at(arm[-1]), look.trim)
    _torso(pen, look, _EMBLEMS[number % len(_EMBLEMS)])
    _head(pen.at((0, -128), 1.2, turn=(number % 3 - 1) * 7), look)


def _fist(pen: Pen, glove: str) -> None:
    pen.oval((0, 0), 27, 25, glove)
    for x in (-10, 1, 12):
        pen.line([(x, -20), (x, -6)], width=2.5)


def _torso(pen: Pen, look: Look, emblem: list[Point]) -> None:
    pen.blob([(-94, -76), (94, -76), (70, 10), (44, 60), (58, 112), (-58, 112), (-44, 60),
              (-70, 10)], look.suit)  # fmt: skip
    pen.blob([(74, -50), (60, 10), (40, 58), (20, 58), (50, 0)], mix(look.suit, INK, 0.25),
             outline=False)  # fmt: skip
    pen.box((-50, 56), (50, 76), look.trim)
    pen.box((-13, 52), (13, 80), YELLOW)
    pen.oval((0, -4), 36, 34, PAPER)
    pen.at((0, -4)).shape(emblem, look.sky)


def _head(pen: Pen, look: Look) -> None:
    if look.behind:
        feature, colour = look.behind
        feature(pen, colour)
    pen.oval((0, 0), 60, 60, look.skin)
    for feature, colour in look.face:
        feature(pen, colour)
