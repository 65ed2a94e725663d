"""Ears, eyes, mouths and hats. Each is drawn on a head of radius 60 around (0, 0)."""

from collections.abc import Callable

from companion.printing.pen import INK, PAPER, Pen, mix, ring

Feature = Callable[[Pen, str], None]
"""Draws itself in a colour."""


def round_ears(pen: Pen, colour: str) -> None:
    for side in pen.both_sides():
        side.oval((54, -50), 32, 32, colour)
        side.oval((56, -52), 19, 19, "#f7a8b8", outline=False)


def pointed_ears(pen: Pen, colour: str) -> None:
    for side in pen.both_sides():
        side.shape([(50, -14), (98, -38), (54, 22)], colour)


def horns(pen: Pen, colour: str) -> None:
    for side in pen.both_sides():
        side.blob([(30, -40), (66, -62), (70, -112), (70, -112), (96, -54), (52, -12)], colour)


def curls(pen: Pen, colour: str) -> None:
    for point in ring((0, -24), [62], 11):
        pen.oval(point, 27, 27, colour)
    pen.dot((0, -24), 72, colour)


def long_hair(pen: Pen, colour: str) -> None:
    pen.blob([(-70, -84), (70, -84), (78, 20), (122, 84), (0, 80), (-96, 84), (-76, 20)], colour)


def mane(pen: Pen, colour: str) -> None:
    pen.shape(ring((0, -6), [102, 68], 26), colour)


def flame(pen: Pen, colour: str) -> None:
    tips = [(-72, -92), (-38, -76), (-30, -128), (-4, -90), (22, -134), (36, -80), (72, -104)]
    pen.shape([(-58, -6), *tips, (58, -6)], colour)


def snakes(pen: Pen, colour: str) -> None:
    for turn in (-76, -38, 0, 38, 76):
        snake = pen.at((0, 0), turn=turn)
        snake.limb([(0, -50), (-16, -68), (14, -84), (0, -100)], colour, 12)
        snake.oval((0, -104), 12, 10, colour)
        snake.dot((3, -106), 3)


def antennae(pen: Pen, colour: str) -> None:
    for side in pen.both_sides():
        side.line([(20, -50), (22, -88), (48, -100)], width=5)
        side.oval((52, -100), 13, 13, colour)


def eyes(pen: Pen, colour: str) -> None:
    for x in (-22, 22):
        pen.oval((x, -8), 14, 16, PAPER)
        pen.dot((x + 3, -6), 7, colour)
        pen.dot((x + 3, -6), 4)


def mask(pen: Pen, colour: str) -> None:
    for side in pen.both_sides():
        side.shape([(0, -22), (66, -36), (54, 8), (18, 12), (0, 2)], colour)
        side.shape([(11, -8), (44, -20), (38, 1), (18, 2)], PAPER, outline=False)


def one_eye(pen: Pen, colour: str) -> None:
    pen.oval((0, -6), 28, 24, PAPER)
    pen.dot((3, -5), 14, colour)
    pen.dot((3, -5), 7)


def third_eye(pen: Pen, colour: str) -> None:
    eyes(pen, colour)
    one_eye(pen.at((0, -36), 0.55), colour)


def goggles(pen: Pen, colour: str) -> None:
    pen.box((-60, -16), (60, -2), "#5b3a29")
    for x in (-24, 24):
        pen.oval((x, -8), 21, 21, colour)
        pen.line([(x - 8, -4), (x + 4, -18)], PAPER, 5)


def visor(pen: Pen, colour: str) -> None:
    pen.shape([(-58, -24), (58, -24), (46, 8), (8, 8), (0, -4), (-8, 8), (-46, 8)], colour)
    pen.line([(-42, -14), (-18, -14)], PAPER, 4)


def grin(pen: Pen, colour: str) -> None:
    pen.blob([(-30, 24), (-30, 24), (30, 20), (30, 20), (18, 48), (-14, 48)], colour)


