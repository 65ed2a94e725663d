"""The code that picks a seat, the TV's link and the coach, through the real pages."""

import re

import pytest

from companion.engine.commands import EndGame, Throw
from companion.engine.seats import Level
from companion.games.bag_or_basket.model.commands import Start, Take
from companion.games.bagged_boarded.model import commands as c
from companion.storage.keys import Keys
from tests.support.games import GAMES
from tests.web.pages.test_learning import RAT_MAN, SHOP, STORE, pages, text_of  # noqa: F401
from web.access import path_for


@pytest.fixture
def room(pages):  # noqa: F811
    pages.start(STORE, Level.SCOREKEEPER)
    return pages


def link_on(room, address):
    found = re.search(r"<code>http://localhost(/t/\w+/)</code>", room.get(address).text)
    return found and found[1]


def pick(room, link, seat, **more):
    return room.client.post(link + "pick", data={"seat": seat, **more})


def allow(room, allowed=True):
    room.client.post(room.host + "coach", json={"allowed": allowed})


def test_a_seat_goes_to_one_phone_until_the_host_ends_it(room):
    code = link_on(room, "seats")
    assert "Who are you?" in room.client.get(code, follow_redirects=True).text
    first = pick(room, code, 1, colour="yellow").json["go"]
    assert "Ben" in room.client.get(first).text
    assert room.table.snapshot().live.colours[1] == "yellow"
    assert "Ben Taken End" in room.text("seats")
    assert "A phone took Ben's seat." in room.text("log")
    refused = [pick(room, code, seat) for seat in (1, 4, -1, "x")]
    refused += [pick(room, code, 0, colour=colour) for colour in ("yellow", "puce")]
    assert [answer.status_code for answer in refused] == [409] * 5 + [400]
    room.client.post(room.host + "seats/1/free")
    assert room.client.get(first).status_code == 403
    assert "Taken" not in room.text("seats")
    assert room.client.get(pick(room, code, 1).json["go"]).status_code == 200
    assert not Keys(room.table.journal).is_free(room.table.snapshot().live.id, 1)


def test_the_code_closes_with_the_first_throw_and_for_good(room):
    old = link_on(room, "seats")
    room.start(STORE, Level.REFEREE, *(Start(seat, "F2") for seat in range(4)))
    assert pick(room, old, 0).status_code == 403
    code = link_on(room, "seats")
    assert pick(room, code, 0).status_code == 200
    room.do(Throw("d6", 1))
    for _ in range(2):
        assert "Play has begun" in pick(room, code, 1).json["error"]
        assert link_on(room, "seats") is None
        room.table.undo()


@pytest.mark.parametrize(("sheet", "own"), [("seats", "pick"), ("sheet/tv", "tv")])
def test_a_guests_link_opens_no_other_route(room, sheet, own):
    link, revision = link_on(room, sheet), room.table.snapshot().revision
    opened = set()
    for rule in room.client.application.url_map.iter_rules():
        address = re.sub(r"<[^>]*>", "0", rule.rule)[1:]
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            if room.client.open(link + address, method=method).status_code != 403:
                opened.add(address)
    assert opened == {"", own, "events", "static/0", "colours/0.css"}
    assert room.table.snapshot().revision == revision


def tv(room):
    return text_of(room.client.get(link_on(room, "sheet/tv"), follow_redirects=True).text)


def test_the_tv_shows_the_same_whatever_the_secrets(room):
    seen = []
    for stand, into, comics in ((1, "basket", RAT_MAN[:2]), (17, "handbag", RAT_MAN[2:])):
        room.start(STORE, Level.SCOREKEEPER, Throw("d6", 3), Take(1, 1, stand, into))
        store = tv(room)
        room.start(SHOP, Level.SCOREKEEPER, c.NoteComics(1, "bagged", comics))
        seen.append((store, tv(room)))
    assert seen[0] == seen[1]
    assert "Ben 1 / 30" in seen[0][0]


def test_the_tvs_link_ends_with_the_hosts(room):
    link = link_on(room, "sheet/tv")
    assert link == path_for(Keys(room.table.journal).guest("tv", None))
    room.keys.renew()
    assert room.client.get(link + "tv").status_code == 403


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_coach_is_on_a_seats_page_only_while_the_table_allows_it(room, game, level):
    room.start(game, level)
    seat = path_for(room.keys.seat(room.table.snapshot().live.id, 0))
    assert room.client.post(seat + "coach", json={"allowed": True}).status_code == 403
    assert "Coach" not in room.text("", 0)
    allow(room)
    assert "Coach" in room.text("", 0)
    assert "Coach" not in room.text("") + tv(room)
    allow(room, False)
    assert "Coach" not in room.text("", 0)
    assert "The coach is allowed." in room.text("log")
    room.do(EndGame())
    assert "Ana" in tv(room)


def test_a_tick_is_one_tap_and_its_seats_secret(room):
    def tick(cell, on):
        seat = path_for(room.keys.seat(room.table.snapshot().live.id, 0))
        return room.client.post(seat + "coach/ticks", json={"cell": cell, "on": on}).status_code

    def ticked(seat):
        return re.findall(r'id="tick-([-\d]+)"[^>]*aria-pressed="true"', room.get("", seat).text)

    assert tick("2-1", True) == 403
    allow(room)
    for cell, on in (("2-1", True), ("2-1", True), ("2-11", True), ("3-4", True), ("2-1", False)):
        tick(cell, on)
    assert tick("<b>", True) == 400
    room.table.resume(room.table.snapshot().live.id)
    assert (ticked(0), ticked(1)) == (["3-4", "2-11"], [])
