"""Getting a player to their own page: by a QR code, or by opening the seat on the tablet."""

from typing import TypedDict, cast

from flask import Blueprint, Response, abort, g, jsonify, render_template, request, url_for

from companion.engine.commands import Join
from companion.engine.errors import Refusal
from companion.engine.seats import Seat
from companion.engine.words import say, shown
from companion.storage.keys import Keys
from companion.table.snapshot import LiveGame
from companion.table.table import Table
from web.access import (
    address_for,
    host_only,
    leave_way_back,
    path_for,
    qr_code,
    visitor,
    wants_page,
)
from web.api.openapi import public
from web.api.play import receipt_for
from web.asking import confirm
from web.pages.dashboard import live_game

OPENED = "opened-seat"


class SeatsLink(TypedDict):
    link: str


def blueprint(table: Table, keys: Keys) -> Blueprint:
    pages = Blueprint("seats", __name__)
    pages.before_request(host_only)
    pages.add_app_template_filter(qr_code)

    @pages.before_app_request
    def close_the_seat_left_behind() -> None:
        """Or the browser's history would lead back into it, with no note in the log."""
        if visitor().seat is None and wants_page(request) and (live := table.snapshot().live):
            left = keys.visitor(request.cookies.get(OPENED, ""), live.id)
            if left and left.seat is not None:
                keys.hand_back(live.id, left.seat)

    @pages.get("/seats")
    def listing() -> str:
        live = g.snapshot.live
        seats = range(len(live.players) if live else 0)
        taken = [seat for seat in seats if not keys.is_free(live.id, seat)]
        return render_template("pages/seats.html", taken=taken)

    @pages.post("/seats/<int:seat>/open")
    def open_here(seat: Seat) -> Response:
        live = _with_seat(seat)
        name = live.players[seat]
        confirm(
            say(
                "Hand the tablet to %(name)s: that shows their secrets, and the log notes it.",
                name=name,
            )
        )
        table.note(str(say("%(name)s's seat was opened on the tablet.", name=name)))
        lent = keys.lend(live.id, seat)
        answer = jsonify(go=path_for(lent), replace=True)
        leave_way_back(answer, lent, keys.host())
        answer.set_cookie(
            OPENED, lent, path=path_for(keys.host()), httponly=True, samesite="Strict"
        )
        return answer

    @pages.post("/seats/close")
    def close() -> dict[str, object]:
        if (seat := visitor().seat) is not None:
            keys.hand_back(live_game().id, seat)
        return {"go": path_for(keys.host()), "replace": True}

    @pages.post("/seats/<int:seat>/free")
    def free(seat: Seat) -> dict[str, object]:
        live = _with_seat(seat)
        name = live.players[seat]
        confirm(
            say("That ends %(name)s's link for good: a phone that has it is shut out.", name=name)
        )
        table.note(str(say("%(name)s's link was ended.", name=name)))
        keys.free(live.id, seat)
        return {}

    @pages.post("/seats/join")
    def join() -> dict[str, object]:
        live, form = live_game(request.form["game"]), request.form
        if not live.game.takes(Join):
            raise Refusal.say("Nobody can join %(game)s late.", game=live.game.title)
        if entry := table.submit(
            Join(form["name"]), receipt=receipt_for(form.get("id"), form["name"])
        ):
            # The seat may have been another latecomer's, before an undo.
            keys.renew(live.id, len(entry.players) - 1)
        return {"go": url_for("dashboard.table")}

    @pages.post("/seats/<int:seat>/link")
    @public(flags={"renew": "The old link ends."})
    def link(seat: Seat) -> SeatsLink:
        """Give a seat's link. That is as good as opening the seat, so the log notes it."""
        live = _with_seat(seat)
        name = live.players[seat]
        told: dict[str, str] = {}
        if "renew" in request.args:
            confirm(
                say(
                    "That ends %(name)s's link for good: a phone that has it is shut out.",
                    name=name,
                )
            )
            done = say("%(name)s's seat got a new link; the old one no longer works.", name=name)
            table.note(str(done))
            key, told = keys.renew(live.id, seat), {"message": shown(done)}
        else:
            confirm(
                say(
                    "Whoever scans the link sees %(name)s's secrets, so the log notes it.",
                    name=name,
                )
            )
            table.note(str(say("%(name)s's link was shown on the tablet.", name=name)))
            key = keys.seat(live.id, seat)
        address = address_for(key)
        sheet = render_template("sheets/link.html", seat=seat, address=address)
        return cast(SeatsLink, {"link": address, "sheet": sheet, **told})

    return pages


def _with_seat(seat: Seat) -> LiveGame:
    live = live_game()
    if seat >= len(live.players):
        abort(404, shown(say("There is no such seat.")))
    return live
