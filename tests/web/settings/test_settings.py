"""Choices hold at once and last, flags win, and a bad one only switches its part off."""

import io
import json
import logging
import shutil
import zipfile
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Device

from companion.devices.camera.sources import found
from companion.devices.camera.sources.live import Webcam
from companion.devices.gpio import panel
from companion.engine.commands import Throw
from companion.storage.recovery.backup_file import write_backup
from companion.virtual.dice import VirtualDice
from tests.support.server import until
from tests.support.store import start_store
from web.access import path_for

STREAM = "rtsp://ana:hunter2@127.0.0.1:9/live"
PINS = {"red": "GPIO 2, 3", "blue": "7 8", "buzzer": "", "throw": "9", "undo": "none"}
PINS |= {"shutdown": "bcm10", "enabled": "on"}


def test_dice_are_taken_up_and_put_away_in_mid_game(table, start):
    start_store(table)
    tablet = start()
    with VirtualDice() as dice:
        tablet.post("/dice", dice=["usb", f" {dice.port} ", ""])
        dice.throw(Throw("d6", 2))
        tablet = start()
        dice.throw(Throw("d6", 5))
        assert table.snapshot().live.entries == 2
        assert "no baud rate" in tablet.post("/dice", 400, dice="COM3@fast")["error"]
        until(lambda: "Ready" in tablet.page())
        tablet.post("/dice", dice="")
        assert "None are looked for" in start().page()


def test_a_camera_lasts_and_its_password_goes_nowhere(start):
    tablet = start()
    for typed in (str(tablet.data), "/dev/v4l/../../home", "rtsp://ana:hunter2", "file://x"):
        assert "hunter2" not in tablet.post("/camera", 400, add=typed)["error"]
    tablet.post("/camera", add=STREAM)
    assert tablet.devices.camera.named[0].url == STREAM
    tablet = start()
    assert tablet.devices.camera.named[0].url == STREAM
    write_backup(tablet.data, backup := io.BytesIO())
    with zipfile.ZipFile(backup) as packed:
        assert "devices.json" in packed.namelist()
        assert not any(b"hunter2" in packed.read(name) for name in packed.namelist())
    assert "hunter2" not in tablet.page() + tablet.page("/camera") + tablet.post("/report")
    tablet.post("/camera", add="2")
    tablet.post("/camera", add=STREAM)
    stream, webcam = (tablet := start()).devices.camera.named
    assert (stream.url, webcam) == (STREAM, Webcam(2))
    tablet.post("/camera", drop=next(iter(tablet.devices.chosen.cameras)))
    assert tablet.devices.camera.named == (webcam,)
    assert "hunter2" not in (tablet.data / "camera.secret").read_text()
    for number, status in enumerate((200, 200, 200, 409), 3):
        tablet.post("/camera", status, add=str(number))


def test_flags_win_and_leave_the_choices_as_they_were(start, tmp_path):
    start().post("/camera", add="2")
    tablet = start(camera_flag=["5"], dice_flag=[str(tmp_path / "port")])
    assert tablet.devices.camera.named[0] == Webcam(5)
    for part in ("camera", "dice"):
        assert f"started with --{part}" in tablet.page(f"/{part}")
        tablet.post(f"/{part}", 409)
    assert start().devices.camera.named[0] == Webcam(2)


def test_format_1_still_opens(start, table):
    fixture = Path(__file__).parents[2] / "fixtures/devices-1"
    shutil.copytree(fixture, table.journal.path.parent, dirs_exist_ok=True)
    chosen = start().devices.chosen
    assert ([*chosen.cameras.values()], chosen.dice) == (
        [STREAM, "2"],
        ("d6=no-such-port@9600", "usb"),
    )


@pytest.mark.parametrize(
    ("stored", "why", "dice_stay"),
    [
        ({"cameras": ["/etc"]}, "Give a camera's number", True),
        ({"cameras": ["stream 1"]}, "a backup lacks it", True),
        ({"dice": ["d7=COM3"]}, "is no dice port", False),
        ({"dice": 7}, "can't be read", False),
        ({"format": 2}, "A newer release wrote it", False),
    ],
)
def test_a_bad_setting_switches_its_part_off_and_the_page_says_why(
    start, table, stored, why, dice_stay
):
    file = table.journal.path.parent / "devices.json"
    file.write_text(text := json.dumps({"format": 1} | stored))
    tablet = start()
    assert why in unescape(tablet.page())
    assert not tablet.devices.camera.attached
    assert bool(tablet.devices.hardware.dice.chosen) == dice_stay
    if "format" in stored:
        tablet.post("/camera", 400)
        assert file.read_text() == text
    else:
        tablet.post("/camera")
        tablet.post("/dice", dice="usb")
        assert why not in unescape(tablet.page())


