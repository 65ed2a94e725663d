"""What lies behind a hero, on a cover of 500 by 700."""

from random import Random

from companion.printing.pen import INK, PAPER, Pen, mix, ring


def draw_backdrop(pen: Pen, sky: str, seed: int) -> None:
    rng = Random(seed)
    pen.box((0, 0), (500, 700), sky, outline=False)
    _SKIES[seed % len(_SKIES)](pen, sky, rng)
    _GROUNDS[seed % len(_GROUNDS)](pen, sky, rng)


def sunburst(pen: Pen, sky: str, rng: Random) -> None:
    centre = (rng.uniform(200, 300), rng.uniform(330, 420))
    rim = ring(centre, [800], 2 * rng.randint(12, 20))
    for start, end in zip(rim[::2], rim[1::2], strict=True):
        pen.shape([centre, start, end], mix(sky, PAPER, 0.35), outline=False)


def _halftone(pen: Pen, sky: str, rng: Random) -> None:
    pale = mix(sky, PAPER, 0.45)
    for row in range(36):
        for column in range(26):
            pen.dot((column * 20 + row % 2 * 10, row * 20), 1.5 + row / 4.5, pale)
    pen.shape(ring((250, 400), [rng.uniform(150, 270) for _ in range(26)], 26), pale)


def _starry(pen: Pen, sky: str, rng: Random) -> None:
    pen.oval((rng.uniform(170, 330), 340), 175, 175, mix(sky, "#fff3b0", 0.7))
    for _ in range(40):
        size = rng.uniform(5, 14)
        place = (rng.uniform(0, 500), rng.uniform(120, 620))
        pen.shape(ring(place, [size, size / 3], 8), PAPER, outline=False)


def _ripples(pen: Pen, sky: str, rng: Random) -> None:
    centre = (rng.uniform(180, 320), rng.uniform(320, 420))
    for step in range(12, 0, -1):
        pen.dot(centre, step * 42, mix(sky, PAPER, 0.4) if step % 2 else sky)


def _cloudy(pen: Pen, sky: str, rng: Random) -> None:
    for step in range(10):
        pen.box((0, 200 + step * 45), (500, 700), mix(sky, PAPER, step / 16), outline=False)
    for step in range(6):
        cloud = pen.at((step % 2 * 380 + rng.uniform(10, 110), 190 + step * 62))
        puffs = [((x, -rng.uniform(0, 18)), rng.uniform(20, 32)) for x in (-44, -15, 15, 44)]
        for centre, radius in puffs:
            cloud.oval(centre, radius, radius, PAPER)
        for centre, radius in puffs:
            cloud.dot(centre, radius - 2, PAPER)


def _skyline(pen: Pen, sky: str, rng: Random) -> None:
    left = -10.0
    while left < 500:
        width, top = rng.uniform(52, 84), rng.randint(440, 590)
        pen.box((left, top), (left + width, 700), mix(sky, INK, rng.uniform(0.5, 0.75)))
        for y in range(top + 14, 690, 24):
            for x in range(int(left) + 10, int(left + width) - 14, 17):
                if rng.random() < 0.55:
                    pen.box((x, y), (x + 8, y + 12), "#ffe27a", outline=False)
        left += width


def _peaks(pen: Pen, sky: str, rng: Random) -> None:
    for base, shade in ((560, 0.35), (650, 0.6)):
        ridge = [(x, base - x // 60 % 2 * rng.uniform(50, 130)) for x in range(-60, 600, 60)]
        pen.shape([*ridge, (560, 720), (-60, 720)], mix(sky, INK, shade))


def _waves(pen: Pen, sky: str, rng: Random) -> None:
    for row in range(4):
        shift = rng.uniform(0, 70)
        for x in range(-70, 570, 70):
            pen.oval((x + shift, 600 + row * 36), 46, 40, mix(sky, "#0b4fa8", 0.4 + row * 0.15))


def _wall(pen: Pen, sky: str, rng: Random) -> None:
    for row in range(6):
        for x in range(row % 2 * -35, 500, 70):
            brick = mix(sky, "#7a2a1c", rng.uniform(0.5, 0.9))
            pen.box((x, 550 + row * 26), (x + 70, 576 + row * 26), brick)


_SKIES = (sunburst, _halftone, _starry, _ripples, _cloudy)
_GROUNDS = (_peaks, _waves, _skyline, _wall, _skyline, _peaks, _wall)
