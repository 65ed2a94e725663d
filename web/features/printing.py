"""“Things to print”: each kit as a PDF, from the owner's edition."""

from collections.abc import Mapping
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request

from companion.engine.errors import BadInput
from companion.engine.words import Words, say
from companion.printing.booklet import PAPERS, Booklet
from companion.printing.kits import Kit, Order
from web.features import Feature
from web.serving.bodies import attachment

_LINK = (say("Things to print"), "printing.page")


def feature(data: Path, kits: Mapping[str, Kit]) -> Feature:
    pages = Blueprint("printing", __name__, url_prefix="/print")

    def booklet_or_why_not(kit: Kit) -> tuple[Booklet | None, Words]:
        try:
            return kit.booklet(data), ""
        except BadInput as error:
            return None, error.reason

    @pages.get("")
    def page() -> str:
        offered = [(name, kit, *booklet_or_why_not(kit)) for name, kit in kits.items()]
        return render_template("printing.html", kits=offered, papers=PAPERS)

    @pages.get("/<paper>/<kit>.pdf")
    def download(paper: str, kit: str) -> Response:
        if kit not in kits or paper not in PAPERS:
            abort(404)
        asked = request.args
        order = Order(
            asked.get("players", type=int), tuple(asked.getlist("part")), "low-ink" in asked
        )
        return attachment(kits[kit].pdf(data, paper, order), f"{kit}-{paper}.pdf")

    return Feature(pages, links=(_LINK,), home_links=(_LINK,))
