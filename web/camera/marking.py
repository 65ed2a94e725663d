"""The camera's set-up page: the live picture, what is wrong with it, and where the zones are."""

from collections import defaultdict
from functools import partial

import msgspec
from flask import Response, g, render_template, request
from msgspec import Struct

from companion.devices.camera import Camera
from companion.devices.camera.coverage import Feed
from companion.devices.camera.entering.reconcile import tracked_rows
from companion.devices.camera.worker import Worker
from companion.devices.camera.zones.marks import Marks
from companion.devices.camera.zones.patch_places import propose_patches
from companion.engine.errors import Refusal
from companion.engine.words import say, shown
from companion.table.snapshot import LiveGame
from vision.locate.picture_faults import Fault
from vision.readings import MIN_CARD_WIDTH, Corners
from web.camera.collection import Collection
from web.camera.routes import blueprint, jpeg
from web.features import Feature
from web.serving.bodies import posted

ADVICE = {
    Fault.DARK: say("Too dark. Bring a lamp nearer."),
    Fault.BRIGHT: say("So bright that pale print is lost. Use less light, or less exposure."),
    Fault.GREY: say("The picture is in grey. Cards need one in colour."),
    Fault.BLURRED: say("Blurred. Focus the camera, wipe its lens, or raise it a little."),
    Fault.GLARE: say("Glare on a card. Move the lamp to one side."),
    Fault.SMALL: say(
        "The cards are too small: each needs %(least)s pixels across. Bring the camera nearer.",
        least=MIN_CARD_WIDTH,
    ),
}


class _Marking(Struct):
    rows: Marks | None = None
    patches: dict[int, Corners] | None = None
    game: str | None = None


def feature(camera: Camera, collection: Collection) -> Feature:
    pages = blueprint("camera", "/camera")
    pages.add_app_template_global(partial(_by_trouble, camera), "displays_by_trouble")
    pages.add_app_template_global(_players, "may_have_patches")

    def asked_for() -> Feed | None:
        key = request.args.get("camera")
        return next((f for f in camera.feeds if f.key == key), None) if key else camera.main

    def feed() -> Feed:
        if not ((found := asked_for()) and found.source):
            raise Refusal.say("There is no camera.")
        return found

    @pages.get("")
    def set_up() -> str:
        live, chosen = g.snapshot.live, asked_for() or camera.main
        rules, rows = tracked_rows(live)
        troubles, here = camera.patch_troubles(), camera.patches_in(chosen)
        titles = [shown(title) for title in collection.row_titles()]
        return render_template(
            "camera/set_up.html",
            camera=camera,
            feed=chosen,
            titles=titles,
            untracked=rules and not rows,
            players=_players(),
            troubles=troubles,
            setup={
                "titles": titles,
                "counts": camera.counts,
                "rows": camera.rows_in(chosen),
                "needsRows": not camera.has_rows,
                "game": live.id if live else "",
                "players": _players(),
                "patches": here,
                "elsewhere": [seat for seat in troubles if seat not in here],
            },
        )

    @pages.get("/picture.jpg")
    def picture() -> Response:
        return jpeg(feed().child.ask(Worker.picture, 1280))

    @pages.get("/advice")
    def advice() -> dict[str, object]:
        faults = feed().child.ask(Worker.faults)
        return {
            "advice": [shown(ADVICE[fault]) for fault in faults],
            "rows": camera.rows_in(feed()),
            "patches": camera.patches_in(feed()),
        }

    @pages.get("/proposal")
    def proposal() -> dict[str, object]:
        return {"rows": feed().child.ask(Worker.proposal, camera.counts)}

    @pages.get("/patches")
    def patches() -> dict[str, object]:
        """For these seats, round the rows as the page has them. Or else as in the last game."""
        rows = msgspec.json.decode(request.args.get("rows", "[]"), type=Marks)
        seats = sorted(set(request.args.getlist("seat", int)))[: len(_players())]
        earlier = camera.earlier_patches_in(feed(), _players())
        if earlier and "or-earlier" in request.args:
            return {"patches": {s: earlier[s] for s in seats if s in earlier}, "earlier": True}
        proposed = propose_patches(rows, seats)
        if seats and not proposed:
            raise Refusal.say("The rows fill this picture. Raise the camera, or add another.")
        return {"patches": proposed}

    @pages.post("/rows")
    def mark() -> dict[str, object]:
        marking, live = posted(_Marking), g.snapshot.live
        if marking.patches is not None and marking.game != (live and live.id):
            raise Refusal.say("Another game is on the table now. Open this page again.")
        camera.mark_zones(feed(), marking.rows, marking.patches)
        return {}

    @pages.post("/mirror")
    def mirror() -> dict[str, object]:
        camera.mirror(feed())
        return {}

    links = ((say("Camera"), "camera.set_up"),)
    return Feature(pages, links=links, home_links=links)


def _players() -> tuple[str, ...]:
    """Those who may have a patch of table."""
    live: LiveGame | None = g.snapshot.live
    return live.players if live and live.game.patch_rules and not live.status.over else ()


def _by_trouble(camera: Camera) -> dict[str, list[str]]:
    """The players, by what keeps their displays from being read, if anything."""
    troubles, names = camera.patch_troubles(), defaultdict[str, list[str]](list)
    for seat, name in enumerate(_players() if troubles else ()):
        names[shown(troubles.get(seat, say("Not marked.")))].append(name)
    return names
