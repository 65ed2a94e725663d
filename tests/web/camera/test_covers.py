import re
from random import Random
from urllib.parse import urljoin
from urllib.request import urlopen

import msgspec

from companion.engine.commands import EndGame
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.journal import Journal
from companion.table.table import Table
from tests.support.games import GAMES
from tests.support.server import fetch


def test_a_replay_names_another_editions_heroes_and_has_no_broken_picture(tmp_path, run_server):
    shipped = GAME.default_edition()
    renamed = msgspec.json.encode(shipped).replace(b"Rat Man", b"Bat Boy")
    edition = msgspec.json.decode(renamed, type=type(shipped))
    dealt = {"publishers": ("Monster Comics", "New World Comics", "Oddball Press")}
    seating = Seating(Level.SCOREKEEPER, ("Ana", "Ben"), camera=True)
    with Journal(tmp_path / "data", GAMES) as journal:
        table = Table(journal)
        table.start(GAME, GAME.prepare(seating, edition, dealt, Random(1)))
        table.submit(c.SetSlot("loose", 1, "Bat Boy 1"))
        table.submit(c.SetSlot("loose", 2, "Gorgonzilla 1"))
        table.submit(EndGame())
        for seat in (0, 1):
            table.submit(c.DeclareComics(seat, "bagged"))
        game = table.snapshot().live.id
    link = run_server("serve").link
    page = fetch(f"{link}games/{game}/replay?at=2")[1]
    assert '<span class="cover">Bat Boy 1</span>' in page
    (picture,) = re.findall(r'<img[^>]* src="([^"]*)"', page)
    with urlopen(urljoin(link, picture)) as cover:
        assert cover.headers["Content-Type"] == "image/jpeg"
