"""The cards for a Pi with no screen: the guests' one for the box lid, and the host's."""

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

_STAY = "If it says that the Wi-Fi has no internet, stay connected all the same."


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
    wifi = _wifi("Away: 1. Join the Wi-Fi", choices)
    return [wifi, link("2. Open the table", HOTSPOT_ADDRESS), at_home]


def guests_card(choices: Choices) -> bytes:
    """It holds no link."""
    seat = "Then scan your seat's code, which the host shows under Menu, Seats and phones."
    if not choices.hotspot:
        return _card("Tabletop companion", "Join the Wi-Fi that the host's tablet is on.", [], seat)
    opening = "If the host's tablet is on this Wi-Fi, point your phone's camera here."
    return _card("Tabletop companion", opening, [_wifi("Join the Wi-Fi", choices)], _STAY, seat)


def hosts_card(codes: list[Code]) -> bytes:
    return _card(
        "The host's card",
        "Plug the Pi in, give it two minutes, then point the tablet's camera here.",
        codes,
        _STAY,
        "Keep this card out of the box: whoever opens its links is the host.",
    )


def _wifi(heading: str, choices: Choices) -> Code:
    content = make_wifi_data(choices.ssid, choices.password, "WPA")
    return Code(heading, content, (choices.ssid, choices.password))


def _card(title: str, opening: str, codes: list[Code], *closing: str) -> bytes:
    """A PDF of one page."""
    pdf = io.BytesIO()
    page = Canvas(pdf, pagesize=A4)
    page.setTitle(title)
    page.setAuthor("Tabletop companion")
    page.translate((A4[0] - WIDTH) / 2, A4[1] - HEIGHT - 35 * mm)
    page.setDash(3, 3)
    page.roundRect(0, 0, WIDTH, HEIGHT, 4 * mm)
    _line(page, title, WIDTH / 2, 103 * mm, "Helvetica-Bold", 22)
    _line(page, opening, WIDTH / 2, 95 * mm, "Helvetica", 11)
    for place, code in enumerate(codes):
        middle = 3 * mm + (WIDTH - 6 * mm) * (place + 0.5) / len(codes)
        _line(page, code.heading, middle, 83 * mm, "Helvetica-Bold", 12)
        _draw_code(page, code.content, middle - CODE / 2, 35 * mm)
        for row, text in enumerate(code.caption):
            size = min(10, 50 * mm / page.stringWidth(text, "Courier", 1))
            _line(page, text, middle, (27 - 4.5 * row) * mm, "Courier", size)
    for row, text in enumerate(closing):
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
