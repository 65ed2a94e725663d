"""The devices page, the fairness page, and the dice and lamps under the shared screen."""

from collections.abc import Callable, Iterable, Sequence

from flask import Blueprint, g, render_template, request

from companion.devices.dice.fairness import tallies
from companion.devices.dice.source import Part
from companion.devices.hardware import Hardware
from companion.devices.health import Health
from companion.engine.commands import FACES, Die
from companion.engine.words import Words, say
from companion.plugin import Plugins
from companion.table.table import Table
from web.features import Feature
from web.pages.dashboard import live_game


def feature(
    table: Table, hardware: Hardware, plugins: Plugins, others: Sequence[Callable[[], Health]] = ()
) -> Feature:
    """`others` tell the health of further devices, such as the camera, for the devices page."""
    pages = Blueprint("dice", __name__)

    def places() -> Sequence[Words]:
        live = g.snapshot.live
        return plugins[live.game.id].lamps(live.setup.edition) if live else ()

    @pages.app_template_global()
    def offered_dice() -> Iterable[Die]:
        """A game that has none lets any be thrown, to see its face."""
        live = g.snapshot.live
        return plugins[live.game.id].dice(live.setup.edition) or FACES

    @pages.get("/devices")
    def devices() -> str:
        return render_template(
            "dice/devices.html",
            parts=[*hardware.parts(), *(Part(health()) for health in others)],
            invitations=None if table.virtual else hardware.dice.invitations(),
            places=places(),
        )

    @pages.post("/devices/<int:key>")
    def accept(key: int) -> dict[str, object]:
        hardware.dice.accept(key)
        return {}

    @pages.get("/devices/question")
    def question() -> str:
        return render_template("dice/question.html", questions=hardware.questions.open(g.snapshot))

    @pages.post("/devices/question")
    def dismiss() -> dict[str, object]:
        hardware.questions.ask(request.args.get("source", ""), None)
        return {}

    @pages.get("/fairness")
    def fairness() -> str:
        return render_template("dice/fairness.html", tallies=tallies(table.face_counts()))

    def panel() -> str:
        live = live_game()
        return render_template(
            "dice/panel.html",
            parts=hardware.health(),
            dice=hardware.dice.health(),
            questions=hardware.questions.open(g.snapshot),
            uses_dice=bool(live.status.due or live.head.last_throw),
            status=live.status,
            places=places(),
        )

    links = ((say("Devices"), "dice.devices"), (say("Are the dice fair?"), "dice.fairness"))
    return Feature(pages, links=links, home_links=links[:1], panel=panel)
