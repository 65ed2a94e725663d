"""“Settings”: all that would otherwise take a shell."""

from collections.abc import Callable
from datetime import UTC, datetime

from flask import Blueprint, Response, g, render_template

from companion.devices import pi as this_pi
from companion.devices.checks import check_clock, check_disk
from companion.devices.chosen import Devices
from companion.devices.health import Health
from companion.engine.words import say
from companion.storage.keys import Keys
from companion.table.table import Table
from web.features import Feature
from web.serving.bodies import attachment
from web.settings import devices as device_pages
from web.settings import link, pi
from web.settings.report import Recent, report

_LINK = ((say("Settings"), "settings.page"),)


def feature(
    table: Table,
    keys: Keys,
    devices: Devices,
    recent: Recent,
    repaint: Callable[[], object],
) -> Feature:
    pages = Blueprint("settings", __name__, url_prefix="/settings")
    data, on_pi = table.journal.path.parent, this_pi.is_installed()
    device_pages.add_to(pages, devices, on_pi)
    link.add_to(pages, keys, on_pi)
    if on_pi:
        pi.add_to(pages, repaint)

    def machine() -> list[Health]:
        return [check_disk(data), check_clock(data, datetime.now(UTC))]

    @pages.get("")
    def page() -> str:
        # The disk is tried when the page is opened, and not with each piece of news.
        return render_template(
            "settings/page.html",
            findings=devices.health(),
            machine=[] if g.news is None else machine(),
            has_camera=bool(devices.camera.counts),
            on_pi=on_pi,
        )

    @pages.post("/report")
    def save_report() -> Response:
        text = report(table, devices, [*devices.health(), *machine()], recent)
        name = f"companion-report-{datetime.now():%Y-%m-%d-%H%M}.txt"
        return attachment(text.encode(errors="replace"), name, "text/plain")

    return Feature(pages, links=_LINK, home_links=_LINK)
