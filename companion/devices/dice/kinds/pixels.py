"""Pixels dice, over Bluetooth LE."""

import asyncio
import struct
import threading
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

import msgspec

from companion.devices.dice.paired import Paired
from companion.devices.dice.source import Host, Offer, Part, Question, Source
from companion.devices.health import Condition, Health
from companion.engine.commands import FACES, Die, Throw
from companion.engine.errors import BadInput, Rejection
from companion.engine.words import Words, say

# bleak is loaded only once there is a die to look for.
if TYPE_CHECKING:
    from bleak import BleakClient
    from bleak.backends.device import BLEDevice
    from bleak.backends.scanner import AdvertisementData

_NEWER = "a6b9000%d-7a5a-43f2-a962-350c8edc9b5b"
_OLDER = "6e40000%d-b5a3-f393-e0a9-e50e24dcca9e"
SERVICES = {_NEWER % 1: (_NEWER % 2, _NEWER % 3), _OLDER % 1: (_OLDER % 1, _OLDER % 2)}
"""Each firmware's service, with what to listen to and what to write to."""

ROLL_STATE, ASK_ROLL_STATE, BLINK, ASK_BATTERY, BATTERY = 3, 23, 29, 33, 34
ROLLED, HANDLED, ROLLING, CROOKED, AT_REST = range(1, 6)
TYPES: dict[int, Die] = {2: "d6", 6: "d12", 8: "d6"}
BY_LEDS: dict[int, Die] = {6: "d6", 12: "d12", 21: "d6"}
"""For firmware that doesn't tell its type. A d6 with pips has an LED in each."""

COLOURS = {"red": 0xFF0000, "blue": 0x0000FF, "due": 0x303030}
GLOW, DOT = 2.0, 3.0
LOW_BATTERY = 20
LOOK_FOR, SCAN_FOR, ANSWER_WITHIN = 20.0, 4.0, 15.0

PART = say("Pixels dice")


class Pixel(msgspec.Struct, frozen=True):
    name: str
    die: Die


def advertised(advert: "AdvertisementData") -> Pixel | None:
    """Other gadgets have the older service too, and other Pixels are no d6 or d12."""
    for data in advert.manufacturer_data.values():
        if len(data) == 5 and SERVICES.keys() & set(advert.service_uuids):
            leds, kind = data[0], data[1] >> 4
            if leds in BY_LEDS and (die := TYPES.get(kind) if kind else BY_LEDS[leds]):
                return Pixel(advert.local_name or die, die)
    return None


def blink(colour: str, seconds: float) -> bytes:
    """Once, on all faces. So nothing stays lit if the table goes away."""
    fade = 255 if colour == "due" else 32
    return struct.pack(
        "<BBHIIBB", BLINK, 1, int(1000 * seconds), COLOURS[colour], 2**32 - 1, fade, 0
    )


