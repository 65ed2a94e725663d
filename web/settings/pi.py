"""An installed Pi's Wi-Fi, clock and power."""

import socket
from collections.abc import Callable
from urllib.parse import urlsplit

import msgspec
from flask import Blueprint, g, render_template, request, url_for

from companion.devices.pi.clock import set_clock
from companion.devices.pi.programs import switch
from companion.devices.pi.wifi import Surroundings, Wifi, surroundings
from companion.engine.errors import Refusal
from companion.engine.words import Words, say, shown
from web.asking import confirm
from web.serving.bodies import posted


class _Time(msgspec.Struct):
    now: float
    zone: str


def add_to(pages: Blueprint, repaint: Callable[[], object]) -> None:
    wifi = Wifi(repaint)

    @pages.get("/wifi")
    def networks() -> str:
        around = Surroundings(None, None, {})
        trouble: Words = ""
        try:
            around = around if g.news is None else surroundings()
        except Refusal as refusal:
            trouble = refusal.reason
        return render_template(
            "settings/wifi.html", around=around, trouble=trouble, tried=wifi.news
        )

    @pages.post("/wifi")
    def join() -> dict[str, object]:
        name, password = request.form["network"], request.form["password"]
        around = wifi.check(name, password)
        confirm(say("The Pi leaves its present Wi-Fi, and every tablet and phone must follow it."))
        wifi.join(name, password, around)
        machine, port = socket.gethostname().partition(".")[0], urlsplit(request.host_url).port
        address = f"http://{machine}.local:{port or 80}{request.script_root}/"
        sheet = render_template(
            "settings/joining.html", network=name, address=address, around=around
        )
        return {"sheet": sheet}

    @pages.post("/clock")
    def clock() -> dict[str, object]:
        told = posted(_Time)
        set_clock(told.now, told.zone)
        message = shown(say("The Pi has this tablet's time."))
        return {"go": url_for("settings.page"), "replace": True, "message": message}

    @pages.post("/restart")
    def restart() -> dict[str, object]:
        confirm(say("The table is away for about a minute. The game is kept."))
        switch("reboot")
        return {"message": shown(say("The Pi is restarting."))}

    @pages.post("/shut-down")
    def shut_down() -> dict[str, object]:
        confirm(say("Only its plug or its button starts the Pi again. The game is kept."))
        switch("poweroff")
        return {"message": shown(say("Unplug the Pi once its green light has gone out."))}
