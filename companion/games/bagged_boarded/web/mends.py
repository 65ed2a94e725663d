"""What a game learns of heroes and publishers goes to the owner's edition, and an undo too."""

import threading
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, Response, g, json

from companion.engine.errors import BadInput, Refusal
from companion.engine.words import say, shown
from companion.games.bagged_boarded.edition.facts import Box, Edition
from companion.games.bagged_boarded.edition.mending import soundly_mended
from companion.games.bagged_boarded.model.events import BoxMended
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.owners_editions import EditionStore
from companion.table.snapshot import LiveGame
from web.features import Feature


def feature(data: Path) -> Feature:
    pages, store, lock = Blueprint("mends", __name__), EditionStore(data), threading.Lock()
    followed: LiveGame | None = None

    @pages.after_app_request
    def keep(response: Response) -> Response:
        nonlocal followed
        if "snapshot" not in g:  # Any request will do: the camera and the buttons make none.
            return response
        with lock:
            now = g.table.snapshot().live
            if not (now and now.game is GAME):
                return response
            before = next((x for x in (followed, g.snapshot.live) if x and x.id == now.id), now)
            followed = now
            try:
                if before.head is not now.head and _to_keep(before) != _to_keep(now):
                    store.revise(GAME, lambda own: _caught_up(own, before, now))
            except BadInput as error:
                followed = before
                why = say(
                    "This game has the mend, but later games won't. %(why)s", why=error.reason
                )
                if response.is_json and before.head is g.snapshot.live.head:
                    response.set_data(json.dumps(response.get_json() | {"message": shown(why)}))
        return response

    return Feature(pages)


def _to_keep(live: LiveGame) -> Box:
    *_, start = (live.head,) if live.state.keeps_mends else live.head.and_earlier()
    state: State = start.state
    return state.edition.box


def _caught_up(own: Edition, before: LiveGame, now: LiveGame) -> Edition:
    if own.box == _to_keep(before):
        return own.with_box(_to_keep(now))
    # It has been edited or swapped since, and takes those of the new mends that fit it.
    old = set(before.head.and_earlier()) if before.state.keeps_mends else ()
    new = [entry for entry in now.head.and_earlier() if entry not in old and now.state.keeps_mends]
    for event in (event for entry in reversed(new) for event in entry.events):
        if isinstance(event, BoxMended) and event.mend.fits(own):
            with suppress(Refusal):
                own = soundly_mended(own, event.mend)
    return own
