"""The camera and dice that the host chose on the tablet, as the flags would name them."""

import re
import threading
from collections.abc import Sequence
from pathlib import Path

import msgspec

from companion.devices.camera import Camera
from companion.devices.camera.check import STREAM_FORM, source_named
from companion.devices.camera.shots import PART as CAMERA
from companion.devices.dice.all_dice import KINDS, NO_DICE, OFF
from companion.devices.dice.serial_ports import named_ports
from companion.devices.hardware import Hardware
from companion.devices.health import Health
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import say
from companion.storage.files import NewerFormat, read_json, saving, write_whole

FILE_NAME = "devices.json"
SECRET = "camera.secret"
"""A stream's address may hold a password, so it is kept apart, and out of backups."""
STREAM = "stream"
FORMAT = 1
MOST_DICE = 16

# No folder or video: whoever holds the tablet may not look through the computer's pictures.
_LIVE = re.compile(
    r"(?i:([0-9]{1,3}|picamera)(:[0-9]+x[0-9]+)?|\w+://.{1,2000})|/dev/(video[0-9]+|v4l/by-\w+/[^/]+)"
)
_FLAGGED = say("That was set when the table was started, and can't be changed here.")


class Stored(msgspec.Struct, frozen=True):
    format: int = FORMAT
    camera: str = ""
    dice: tuple[str, ...] = ()
    """With none, every kind is looked for."""


def read_stored(file: Path) -> Stored:
    try:
        return read_json(file, Stored, FORMAT)
    except (FileNotFoundError, NotADirectoryError):
        return Stored()
    except (OSError, UnicodeError, msgspec.DecodeError) as error:
        why = getattr(error, "strerror", None) or str(error)
        raise BadInput.say("%(file)s: It can't be read (%(why)s).", file=file, why=why) from None


def _checked_camera(typed: str) -> str:
    if typed and not (typed.isprintable() and _LIVE.fullmatch(typed)):
        raise BadInput.say("Give a camera's number, or an address that starts http:// or rtsp://.")
    if typed:
        try:
            source_named(typed)
        except BadInput:
            raise BadInput(STREAM_FORM) from None
    return typed


def _checked_dice(typed: Sequence[str]) -> tuple[str, ...]:
    if len(typed) > MOST_DICE or any(len(each) > 250 for each in typed):
        raise BadInput.say("Name at most %(most)s ports, by their short names.", most=MOST_DICE)
    return tuple(map(str, named_ports(typed)))


class Chosen:
    """A flag wins. A part whose setting can't be used is off, and `troubles` says why."""

    def __init__(self, data: Path, camera_flag: str | None, dice_flag: Sequence[str]) -> None:
        self.data, self._file, self._secret = data, data / FILE_NAME, data / SECRET
        self.camera_is_flagged, self.dice_are_flagged = camera_flag is not None, bool(dice_flag)
        self.camera, self.dice = camera_flag or "", tuple(dice_flag)
        if dice_flag and not {OFF, "pixels"} & set(dice_flag):
            self.dice += ("pixels",)  # Naming a port shuts out only the other ports.
        self.read()

    def read(self) -> None:
        troubles, cure = [], say("It is off until it is chosen anew in Settings.")
        if not self.camera_is_flagged:
            try:
                self.camera = _checked_camera(self._stored_camera())
            except BadInput as error:
                self.camera = ""
                troubles.append(Health(CAMERA, "trouble", error.reason, cure))
        if not self.dice_are_flagged:
            try:
                self.dice = _checked_dice(read_stored(self._file).dice)
            except BadInput as error:
                self.dice = (OFF,)
                troubles.append(Health(NO_DICE.part, "trouble", error.reason, cure))
        self.troubles = troubles

    def store_camera(self, typed: str) -> None:
        if self.camera_is_flagged:
            raise Refusal(_FLAGGED)
        camera, before = _checked_camera(typed.strip()), self._to_change()
        if is_stream := "://" in camera:
            write_whole(self._secret, msgspec.json.encode(Stored(camera=camera)), private=True)
        self._write(Stored(FORMAT, STREAM if is_stream else camera, before.dice))
        if not is_stream:
            with saving(self._secret):
                self._secret.unlink(missing_ok=True)

    def store_dice(self, typed: Sequence[str]) -> None:
        if self.dice_are_flagged:
            raise Refusal(_FLAGGED)
        dice = _checked_dice(list(dict.fromkeys(filter(None, map(str.strip, typed))))) or (OFF,)
        # A port that is named is opened before a search can come upon it.
        dice = () if set(dice) == KINDS.keys() else tuple(sorted(dice, key=KINDS.__contains__))
        self._write(Stored(FORMAT, self._to_change().camera, dice))

    def _stored_camera(self) -> str:
        camera = read_stored(self._file).camera
        if camera == STREAM and not (camera := read_stored(self._secret).camera):
            raise BadInput.say("A stream's address may hold a password, so a backup lacks it.")
        return camera

    def _to_change(self) -> Stored:
        try:
            return read_stored(self._file)
        except NewerFormat:
            raise
        except BadInput:
            return Stored()

    def _write(self, stored: Stored) -> None:
        write_whole(self._file, msgspec.json.encode(stored))


class Devices:
    """Keeps the running devices as the data folder says."""

    def __init__(self, chosen: Chosen, camera: Camera, hardware: Hardware) -> None:
        self.chosen, self.camera, self.hardware = chosen, camera, hardware
        self.changing = threading.RLock()
        self._camera_in_use = chosen.camera if chosen.camera_is_flagged else ""
        self._dice_in_use = chosen.dice

    def take_effect(self) -> None:
        """A part whose setting is as it was is not disturbed."""
        with self.changing:
            chosen = self.chosen
            chosen.read()
            if chosen.camera != self._camera_in_use and self.camera.counts:
                self._camera_in_use = chosen.camera
                self.camera.use_source(source_named(chosen.camera) if chosen.camera else None)
            if chosen.dice != self._dice_in_use:
                self._dice_in_use = chosen.dice
                self.hardware.dice.choose([])
                self.hardware.dice.choose(named_ports(chosen.dice or list(KINDS)))
            self.hardware.rewire()

    def health(self) -> list[Health]:
        troubles = self.chosen.troubles
        off = {trouble.part for trouble in troubles}
        running = [*self.hardware.health(), self.camera.health()]
        return [*troubles, *(h for h in running if h.condition != "absent" or h.part not in off)]
