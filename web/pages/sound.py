"""Sound and screen. The table remembers which one device announces, so that nothing echoes."""

from dataclasses import dataclass

from flask import Blueprint, render_template


@dataclass
class Speaker:
    device: str = ""


def blueprint() -> Blueprint:
    routes = Blueprint("sound", __name__)
    speaker = Speaker()

    @routes.app_context_processor
    def who_speaks() -> dict[str, object]:
        return {"speaker": speaker}

    @routes.get("/sheet/sound")
    def sheet() -> str:
        return render_template("sheets/sound.html")

    @routes.post("/speaker/<string(maxlength=32):device>")
    def claim(device: str) -> dict[str, object]:
        speaker.device = device
        return {}

    return routes
