"""What the camera asks about the players' patches, in the strip under the game."""

from flask import render_template

from companion.devices.camera import Camera
from web.camera.routes import blueprint
from web.features import Feature


def feature(camera: Camera) -> Feature:
    def panel() -> str:
        doubts = camera.reconciler.findings.patches
        return render_template("camera/doubts.html", doubts=doubts)

    return Feature(blueprint("doubts", "/camera"), panel=panel)
