"""The cameras and dice that the host chose on the tablet, as the flags would name them."""

import re
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from companion.devices.camera import Camera
from companion.devices.camera.check import STREAM_FORM, source_named
from companion.devices.camera.coverage import MOST_CAMERAS
from companion.devices.camera.sources.shots import PART as CAMERA
from companion.devices.dice.all_dice import KINDS, NO_DICE, OFF
from companion.devices.dice.serial_ports import named_ports
from companion.devices.hardware import Hardware
from companion.devices.health import Health
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import Words, say
from companion.storage.files import NewerFormat, read_json, reading, write_whole

FILE_NAME = "devices.json"
SECRET = "camera.secret"
"""A stream's address may hold a password, so it is kept apart, and out of backups."""
STREAM = "stream "
FORMAT = 1
MOST_DICE = 16

# No folder or video: whoever holds the tablet may not look through the computer's pictures.
_LIVE = re.compile(
    r"(?i:([0-9]{1,3}|picamera)(:[0-9]+x[0-9]+)?|\w+://.{1,2000})|/dev/(video[0-9]+|v4l/by-\w+/[^/]+)"
)
_FLAGGED = say("That was set when the table was started, and can't be changed here.")


class Stored(msgspec.Struct, frozen=True, omit_defaults=True):
    format: int
    cameras: tuple[str, ...] = ()
    """A stream is the word and a tag, under which the secret file has its address."""
    dice: tuple[str, ...] = ()
    """With none, every kind is looked for."""
    addresses: dict[str, str] = {}


def read_stored(file: Path) -> Stored:
    with reading(file), suppress(FileNotFoundError, NotADirectoryError):
        return read_json(file, Stored, FORMAT)
    return Stored(FORMAT)


def _checked_camera(typed: str) -> str:
    if not (typed.isprintable() and _LIVE.fullmatch(typed)):
        raise BadInput.say("Give a camera's number, or an address that starts http:// or rtsp://.")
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

    def __init__(self, data: Path, camera_flag: Sequence[str], dice_flag: Sequence[str]) -> None:
        self.data, self._file, self._secret = data, data / FILE_NAME, data / SECRET
        self.camera_is_flagged, self.dice_are_flagged = bool(camera_flag), bool(dice_flag)
        self.cameras = dict(zip(camera_flag, camera_flag, strict=True))
        """Each as `--camera` takes it, by its stored name."""
        self.dice = tuple(dice_flag)
        if dice_flag and not {OFF, "pixels"} & set(dice_flag):
            self.dice += ("pixels",)  # Naming a port shuts out only the other ports.
        self.read()

    def read(self) -> None:
        troubles: list[Health] = []

        @contextmanager
        def or_off(part: Words) -> Iterator[None]:
            try:
                yield
            except BadInput as error:
                cure = say("It is off until it is chosen anew in Settings.")
                troubles.append(Health(part, "trouble", error.reason, cure))

        if not self.camera_is_flagged:
            cameras = {}
            with or_off(CAMERA):
                for name in read_stored(self._file).cameras[:MOST_CAMERAS]:
                    with or_off(CAMERA):
                        cameras[name] = _checked_camera(self._source_of(name))
            self.cameras = cameras
        if not self.dice_are_flagged:
            dice: tuple[str, ...] = (OFF,)
            with or_off(NO_DICE.part):
                dice = _checked_dice(read_stored(self._file).dice)
            self.dice = dice
        self.troubles = troubles

    def add_camera(self, typed: str) -> None:
        source = _checked_camera(typed.strip())
        name = STREAM + secrets.token_hex(4) if "://" in source else source
        self._store_cameras(
            self.cameras | ({} if source in self.cameras.values() else {name: source})
        )

    def drop_cameras(self, names: Sequence[str]) -> None:
        self._store_cameras({name: s for name, s in self.cameras.items() if name not in names})

    def _store_cameras(self, cameras: dict[str, str]) -> None:
        if self.camera_is_flagged:
            raise Refusal(_FLAGGED)
        dice = self._to_change().dice
        addresses = {name: source for name, source in cameras.items() if name != source}
        if addresses or self._secret.exists():
            secret = msgspec.json.encode(Stored(FORMAT, addresses=addresses))
            write_whole(self._secret, secret, private=True)
        self._write(Stored(FORMAT, tuple(cameras), dice))

    def store_dice(self, typed: Sequence[str]) -> None:
        if self.dice_are_flagged:
            raise Refusal(_FLAGGED)
        dice = _checked_dice(list(dict.fromkeys(filter(None, map(str.strip, typed))))) or (OFF,)
        # A port that is named is opened before a search can come upon it.
        dice = () if set(dice) == KINDS.keys() else tuple(sorted(dice, key=KINDS.__contains__))
        self._write(Stored(FORMAT, self._to_change().cameras, dice))

    def _source_of(self, name: str) -> str:
        if not name.startswith(STREAM):
            return name
        if address := read_stored(self._secret).addresses.get(name):
            return address
        raise BadInput.say("A stream's address may hold a password, so a backup lacks it.")

    def _to_change(self) -> Stored:
        try:
            return read_stored(self._file)
        except NewerFormat:
            raise
        except BadInput:
            return Stored(FORMAT)

    def _write(self, stored: Stored) -> None:
        write_whole(self._file, msgspec.json.encode(stored))


class Devices:
    """Keeps the running devices as the data folder says."""

    def __init__(self, chosen: Chosen, camera: Camera, hardware: Hardware) -> None:
        self.chosen, self.camera, self.hardware = chosen, camera, hardware
        self.changing = threading.RLock()
        self._dice_in_use = chosen.dice

    def take_effect(self) -> None:
        """A part whose setting is as it was is not disturbed."""
        with self.changing:
            chosen = self.chosen
            chosen.read()
            if chosen.dice != self._dice_in_use:
                self._dice_in_use = chosen.dice
                self.hardware.dice.choose([])
                self.hardware.dice.choose(named_ports(chosen.dice or list(KINDS)))
            self.hardware.rewire()
            if self.camera.counts and not chosen.camera_is_flagged:
                sources = tuple(map(source_named, chosen.cameras.values()))
                if sources != self.camera.named:
                    self.camera.use_sources(sources)

    def add_camera(self, typed: str) -> None:
        with self.changing:
            self.camera.check_room()
            self.chosen.add_camera(typed)

    def restored(self) -> None:
        """The restore itself has succeeded, whatever a camera makes of it."""
        with suppress(BadInput, Refusal):
            self.camera.reload()
        with suppress(Refusal):
            self.take_effect()

    def health(self) -> list[Health]:
        troubles = self.chosen.troubles
        off = {trouble.part for trouble in troubles}
        running = [*self.hardware.health(), self.camera.health()]
        running += [feed.health for feed in self.camera.feeds if feed is not self.camera.main]
        return [*troubles, *(h for h in running if h.condition != "absent" or h.part not in off)]
