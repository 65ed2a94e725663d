import io
import struct
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

from vision.errors import VisionError
from vision.pictures import load_picture, picture_size


def encoded(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def red_left():
    image = Image.new("RGB", (64, 32), "blue")
    image.paste("red", (0, 0, 32, 32))
    return image


def png_claiming(width, height):
    data = encoded(red_left(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_each_format_comes_upright_and_in_bgr(kind):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise
    data = encoded(red_left(), kind, exif=exif)
    picture = load_picture(data)
    assert picture.shape == (64, 32, 3)
    assert picture_size(data) == (32, 64)
    assert np.allclose(picture[8, 16], (0, 0, 255), atol=12)
    assert np.allclose(picture[56, 16], (255, 0, 0), atol=12)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("L", 90, "JPEG", 90),
        ("I;16", 90 * 257, "PNG", 90),
        ("1", 1, "PNG", 255),
        ("CMYK", (0, 0, 0, 255), "JPEG", 0),
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("LA", (0, 128), "PNG", 127),
        ("RGBA", (0, 0, 0, 0), "WEBP", 255),
    ],
)
def test_grey_and_transparent_pictures_come_on_white(mode, colour, kind, expected):
    picture = load_picture(encoded(Image.new(mode, (16, 16), colour), kind))
    assert picture.shape == (16, 16, 3)
    assert np.allclose(picture, expected, atol=2)


def test_a_phones_64_megapixels_are_read_and_reduced():
    data = encoded(Image.new("L", (9248, 6936), 77), "JPEG")
    assert load_picture(data, longest=1000).shape == (750, 1000, 3)
    assert picture_size(data) == (9248, 6936)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"hello", "not a JPEG, PNG, WebP or HEIC"),
        (encoded(red_left(), "GIF"), "not a JPEG, PNG, WebP or HEIC"),
        (encoded(Image.effect_noise((200, 200), 50), "JPEG")[:4000], "damaged"),
        (encoded(Image.effect_noise((200, 200), 50), "PNG")[:4000], "damaged"),
        (png_claiming(8200, 8200), "larger than 64 megapixels"),
        (png_claiming(100_000, 100_000), "larger than 64 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, data, cause):
    (tmp_path / "it.jpg").write_bytes(data)
    with pytest.raises(VisionError, match=rf"it\.jpg: .*{cause}"):
        load_picture(tmp_path / "it.jpg")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(VisionError, match="No such file"):
        load_picture(tmp_path / "gone.jpg")
    with pytest.raises(VisionError, match="not a file"):
        load_picture(tmp_path)


def test_heic_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(VisionError, match=r"extra 'heic'.*\[heic\]"):
        load_picture(b"\0\0\0\x18ftypheic" + bytes(40))


def test_heic_is_read_with_the_extra():
    heif = pytest.importorskip("pillow_heif", reason="needs the extra 'heic'")
    data = io.BytesIO()
    heif.from_pillow(red_left()).save(data)
    assert np.allclose(load_picture(data.getvalue())[16, 8], (0, 0, 255), atol=12)
