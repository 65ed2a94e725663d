"""Just enough SVG, with the same text on every machine."""

from html import escape

Point = tuple[float, float]

INK, GREY, WHITE = "#1a1523", "#77798a", "#ffffff"


class Svg:
    def __init__(self, left: float, top: float, width: float, height: float) -> None:
        self._view = " ".join(f"{each:g}" for each in (left, top, width, height))
        self._lines: list[str] = []
        self.box((left, top), (left + width, top + height), WHITE, "none")

    def __str__(self) -> str:
        start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{self._view}"'
        style = ' font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">'
        return "\n".join([start + style, *self._lines, "</svg>\n"])

    def box(self, start: Point, end: Point, fill: str, edge: str = INK, radius: float = 0) -> None:
        (x, right), (y, bottom) = map(sorted, zip(start, end, strict=True))
        self._add(
            "rect", x=x, y=y, width=right - x, height=bottom - y, rx=radius, fill=fill, stroke=edge
        )

    def dot(self, centre: Point, radius: float, fill: str, edge: str = "none") -> None:
        self._add("circle", cx=centre[0], cy=centre[1], r=radius, fill=fill, stroke=edge)

    def line(self, *points: Point, colour: str = INK, width: float = 1, fill: str = "none") -> None:
        path = " ".join(f"{_number(x)},{_number(y)}" for x, y in points)
        self._add("polyline", points=path, fill=fill, stroke=colour, stroke_width=width)

    def text(
        self, at: Point, text: str, size: float = 13, colour: str = INK, anchor: str = "middle"
    ) -> None:
        """With the middle of its capitals level with `at`."""
        x, y = at[0], at[1] + size * 0.36
        self._add("text", escape(text), x=x, y=y, font_size=size, fill=colour, text_anchor=anchor)

    def _add(self, tag: str, inside: str = "", **attributes: float | str) -> None:
        pairs = (
            f'{name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
            for name, value in attributes.items()
        )
        self._lines.append(f"<{tag} {' '.join(pairs)}>{inside}</{tag}>")


def _number(value: float) -> str:
    return f"{round(value, 1):g}"
