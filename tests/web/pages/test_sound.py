"""Sound, and keeping the screen on."""

from playwright.sync_api import expect

from tests.support.pages.browser import on_plain_http, start_game, tap
from tests.support.server import until

LISTEN = """
window.spoken = [];
speechSynthesis.speak = (utterance) => spoken.push(utterance.text);
"""

# As WebKit's SpeechSynthesis.cpp has it on iOS.
STRICT_PHONE = """
window.spoken = [];
let inTap = false, allowed = false;
for (const type of ["click", "change"]) {
    addEventListener(type, (event) => (inTap = event), true);
}
speechSynthesis.speak = ({ text }) => {
    allowed ||= inTap?.isTrusted && inTap.eventPhase !== Event.NONE;
    if (allowed && text) spoken.push(text);
};
"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def test_speech_needs_only_a_tap_on_each_page_and_no_storage(server, open_page):
    page = open_page(on_plain_http(server.link))
    page.add_init_script(STRICT_PHONE)
    start_game(page, "Bag or Basket?", "Scorekeeper", ["Ana", "Ben", "Cleo", "Dev"])
    tap(page, "Menu", "Sound and screen", "Sounds and speech", "Close")
    page.reload()
    tap(page, "Rules", "Close")
    server.post("api/throw", {"die": "d6", "face": 4})
    until(lambda: "Ana threw a 4" in page.evaluate("spoken.join()"))

    page.add_init_script(NO_STORAGE)
    page.reload()
    tap(page, "Menu", "Sound and screen", "Sounds and speech", "Keep this screen awake", "Close")
    expect(page.locator("video")).to_have_js_property("paused", False)
    server.post("api/throw", {"die": "d6", "face": 2})
    until(lambda: "threw a 2" in page.evaluate("spoken.join()"))


def test_an_entry_is_announced_once_and_only_by_the_last_device_switched_on(run_server, open_page):
    server = run_server("serve")
    tablet = open_page(on_plain_http(server.link))
    start_game(tablet, "Bag or Basket?", "Scorekeeper", ["Ana", "Ben", "Cleo", "Dev"])
    phone = open_page(server.post("seats/1/link")[1]["link"], 390, 844)

    def enter(route, body, entry):
        server.post(route, body)
        for page in (tablet, phone):
            expect(page.locator("#board")).to_have_attribute("data-entry", str(entry))

    # The table's answer to the phone is slow: it comes after the throw.
    claims = []
    phone.route("**/speaker/*", lambda route: claims.append((route, route.fetch())))
    for page in (tablet, phone):
        page.evaluate(f"() => {{ {LISTEN} }}")
        tap(page, "Menu", "Sound and screen", "Sounds and speech", "Close")
        device = page.evaluate("sessionStorage.device")
        for each in (tablet, phone):
            expect(each.locator("#cue")).to_have_attribute("data-speaker", device)
    enter("api/throw", {"die": "d6", "face": 4}, 1)
    ((claim, answer),) = claims
    claim.fulfill(response=answer)
    enter("api/undo", {}, 0)
    enter("api/redo", {}, 1)
    take = {"type": "Take", "seat": 1, "throw": 1, "stand": 16, "into": "handbag"}
    enter("api/command", {"command": take}, 2)

    assert tablet.evaluate("spoken") == ["Sound is on."]
    _, thrown, taken = phone.evaluate("spoken")
    assert "Ana threw a 4" in thrown
    assert "Ben" in taken
    assert "Seafoods" not in taken


def test_the_film_that_keeps_a_screen_awake_plays_until_it_is_switched_off(run_server, open_page):
    page = open_page(on_plain_http(run_server("serve").link))
    assert page.evaluate("navigator.wakeLock") is None
    start_game(page, "Bag or Basket?", "Assistant", ["Ana", "Ben", "Cleo", "Dev"])
    tap(page, "Menu", "Sound and screen", "Keep this screen awake")
    expect(page.locator("video")).to_have_js_property("paused", False)
    tap(page, "Keep this screen awake")
    expect(page.locator("video")).to_have_js_property("paused", True)
