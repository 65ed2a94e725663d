"""A phone is offered no die that the table would refuse."""

from urllib.parse import urlencode

from tests.support.server import fetch


def test_only_the_throwers_phone_and_the_tablet_are_offered_a_die(server):
    form = {"level": "scorekeeper", "player": ["Ana", "Ben", "Cleo", "Dev"]}
    assert server.post("new/bag-or-basket", urlencode(form, doseq=True).encode())[0] == 200
    phones = [server.post(f"seats/{seat}/link")[1]["link"] for seat in (0, 1)]
    tablet, ana, ben = (fetch(link + "sheet/dice")[1] for link in (server.link, *phones))
    assert ["api/throw" in sheet for sheet in (tablet, ana, ben)] == [True, True, False]
    assert "The tablet can throw at any time." in ben
