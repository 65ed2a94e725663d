"""The camera inside the real server: what it refuses, and that it ends with it."""

import subprocess
from pathlib import Path

from benchmarks.served import family
from tests.support.camera import Overhead
from tests.support.server import COMPANION, fetch, until


def test_a_source_that_is_not_there_ends_serve_with_one_message(tmp_path):
    arguments = ["--host", "127.0.0.1", "--port", "0", "--dice", tmp_path / "no-dice"]
    done = subprocess.run(
        [*COMPANION, "serve", *arguments, "--camera", "nowhere.mp4"], capture_output=True, text=True
    )
    assert done.returncode == 2
    assert "there is no file or folder “nowhere.mp4”" in done.stderr


def test_bad_requests_are_refused_and_the_child_ends_with_a_killed_server(tmp_path, run_server):
    overhead = Overhead(tmp_path, learnt=False)
    (overhead.folder / "0.jpg").write_text("no picture")
    server = run_server("serve", "--camera", overhead.folder)
    until(lambda: "0.jpg: not a JPEG" in server.output, "the unreadable picture's message")
    assert fetch(server.link + "camera/picture.jpg")[0] == 409
    stored = (server.data / "camera.json").read_bytes()
    for route, body, cause in [
        ("camera/rows", {"rows": []}, "Mark all 2 rows"),
        ("camera/rows", {"rows": [[[0, 0]] * 4] * 2}, "too small"),
        ("camera/rows", b"[" * 9999, "Expected `object`"),
        ("camera/slots/1", {"card": "Rat Mam 4"}, "Did you mean “Rat Man”"),
        ("camera/slots/1", {"card": "Rat Man 4"}, "has changed since"),
        ("camera/take", {}, "nothing that differs"),
        ("deck/forget", {"picture": "Rat Man 4"}, "has no card"),
        ("deck/use", b"deck=../elsewhere", "can't name a deck"),
        ("deck/import", b"", "Choose a file"),
        ("deck/batch/change", {"version": "old", "change": "learn"}, "have changed since"),
    ]:
        status, answer = server.post(route, body)
        assert status in (400, 409)
        assert cause in answer["error"]
    assert (server.data / "camera.json").read_bytes() == stored
    assert fetch(server.link + "covers/Rat%20Man%204.jpg")[0] == 200
    assert fetch(server.link + "covers/Rat%20Man%209.jpg")[0] == 404

    child = child_of(server)
    server.kill()
    until(lambda: not is_running(child), "the child to end")


def child_of(server):
    _, child = family(server.process.pid)
    return child.name


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False
