import io
import struct
import zlib
from random import Random

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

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


def exif_of(*tags, order="<"):
    """Each tag is (number, type, count, four bytes), as TIFF 6.0 lays them out."""
    head = (b"II*\0" if order == "<" else b"MM\0*") + struct.pack(f"{order}IH", 8, len(tags))
    rows = b"".join(struct.pack(f"{order}HHI4s", *tag) for tag in sorted(tags))
    return b"Exif\0\0" + head + rows + bytes(4)


def clockwise(order="<"):
    return 0x0112, 3, 1, struct.pack(f"{order}H", 6)


IN_INCHES = (0x0128, 3, 1, b"\2\0")
DAMAGED_TAGS = {
    "resolution as text": (0x011A, 2, 3, b"72"),
    "resolution as one letter": (0x011A, 2, 2, b"7"),
    "resolution as one byte": (0x011A, 1, 1, b"H"),
    "make as a number": (0x010F, 11, 1, b"\1\2\3\4"),
    "make beyond the end": (0x010F, 2, 9, b"\0\xff\xff\0"),
    "a table beyond the end": (0x8769, 4, 1, b"\0\xff\xff\0"),
    "an unknown type": (0x0100, 99, 1, b""),
}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("damage", DAMAGED_TAGS)
def test_a_picture_comes_upright_in_spite_of_a_damaged_tag(kind, order, damage):
    exif = exif_of(DAMAGED_TAGS[damage], clockwise(order), IN_INCHES, order=order)
    data = encoded(red_left(), kind, exif=exif)
    assert picture_size(data) == (32, 64)
    assert np.allclose(load_picture(data)[[8, 56], 16], [(0, 0, 255), (255, 0, 0)], atol=12)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_no_damage_to_the_tags_costs_the_picture(kind):
    whole, rng = exif_of(clockwise(), (0x011A, 5, 1, b"\x08"), IN_INCHES), Random(0)
    for _ in range(150):
        exif = bytearray(whole[: rng.choice([len(whole), rng.randrange(7, len(whole))])])
        for _ in range(3):
            exif[rng.randrange(6, len(exif))] = rng.choice([rng.randrange(13), rng.randrange(256)])
        data = encoded(red_left(), kind, exif=bytes(exif))
        assert load_picture(data).shape[1::-1] == picture_size(data)
        assert sorted(picture_size(data)) == [32, 64]


@pytest.mark.parametrize("orientation", range(10))
@pytest.mark.parametrize("kind", [3, 4], ids=["short", "long"])
def test_each_orientation_is_undone_as_pillow_undoes_it(orientation, kind):
    exif = exif_of((0x0112, kind, 1, bytes([orientation])))
    data = encoded(Image.frombytes("L", (3, 2), bytes(range(6))), "PNG", exif=exif)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    assert np.array_equal(load_picture(data)[..., 0], expected)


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


def test_heic_is_read():
    data = io.BytesIO()
    pillow_heif.from_pillow(red_left()).save(data)
    with pytest.raises(VisionError, match=r"damaged or cut short|not a JPEG"):
        load_picture(data.getvalue()[:-40])
    assert np.allclose(load_picture(data.getvalue())[16, 8], (0, 0, 255), atol=12)
