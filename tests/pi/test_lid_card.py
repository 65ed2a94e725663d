import base64
import json
import re
import zlib

import cv2
import numpy as np

from companion.table.journal import Journal
from companion.table.keys import Keys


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


def test_the_card_leads_to_the_hotspot_and_the_hosts_link(pi, tmp_path):
    pi.does("install", "--hotspot", "--port", "8080")
    pi.does("card", "--out", tmp_path / "card.pdf")
    chosen = json.loads(pi.text("etc/tabletop-companion.json"))
    with Journal(pi.root / "var/lib/tabletop-companion") as journal:
        key = Keys(journal).host()
    wifi, away, home = scanned((tmp_path / "card.pdf").read_bytes())
    assert wifi == f"WIFI:T:WPA;S:{chosen['ssid']};P:{chosen['password']};;"
    assert away == f"http://10.42.0.1:8080/t/{key}/"
    assert home.endswith(f".local:8080/t/{key}/")


def test_with_no_hotspot_it_has_no_wifi(pi, tmp_path):
    pi.does("install")
    pi.does("card", "--out", tmp_path / "card.pdf")
    assert [code[:7] for code in scanned((tmp_path / "card.pdf").read_bytes())] == ["http://"] * 2


def test_no_card_without_a_table_or_a_place_for_it(pi, tmp_path):
    out = tmp_path / "nowhere/card.pdf"
    assert "No table is installed" in pi.companion("card", "--out", out).stderr
    assert "no table has run there" in pi.companion("card", "--out", out, "--data", tmp_path).stderr
    pi.does("install")
    assert f"{out}: No such file or directory." in pi.companion("card", "--out", out).stderr
