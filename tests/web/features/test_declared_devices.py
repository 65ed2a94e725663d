"""Pages offer the dice, lamps and cards that a game's plug-in declares, and no others."""

import re
from dataclasses import replace
from random import Random

import pytest

from companion.devices.camera import Camera
from companion.devices.camera.errors import reason_of
from companion.devices.hardware import Hardware
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.engine.words import Language
from companion.games.bag_or_basket.plugin import PLUGIN as WITH_DICE
from companion.games.bagged_boarded.plugin import PLUGIN as WITH_CARDS
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from tests.support.games import PLUGINS
from vision.deck.zip_file import unpack_deck
from vision.errors import VisionError
from web import camera
from web.access import path_for
from web.app import create_app
from web.features import dice
from web.serving.stream import Streams


@pytest.fixture
def pages_of(tmp_path):
    """A game under way, with its plug-in as the only one."""
    with Journal(tmp_path) as journal:
        table, keys = Table(journal), Keys(journal)
        with Camera(table, tmp_path, None) as device:

            def start(plugin):
                game, plugins = plugin.game, {plugin.game.id: plugin}
                seating = Seating(Level.ASSISTANT, ("Ana", "Ben", "Cleo", "Dev"))
                table.start(game, game.prepare(seating, game.default_edition(), {}, Random(0)))
                features = [
                    dice.feature(table, Hardware(table, []), plugins),
                    *camera.features(device, tmp_path, plugins),
                ]
                dealer = OwnersBox(table, tmp_path, has_camera=False)
                client = create_app(
                    PLUGINS, table, keys, dealer, Streams(table), features
                ).test_client()
                return lambda page: client.get(path_for(keys.host()) + page)

            yield start


@pytest.mark.parametrize(
    ("declared", "offered"), [(("d6",), ["d6"]), (("d12",), ["d12"]), ((), ["d6", "d12"])]
)
def test_the_dice_sheet_offers_the_declared_dice_or_else_all(pages_of, declared, offered):
    get = pages_of(replace(WITH_CARDS, dice=lambda edition: declared))
    assert re.findall(r"what a plain (\w+) shows", get("sheet/dice").text) == offered


@pytest.mark.parametrize("places", [0, 3, 8])
def test_each_declared_place_has_a_red_and_a_blue_lamp(pages_of, places):
    get = pages_of(replace(WITH_DICE, lamps=lambda edition: ["a place"] * places))
    assert re.findall(r'class="lamp (\w+)', get("devices").text) == ["red", "blue"] * places


@pytest.mark.parametrize(("plugin", "status"), [(WITH_CARDS, 200), (WITH_DICE, 404)])
def test_the_cameras_pages_come_with_a_game_that_has_cards(pages_of, plugin, status):
    get = pages_of(plugin)
    pages = ("camera", "deck", "deck/batch", "covers/Rat Man 4.jpg")
    assert {get(page).status_code for page in pages} == {status}


def test_an_error_of_vision_is_translated_with_the_error_inside_it():
    class Bracketed(Language):
        def gettext(self, message):
            return f"[{message}]"

    no_files = b"PK\x05\x06" + bytes(18)
    with pytest.raises(VisionError) as caught:
        unpack_deck(no_files, name="100%.zip")
    told = reason_of(caught.value).translated(Bracketed())
    assert re.fullmatch(r"\[100%\.zip: \[not an exported deck: it has no '.*'\.\]\]", told)
