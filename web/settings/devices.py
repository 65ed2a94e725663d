"""Choosing the camera, the dice and the pins."""

import re

from flask import Blueprint, g, render_template, request, url_for

from companion.devices.camera.check import source_named
from companion.devices.camera.sources.found import cameras_found
from companion.devices.chosen import Devices
from companion.devices.dice.all_dice import KINDS, OFF
from companion.devices.dice.serial_ports import plugged_in
from companion.devices.gpio.panel import PART
from companion.devices.gpio.settings import save_pins
from companion.engine.errors import BadInput
from companion.engine.typed_files import Misfit, located
from companion.engine.words import Words, joined, say, shown

PIN_LABELS = {
    "red": say("Red lamps"),
    "blue": say("Blue lamps"),
    "buzzer": say("Buzzer"),
    "throw": say("Throw button"),
    "undo": say("Undo button"),
    "shutdown": say("Shutdown button"),
}


def add_to(pages: Blueprint, devices: Devices, on_pi: bool) -> None:
    chosen, camera, hardware = devices.chosen, devices.camera, devices.hardware

    def saved(page: str) -> dict[str, object]:
        devices.take_effect()
        return {"go": url_for(page), "replace": True, "message": shown(say("Saved."))}

    def offered() -> dict[str, Words]:
        in_use = {name: source_named(source).name for name, source in chosen.cameras.items()}
        found = cameras_found()
        return found | {name: label for name, label in in_use.items() if name not in found}

    @pages.get("/camera")
    def cameras() -> str:
        return render_template(
            "settings/camera.html",
            chosen=chosen,
            camera=camera,
            offered={} if g.news is None or chosen.camera_is_flagged else offered(),
            findings=[h for h in devices.health() if h.part == camera.health().part],
            on_pi=on_pi,
        )

    @pages.post("/camera")
    def choose_camera() -> dict[str, object]:
        with devices.changing:
            if "add" in request.form:
                devices.add_camera(request.form["add"])
            else:
                chosen.drop_cameras(request.form.getlist("drop"))
            return saved("settings.cameras")

    @pages.get("/dice")
    def dice() -> str:
        return render_template(
            "settings/dice.html",
            chosen=chosen,
            kinds=KINDS,
            ticked=chosen.dice or KINDS,
            ports=[port for port in chosen.dice if port not in (*KINDS, OFF)],
            plugged=[] if g.news is None else [port.path for port in plugged_in()],
            findings=[h for h in devices.health() if h.part not in (PART, camera.health().part)],
            on_pi=on_pi,
        )

    @pages.post("/dice")
    def choose_dice() -> dict[str, object]:
        with devices.changing:
            chosen.store_dice(request.form.getlist("dice"))
            return saved("settings.dice")

    @pages.get("/pins")
    def pins() -> str:
        return render_template(
            "settings/pins.html",
            pins=hardware.pins,
            labels=PIN_LABELS,
            findings=[h for h in hardware.health() if h.part == PART],
        )

    @pages.post("/pins")
    def choose_pins() -> dict[str, object]:
        typed: dict[str, object] = {part: _pins_in(part) for part in PIN_LABELS}
        with devices.changing:
            try:
                save_pins(chosen.data, typed | {"enabled": "enabled" in request.form})
            except Misfit as error:
                part = next(PIN_LABELS[str(step)] for step in error.place if step in PIN_LABELS)
                raise BadInput(located([part], error.reason)) from None
            return saved("settings.pins")

    @pages.post("/pins/test")
    def try_lamps() -> dict[str, object]:
        health = hardware.try_lamps()
        return {"message": shown(joined([health.state, health.cure]))}


def _pins_in(part: str) -> str | list[str]:
    """A row is its pins with anything usual between them; "GPIO 17" is one."""
    typed = request.form[part].strip()
    if part not in ("red", "blue") or typed.lower() in ("none", "off"):
        return typed
    return re.findall(r"(?i)(?:gpio |bcm )?[^\s,;\[\]]+", typed)
