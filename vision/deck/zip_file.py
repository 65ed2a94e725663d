"""A deck as one file, to keep or to give to a friend: a ZIP of pictures and their list."""

import io
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from vision.deck.store import MAX_CARDS, STORED_SIDE, Deck, Kind, Stored, check_id, to_stored
from vision.errors import VisionError
from vision.pictures import load_picture, picture_size

FORMAT = 1
MAX_FILE_BYTES = 256 * 2**20
MAX_MEMBER_BYTES = 4 * 2**20

_LIST = "deck.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class _Header(msgspec.Struct):
    format: int


class _Item(msgspec.Struct):
    kind: Kind
    id: str
    file: str


class _Contents(_Header):
    pictures: list[_Item]


def export_deck(deck: Deck) -> bytes:
    items = [
        _Item(entry.kind, entry.id, f"{number:04d}.jpg")
        for number, entry in enumerate(deck.entries(), 1)
    ]
    packed = io.BytesIO()
    listing = msgspec.json.encode(_Contents(FORMAT, items))
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(_LIST, listing)
        for item in items:
            archive.writestr(item.file, deck.jpeg(item.id, item.kind))
    if packed.tell() > MAX_FILE_BYTES or len(listing) > MAX_MEMBER_BYTES:
        raise VisionError(
            "Deck %(deck)s is too large for a file that can be imported (%(most)s "
            "MB). Copy its folder instead: %(folder)s",
            deck=repr(deck.name),
            most=MAX_FILE_BYTES // 2**20,
            folder=deck.folder,
        )
    return packed.getvalue()


def is_exported_deck(file: Path) -> bool:
    """And nothing has been added to it."""
    with suppress(VisionError, OSError, *_DAMAGE):
        if file.is_file():
            with zipfile.ZipFile(file) as archive:
                pictures = (item.file for item in _items(_member(archive, _LIST)))
                return set(archive.namelist()) == {_LIST, *pictures}
    return False


def unpack_deck(source: Path | bytes, *, name: str = "") -> list[Stored]:
    """An exported file's pictures. `name` is what to call it in a refusal, if not by its path."""
    name = name or (str(source) if isinstance(source, Path) else "The deck file")
    try:
        return _unpack(source)
    except VisionError as error:
        raise VisionError("%(name)s: %(error)s", name=name, error=error) from error
    except OSError as error:
        cause = error.strerror or VisionError("the file is damaged")
        raise VisionError("%(name)s: %(cause)s.", name=name, cause=cause) from error
    except _DAMAGE as error:
        raise VisionError("%(name)s: not an exported deck, or a damaged one.", name=name) from error


def _unpack(source: Path | bytes) -> list[Stored]:
    too_large = VisionError("larger than %(most)s MB.", most=MAX_FILE_BYTES // 2**20)
    if (source.stat().st_size if isinstance(source, Path) else len(source)) > MAX_FILE_BYTES:
        raise too_large
    with zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source)) as archive:
        items = _items(_member(archive, _LIST))
        if sum(_info(archive, item.file).file_size for item in items) > MAX_FILE_BYTES:
            raise too_large
        return [(item.kind, item.id, _picture(archive, item)) for item in items]


def _items(listing: bytes) -> list[_Item]:
    try:
        version = msgspec.json.decode(listing, type=_Header).format
        if version > FORMAT:
            raise VisionError(
                "made by a newer release (format %(version)s; this one reads %(ours)s). "
                "Upgrade to import it.",
                version=version,
                ours=FORMAT,
            )
        items = msgspec.json.decode(listing, type=_Contents).pictures
    except msgspec.DecodeError as error:
        raise VisionError("%(file)s: %(error)s.", file=_LIST, error=error) from error
    if len(items) > MAX_CARDS:
        raise VisionError("a deck holds at most %(most)s cards.", most=MAX_CARDS)
    seen = set()
    for item in items:
        check_id(item.id)
        if (item.kind, item.id) in seen:
            raise VisionError("%(file)s lists %(id)s twice.", file=_LIST, id=repr(item.id))
        seen.add((item.kind, item.id))
    return items


def _picture(archive: zipfile.ZipFile, item: _Item) -> bytes:
    data = _member(archive, item.file)
    name = f"the picture of {item.id!r}"
    if max(picture_size(data, name=name)) > STORED_SIDE:
        raise VisionError(
            "%(name)s is larger than %(most)s pixels a side.", name=name, most=STORED_SIDE
        )
    stored = to_stored(load_picture(data, name=name), name)
    # Encoding again would lose a little at every handing on.
    return data if data.startswith(b"\xff\xd8") else stored


def _member(archive: zipfile.ZipFile, file: str) -> bytes:
    info = _info(archive, file)
    # Only these two methods unpack no more than is asked for.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise VisionError("%(file)s is packed in an unusual way.", file=repr(file))
    if info.file_size > MAX_MEMBER_BYTES:
        raise VisionError(
            "%(file)s is larger than %(most)s MB.", file=repr(file), most=MAX_MEMBER_BYTES // 2**20
        )
    with archive.open(info) as member:
        return member.read(MAX_MEMBER_BYTES)


def _info(archive: zipfile.ZipFile, file: str) -> zipfile.ZipInfo:
    try:
        return archive.getinfo(file)
    except KeyError as error:
        raise VisionError(
            "not an exported deck: it has no %(file)s.", file=repr(file[:80])
        ) from error
