"""Scripts and updates find an element by its id, so no page may have one twice."""

from collections import Counter

import pytest

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.finger import Page
from web.access import path_for
from web.app import create_app
from web.serving.stream import Streams


@pytest.mark.parametrize("game_id", ["bag-or-basket", "bagged-and-boarded"])
def test_no_id_is_on_a_page_twice(table, tmp_path, game_id):
    game, keys = GAMES[game_id], Keys(table.journal)
    dealer = OwnersBox(table, tmp_path, has_camera=False)
    client = create_app(PLUGINS, table, keys, dealer, Streams(table)).test_client()
    people = PLUGINS[game_id].people(Seating(Level.REFEREE, PLAYERS[:4]), 1)
    table.start(game, people.setup)
    links = [path_for(keys.host()), path_for(keys.seat(table.snapshot().live.id, 1))]
    kinds = set()
    for played in play_out(game, people, most=120):
        table.submit(played.command)
        for link in () if type(played.command) in kinds else links:
            ids = Counter(each.get("id") for each in Page(client.get(link).text).elements)
            assert ids["board"] == 1
            assert [name for name, count in ids.items() if name and count > 1] == []
        kinds.add(type(played.command))
