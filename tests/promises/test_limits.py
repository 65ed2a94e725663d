"""Input past a limit is refused by a process that has little memory and little time."""

import http.client
import resource
import struct
import subprocess
import zlib
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.support.server import COMPANION

GIGABYTE = 1024**3


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (GIGABYTE, GIGABYTE))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def png_that_claims(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes(99))) + chunk(b"IEND")
    )


SCORE = ("score", "sheet.toml")
IMPORT = ("games", "import", "game.json")
ENROL = ("cards", "enrol", "cards", "--deck", "box")
RESTORE = ("games", "restore")


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        (SCORE, "sheet.toml", None),
        (SCORE, "sheet.toml", b"players = " + b"[" * 50_000),
        (SCORE, "data/editions/bagged-and-boarded.toml", None),
        (RESTORE, "data/settings.toml", None),
        (IMPORT, "game.json", None),
        (IMPORT, "game.json", b"[" * 1_000_000),
        (ENROL, "cards/card.png", None),
        (ENROL, "cards/card.png", png_that_claims(40_000)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_huge_or_deep_file_is_refused_by_name(tmp_path, command, name, content):
    (tmp_path / "sheet.toml").write_text('[[players]]\nname = "Ana"\n')
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    with (tmp_path / name).open("wb") as file:
        # With no content it is 4 GB of nothing, which takes no room on the disk.
        file.write(content) if content else file.truncate(4 * GIGABYTE)
    done = subprocess.run(
        [*COMPANION, *command, "--data", "data"],
        cwd=tmp_path,
        preexec_fn=capped,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2, done.stderr
    assert name in done.stderr
    assert "Traceback" not in done.stderr


def test_a_huge_upload_is_refused_before_it_is_sent(run_server):
    server = run_server("serve")
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as client:
        headers = {"Content-Length": str(GIGABYTE // 2)}
        client.request("POST", urlsplit(server.link).path + "photos/read", headers=headers)
        assert client.getresponse().status == 413