class Link:
    """One paired die, in reach or not."""

    def __init__(self, address: str, pixel: Pixel, host: Host) -> None:
        self.pixel, self._host = pixel, host
        # Two dice may have one name.
        self.source = f"Pixels {pixel.name} ({address.replace(':', '')[-4:]})"
        self.task: asyncio.Task[None] | None = None
        self._state: int | None = None
        """None while there is no link."""
        self._met = False
        self._battery: int | None = None
        self._unstored: Words = ""
        self._dark_at = 0.0
        self._reported = self.health

    @property
    def health(self) -> Health:
        die, battery = self.pixel.die, self._battery
        said: tuple[Condition, Words, Words] = "ok", say("Ready: %(dice)s.", dice=die), ""
        if self._state is None:
            said = "absent", say("Asleep, off or out of reach."), say("Pick it up to wake it.")
        elif self._unstored:
            state = say("A throw could not be stored. %(unstored)s", unstored=self._unstored)
            said = "trouble", state, say("Throw again once that is mended.")
        elif self._state == CROOKED:
            said = "ok", say("The %(die)s lies crooked.", die=die), say("Throw it again.")
        elif battery is not None and battery <= LOW_BATTERY:
            state = say("The battery is low: %(level)s per cent.", level=battery)
            said = "trouble", state, say("Put it in its charger soon.")
        return Health(self.source, *said)

    @property
    def settled(self) -> bool:
        return self._state is not None and self._battery is not None

    async def hold(self, device: "BLEDevice") -> None:
        """From connecting until the link is lost."""
        from bleak import BleakClient

        heard = asyncio.Queue[tuple[bytes, float] | None]()
        client = BleakClient(device, lambda _: heard.put_nowait(None), timeout=ANSWER_WITHIN)
        try:
            # Each system's Bluetooth has errors of its own, and all mean: try again.
            with suppress(Exception):
                async with client:
                    await self._follow(client, heard)
        finally:
            if self._state is not None:
                self._lose()

    async def _follow(
        self, client: "BleakClient", heard: asyncio.Queue[tuple[bytes, float] | None]
    ) -> None:
        notify, write = next(SERVICES[s.uuid] for s in client.services if s.uuid in SERVICES)

        async def send(message: bytes) -> None:
            # A failed write must not cost the roll that waits in the queue.
            with suppress(Exception):
                await asyncio.wait_for(client.write_gatt_char(write, message, True), GLOW)

        async with asyncio.timeout(ANSWER_WITHIN):
            await client.start_notify(
                notify, lambda _, data: heard.put_nowait((bytes(data), monotonic()))
            )
        await send(bytes([ASK_ROLL_STATE]))
        await send(bytes([ASK_BATTERY]))
        give_up_at = monotonic() + ANSWER_WITHIN
        while self._state is not None or monotonic() < give_up_at:
            try:
                async with asyncio.timeout(0.2):
                    got = await heard.get()
            except TimeoutError:
                if self._host.due() == self.pixel.die and monotonic() > self._dark_at:
                    self._dark_at = monotonic() + GLOW
                    await send(blink("due", GLOW))
                continue
            if got is None:
                return
            if throw := self._hear(got[0]):
                await asyncio.to_thread(self._take, throw, got[1])
                if throw.dot:
                    self._dark_at = monotonic() + DOT
                    await send(blink(throw.dot, DOT))
            self._report()

    def _hear(self, message: bytes) -> Throw | None:
        """The throw that this message finishes."""
        if len(message) < 3 or message[0] not in (ROLL_STATE, BATTERY):
            return None
        if message[0] == BATTERY:
            self._battery = message[1]
            return None
        before, self._state, faces = self._state, message[1], FACES[self.pixel.die]
        resting = self._state in (ROLLED, AT_REST) and message[2] < len(faces)
        shows = faces[message[2]] if resting else None
        if before is None and (self._met or self._state == ROLLED):
            self._ask_about(shows)
        self._met = True
        # Old firmware calls any rest a roll, and all repeat their state when the face changes.
        return shows if (before, self._state) == (ROLLING, ROLLED) else None

    def _take(self, throw: Throw, heard_at: float) -> None:
        try:
            self._host.take(throw, source=self.source, serial=None, heard_at=heard_at)
        except Exception as error:
            self._unstored = error.reason if isinstance(error, Rejection) else str(error)
        else:
            self._unstored = ""

    def _lose(self) -> None:
        die = self.pixel.die
        text = (
            say("The %(die)s lost its link in mid-roll.", die=die)
            if self._state in (HANDLED, ROLLING)
            else say("The %(die)s is out of touch.", die=die)
        )
        self._state = None
        self._host.ask(self.source, Question(die, text, lasting=True))
        self._report()

    def _ask_about(self, shows: Throw | None) -> None:
        """The same face as before proves nothing: one roll in six ends so."""
        text = say("The %(die)s was out of touch.", die=self.pixel.die)
        self._host.ask(self.source, Question(self.pixel.die, text, shows))

    def _report(self) -> None:
        if self._reported != self.health:
            self._reported = self.health
            self._host.report(self._reported)


