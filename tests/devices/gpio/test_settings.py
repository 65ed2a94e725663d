import re

import pytest

from companion.devices.gpio.settings import Pins, Settings, default_settings_text, load_settings
from companion.engine.errors import BadInput


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "settings.toml").write_text(text, encoding=encoding)
        return load_settings(tmp_path)

    return load


def test_no_file_and_the_starting_file_both_give_the_defaults(tmp_path, load):
    assert load_settings(tmp_path / "nowhere") == load(default_settings_text()) == Settings()
    assert load(re.sub(r"(?m)^# (\w+ =)", r"\1", default_settings_text())) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_pins_as_people_type_them(load, encoding):
    text = '[GPIO]\r\nBuzzer = “GPIO 12”\r\nundo = "None"\r\nshutdown = false\r\nblue = []\r\n'
    assert load(text, encoding).gpio == Pins(buzzer=12, undo=None, shutdown=None, blue=())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("buzzer = 5", r"line 2, gpio.buzzer: GPIO 5 can't serve both the throw button \(by def"),
        ("red = [2, 3, 7, 8, 9, 2]", "red.6: GPIO 2 can't serve both red lamp 1 and red lamp 6"),
        ("red = [2, 3, 7]", "This row has 3 pins, and the other 6"),
        ("undo = 40", "gpio.undo: .40. is no pin to use"),
        ("undo = 0", "is no pin to use"),
        ("undo = true", "gpio.undo: Expected a whole number"),
        ('undo = "BOARD11"', "gpio.undo: Expected a whole number"),
        ("buzer = 12", "The key .buzer. is unknown.*buzzer"),
    ],
)
def test_a_clash_or_a_slip_is_refused_with_its_place(load, line, message):
    with pytest.raises(BadInput, match=f"settings.toml, .*{message}"):
        load(f"[gpio]\n{line}\n")


def test_a_newer_format_is_refused_as_such(load):
    with pytest.raises(BadInput, match="A newer release wrote it"):
        load("format = 2\n[lasers]\non = true\n")
