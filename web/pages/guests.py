"""Two links that anybody in the room may have: one picks a free seat, and one only looks."""

from flask import Blueprint, abort, g, redirect, render_template, request, url_for

from companion.archive.keeping import check_colour, rename
from companion.engine.errors import Refusal
from companion.engine.seats import Seat
from companion.engine.words import say, shown
from companion.plugin import Plugins
from companion.storage.keys import Keys
from companion.table.snapshot import LiveGame
from companion.table.table import Table
from web.access import address_for, host_only, path_for, visitor
from web.pages.dashboard import live_game

_OF_ANY_PAGE = {"static", "colours.stylesheet", "stream.events"}
_ENDPOINTS = {
    "tv": {"guests.tv", *_OF_ANY_PAGE},
    "pick": {"guests.pick", "guests.take", *_OF_ANY_PAGE},
}


def keep_to_their_page() -> None:
    guest = visitor().guest
    if guest is None or request.endpoint in _ENDPOINTS[guest]:
        return
    if request.endpoint == "dashboard.table":
        abort(redirect(url_for(f"guests.{guest}")))
    abort(403, shown(say("This link doesn't open that.")))


def blueprint(plugins: Plugins, table: Table, keys: Keys) -> Blueprint:
    pages = Blueprint("guests", __name__)

    @pages.app_template_global()
    def seats_on_offer(live: LiveGame | None) -> bool:
        """Until play begins. Taking that back doesn't offer them again."""
        if live is None or table.virtual or live.status.over:
            return False
        begins = plugins[live.game.id].begins_play
        if any(entry.command and begins(entry.command) for entry in live.head.and_earlier()):
            return False
        return not any(
            trace.count != 1 or not trace.entry.command or begins(trace.entry.command)
            for trace in live.traces()
        )

    def free_seats(live: LiveGame) -> list[Seat]:
        gone = (*live.setup.seating.bots, *live.status.left)
        return [s for s in range(len(live.players)) if s not in gone and keys.is_free(live.id, s)]

    @pages.app_template_global()
    def picking_link(live: LiveGame) -> str:
        return address_for(keys.guest("pick", live.id))

    @pages.get("/sheet/tv")
    def tv_link() -> str:
        host_only()
        return render_template("guests/tv_link.html", address=address_for(keys.guest("tv", None)))

    @pages.get("/pick")
    def pick() -> str:
        return render_template("guests/pick.html", free=free_seats(live_game()))

    @pages.post("/pick")
    def take() -> dict[str, object]:
        live, seat = live_game(), request.form.get("seat", type=int)
        if visitor().guest != "pick":
            abort(403, shown(say("A seat is picked by the QR code on the table's screen.")))
        if not seats_on_offer(live):
            raise Refusal.say("Play has begun. Ask the host for your seat's link.")
        if seat is None or seat not in free_seats(live):
            raise Refusal.say("That seat isn't free. The host can free it.")
        name = live.players[seat]
        if colour := request.form.get("colour"):
            check_colour(colour)
            if colour in live.colours and colour != live.colours[seat]:
                raise Refusal.say("Somebody has just taken that colour.")
        key = keys.pick(live.id, seat)
        table.note(str(say("A phone took %(name)s's seat.", name=name)))
        if colour:
            rename(table, live.id, seat, name, colour)
        return {"go": path_for(key), "replace": True}

    @pages.get("/tv")
    def tv() -> str:
        live = g.snapshot.live
        return render_template("guests/tv.html", view=live and live.view(None))

    return pages
