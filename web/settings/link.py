"""A new link for the host, in two steps, so that no lost answer can lock the host out."""

from flask import Blueprint, Response, jsonify, render_template, request

from companion.engine.words import say, shown
from companion.storage.keys import Keys
from web.access import address_for, leave_way_back, path_for


def add_to(pages: Blueprint, keys: Keys, on_pi: bool) -> None:
    @pages.post("/link")
    def offer_link() -> Response:
        key = keys.offer()
        sheet = render_template(
            "settings/link.html", key=key, address=address_for(key), on_pi=on_pi
        )
        response = jsonify(sheet=sheet)
        leave_way_back(response, keys.host(), key)
        return response

    @pages.post("/link/use")
    def use_link() -> dict[str, object]:
        keys.take_up(key := request.form["key"])
        message = shown(say("This is the new link. The old one has ended."))
        return {"go": f"{path_for(key)}settings", "replace": True, "message": message}
