import codecs
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from companion.engine.errors import BadInput
from companion.engine.typed_files import LARGEST_FILE, convert, parse_toml
from companion.storage.files import read_toml

TEXT = 'name = "Zoë"\ncash = "35¢"\n'


class Pet(Struct, forbid_unknown_fields=True):
    legs: int
    kind: Literal["cat", "guinea_pig"] = "cat"
    toys: tuple[str, ...] = ()


class Home(Struct, forbid_unknown_fields=True):
    pets: tuple[Pet, ...]


def home(text):
    file = parse_toml(text.encode(), "home.toml")
    with file.blamed():
        return convert(file.data, Home)


@pytest.mark.parametrize(
    "raw",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252")),
        codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        'Name = " Zoe\u0308 "\nCASH = "35¢"'.encode(),
        "name = “Zoë”\ncash\u00a0= 35¢  # no quotes".encode(),
    ],
)
def test_however_it_was_saved_it_reads_the_same(raw):
    assert parse_toml(raw, "x").data == {"name": "Zoë", "cash": "35¢"}


def test_curly_quotes_inside_good_text_are_kept():
    assert parse_toml('a = "“Al”"\nb = 0,35'.encode(), "x").data == {"a": "“Al”", "b": "0,35"}


def test_a_choice_forgives_typing():
    assert home('[[pets]]\nlegs = "4"\nkind = "Guinea Pig"') == Home((Pet(4, "guinea_pig"),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[pets]]\nlegs = 4\n\n[[pets]]\nlgs = 4", "line 5, pets.2.lgs: .* mean “legs”"),
        ("[[pets]]\nlegs = 4.5", "line 2, pets.1.legs: Expected a whole number"),
        ('[[pets]]\nlegs = 4\ntoys = [\n"ball",\n7,\n"rope",\n]', "line 5, pets.1.toys.2: "),
        ("# mine\n[[pets]]\n", "line 2, pets.1: The key “legs” is missing"),
        ('[[pets]]\nlegs = 4\nkind = "bat"', "line 3, pets.1.kind: .* mean “cat”"),
        ("[[pets]]\nlegs = four", "line 2: “legs = four” isn't TOML"),
        ("[[pets]]\ntoys = [", "line 2: "),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(text, message):
    with pytest.raises(BadInput, match=f"^home.toml, {message}"):
        home(text)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"#" * (LARGEST_FILE + 1), "256 KB"),
        (b"a = " + b"[" * 100_000, "nested"),
        (b"a = " + b"[" * 20 + b"]" * 20, "nested"),
        (b"a." * 100_000 + b"a = 1", "nested"),
        (b"a = " + b"9" * 10_000, "digits"),
        (b"a = 0x" + b"f" * 10_000, "digits"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0\0", "plain text"),
        (b"name = 1\nName = 2", "twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_past_a_limit_or_ambiguous_is_refused(raw, cause):
    with pytest.raises(BadInput, match=cause):
        parse_toml(raw, "x")


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(BadInput, match=f"{tmp_path.name}.*can't be read"):
        read_toml(tmp_path / name)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.binary(max_size=30) | st.text('ab=[]{}".,\n#“$1 ', max_size=30).map(str.encode))
def test_any_bytes_give_a_table_or_a_message(raw):
    try:
        outcome = parse_toml(raw, "x").data
    except BadInput as error:
        outcome = str(error)
    assert isinstance(outcome, dict) or outcome.startswith(("x: ", "x, line "))


@pytest.mark.parametrize("name", ["Zoë", "José", "Bjørn"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_accent_in_a_short_file_is_read_as_it_was_typed(encoding, name):
    raw = f'[[players]]\nname="{name}"\n'.encode(encoding)
    assert parse_toml(raw, "sheet").data == {"players": [{"name": name}]}
