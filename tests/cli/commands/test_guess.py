import json
import os
import subprocess
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import cv2
import pytest
from click.testing import CliRunner

from companion.cli.main import main
from tests.support.cameras.camera import CARDS, art
from tests.support.cameras.photos import spread_photo
from tests.support.server import COMPANION
from tests.support.shared import shared


@pytest.fixture
def guess(tmp_path):
    def run(photo, names: bytes):
        (tmp_path / "names.txt").write_bytes(names)
        words = ["cards", "guess", str(photo), "--names", str(tmp_path / "names.txt"), "--json"]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return run


@pytest.fixture
def photo(tmp_path):
    covers = [art("Rat Man 4"), cv2.rotate(art("The Troll 2"), cv2.ROTATE_180), art("Bicyclops 5")]
    cv2.imwrite(str(tmp_path / "photo.jpg"), spread_photo(covers, 3, size=(1200, 600)))
    return tmp_path / "photo.jpg"


def names_in(result):
    assert result.exit_code == 0, result.output
    line = json.loads(result.stdout)
    assert line.keys() == {"photo", "cards", "ms"}
    assert all(len(card["corners"]) == 4 and len(card["names"]) <= 3 for card in line["cards"])
    return [card["names"] for card in line["cards"]]


def test_cards_are_named_either_way_up_and_one_that_is_on_no_list_is_not(reader, guess, photo):
    listed = "\r\n\r\n".join(f" {card} " for card in CARDS.titles if "Bicyclops" not in card)
    found = names_in(guess(photo, listed.encode("utf-16")))
    assert [names[:1] for names in found] == [["Rat Man 4"], ["The Troll 2"], []]


def test_a_real_card_is_named_by_its_title(reader, guess):
    real = shared("photos", "mtg-tmikonen")
    truth = json.loads((real / "truth.json").read_text())["photos"]["geyser_twister_fireball.jpg"]
    listed = "\n".join(file.stem for file in (real / "refs").iterdir())
    found = names_in(guess(real / "photos" / "geyser_twister_fireball.jpg", listed.encode()))
    assert [names[0] for names in found if names] == truth


@pytest.mark.parametrize(
    ("names", "cause"), [(b"\n  \n", "no names"), (b"Rat Man 1\n" + b"x" * 300, "line 2")]
)
def test_a_list_that_is_none_is_refused(guess, photo, names, cause):
    result = guess(photo, names)
    assert result.exit_code == 2
    assert "names.txt" in result.stderr
    assert cause in result.stderr


class Hub(BaseHTTPRequestHandler):
    """Serves each file as its own path, with the headers that the hub's client asks for."""

    def __init__(self, status, *arguments):
        self.status = status
        super().__init__(*arguments)

    def do_HEAD(self):
        if self.status is None:
            return  # The connection is dropped.
        self.send_response(self.status)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", f'"{len(self.path):040}"')
        self.send_header("Content-Length", str(len(self.path)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.path.encode())


def get_reader(tmp_path, status):
    with HTTPServer(("127.0.0.1", 0), partial(Hub, status)) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        own = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path / "hf"),
        }
        environment = {**os.environ, **own, "no_proxy": "127.0.0.1"}
        command = [*COMPANION, "cards", "get-reader"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        hub.shutdown()
    return done


def test_the_model_is_fetched_from_its_makers_or_the_cause_is_named(tmp_path, guess, photo):
    refused = get_reader(tmp_path, 403)
    assert refused.returncode == 2
    assert "403 Forbidden." in refused.stderr
    assert "COMPANION_READER" in refused.stderr

    offline = get_reader(tmp_path, None)
    assert offline.returncode == 2
    assert "Retrying" not in offline.stderr

    assert get_reader(tmp_path, 200).returncode == 0
    fetched = sorted(file.read_text() for file in tmp_path.glob("no-reader/*/inference.*"))
    assert fetched == [
        "/PaddlePaddle/PP-OCRv6_small_det_onnx/resolve/main/inference.onnx",
        "/PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/main/inference.onnx",
        "/PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/main/inference.yml",
    ]
    damaged = guess(photo, b"Rat Man 4")
    assert damaged.exit_code == 2
    assert "inference.onnx is damaged" in damaged.stderr
