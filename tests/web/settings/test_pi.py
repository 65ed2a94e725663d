"""Wi-Fi, clock and power, against stand-ins."""

from html import unescape

import pytest

from tests.support.pi_programs import HOME, HOTSPOT, wait_for_the_join

CAFE = "-Zoë's: <b>café\\"
PASSWORD = " a\\n b: #$HOME "


def join(tablet, network, password):
    sheet = tablet.post("/wifi", network=network, password=password)["sheet"]
    assert f".local:80{tablet.root}" in sheet
    wait_for_the_join()
    return unescape(tablet.page("/wifi"))


def test_a_network_is_joined_and_its_new_password_replaces_the_old(pi, start):
    pi.set(in_reach={CAFE: ["WPA2", PASSWORD], "Open": ["", ""]})
    tablet = start()
    assert "&lt;b&gt;café" in tablet.page("/wifi")
    assert f"has joined {CAFE}" in join(tablet, CAFE, PASSWORD)
    pi.set(in_reach={CAFE: ["WPA3", "a-new-one"]})
    assert f"has joined {CAFE}" in join(tablet, CAFE, "a-new-one")
    assert pi.network == CAFE
    assert f"is on <bdi>{CAFE}" in unescape(tablet.page("/wifi"))
    assert [each.get("psk") for each in pi["profiles"]] == [None, HOME["psk"], "a-new-one"]
    assert pi["profiles"][-1]["wifi-sec.key-mgmt"] == "sae"
    assert "a-new-one" not in str(pi["commands"]) + tablet.post("/report")


@pytest.mark.parametrize(
    ("before", "in_reach", "after", "said"),
    [
        (HOTSPOT, {"Café": ["WPA2", "the-right-one"]}, HOTSPOT, "opened its hotspot"),
        (HOME, {"Home": ["WPA2", HOME["psk"]]}, HOME, "back on its last network"),
        (HOME, {}, HOTSPOT, "opened its hotspot"),
    ],
)
def test_a_join_that_fails_falls_back_and_leaves_nothing(pi, start, before, in_reach, after, said):
    pi.set(active=before["uuid"], in_reach=in_reach)
    page = join(start(), "Café", "a-wrong-one")
    assert "Café could not be joined" in page
    assert said in page
    assert (pi["active"], pi["profiles"]) == (after["uuid"], [HOTSPOT, HOME])


def test_what_cannot_work_is_refused_while_the_wifi_is_still_up(pi, start):
    tablet = start()
    for network, password, cause in [
        (" ", "", "network's name"),
        ("a\nb", "", "network's name"),
        ("é" * 17, "", "network's name"),
        ("Home", "short", "8 to 63"),
        ("Home", "two lines\nwifi.psk:x", "8 to 63"),
        ("Home", "", "needs its password"),
    ]:
        assert cause in tablet.post("/wifi", 400, network=network, password=password)["error"]
    assert pi.network == "Home"


def test_the_clock_is_set_and_the_network_may_set_it_again(pi, start):
    tablet, then = start(), 1_900_000_000

    def tell(now, zone):
        return tablet.client.post(f"{tablet.root}settings/clock", json={"now": now, "zone": zone})

    assert [tell(now, "UTC").status_code for now in (0, 1e9, 1e300)] == [400] * 3
    assert pi["commands"] == []
    assert tell(then, "Pacific/Auckland").status_code == 200
    assert then <= pi["time"] < then + 120
    assert (pi["zone"], pi["ntp"]) == ("Pacific/Auckland", True)


def test_power_takes_the_hosts_word_and_the_installers_right(pi, start):
    tablet = start()
    asked = tablet.client.post(f"{tablet.root}settings/shut-down", headers={"Ask-First": "1"})
    assert ("question" in asked.json, pi["power"]) == (True, None)
    for route, verb in (("/restart", "reboot"), ("/shut-down", "poweroff")):
        tablet.post(route)
        assert pi["power"] == verb
    pi.set(rights="")
    assert "authentication required" in tablet.post("/restart", 409)["error"]
    assert "authentication required" in tablet.page("/wifi")


def test_a_laptop_offers_none_of_it(pi, start, monkeypatch):
    monkeypatch.delenv("COMPANION_PI")
    tablet = start()
    for route in ("/wifi", "/clock", "/restart", "/shut-down"):
        tablet.post(route, 404)
    assert "Shut down" not in tablet.page()
    assert pi["commands"] == []