def tusks(pen: Pen, colour: str) -> None:
    pen.blob([(-42, 20), (42, 20), (30, 50), (-30, 50)], "#6b1530")
    for side in pen.both_sides():
        side.shape([(12, 44), (27, 10), (30, 40)], colour)


def snout(pen: Pen, colour: str) -> None:
    pen.box((-9, 34), (9, 54), PAPER)
    for side in pen.both_sides():
        side.oval((13, 29), 16, 12, PAPER)
        side.line([(24, 25), (78, 14)], width=2.5)
        side.line([(24, 32), (78, 38)], width=2.5)
    pen.oval((0, 17), 11, 9, colour)


def beak(pen: Pen, colour: str) -> None:
    pen.blob([(-30, 14), (0, -2), (30, 14), (16, 44), (2, 72), (2, 72), (-16, 44)], colour)


def beard(pen: Pen, colour: str) -> None:
    pen.blob([(-64, 2), (0, 22), (64, 2), (54, 66), (0, 104), (-54, 66)], colour)
    grin(pen.at((0, 16), 0.7), PAPER)


def moustache(pen: Pen, colour: str) -> None:
    for side in pen.both_sides():
        side.blob([(-2, 14), (30, 24), (62, 8), (62, 8), (46, 46), (0, 34)], colour)


def dummy(pen: Pen, colour: str) -> None:
    pen.oval((0, 30), 30, 17, colour)
    pen.limb([(-8, 32), (-22, 62), (22, 62), (8, 32)], PAPER, 5)
    pen.oval((0, 30), 10, 10, PAPER)


def bubble(pen: Pen, colour: str) -> None:
    pen.oval((14, 46), 38, 36, colour)
    pen.line([(22, 22), (38, 28), (41, 44)], PAPER, 5)


def cap(pen: Pen, colour: str) -> None:
    pen.blob([(-64, -32), (-64, -32), (-52, -82), (52, -82), (64, -32), (64, -32)], colour)


def propeller(pen: Pen, colour: str) -> None:
    pen.line([(0, -70), (0, -96)], width=6)
    cap(pen, colour)
    for side in pen.both_sides():
        side.oval((34, -98), 32, 8, PAPER)


def brimmed_hat(pen: Pen, colour: str) -> None:
    pen.blob([(-54, -36), (-46, -112), (0, -90), (46, -112), (54, -36)], colour)
    pen.blob([(-116, -78), (-56, -50), (56, -50), (116, -78), (78, -24), (-78, -24)], colour)


def top_hat(pen: Pen, colour: str) -> None:
    pen.shape([(-42, -44), (-52, -122), (52, -122), (42, -44)], colour)
    pen.box((-44, -68), (44, -48), "#ffd23f")
    pen.oval((0, -42), 76, 11, colour)


def sailor_cap(pen: Pen, colour: str) -> None:
    pen.oval((0, -66), 72, 24, PAPER)
    pen.box((-54, -56), (54, -34), colour)
    pen.shape(ring((0, -58), [15, 7], 10), "#ffd23f")


def cone(pen: Pen, colour: str) -> None:
    pen.shape([(-46, -44), (-8, -132), (8, -132), (46, -44)], colour)
    pen.shape([(-32, -76), (-22, -100), (22, -100), (32, -76)], PAPER)
    pen.box((-68, -48), (68, -34), colour)


def plunger(pen: Pen, colour: str) -> None:
    pen.limb([(0, -70), (8, -128)], "#d9a566", 11)
    cap(pen.at((0, -14), 0.8), colour)


def crown(pen: Pen, colour: str) -> None:
    tips = [(-62, -98), (-28, -70), (0, -110), (28, -70), (62, -98)]
    pen.shape([(-48, -38), *tips, (48, -38)], colour)
    pen.oval((0, -58), 9, 9, mix(colour, INK, 0.5))
