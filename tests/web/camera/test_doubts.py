"""From a patch's reading, through the reconciler and an undo, to the question on the tablet."""

import json
from contextlib import closing
from types import SimpleNamespace

from companion.devices.camera.entering.reconciler import Reconciler
from companion.engine.seats import Level
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.storage.records import HOST
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from tests.games.bagged_boarded.playing import BEN, Sitting
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.finger import Page
from vision.readings import PatchReading, Reading, Seen
from web.access import path_for
from web.app import create_app
from web.camera import doubts
from web.serving.stream import Streams


def rats(*issues):
    corners = ((0, 0), (1, 0), (1, 1), (0, 1))
    return PatchReading((tuple(Reading(Seen.CARD, corners, f"Rat Man {n}") for n in issues),))


def test_a_display_that_was_undone_or_laid_unwatched_is_only_asked_about(tmp_path):
    with Journal(tmp_path, GAMES) as journal:
        table, keys = Table(journal), Keys(journal)
        table.start(GAME, Sitting(Level.ASSISTANT, camera=True, deal=False).state.setup)
        with closing(Reconciler(table, lambda: None)) as reconciler:
            feature = doubts.feature(SimpleNamespace(reconciler=reconciler))
            dealer = OwnersBox(table, tmp_path, has_camera=True)
            app = create_app(PLUGINS, table, keys, dealer, Streams(table), [feature])
            client, link = app.test_client(), path_for(keys.host())

            def after(*readings):
                """How many comics the game has on display, and the questions' commands."""
                for reading in readings:
                    reconciler.see_patch(BEN, reading)
                asked = (
                    e for e in Page(client.get(link).text).elements if "doubt" in e.get("class", "")
                )
                return len(table.snapshot().live.state.owned), [
                    json.loads(e["data-command"]) for e in asked
                ]

            assert after(rats(), rats(1, 2)) == (0, [])
            assert after(rats(1, 2, 3)) == (3, [])
            table.undo(HOST)
            owned, (yes,) = after(rats(1, 2, 3))
            assert owned == 0
            assert client.post(f"{link}api/command", json={"command": yes}).status_code == 200
            assert after(rats(1, 2, 3, 4)) == (4, [])
            owned, (yes,) = after(None, rats(1, 2, 3, 4, 5))
            assert (owned, yes["cards"]) == (4, ["Rat Man 5"])
