"""Any phone as the camera: the host's page with its QR code, and the phone's own small server."""

from urllib.parse import urlsplit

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

    def chosen() -> str:
        name = request.args.get("phone")
        return next((key for key, each in link.switchboards.items() if each.name == name), "")

    @pages.get("")
    def show() -> str:
        links = link.switchboards
        key = chosen() or next(iter(links), "")
        address = key and link.address(key, tablets_host())
        return render_template(
            "phone/link.html",
            phones=list(links.values()),
            phone=links.get(key),
            address=address,
            unreachable=link.only_on_this_machine,
        )

    @pages.post("")
    def make() -> dict[str, object]:
        key = link.open(tablets_host(), another="another" in request.args)
        page = url_for("phone.show", phone=link.switchboards[key].name)
        return {"link": link.address(key, tablets_host()), "go": page}

    @pages.post("/end")
    def end() -> dict[str, object]:
        confirm(say("That ends the camera's link for good: a phone that has it is shut out."))
        link.end(chosen())
        return {"go": url_for("camera.set_up"), "message": shown(say("The link has ended."))}

    return Feature(pages)
