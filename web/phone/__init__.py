"""Any phone as the camera: the host's page with its QR code, and the phone's own small server."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from flask import Blueprint, render_template, request, url_for

from companion.engine.words import say, shown
from web.asking import confirm
from web.features import Feature
from web.phone.link import PhoneLink

__all__ = ["PhoneLink", "feature"]


def feature(link: PhoneLink) -> Feature:
    pages = Blueprint("phone", __name__, url_prefix="/camera/phone")
    pages.add_app_template_global(lambda: link, "phone_link")

    def tablets_host() -> str:
        return urlsplit(request.host_url).hostname or ""

    @pages.get("")
    def show() -> str:
        address = link.address(tablets_host())
        return render_template(
            "phone/link.html",
            address=address,
            code=address and _code(address),
            sending=link.sending,
            unreachable=link.only_on_this_machine,
        )

    @pages.post("")
    def make() -> dict[str, object]:
        link.open(tablets_host())
        return {"link": link.address(tablets_host()), "go": url_for("phone.show")}

    @pages.post("/end")
    def end() -> dict[str, object]:
        confirm(say("That ends the camera's link for good: a phone that has it is shut out."))
        link.end()
        return {"go": url_for("camera.set_up"), "message": shown(say("The link has ended."))}

    return Feature(pages)


@lru_cache(maxsize=4)
def _code(address: str) -> str:
    return segno.make(address, error="m").svg_data_uri(scale=7, light="white")
