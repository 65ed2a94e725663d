"""The Settings pages over real devices and storage, without a server's start-up."""

from contextlib import ExitStack

import pytest

from companion.cli.service import common_features
from companion.devices.camera import Camera
from companion.devices.camera.child import Child
from companion.devices.chosen import Chosen, Devices
from companion.devices.hardware import Hardware
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from tests.support.games import PLUGINS
from tests.support.pi_programs import StandIns, wait_for_the_join
from web import settings
from web.access import path_for
from web.app import create_app
from web.serving.stream import Streams
from web.settings.report import Recent


class Tablet:
    def __init__(self, table, parts, camera_flag=(), dice_flag=()):
        self.data, self.keys, self.recent = table.journal.path.parent, Keys(table.journal), Recent()
        chosen = Chosen(self.data, camera_flag, dice_flag)
        camera = parts.enter_context(Camera(table, self.data, camera_flag, counts=(5, 5)))
        hardware = parts.enter_context(Hardware.real(table, self.data, chosen.dice, print, list))
        self.devices = Devices(chosen, camera, hardware)
        self.devices.take_effect()
        features = common_features(table, self.data, hardware, camera)
        features.append(settings.feature(table, self.keys, self.devices, self.recent, list))
        box = OwnersBox(table, self.data, has_camera=lambda: False)
        self.app = create_app(PLUGINS, table, self.keys, box, Streams(table), features)
        self.client, self.root = self.app.test_client(), path_for(self.keys.host())

    def page(self, name=""):
        answer = self.client.get(f"{self.root}settings{name}")
        assert answer.status_code == 200
        return answer.text

    def post(self, name, status=200, **fields):
        answer = self.client.post(f"{self.root}settings{name}", data=fields)
        assert answer.status_code == status, answer.text
        return answer.json if answer.is_json else answer.text


@pytest.fixture
def start(table, monkeypatch):
    """Each call is a restart."""
    monkeypatch.setattr("companion.devices.dice.serial_ports.comports", list)
    # No camera is opened here: the first evening's test takes the pictures.
    monkeypatch.setattr(Child, "start", lambda child: None)
    with ExitStack() as parts:
        yield lambda **flags: parts.close() or Tablet(table, parts, **flags)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    stand_ins = StandIns(tmp_path / "bin")
    monkeypatch.setenv("PATH", str(stand_ins.folder))
    monkeypatch.setenv("COMPANION_PI", "1")
    monkeypatch.setattr("companion.devices.pi.wifi._LAST_WORDS", 0)
    yield stand_ins
    wait_for_the_join()  # Before the real programs are back on PATH.
