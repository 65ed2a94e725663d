"""What the editor makes of a form, through the real routes and files but with no browser."""

from dataclasses import replace
from html.parser import HTMLParser

import pytest
from msgspec import structs
from werkzeug.datastructures import MultiDict

from companion.engine.editions import Mark, edition_toml
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import EndgameCard
from companion.games.bagged_boarded.web import box
from companion.storage.editions import owners_path, shipped_editions
from companion.storage.files import write_whole
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from tests.support.games import GAMES, PLUGINS
from tests.support.store import NAMES
from web import editions
from web.access import path_for
from web.app import create_app
from web.serving.stream import Streams

SHOP, STORE = GAMES["bagged-and-boarded"], GAMES["bag-or-basket"]
MONEY = f"{SHOP.id}/edit/money"


class Untouched(HTMLParser):
    """What a browser sends for a page that nobody has touched."""

    def __init__(self, html):
        super().__init__()
        self.fields, self._select, self._inert = MultiDict(), None, False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self._inert |= tag == "template"
        self._select = has["name"] if tag == "select" else self._select
        if self._inert or (tag == "input" and "name" not in has):
            return
        if tag == "option" and "selected" in has:
            self.fields.add(self._select, has["value"])
        elif tag == "input" and (has["type"] in ("text", "hidden") or "checked" in has):
            self.fields.add(has["name"], has["value"])

    def handle_endtag(self, tag):
        self._inert &= tag != "template"


class Owner:
    def __init__(self, journal, data):
        self.table, keys = Table(journal), Keys(journal)
        self.box = OwnersBox(self.table, data, has_camera=False)
        self.store, features = (
            self.box.editions,
            [editions.feature(self.table, data), box.feature(data)],
        )
        self.app = create_app(PLUGINS, self.table, keys, self.box, Streams(self.table), features)
        self.home = path_for(keys.host())
        self.root = path_for(keys.host()) + "editions/"

    def get(self, page):
        return self.app.test_client().get(self.root + page)

    def form(self, page, **changes):
        fields = Untouched(self.get(page).text).fields
        for name, value in changes.items():
            fields.setlist(name.replace("__", "."), value if isinstance(value, list) else [value])
        return fields

    def post(self, page, fields):
        return self.app.test_client().post(self.root + page, data=fields).json

    def save(self, page, **changes):
        return self.post(page, self.form(page, **changes))


@pytest.fixture
def owner(tmp_path):
    with Journal(tmp_path, GAMES) as journal:
        yield Owner(journal, tmp_path)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_ticking_every_part_changes_no_fact_and_leaves_nothing_assumed(owner, game):
    default = game.default_edition()
    for section in game.editor.sections(default):
        ticks = [part.id for part in section.parts]
        assert "go" in owner.save(f"{game.id}/edit/{section.id}", checked=ticks)
    own = owner.store.in_use(game)
    assert structs.replace(own, name=default.name, marks=default.marks) == default
    assert "Nothing in this edition is assumed" in owner.get(f"{game.id}/edit/assumed").text


def test_a_tick_that_is_taken_off_gives_our_facts_their_old_marks(owner):
    owner.save(MONEY, checked="hero_track.1", hero_track__3="35")
    owner.save(MONEY, checked=[])
    marks = [owner.store.in_use(SHOP).mark("hero_track", space) for space in range(4)]
    assert marks == [Mark.STATED, Mark.DERIVED, Mark.ASSUMED, Mark.ASSUMED]


def test_a_page_that_has_lain_open_changes_nothing_back(owner):
    old, new = owner.form(MONEY), owner.form(MONEY, hero_track__4="45")
    assert "go" in owner.post(MONEY, new)
    assert "go" in owner.post(MONEY, new)
    assert "changed on another screen" in owner.post(MONEY, old)["error"]
    assert owner.store.in_use(SHOP).hero_track[3] == 45


@pytest.mark.parametrize(
    ("section", "field", "typed", "reason"),
    [
        ("money", "prices.chore", "-5", "Prices › A cube on Chores: An amount of money can't be"),
        ("money", "prices.chore", "", "Prices › A cube on Chores: It can't be empty."),
        ("set-up", "bag_limit", "8½", "Each day › Most bagged comics: “8½” isn't a whole number"),
        ("set-up", "bag_limit", "51", "Each day › Most bagged comics: It is at most 50."),
        ("set-up", "reserve.loose_slots", "9", "Reserve rows › Slots in Reserve Loose: Pick one"),
        ("slabs", "player_counts.1.slabs", "5;" * 21, "The stack: It takes at most 20."),
        ("slabs", "player_counts.1.slabs", "100;1 20", "The stack: “1 20” isn't an amount"),
        ("slabs", "player_counts.2.slabs", ";", "The stack: Type the amount on each one"),
        ("slabs", "player_counts.2.slabs", "0", "The stack: Type the amount on each one"),
        ("actions", "actions.sell.name", "x" * 41, "Name: It takes at most 40 characters."),
        ("actions", "actions.sell.name", "Boost", "has a button of its own called “Boost”"),
    ],
)
def test_a_refusal_names_its_field_and_saves_nothing(owner, section, field, typed, reason):
    answer = owner.save(f"{SHOP.id}/edit/{section}", **{field: typed})
    assert reason in answer["error"]
    assert answer["field"] == field
    assert owner.store.in_use(SHOP) == SHOP.default_edition()


