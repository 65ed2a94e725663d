"""Pixels dice below bleak: a D-Bus of our own, and on it what BlueZ would show of them.

It follows BlueZ's doc/org.bluez.{Adapter,Device,GattCharacteristic}.rst, and the dice's firmware.
"""

import asyncio
import os
import shutil
import struct
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self
from unittest import mock

import pytest
from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

ADAPTER = "/org/bluez/hci0"
DEVICE, CHARACTERISTIC = "org.bluez.Device1", "org.bluez.GattCharacteristic1"
MANAGER, PROPERTIES = "org.freedesktop.DBus.ObjectManager", "org.freedesktop.DBus.Properties"
NEWER = [f"a6b9000{n}-7a5a-43f2-a962-350c8edc9b5b" for n in (1, 2, 3)]
OLDER = [f"6e40000{n}-b5a3-f393-e0a9-e50e24dcca9e" for n in (1, 1, 2)]
ROLLED, HANDLED, ROLLING, CROOKED, AT_REST = 1, 2, 3, 4, 5

_CONFIG = """<busconfig><listen>{address}</listen><auth>EXTERNAL</auth><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""
_SIGNATURES = {bool: "b", str: "s", list: "as", bytes: "ay", int: "n", dict: "a{qv}"}


def _typed(values: dict[str, Any]) -> dict[str, Variant]:
    return {
        name: Variant("o" if str(value).startswith("/org") else _SIGNATURES[type(value)], value)
        for name, value in values.items()
    }


class Pixel:
    """A die in the tester's hand. Faces count from 1."""

    def __init__(self, bluez: "BlueZ", name: str, leds: int, kind: int, *, old: bool) -> None:
        self._bluez, self.name, self.leds, self.kind, self.old = bluez, name, leds, kind, old
        self.address = f"C0:DE:00:00:00:{len(bluez.dice) + 1:02X}"
        self.path = f"{ADAPTER}/dev_{self.address.replace(':', '_')}"
        self.uuids = OLDER if old else NEWER
        self.state, self.face, self.battery = ROLLED if old else AT_REST, 1, 80
        self.in_reach, self.connected, self.notifying = True, False, False
        self.blinks: list[int] = []
        """Their colours."""

    def move(self, *states: int, face: int | None = None) -> None:
        def change() -> None:
            for n, state in enumerate(states, 1):
                self.state = ROLLED if self.old and state == AT_REST else state
                self.face = face if face and n == len(states) else self.face
                self.answer(bytes([23]))

        self._bluez.do(change)

    def roll(self, face: int) -> None:
        self.move(HANDLED, ROLLING, ROLLED, face=face)

    def drain(self, level: int) -> None:
        self.battery = level
        self._bluez.do(lambda: self.answer(bytes([33])))

    def vanish(self) -> None:
        """It sleeps, or is out of reach, until `in_reach` is set."""
        self.in_reach = False
        self._bluez.do(lambda: self._bluez.disconnect(self))

    def answer(self, message: bytes) -> None:
        if message[0] == 29:
            self.blinks.append(struct.unpack("<BBHIIBB", message)[3])
        reply = {23: [3, self.state, self.face - 1], 33: [34, self.battery, 0]}.get(message[0])
        if reply and self.notifying:
            self._bluez.change(f"{self.path}/service000a/char000b", Value=bytes(reply))


