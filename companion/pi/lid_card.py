"""The card for the box lid: all that it takes to reach a Pi with no screen."""

import io
from dataclasses import dataclass

import segno
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from segno.helpers import make_wifi_data

from companion.pi.choices import HOTSPOT_ADDRESS, Choices

# Small enough, and far enough from the edges, for A4 and for Letter.
WIDTH, HEIGHT = 180 * mm, 118 * mm
CODE = 42 * mm


@dataclass(frozen=True)
class Code:
    heading: str
    content: str
    caption: tuple[str, ...]


def codes_for(choices: Choices, path: str, hostname: str, address: str) -> list[Code]:
    """`path` has the host's key. `address` is the Pi's on the network where it is now."""

    def link(heading: str, host: str) -> Code:
        origin = f"http://{host}:{choices.port}"
        return Code(heading, origin + path, (origin, path))

    at_home = link("At home", f"{hostname}.local")
    if not choices.hotspot:
        return [at_home, link("If that doesn't open", address)]
    wifi = Code(
        "Away: 1. Join the Wi-Fi",
        make_wifi_data(choices.ssid, choices.password, "WPA"),
        (choices.ssid, choices.password),
    )
    return [wifi, link("2. Open the table", HOTSPOT_ADDRESS), at_home]


def lid_card(codes: list[Code]) -> bytes:
    """A PDF of one page."""
    pdf = io.BytesIO()
    page = Canvas(pdf, pagesize=A4)
    page.setTitle("Tabletop companion: the card for the box lid")
    page.translate((A4[0] - WIDTH) / 2, A4[1] - HEIGHT - 35 * mm)
    page.setDash(3, 3)
    page.roundRect(0, 0, WIDTH, HEIGHT, 4 * mm)
    _line(page, "Tabletop companion", WIDTH / 2, 103 * mm, "Helvetica-Bold", 22)
    opening = "Plug the Pi in, give it two minutes, then point the tablet's camera here."
    _line(page, opening, WIDTH / 2, 95 * mm, "Helvetica", 11)
    for place, code in enumerate(codes):
        middle = 3 * mm + (WIDTH - 6 * mm) * (place + 0.5) / len(codes)
        _line(page, code.heading, middle, 83 * mm, "Helvetica-Bold", 12)
        _draw_code(page, code.content, middle - CODE / 2, 35 * mm)
        for row, text in enumerate(code.caption):
            size = min(10, 50 * mm / page.stringWidth(text, "Courier", 1))
            _line(page, text, middle, (27 - 4.5 * row) * mm, "Courier", size)
    for row, text in enumerate(
        (
            "If the tablet says that the Wi-Fi has no internet, stay connected all the same.",
            "Whoever opens these links is the host. Players join from Menu, Seats and phones.",
        )
    ):
        _line(page, text, WIDTH / 2, (12 - 4.5 * row) * mm, "Helvetica", 9)
    page.save()
    return pdf.getvalue()


def _line(page: Canvas, text: str, middle: float, y: float, font: str, size: float) -> None:
    page.setFont(font, size)
    page.drawCentredString(middle, y, text)


def _draw_code(page: Canvas, content: str, left: float, bottom: float) -> None:
    rows = segno.make_qr(content, error="m").matrix
    module = CODE / len(rows)
    # One path, so that no viewer shows hairlines between the modules.
    path = page.beginPath()
    for down, row in enumerate(rows, 1):
        for across, dark in enumerate(row):
            if dark:
                path.rect(left + across * module, bottom + CODE - down * module, module, module)
    page.drawPath(path, stroke=0, fill=1)