def test_a_fix_is_not_kept_on_another_card_that_has_taken_its_position(owner):
    owner.box.start(SHOP, Seating(Level.ASSISTANT, NAMES), {"endgame_1": "Fan Club"}, None)
    cards = (EndgameCard("Team-Up", "most", (50,)),)
    owner.store.revise(SHOP, lambda edition: structs.replace(edition, endgame_cards=cards))
    answer = owner.save("fix", endgame_cards__1__prizes="200;100", keep="1")
    assert "can only be for this game" in answer["error"]
    assert (owner.table.snapshot().live.entries, owner.store.in_use(SHOP).endgame_cards) == (
        0,
        cards,
    )

    again = owner.form("fix", endgame_cards__1__prizes="200;100", id="one tap")
    assert ["go" in owner.post("fix", again) for _ in range(2)] == [True, True]
    assert owner.table.snapshot().live.entries == 1


def test_a_broken_file_is_explained_beside_the_way_out(owner, tmp_path):
    owners_path(tmp_path, SHOP.id).parent.mkdir()
    owners_path(tmp_path, SHOP.id).write_text("format = 2")
    page = owner.get(SHOP.id).text
    assert "A newer release wrote it" in page
    assert "Use this one" in page


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_edition_from_a_newer_release_stops_no_game_and_is_kept(owner, tmp_path, game):
    write_whole(owners_path(tmp_path, game.id), b"format = 2")
    browser, address = owner.app.test_client(), f"{owner.home}new/{game.id}"
    page = browser.get(address).text
    assert "Your own edition can" in page
    assert "A newer release wrote it" in page

    form = Untouched(page).fields
    form.setlist("player", NAMES)
    form["level"] = "referee"
    assert "go" in browser.post(address, data=form).json
    assert owner.table.snapshot().live.setup.edition == game.default_edition()
    assert [x.read_bytes() for x in tmp_path.glob("editions/*/*.toml")] == [b"format = 2"]
    assert "Your own edition can" not in browser.get(address, follow_redirects=True).text


@pytest.mark.parametrize("change", ["save", "choose"])
def test_a_typed_edition_outlives_a_change_from_a_page_with_its_comments(owner, tmp_path, change):
    typed = b"# Checked with Ana's box.\n" + edition_toml(STORE.default_edition()).encode()
    write_whole(owners_path(tmp_path, STORE.id), typed)
    for turn in (1, 2):
        if change == "save":
            assert "go" in owner.post(f"{STORE.id}/name", {"name": f"Box {turn}"})
        else:
            owner.store.use(STORE, owner.store.on_offer(STORE)[turn % 2].key)
    assert [x.read_bytes() for x in tmp_path.glob("editions/*/*")] == [typed]


def test_a_game_with_no_editor_can_still_be_shared(owner, monkeypatch):
    monkeypatch.setitem(GAMES, STORE.id, replace(STORE, editor=None))
    owner.box.start(GAMES[STORE.id], Seating(Level.ASSISTANT, NAMES), {}, None)
    page = owner.get(STORE.id).text
    assert "Export as a file" in page
    assert "Fix a number" not in page
    assert "lane_length = 11" in owner.get(f"{STORE.id}/export").text
    assert [owner.get(x).status_code for x in (f"{STORE.id}/edit/rules", "fix")] == [404, 409]


@pytest.mark.parametrize("more", [{}, {"hero_track__3": "35"}])
def test_for_later_games_too_keeps_an_earlier_fix_for_this_game_only(owner, more):
    owner.box.start(SHOP, Seating(Level.ASSISTANT, NAMES), {}, None)
    owner.save("fix", hero_track__4="45")
    assert "Fixed for this game only, so far" in owner.get("fix").text
    assert "go" in owner.save("fix", keep="1", **more)
    assert owner.store.in_use(SHOP).hero_track[2:4] == (35 if more else 30, 45)
    assert "Fixed for this game only, so far" not in owner.get("fix").text


def rematch(owner, game):
    """The game that a rematch starts, if nothing on its page is touched."""
    client, like = owner.app.test_client(), owner.table.snapshot().live.id
    address = f"{owner.home}new/{game.id}?like={like}"
    assert "go" in client.post(address, data=Untouched(client.get(address).text).fields).json
    assert owner.table.snapshot().live.id != like
    return owner.table.snapshot().live


def test_a_rematch_has_its_games_edition_whichever_is_in_use(owner):
    seating = Seating(Level.ASSISTANT, NAMES, colours=("green", "red", "purple", "blue"))
    owner.box.start(STORE, seating, {"one_turn_order": True}, None)
    first = owner.table.snapshot().live
    owner.store.bring_in(STORE, shipped_editions(STORE)["honesty-pays"])
    assert rematch(owner, STORE).setup == first.setup


def test_a_rematch_has_a_fix_that_was_kept_for_later_games(owner):
    owner.box.start(STORE, Seating(Level.ASSISTANT, NAMES), {"one_turn_order": True}, None)
    owner.save("fix", prices__full="12", keep="1")
    edition = rematch(owner, STORE).state.edition
    assert (edition.prices.full, edition.switches.one_turn_order) == (1200, True)
