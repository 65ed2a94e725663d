"""Photo scoring: which cards a photo shows, for a person to confirm. Nothing is entered here."""

from flask import render_template

from companion.devices.camera import Camera
from companion.devices.camera.worker import Worker
from companion.engine.errors import Refusal
from companion.engine.options import PickSeveral
from web.camera.collection import Collection
from web.camera.marking import ADVICE
from web.camera.routes import blueprint, uploaded_file
from web.features import Feature


def feature(camera: Camera, collection: Collection) -> Feature:
    pages = blueprint("photos", "/photos")

    @pages.post("/read")
    def read() -> dict[str, object]:
        photo, name = uploaded_file("photo")
        names = collection.names()
        if not any(names.values()):
            raise Refusal.say(
                "No card has been learnt yet. The host can teach them under “Your deck”."
            )
        ids, unsure, faults = camera.child.ask(Worker.read_photo, photo, name)
        if unsure and not ids and faults:
            raise Refusal(ADVICE[faults[0]])
        cards = [card for id_ in ids if (card := names.get(id_))]
        return {"cards": list(dict.fromkeys(cards)), "unsure": unsure + len(ids) - len(cards)}

    def picker_tool(pick: PickSeveral) -> str:
        values = {choice.value for choice in pick.choices if isinstance(choice.value, str)}
        readable = values and not values.isdisjoint(collection.learnt())
        return render_template("camera/picker_tool.html") if readable else ""

    return Feature(pages, picker_tool=picker_tool, for_seats=True)
