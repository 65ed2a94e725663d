"""The devices page, the fairness page, and the dice and lamps under the shared screen."""

from collections.abc import Callable, Sequence

from flask import Blueprint, g, render_template

from companion.devices.dice.fairness import tallies
from companion.devices.gpio.settings import LANES
from companion.devices.hardware import Hardware
from companion.devices.health import Health
from companion.table.table import Table
from web.dashboard import live_game
from web.features import Feature

SOURCES = {"screen": "on the screen", "typed": "typed in", "button": "by the throw button"}


def feature(
    table: Table, hardware: Hardware, others: Sequence[Callable[[], Health]] = ()
) -> Feature:
    """`others` tell the health of further devices, such as the camera, for the devices page."""
    pages = Blueprint("dice", __name__)

    @pages.get("/devices")
    def devices() -> str:
        return render_template(
            "dice/devices.html",
            parts=[*hardware.health(), *(health() for health in others)],
            skipped={port.health.part: port.skipped for port in hardware.dice.ports},
            lit=g.snapshot.status.lamps if g.snapshot.status else (),
            lanes=LANES,
        )

    @pages.get("/fairness")
    def fairness() -> str:
        return render_template(
            "dice/fairness.html", tallies=tallies(table.face_counts()), sources=SOURCES
        )

    def panel() -> str:
        live = live_game()
        return render_template(
            "dice/panel.html",
            parts=hardware.health(),
            dice=[port.health for port in hardware.dice.ports],
            uses_dice=bool(live.status.due or live.head.last_throw),
            status=live.status,
            lanes=LANES,
        )

    links = (("Devices", "dice.devices"), ("Are the dice fair?", "dice.fairness"))
    return Feature(pages, links=links, home_links=links[:1], panel=panel)
