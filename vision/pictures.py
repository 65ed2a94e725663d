"""Reading and writing pictures. In memory a picture is OpenCV's: rows of BGR bytes."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, TiffTags, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from vision.errors import VisionError

# OpenCV's stubs don't say what its arrays hold, so neither can these.
Array = NDArray[Any]
Picture = NDArray[Any]

MAX_PIXELS = 65_000_000  # a phone's "64 megapixels" are 9248 × 6936, a little over
MAX_BYTES = 256 * 2**20
LONGEST_SIDE = 4096

_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"})
_HEAD = 12
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
# What undoes each EXIF orientation.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_QUARTER_TURNS = (5, 6, 7, 8)  # those that swap width and height


class _Jpeg(JpegImageFile):
    def _read_dpi_from_exif(self) -> None:
        """Pillow would refuse the whole picture over a mistyped resolution, which we never use."""


def load_picture(source: Path | bytes, *, name: str = "", longest: int = LONGEST_SIDE) -> Picture:
    """Decode a picture, upright, on white, and reduced to at most `longest` pixels a side.

    `name` is what to call it in a refusal, if not by its path.
    """
    with _opened(source, name) as image:
        scale = longest / max(image.size)
        if scale < 1:
            # A JPEG can be decoded straight to a fraction of its size, in a fraction of the memory.
            image.draft(None, (int(image.width * scale) or 1, int(image.height * scale) or 1))
        turn = _TURNS.get(_orientation(image))
        plain = _as_rgb(image)
        plain.thumbnail((longest, longest), Image.Resampling.BILINEAR)
        upright = plain if turn is None else plain.transpose(turn)
        return cv2.cvtColor(np.asarray(upright), cv2.COLOR_RGB2BGR)


def picture_size(source: Path | bytes, *, name: str = "") -> tuple[int, int]:
    """The upright width and height of a picture, before any reduction."""
    with _opened(source, name) as image:
        turned = _orientation(image) in _QUARTER_TURNS
        return (image.height, image.width) if turned else image.size


def is_picture(file: Path) -> bool:
    """By its content, whatever its ending."""
    with suppress(OSError):
        if file.is_file():  # Reading a pipe might never end.
            with file.open("rb") as stream:
                return _format(stream.read(_HEAD)) is not None
    return False


def meant_as_picture(file: Path) -> bool:
    """One that is only named like a picture is worth a complaint, where other files are skipped."""
    return file.suffix.lower() in _SUFFIXES or is_picture(file)


def encode_jpeg(picture: Picture, quality: int = 90) -> bytes:
    """Encode with colour at full resolution, which thin coloured lines need."""
    sampling = [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality, *sampling])
    return data.tobytes()


def shrink(picture: Picture, longest: int) -> Picture:
    """Reduce a picture to at most `longest` pixels a side."""
    height, width = picture.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return picture
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def shrink_to_pixels(picture: Picture, pixels: int) -> Picture:
    """Reduce a picture to at most about so many pixels, quickly and not quite smoothly."""
    while (scale := (pixels / (picture.shape[0] * picture.shape[1])) ** 0.5) < 1:
        height, width = picture.shape[:2]
        size = (max(1, int(width * max(scale, 0.5))), max(1, int(height * max(scale, 0.5))))
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)
    return picture


@contextmanager
def _opened(source: Path | bytes, name: str) -> Iterator[Image.Image]:
    name = name or (str(source) if isinstance(source, Path) else "The picture")
    too_large = VisionError("%(name)s: larger than 64 megapixels. Send a smaller copy.", name=name)
    try:
        with _stream(source, name) as stream, warnings.catch_warnings():
            # Pillow warns of odd metadata, and of sizes that are refused here anyway.
            warnings.simplefilter("ignore")
            image = _open(stream)
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise VisionError("%(name)s: not a JPEG, PNG, WebP or HEIC picture.", name=name) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if cause := getattr(error, "strerror", None):
            raise VisionError("%(name)s: %(cause)s.", name=name, cause=cause) from error
        raise VisionError("%(name)s: the picture is damaged or cut short.", name=name) from error


def _stream(source: Path | bytes, name: str) -> BinaryIO:
    size = source.stat().st_size if isinstance(source, Path) else len(source)
    if isinstance(source, Path) and not source.is_file():
        raise VisionError("%(name)s: not a file.", name=name)
    if size == 0:
        raise VisionError("%(name)s: the file is empty.", name=name)
    if size > MAX_BYTES:
        raise VisionError(
            "%(name)s: larger than %(most)s MB. Send a smaller copy.",
            name=name,
            most=MAX_BYTES // 2**20,
        )
    return source.open("rb") if isinstance(source, Path) else io.BytesIO(source)


def _format(head: bytes) -> str | None:
    if head.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if head.startswith(b"\x89PNG"):
        return "PNG"
    if head.startswith(b"RIFF") and head[8:] == b"WEBP":
        return "WEBP"
    return "HEIF" if head[4:8] == b"ftyp" and head[8:] in _HEIC_BRANDS else None


def _open(stream: BinaryIO) -> Image.Image:
    kind = _format(stream.read(_HEAD))
    stream.seek(0)
    if kind is None:
        raise UnidentifiedImageError
    if kind == "HEIF":
        from pillow_heif import register_heif_opener  # Its libraries are large, and seldom needed.

        register_heif_opener()
    return _Jpeg(stream) if kind == "JPEG" else Image.open(stream, formats=(kind,))


def _orientation(image: Image.Image) -> int:
    """The EXIF orientation, whatever state the other tags are in; 1, upright, if it is lost."""
    if image.format == "PNG":
        image.load()  # Its tags may follow its pixels.
    # Pillow stops at the first tag that points astray, so the table is walked here.
    exif = image.info.get("exif") or b""
    with suppress(struct.error, TypeError):
        tiff = exif.removeprefix(b"Exif\0\0")
        order = "<" if tiff.startswith(b"II") else ">"
        (table,) = struct.unpack_from(f"{order}I", tiff, 4)
        for row in range(struct.unpack_from(f"{order}H", tiff, table)[0]):
            tag, kind, _, value = struct.unpack_from(f"{order}HHIH", tiff, table + 2 + 12 * row)
            if tag == ExifTags.Base.Orientation and kind == TiffTags.SHORT:
                return int(value)
    # It may be in XMP, or stored as another type. What Pillow raises on bad tags is not listed.
    with suppress(Exception):
        return int(image.getexif()[ExifTags.Base.Orientation])
    return 1


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white, not scale it.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert("RGB")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    clear = image if image.mode == "RGBA" else image.convert("RGBA")
    white = Image.new("RGB", image.size, "white")
    white.paste(clear, mask=clear)
    return white
