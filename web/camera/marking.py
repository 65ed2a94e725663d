"""The camera's set-up page: the live picture, what is wrong with it, and where the rows are."""

from typing import Any

from flask import Response, render_template
from msgspec import Struct

from companion.devices.camera import Camera
from companion.devices.camera.marks import Marks
from companion.devices.camera.worker import Worker
from companion.games import GAMES
from companion.games.bagged_boarded.edition.facts import GAME_ID
from vision.locate.picture_faults import Fault
from vision.readings import MIN_CARD_WIDTH
from web.camera.routes import blueprint, jpeg, posted
from web.features import Feature

ADVICE = {
    Fault.DARK: "Too dark. Bring a lamp nearer.",
    Fault.BLURRED: "Blurred. Focus the camera, wipe its lens, or raise it a little.",
    Fault.GLARE: "Glare on a card. Move the lamp to one side.",
    Fault.SMALL: f"The cards are too small: each needs {MIN_CARD_WIDTH} pixels across. "
    "Bring the camera nearer.",
}


class _Marking(Struct):
    rows: Marks


def feature(camera: Camera) -> Feature:
    pages = blueprint("camera", "/camera")

    @pages.get("")
    def set_up() -> str:
        rules = GAMES[GAME_ID].row_rules
        assert rules
        return render_template("camera/set_up.html", camera=camera, titles=rules.titles)

    @pages.get("/picture.jpg")
    def picture() -> Response:
        return jpeg(camera.child.ask(Worker.picture, 1280))

    @pages.get("/advice")
    def advice() -> dict[str, Any]:
        faults = camera.child.ask(Worker.faults)
        return {"advice": [ADVICE[fault] for fault in faults], "rows": camera.marks}

    @pages.get("/proposal")
    def proposal() -> dict[str, Any]:
        return {"rows": camera.child.ask(Worker.proposal)}

    @pages.post("/rows")
    def mark() -> dict[str, Any]:
        camera.mark(posted(_Marking).rows)
        return {}

    links = (("Camera", "camera.set_up"),)
    return Feature(pages, links=links, home_links=links if camera.attached else ())