class Pixels(Source):
    """All the paired dice, since one scan must serve them all."""

    invitation = say("Look for Pixels dice")

    def __init__(self, host: Host) -> None:
        self._host = host
        self._paired = Paired(host.data, "pixels", Pixel)
        self._links: dict[str, Link] = {}
        self._strangers: dict[str, Pixel] = {}
        self._look_until = self._settled_at = 0.0
        self._health: Health | None = None
        """Of the search and the adapter, where there is something to say."""
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        self._settled_at = monotonic() + self._host.answer_within + SCAN_FOR
        try:
            self._links = {a: Link(a, pixel, self._host) for a, pixel in self._paired.all().items()}
        except BadInput as error:
            self._set(Health(PART, "trouble", error.reason))
        if self._links:
            self._begin()

    def stop(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join()
        for link in self._links.values():
            self._host.ask(link.source, None)

    def look(self) -> None:
        self._look_until = monotonic() + LOOK_FOR
        self._set(Health(PART, "absent", say("Looking…"), say("Pick each die up to wake it.")))
        self._begin()

    def fault(self) -> Health | None:
        none = Health(
            PART, "trouble", say("None is paired."), say("Pair them on the Devices page.")
        )
        return None if self._links else self._health or none

    def parts(self) -> list[Part]:
        waited = self._health is not None or monotonic() > self._settled_at
        parts = [Part(self._health)] if self._health else []
        for address, link in self._links.items():
            forget = Offer(say("Forget"), partial(self._pair, address, None))
            parts.append(Part(link.health, (forget,), settled=waited or link.settled))
        for address, pixel in self._strangers.items():
            if address not in self._links:
                state = say("A %(die)s in reach, not paired.", die=pixel.die)
                health = Health(Link(address, pixel, self._host).source, "absent", state)
                parts.append(
                    Part(health, (Offer(say("Pair"), partial(self._pair, address, pixel)),))
                )
        return parts

    def _pair(self, address: str, pixel: Pixel | None) -> None:
        self._paired.set(address, pixel)
        # Replaced whole, since the radio's thread reads it meanwhile.
        links = {known: link for known, link in self._links.items() if known != address}
        self._links = links | ({address: Link(address, pixel, self._host)} if pixel else {})

    def _begin(self) -> None:
        if not self._thread:
            self._thread = threading.Thread(
                target=lambda: asyncio.run(self._run()), name="pixels", daemon=True
            )
            self._thread.start()

    async def _run(self) -> None:
        searching, held = asyncio.create_task(self._search()), set[Link]()
        while not self._stop.is_set():
            for link in held - (held := set(self._links.values())):
                await self._let_go(link.task)
                self._host.ask(link.source, None)
            await asyncio.sleep(0.1)
        for task in (searching, *(link.task for link in held)):
            await self._let_go(task)

    @staticmethod
    async def _let_go(task: asyncio.Task[None] | None) -> None:
        if task:
            task.cancel()
            await asyncio.wait([task], timeout=GLOW)

    async def _search(self) -> None:
        while True:
            looking = monotonic() < self._look_until
            if not (looking or self._missing()):
                self._end_look()
                await asyncio.sleep(self._host.retry_after / 5)
                continue
            try:
                async with asyncio.timeout(SCAN_FOR + ANSWER_WITHIN):
                    found = await self._scan()
            except Exception as error:  # As for a link.
                self._look_until = 0
                self._set(Health(PART, "trouble" if self._links else "absent", *_no_radio(error)))
                await asyncio.sleep(4 * self._host.retry_after)
                continue
            if not looking:
                self._end_look(radio_works=True)
            for address, link in self._missing().items():
                if address in found:
                    link.task = asyncio.create_task(link.hold(found[address]))
            # A Pi's Wi-Fi shares the aerial, and BlueZ connects badly while it scans.
            await asyncio.sleep(self._host.retry_after)

    def _missing(self) -> dict[str, Link]:
        return {a: link for a, link in self._links.items() if not link.task or link.task.done()}

    async def _scan(self) -> dict[str, "BLEDevice"]:
        from bleak import BleakAdapter, BleakScanner

        # A die that a killed table left connected doesn't advertise.
        connected = await (await BleakAdapter.get()).get_connected_devices(list(SERVICES))
        found = {each.address: each for each in connected if each.address in self._missing()}
        wanted = asyncio.Event()

        def see(device: "BLEDevice", advert: "AdvertisementData") -> None:
            if device.address in self._missing():
                found[device.address] = device
                wanted.set()
            pixel = advertised(advert) if monotonic() < self._look_until else None
            if pixel and device.address not in self._links.keys() | self._strangers.keys():
                self._strangers = self._strangers | {device.address: pixel}
                self._host.report(self.parts()[-1].health)

        if not found:
            async with BleakScanner(see, list(SERVICES)):
                with suppress(TimeoutError):
                    await asyncio.wait_for(wanted.wait(), SCAN_FOR)
        return found

    def _end_look(self, *, radio_works: bool = False) -> None:
        if self._look_until:
            self._look_until = 0
            cure = say("Wake each die, and close any app that is connected to it.")
            none = Health(PART, "absent", say("No new d6 or d12 was found."), cure)
            self._set(None if self._strangers else none)
        elif radio_works and self._health and self._health.condition == "trouble":
            self._set(None)

    def _set(self, health: Health | None) -> None:
        if health != self._health:
            self._health = health
            self._host.report(health or Health(PART, "ok", say("Ready.")))


def _no_radio(error: Exception) -> tuple[Words, Words]:
    reason = getattr(getattr(error, "reason", None), "name", "")
    if reason.startswith("DENIED") or "AccessDenied" in str(error):
        cure = say("On Linux, add the user to the group bluetooth, and log in again.")
        return say("This user may not use Bluetooth."), cure
    if reason == "POWERED_OFF":
        cure = say("Switch it on. On a Pi: sudo rfkill unblock bluetooth.")
        return say("Bluetooth is switched off."), cure
    cure = say("Plug one in. On Linux it also needs BlueZ: sudo apt install bluez.")
    return say("No Bluetooth adapter answers."), cure


KIND = Pixels
