import base64
import json
import re
import shutil
import zlib
from pathlib import Path

import cv2
import numpy as np
import pypdfium2

from companion.storage.journal import Journal
from companion.storage.keys import Keys
from tests.printing.pages import words


def scanned(pdf):
    """The QR codes, read from a picture of the rectangles that the page fills."""
    stream = re.search(rb"stream\r?\n(.*?~>)", pdf, re.DOTALL)[1]
    page = zlib.decompress(base64.a85decode(stream, adobe=True)).decode()
    contents = []
    for path in re.findall(r"(?:(?:[\d.]+ ){4}re\s+)+", page):
        boxes = np.array(path.replace("re", "").split(), float).reshape(-1, 4)
        across, up = np.rint((boxes[:, :2] - boxes[:, :2].min(0)) / boxes[0, 2]).astype(int).T
        picture = np.full((up.max() + 9, across.max() + 9), 255, np.uint8)
        picture[up.max() - up + 4, across + 4] = 0
        large = picture.repeat(8, 0).repeat(8, 1)
        contents.append(cv2.QRCodeDetectorAruco().detectAndDecode(large)[0])
    return contents


def test_the_guests_card_has_the_wifi_and_only_the_hosts_has_the_link(pi, tmp_path):
    pi.does("install", "--hotspot", "--port", "8080")
    pi.does("card", "--out", tmp_path / "card.pdf")
    chosen = json.loads(pi.text("etc/tabletop-companion.json"))
    with Journal(pi.root / "var/lib/tabletop-companion") as journal:
        key = Keys(journal).host()
    wifi, away, home = scanned((tmp_path / "card-host.pdf").read_bytes())
    guests = (tmp_path / "card.pdf").read_bytes()
    text = words(pypdfium2.PdfDocument(guests)[0])
    assert (scanned(guests), chosen["password"] in text, key in text) == ([wifi], True, False)
    assert wifi == f"WIFI:T:WPA;S:{chosen['ssid']};P:{chosen['password']};;"
    assert away == f"http://10.42.0.1:8080/t/{key}/"
    assert home.endswith(f".local:8080/t/{key}/")


def test_with_no_hotspot_it_has_no_wifi(pi, tmp_path):
    pi.does("install")
    pi.does("card", "--out", tmp_path / "card.pdf")
    guests, hosts = (
        scanned((tmp_path / f"card{whose}.pdf").read_bytes()) for whose in ("", "-host")
    )
    assert (guests, [code[:7] for code in hosts]) == ([], ["http://"] * 2)


def test_the_cards_are_private_and_replace_only_cards(pi, tmp_path):
    pi.does("install")
    guests, hosts = tmp_path / "card.pdf", tmp_path / "card-host.pdf"
    first = Path(__file__).parents[1] / "fixtures/outputs-1/card.pdf"
    shutil.copyfile(first, guests)
    guests.chmod(0o644)
    hosts.write_text("mine")
    assert pi.companion("card", "--out", guests).exit_code == 2
    assert (guests.read_bytes(), hosts.read_text()) == (first.read_bytes(), "mine")
    hosts.unlink()
    for _ in range(2):
        pi.does("card", "--out", guests)
        assert [card.stat().st_mode & 0o777 for card in (guests, hosts)] == [0o600, 0o600]
    assert scanned(guests.read_bytes()) == []


def test_no_card_without_a_table_or_a_place_for_it(pi, tmp_path):
    out = tmp_path / "nowhere/card.pdf"
    assert "No table is installed" in pi.companion("card", "--out", out).stderr
    assert "no table has run there" in pi.companion("card", "--out", out, "--data", tmp_path).stderr
    pi.does("install")
    assert f"{out}: It can't be written (No such file" in pi.companion("card", "--out", out).stderr