def test_pins_are_mended_moved_and_tried(start, table, monkeypatch):
    monkeypatch.setattr(panel, "BLINK", 0)
    (table.journal.path.parent / "settings.toml").write_text("[gpio]\nundo = 5")
    tablet = start()
    assert "GPIO 5 can't serve both" in unescape(tablet.page("/pins"))
    assert "serve both" in tablet.post("/pins/test")["message"]
    for change, cause in [
        ({"undo": "9"}, "Undo button: GPIO 9 can't serve both"),
        ({"red": "2, 40"}, "Red lamps: “40” is no pin"),
        ({"blue": "7"}, "This row has 2 pins"),
        ({"buzzer": "loud"}, "Buzzer: "),
    ]:
        assert cause in tablet.post("/pins", 400, **PINS | change)["error"]
    tablet.post("/pins", **PINS)
    lamp = Device.pin_factory.pin(7)
    lamp.clear_states()
    assert "have just lit" in tablet.post("/pins/test")["message"]
    assert [state for _, state in lamp.states] == [False, True, False]
    start_store(table)
    Device.pin_factory.pin(9).drive_low()
    assert table.snapshot().live.entries == 1
    assert "GPIO 9, is pressed" in tablet.post("/pins/test")["message"]
    pins = start().devices.hardware.pins
    assert (pins.red, pins.buzzer, pins.undo, pins.shutdown) == ((2, 3), None, None, 10)


def test_a_new_link_ends_the_old_one_only_once_it_is_used(start, table):
    game = start_store(table).id
    tablet = start()
    seat, lent, other = (
        tablet.keys.seat(game, 0),
        tablet.keys.lend(game, 1),
        tablet.app.test_client(),
    )
    stale, key = (tablet.post("/link")["sheet"].split('value="')[1][:24] for _ in range(2))
    assert [other.get(each).status_code for each in (tablet.root, path_for(key))] == [200, 403]
    for wrong in ("", "mine", stale):
        tablet.post("/link/use", 409, key=wrong)
    tablet.post("/link/use", key=key)
    links = (
        tablet.root,
        path_for(lent),
        path_for(key),
        path_for(seat),
        path_for(seat) + "settings",
    )
    as_page = {"Accept": "text/html"}
    assert [other.get(each, headers=as_page).status_code for each in links] == [
        403,
        403,
        200,
        200,
        403,
    ]
    # Had the answer been lost, this tablet would still find its way.
    assert tablet.client.get(tablet.root, headers=as_page).location == path_for(key)
    assert start().root == path_for(key)


def test_a_report_names_a_fault_but_no_key_name_or_card(start, table):
    live = start_store(table)
    tablet, log = start(), logging.Logger("camera")
    log.addHandler(tablet.recent)
    try:
        {}[f"{live.players[0]} holds Rat Man 4"]
    except KeyError:
        log.exception("It failed on %s", "Rat Man 4")
    tablet.recent.note(f"At {tablet.root}, from {STREAM}, in /home/zoe/x")
    text = tablet.post("/report")
    for told in (
        "KeyError",
        "test_settings.py:",
        "4 players",
        "[ok] Disk",
        "tabletop-companion 0.",
    ):
        assert told in text
    for secret in (tablet.keys.host(), "hunter2", "Rat Man", "zoe", f"{live.players[0]} "):
        assert secret not in text


def test_a_pi_offers_its_webcam_by_a_lasting_name_and_none_of_its_codecs(monkeypatch, tmp_path):
    listed = [
        SimpleNamespace(index=index, name=name, path=f"/dev/video{index}", vid=vid)
        for index, name, vid in [
            (0, "rp1-cfe-csi2_ch0", None),
            (8, "C920", 1133),
            (20, "pispbe", None),
        ]
    ]
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda backend: listed)
    monkeypatch.setattr(found, "BY_ID", tmp_path)
    (lasting := tmp_path / "usb-046d_C920-video-index0").symlink_to("/dev/video8")
    assert list(found.cameras_found()) == [str(lasting), "picamera", "picamera:4608x2592"]
