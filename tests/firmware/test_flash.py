"""`companion dice flash` and the real mpremote, against MicroPython behind a pty."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import firmware
from companion.cli.main import main
from companion.devices.dice import flash
from companion.devices.dice.serial_ports import PICO, UsbPort
from companion.engine.errors import BadInput
from tests.devices.bench import Socket
from tests.support.dice.pico import STAND_INS, Pico


@pytest.mark.usefixtures("micropython")
def test_a_board_is_flashed_then_updated_and_its_own_program_kept(tmp_path):
    (tmp_path / "main.py").write_text("print('a weather station')")
    with Pico(files=tmp_path) as pico:

        def flashed():
            pico.power_on(STAND_INS / "raw_repl.py")
            result = CliRunner().invoke(main, ["dice", "flash", "--dice", pico.port])
            assert result.output.endswith("Ready: d6 and d12.\n"), result.output
            return result.output

        assert "Kept the board's own main.py as main.py.old" in flashed()
        (tmp_path / "firmware/faces.py").write_text("raise ValueError('an older firmware')")
        assert "Kept" not in flashed()
    assert (tmp_path / "main.py.old").read_text() == "print('a weather station')"
    source = Path(firmware.__file__).with_name("faces.py")
    assert (tmp_path / "firmware/faces.py").read_bytes() == source.read_bytes()


def test_a_board_without_micropython_is_told_how_to_get_it(monkeypatch):
    monkeypatch.setattr(flash, "PATIENCE", 0.3)
    with Socket() as board, pytest.raises(BadInput, match="hold BOOTSEL"):
        flash.flash_firmware(board.port)


def test_it_never_guesses_which_board_is_meant():
    a, b, arduino = UsbPort("a", PICO), UsbPort("b", PICO), UsbPort("c", (0x2341, 0x43))
    assert flash.only_pico(lambda: [arduino, b]) == "b"
    with pytest.raises(BadInput, match="Several Picos"):
        flash.only_pico(lambda: [a, b])
    with pytest.raises(BadInput, match="No Pico"):
        flash.only_pico(lambda: [arduino])
