"""The camera's set-up page: the live picture, what is wrong with it, and where the rows are."""

from flask import Response, g, render_template
from msgspec import Struct

from companion.devices.camera import Camera
from companion.devices.camera.marks import Marks
from companion.devices.camera.reconcile import tracked_rows
from companion.devices.camera.worker import Worker
from companion.engine.errors import Refusal
from companion.engine.words import say, shown
from vision.locate.picture_faults import Fault
from vision.readings import MIN_CARD_WIDTH
from web.camera.collection import Collection
from web.camera.routes import blueprint, jpeg, posted
from web.features import Feature

ADVICE = {
    Fault.DARK: say("Too dark. Bring a lamp nearer."),
    Fault.BLURRED: say("Blurred. Focus the camera, wipe its lens, or raise it a little."),
    Fault.GLARE: say("Glare on a card. Move the lamp to one side."),
    Fault.SMALL: say(
        "The cards are too small: each needs %(least)s pixels across. Bring the camera nearer.",
        least=MIN_CARD_WIDTH,
    ),
}


class _Marking(Struct):
    rows: Marks


def feature(camera: Camera, collection: Collection) -> Feature:
    pages = blueprint("camera", "/camera")

    @pages.get("")
    def set_up() -> str:
        titles = [shown(title) for title in collection.row_titles()]
        rules, rows = tracked_rows(g.snapshot.live)
        return render_template(
            "camera/set_up.html", camera=camera, titles=titles, untracked=rules and not rows
        )

    @pages.get("/picture.jpg")
    def picture() -> Response:
        if not camera.attached:
            raise Refusal.say("There is no camera.")
        return jpeg(camera.child.ask(Worker.picture, 1280))

    @pages.get("/advice")
    def advice() -> dict[str, object]:
        faults = camera.child.ask(Worker.faults)
        return {"advice": [shown(ADVICE[fault]) for fault in faults], "rows": camera.marks}

    @pages.get("/proposal")
    def proposal() -> dict[str, object]:
        return {"rows": camera.child.ask(Worker.proposal)}

    @pages.post("/rows")
    def mark() -> dict[str, object]:
        camera.mark(posted(_Marking).rows)
        return {}

    @pages.post("/mirror")
    def mirror() -> dict[str, object]:
        camera.mirror()
        return {}

    links = ((say("Camera"), "camera.set_up"),)
    return Feature(pages, links=links, home_links=links)