class BlueZ:
    def __init__(self, folder: Path) -> None:
        self.address = f"unix:path={folder}/bus"
        (folder / "bus.conf").write_text(_CONFIG.format(address=self.address))
        command = ["dbus-daemon", f"--config-file={folder}/bus.conf", "--print-address"]
        self._daemon = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert self._daemon.stdout
        self._daemon.stdout.readline()
        self.dice: list[Pixel] = []
        self._objects: dict[str, tuple[str, dict[str, Any]]] = {
            ADAPTER: ("org.bluez.Adapter1", {"Powered": True, "Roles": ["central"]})
        }
        self._scanning: set[str] = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._join(), self._loop).result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.do(self._bus.disconnect)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        with self._daemon:
            self._daemon.terminate()

    def add(self, name: str, leds: int, kind: int = 0, *, old: bool = False) -> Pixel:
        self.dice.append(Pixel(self, name, leds, kind, old=old))
        return self.dice[-1]

    def power(self, on: bool) -> None:
        self.do(lambda: self.change(ADAPTER, Powered=on))

    def do(self, action: Callable[[], object]) -> None:
        async def act() -> None:
            action()

        asyncio.run_coroutine_threadsafe(act(), self._loop).result()

    def change(self, path: str, **values: Any) -> None:
        interface, held = self._objects[path]
        held.update(values)
        self._signal(
            path, PROPERTIES, "PropertiesChanged", "sa{sv}as", interface, _typed(values), []
        )

    def disconnect(self, die: Pixel) -> None:
        if die.connected:
            die.connected = die.notifying = False
            self.change(die.path, ServicesResolved=False, Connected=False)

    async def _join(self) -> None:
        self._bus = await MessageBus(self.address).connect()
        self._bus.add_message_handler(self._called)
        await self._bus.request_name("org.bluez")
        self._advertise()

    def _signal(self, path: str, interface: str, name: str, signature: str, *body: Any) -> None:
        self._bus.send(Message.new_signal(path, interface, name, signature, list(body)))

    def _show(self, path: str, interface: str, **values: Any) -> None:
        if path not in self._objects:
            self._objects[path] = interface, values
            added = {interface: _typed(values)}
            self._signal("/", MANAGER, "InterfacesAdded", "oa{sa{sv}}", path, added)

    def _advertise(self) -> None:
        self._loop.call_later(0.02, self._advertise)
        for die in self.dice:
            if self._scanning and die.in_reach and not die.connected:
                names = {"Address": die.address, "Name": die.name, "Alias": die.name}
                self._show(
                    die.path, DEVICE, **names, Adapter=ADAPTER, UUIDs=die.uuids[:1],
                    Connected=False, ServicesResolved=False, Paired=False,
                )  # fmt: skip
                data = bytes([die.leds, die.kind << 4 | 1, die.state, die.face - 1, die.battery])
                self.change(die.path, RSSI=-60, ManufacturerData={0xFFFF: Variant("ay", data)})

    def connect(self, die: Pixel) -> None:
        die.connected, service = True, f"{die.path}/service000a"
        self.change(die.path, Connected=True)
        self._show(service, "org.bluez.GattService1", UUID=die.uuids[0], Device=die.path)
        for name, uuid, flag in zip("bd", die.uuids[1:], ("notify", "write"), strict=True):
            self._show(
                f"{service}/char000{name}", CHARACTERISTIC, UUID=uuid, Service=service, Flags=[flag]
            )
        self.change(die.path, ServicesResolved=True)

    def _called(self, call: Message) -> Message | None:
        if call.message_type != MessageType.METHOD_CALL:
            return None
        assert call.path and call.sender  # noqa: PT018
        die = next((die for die in self.dice if call.path.startswith(die.path)), None)
        match call.member, call.path[-8:]:
            case "GetManagedObjects", _:
                objects = {path: {i: _typed(values)} for path, (i, values) in self._objects.items()}
                return Message.new_method_return(call, "a{oa{sa{sv}}}", [objects])
            case "SetDiscoveryFilter", _:
                pass
            case "StartDiscovery", _ if call.sender not in self._scanning:
                self._scanning.add(call.sender)
            case "StopDiscovery", _:
                self._scanning.discard(call.sender)
            case "Connect", _ if die and die.in_reach:
                self.connect(die)
            case "Disconnect", _ if die:
                self.disconnect(die)
            case "StartNotify", "char000b" if die and die.connected:
                die.notifying = True
            case "WriteValue", "char000d" if die and die.connected:
                die.answer(bytes(call.body[0]))
            case _:
                return Message.new_error(call, "org.bluez.Error.Failed", "Not connected")
        return Message.new_method_return(call)


@contextmanager
def own_bluez() -> Iterator[BlueZ]:
    """Meanwhile it is the system's Bluetooth, for this process and those that it starts."""
    if not shutil.which("dbus-daemon"):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("NO D-BUS: run scripts/dbus.sh")
    with (
        tempfile.TemporaryDirectory() as folder,
        BlueZ(Path(folder)) as bluez,
        mock.patch.dict(os.environ, DBUS_SYSTEM_BUS_ADDRESS=bluez.address),
    ):
        yield bluez
