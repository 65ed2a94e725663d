"""The players' colours as a stylesheet, since a page may hold no style of its own."""

from flask import Blueprint, Response

from companion.engine.colours import COLOURS, one_each

_DARK_TEXT = "--on-seat: #1b1b2b; --seat-line:"
_STYLES = {
    "red": "#c8242b",
    "blue": "#1c5fd0",
    "green": "#17703f",
    "purple": "#8d3fc4",
    "orange": "#b04e00",
    "teal": "#00727e",
    "pink": "#b8246f",
    "grey": "#5b5f6b",
    "yellow": f"#f5c400; {_DARK_TEXT} #a88400",
    "brown": "#6b4226",
    "black": "#111; --seat-line: #6f7180",
    "white": f"#fff; {_DARK_TEXT} #8e909c",
}


def blueprint() -> Blueprint:
    routes = Blueprint("colours", __name__)
    routes.record(lambda setup: setup.app.jinja_env.globals.update(COLOURS=COLOURS))

    @routes.get("/colours/<names>.css")
    def stylesheet(names: str) -> Response:
        """`names` has each seat's colour, joined by hyphens. It outranks those of base.css."""
        seats = enumerate(one_each(names.split("-")[: len(COLOURS)]))
        rules = [(f"body .seat-{seat}", colour) for seat, colour in seats]
        rules += [(f"body [data-colour={colour}]", colour) for colour in COLOURS]
        plain = "--on-seat: initial; --seat-line: initial"
        css = "".join(f"{on} {{ {plain}; --seat: {_STYLES[colour]}; }}\n" for on, colour in rules)
        return Response(
            css, mimetype="text/css", headers={"Cache-Control": "private, max-age=3600"}
        )

    return routes
