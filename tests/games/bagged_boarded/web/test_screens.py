"""Each screen with six long names: on a tablet in the light, and a small phone in the dark."""

from playwright.sync_api import expect

from tests.games.bagged_boarded.web.playing import start
from tests.support.access import check_screen
from tests.support.browser import scrolls_sideways, tap


def test_every_screen_can_be_read_and_tapped(run_server, open_page):
    server = run_server("serve")
    tablet = open_page(server.link)
    start(tablet, "Referee", [letter * 24 for letter in "WMOQHN"], "Fan Club: Monster Comics")
    phone = open_page(server.post("seats/0/link")[1]["link"], 360, 740, color_scheme="dark")

    def send(kind, **fields):
        status, answer = server.post("api/command", {"command": {"type": kind, **fields}})
        assert status == 200, answer

    def check(lowest=None):
        entry = str(server.state()["entry"])
        for page in (tablet, phone):
            expect(page.locator("#board")).to_have_attribute("data-entry", entry)
            check_screen(page)
        if lowest:
            box = tablet.locator(lowest).bounding_box()
            assert box["y"] + box["height"] <= 768
        for width, height in ((360, 740), (768, 1024), (1024, 768)):
            tablet.set_viewport_size({"width": width, "height": height})
            assert not scrolls_sideways(tablet)

    check(".checklist")
    send("FinishSetup")
    send("FinishDraft")
    for seat in range(6):
        send("Claim", seat=seat, action=("mail_order", "sell")[seat // 3], row=seat % 3)
    check("#actions")
    for seat, player in enumerate(server.state()["view"]["players"]):
        send("DoChores", seat=seat, cubes=player["cubes"])
    check("#player-0")

    send("StepDown", level="scorekeeper")
    check(".hand-over")
    send("EndDay")
    send("Sign", seat=0, cards=["Rat Man 1", "The Incredible Hawk 6"])
    send("Display", seat=0, hero="Rat Man", cards=["Rat Man 1", "Rat Man 2", "Rat Man 3"])
    send("Grade", seat=0, hero="Rat Man", no_fee=True)
    send("KeepSuperpower", seat=0, hero="Rat Man", name="Electric Scooter")
    tap(phone, "Add as bagged", phone.locator("#overlay [data-value='\"Bicyclops 1\"']"), "Done")
    check("#player-3")
    tap(phone, "Rules")
    check_screen(phone)
    tap(phone, "Close")

    send("EndGame")
    for seat in range(6):
        send("DeclareComics", seat=seat, zone="bagged")
    check(".guesses")
    for _ in server.state()["status"]["assumed"]:
        tap(tablet, tablet.get_by_text("Can't check now").first)
    check(".ranking")
