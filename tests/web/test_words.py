"""A translator needs only a .po file: in a made-up language, no English is left on any page."""

import ast
import re
import sqlite3
from contextlib import ExitStack, closing
from random import Random
from urllib.parse import unquote_plus, urljoin

import msgspec
import pytest
from babel.messages import Catalog
from playwright.sync_api import expect

from companion.archive.sticks import Sticks
from companion.cli.plugins import installed_games, installed_plugins
from companion.cli.service import common_features
from companion.devices.camera import Camera
from companion.devices.camera.camera import FIRST_DECK
from companion.devices.camera.cards import PRACTICE
from companion.devices.chosen import Chosen, Devices
from companion.devices.hardware import Hardware
from companion.engine.commands import EndGame, StepDown, Throw
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.money import format_money, parse_money
from companion.engine.seats import Level
from companion.engine.words import joined, listed, say, stored
from companion.games.bag_or_basket.edition.goods import GOODS
from companion.storage.editions import shipped_editions
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from companion.virtual.dice import VirtualDice
from companion.virtual.play import play_out
from scripts.languages import extracted, faults, read, update
from tests.support.long import all_long_but
from tests.support.pages.languages import ROOT, TAG, Page, pseudo, reading, write_pseudo
from web import settings
from web.access import path_for
from web.app import create_app
from web.catalogues import SHIPPED, shipped
from web.features import backup
from web.history.dates import when
from web.serving.stream import Streams
from web.settings.report import Recent

PLUGINS = installed_plugins()
PLAYERS = ("Аня", "Боря", "Вера", "Глеб")
NO_WORDS = r"\bd6\b|\bd12\b|^[A-Z]$|https?://\S+|/dev/\S+"
"""Dice, a letter that tags a square, and addresses."""


@pytest.fixture(scope="module")
def template():
    return extracted()


def sources(pattern):
    return [path for top in ("companion", "web") for path in (ROOT / top).rglob(pattern)]


def names_in(value):
    """An edition's own texts, which its owner types."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {name for inner in value.values() for name in names_in(inner)}
    if isinstance(value, tuple | list):
        return {name for inner in value for name in names_in(inner)}
    return {value} if type(value) is str and value != value.lower() else set()


class Reader:
    """Opens pages in the made-up language, follows all their links, and notes what is English."""

    def __init__(self, table, data, features):
        self.table, self.keys = table, Keys(table.journal)
        dealer = OwnersBox(table, data, has_camera=True)
        self.client = create_app(
            PLUGINS, table, self.keys, dealer, Streams(table), features
        ).test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = TAG
        self.host = path_for(self.keys.host())
        self.seen, self.texts = set(), {}
        games = [plugin.game for plugin in PLUGINS.values()]
        self.names = {name for g in games for name in (g.title, *names_in(shipped_editions(g)))}
        self.names -= set(map(str, GOODS))
        self.names |= {FIRST_DECK, PRACTICE}  # Decks go by their folders' names.
        self._varying = re.compile("|".join([*map(re.escape, self._longest_first()), r"\d+"]))

    def _longest_first(self):
        return sorted({*self.names, *PLAYERS}, key=len, reverse=True)

    def open(self, root, address="", within=""):
        """Of the addresses that differ only in a name or a number, one is followed."""
        address = urljoin(root, address)
        answer = self.client.get(address, headers={"Accept": "text/html"}, follow_redirects=True)
        assert answer.status_code < 500, address
        if answer.mimetype == "text/html":
            page = Page(answer.text)
            self.texts |= dict.fromkeys(page.texts, address.removeprefix(root))
            for onward in (urljoin(root, each) for each in page.addresses):
                kind = root == self.host, self._varying.sub("", unquote_plus(onward[len(root) :]))
                if onward.startswith(root + within) and kind not in self.seen:
                    self.seen.add(kind)
                    self.open(root, onward, within)

    def post(self, root, address, **how):
        answer = self.client.post(root + address, headers={"Ask-First": "1"}, **how).json
        for key in ("error", "message", "question", "sheet"):
            self.texts |= dict.fromkeys(Page(answer.get(key, "")).texts, f"POST {address}")

    def look_round(self, seat):
        self.open(self.host, within="sheet")
        self.open(self.seat(seat), within="sheet")

    def seat(self, seat):
        return path_for(self.keys.seat(self.table.snapshot().live.id, seat))

    def try_if_refused(self, command):
        live = self.table.snapshot().live
        try:
            live.game.decide(live.state, command)
        except Refusal:
            self.post(self.host, "api/command", json={"command": msgspec.to_builtins(command)})

    def assert_no_english(self, names=()):
        """And nothing but English in the journal."""
        journal = self.table.journal
        with closing(sqlite3.connect(journal.path)) as kept:
            kept.text_factory = bytes
            tables = kept.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            rows = (kept.execute(f"SELECT * FROM {name.decode()}") for (name,) in list(tables))
            cells = (cell for each in rows for row in each for cell in row if type(cell) is bytes)
            assert not re.search("[α-ω]{2}", b" ".join(cells).decode(errors="ignore"))
        self.names |= {*names, *(game.id for game in journal.games())}
        names = re.compile("|".join([*map(re.escape, self._longest_first()), NO_WORDS]))
        left = {
            " ".join(re.findall("[A-Za-z][A-Za-z' ]*", names.sub("", text))): (text, address)
            for text, address in self.texts.items()
        }
        if english := [f"{words} (in {where})" for words, where in left.items() if words]:
            pytest.fail("\n".join(english), pytrace=False)


@pytest.fixture
def reader(template, tmp_path):
    write_pseudo(template, tmp_path)
    with ExitStack() as parts:
        enter = parts.enter_context
        table = Table(enter(Journal(tmp_path, installed_games())))
        dice = enter(VirtualDice())
        hardware = enter(Hardware.virtual(table, dice.port))
        camera = enter(Camera(table, tmp_path, None))
        features = common_features(table, tmp_path, hardware, camera)
        features.append(backup.feature(table, (), Sticks(table, tmp_path / "media", print)))
        devices = Devices(Chosen(tmp_path, (), ()), camera, hardware)
        features.append(settings.feature(table, Keys(table.journal), devices, Recent(), list))
        reader = Reader(table, tmp_path, features)
        reader.names |= {str(tmp_path), dice.port, "English", "Deutsch", "Español", "Français"}
        yield reader


@pytest.mark.parametrize("level", all_long_but([Level.REFEREE, Level.ASSISTANT], Level))
@pytest.mark.parametrize("plugin", PLUGINS.values(), ids=PLUGINS)
def test_no_english_is_left_in_a_game(reader, plugin, level):
    game, table = plugin.game, reader.table
    people = plugin.people(Seating(level, PLAYERS), 1)
    table.start(game, people.setup)
    reader.look_round(0)
    examples, moments = {}, set()
    for played in play_out(game, people):
        command = played.command
        table.throw(command, "typed") if isinstance(command, Throw) else table.submit(command)
        examples[type(command)] = command
        if happened := {type(event) for event in played.events} - moments:
            moments |= happened
            reader.look_round(getattr(command, "seat", None) or 0)
            for example in examples.values():
                reader.try_if_refused(example)
    reader.look_round(1)
    game_id = table.snapshot().live.id
    for root in (reader.host, reader.seat(0)):
        reader.open(root, "log", within="log")
    reader.open(reader.host, "games", within="games")
    reader.open(reader.host, f"games/{game_id}/replay?at=40", within="games")
    reader.open(reader.host, "players", within="players")
    assert len(reader.seen) > 10
    reader.assert_no_english()


def test_no_english_is_left_around_the_games(reader):
    table, host = reader.table, reader.host
    reader.open(host)
    for plugin in PLUGINS.values():
        table.start(plugin.game, plugin.people(Seating(Level.REFEREE, PLAYERS), 1).setup)
        for address in ("", "editions/fix", "own-card/superpower", "own-card/endgame", "nowhere"):
            reader.open(host, address)
        for lower in (Level.SCOREKEEPER, Level.ASSISTANT):
            table.submit(StepDown(lower))
            reader.look_round(0)
        reader.post(host, "api/command", json={"command": msgspec.to_builtins(EndGame())})
        reader.post(host, f"new/{plugin.game.id}", data={"level": "assistant", "player": "Аня"})
        reader.post(host, f"editions/{plugin.game.id}/import")
    for address in ("seats/0/open", "seats/0/link", "seats/9/open", "api/redo", "games"):
        reader.post(host, address)
    for address in ("backup/restore", "backup/stick", "backup/stick/restore"):
        reader.post(host, address)
    reader.open(host, "log", within="log")
    reader.open(reader.seat(0), "new")
    with_bots = {"level": "referee", "player": "Аня", "bots": 3}
    assert reader.client.post(f"{host}new/bag-or-basket", data=with_bots).json == {"go": host}
    assert table.snapshot().live.players == ("Аня", "Bot 2", "Bot 3", "Bot 4")
    reader.texts[reader.client.get("/").text] = "a stranger's"
    reader.assert_no_english(PLUGINS["bag-or-basket"].lesson.seating.players)


def test_babel_finds_every_message(template):
    marks, missed = re.compile(r"([A-Z]\w+\.|prose\.)?say(_count)?"), []
    for path in sources("*.py"):
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call) and marks.fullmatch(ast.unparse(call.func)):
                text = getattr(call.args[0], "value", None)
                if not (isinstance(text, str) and text in template):
                    missed.append(f"{path.relative_to(ROOT)}:{call.lineno}")
    assert not missed, "\n".join(missed)


def test_scripts_and_styles_hold_no_unmarked_text(template):
    """A capitalised word beside another word or a full stop, or any word put on the page."""
    token = re.compile(r"""//.*|(_\(\s*)?("[^"\n]*"|'[^'\n]*'|`[^`]*`)""")
    sentence = re.compile(r"\b[A-Z][a-z']*( [a-z$]|[.…?]\W*$)|^.[a-z']+( [a-z']+){2}")
    put_on_page = re.compile(r"""(say\(|textContent ?[=:] |"aria-label", )["'`][^"'`$]*[A-Za-z]""")
    unmarked = []
    for path in sources("*.js"):
        script = path.read_text()
        unmarked += [found[0] for found in put_on_page.finditer(script)]
        for marked, literal in token.findall(script):
            if marked:
                places = getattr(template.get(literal[1:-1]), "locations", ())
                assert any(name.endswith(path.name) for name, _ in places), literal
            elif sentence.search(literal):
                unmarked.append(literal)
    for path in sources("*.css"):
        unmarked += re.findall(r'content: *"[^"]*[a-z]{2}[^"]*"', path.read_text())
    assert not unmarked, "\n".join(unmarked)


def client_with(table, tmp_path, **catalogues):
    folder = table.journal.path.parent / "languages"
    folder.mkdir()
    for name, text in catalogues.items():
        (folder / f"{name}.po").write_bytes(text.encode(errors="surrogateescape"))
    keys = Keys(table.journal)
    app = create_app(
        PLUGINS, table, keys, OwnersBox(table, tmp_path, has_camera=False), Streams(table)
    )
    client, address = app.test_client(), path_for(keys.host()) + "new"
    return lambda wanted: client.get(address, headers={"Accept-Language": wanted}).text


def test_each_request_gets_its_own_first_choice(table, tmp_path):
    menu = 'msgid "Menu"\nmsgstr "{}"\n'.format
    page_in = client_with(table, tmp_path, de="\ufeff" + menu("Menü"), pt_BR=menu("Cardápio"))
    for wanted, tag, word in [
        ("de-AT,en;q=0.5", "de", "Menü"),
        ("", "en", "Menu"),
        ("en-GB,de;q=0.5", "en", "Menu"),
        ("nl,pt-br;q=0.8,de;q=0.7", "pt-BR", "Cardápio"),
        ("de;q=0,nl", "en", "Menu"),
        (";;,q=*", "en", "Menu"),
    ]:
        assert f'<html lang="{tag}"' in page_in(wanted)
        assert f">{word}<" in page_in(wanted)


@pytest.mark.parametrize(
    "wrong",
    ["%(wenigste)s–%(most)s", "%(least)s", "%(least)s–%(most)s 5 %", "%(least)s–%(most)s <b"],
)
def test_a_wrong_translation_stays_english_and_is_named(table, tmp_path, caplog, wrong):
    text = f'msgid "%(least)s–%(most)s players"\nmsgstr "{wrong}"\n\nmsgid "Menu"\nmsgstr "Menü"\n'
    page = client_with(table, tmp_path, it=text)("it")
    assert " players<" in page
    assert ">Menü<" in page
    assert "it.po: “%(least)s–%(most)s players”" in caplog.text


@pytest.mark.parametrize(
    "broken",
    [
        "no catalogue",
        "\0\udc81\udc8d",
        'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=1/n;\\n"',
    ],
    ids=["text", "bytes", "plurals"],
)
def test_a_broken_catalogue_is_left_out(table, tmp_path, caplog, broken):
    assert '<html lang="en"' in client_with(table, tmp_path, it=broken)("it")
    assert "it.po can't be read" in caplog.text


def test_a_browser_gets_pushed_pages_and_scripts_texts_in_its_language(
    template, tmp_path, run_server, open_page
):
    write_pseudo(template, tmp_path / "data")
    link = run_server("serve").link
    page = open_page(f"{link}new/bag-or-basket", locale=TAG)
    for seat, name in enumerate(PLAYERS):
        page.locator('[name="player"]').nth(seat).fill(name)
    page.get_by_role("button", name=pseudo("Start the game")).click()
    undo = page.get_by_role("button", name=pseudo("Undo"))
    expect(undo).to_be_disabled()
    english = open_page(link)
    english.get_by_role("button", name="Throw the").first.click()
    expect(undo).to_be_enabled()
    expect(english.get_by_role("button", name="Undo")).to_be_enabled()
    page.route("**/api/undo", lambda route: route.abort())
    undo.click()
    expect(page.locator("#toast")).to_contain_text(pseudo("The table doesn't answer."))


@pytest.mark.parametrize("tag", ["de", "es", "fr"])
def test_a_shipped_catalogue_is_whole_and_up_to_date(template, tag):
    if found := list(faults(read(SHIPPED / f"{tag}.po"), template)):
        mend = "Run `python -m scripts.languages`, and translate what it lists (docs/languages.md)."
        pytest.fail("\n".join([mend, *found]), pytrace=False)


def test_the_script_keeps_translations_and_names_what_is_left(tmp_path):
    template, path = Catalog(), tmp_path / "it.po"
    for text in ("Kept", "New", "%(name)s won"):
        template.add(text, locations=[("page.js", 1)] if text == "Kept" else [])
    pairs = {"Kept": "Tenuto", "Gone": "Via", "%(name)s won": "%(nome)s vince"}
    path.write_text("".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in pairs.items()))
    wrong = "other placeholders, tags or quotes: %(name)s won"
    stale = {"missing: New", "no longer used: Gone", "not listed as a script's: Kept"}
    assert set(faults(read(path), template)) == {wrong, *stale}
    update(path, template)
    assert set(faults(read(path), template)) == {wrong, "to translate: New"}
    assert read(path)["Kept"].string == "Tenuto"


def test_the_menus_choice_outranks_the_browsers_on_that_device_only(table, tmp_path):
    keys, box = Keys(table.journal), OwnersBox(table, tmp_path, has_camera=False)
    app, host = create_app(PLUGINS, table, keys, box, Streams(table)), path_for(keys.host())
    tablet, other = app.test_client(), app.test_client()
    assert "Deutsch*" in tablet.get(f"{host}sheet/language").text
    assert tablet.post(f"{host}language/tlh").status_code == 404
    for chosen, browsers in (("de", "en"), ("en", "de")):
        tablet.post(f"{host}language/{chosen}")
        for client, tag in ((tablet, chosen), (other, browsers)):
            page = client.get(f"{host}new", headers={"Accept-Language": browsers}).text
            assert f'<html lang="{tag}"' in page
    assert other.get(f"{host}api/nowhere").json["error"] == "The companion has no such page."


def test_why_a_throw_was_ignored_is_told_in_the_language_asked_for(table, tmp_path):
    game = table.journal.installed["bagged-and-boarded"]
    seating = Seating(Level.ASSISTANT, ("Ana", "Ben"))
    table.start(game, game.prepare(seating, game.default_edition(), {}, Random(0)))
    keys, box = Keys(table.journal), OwnersBox(table, tmp_path, has_camera=False)
    client = create_app(PLUGINS, table, keys, box, Streams(table)).test_client()
    address = path_for(keys.host()) + "api/throw"
    english, german = (
        client.post(address, json={"die": "d6"}, headers=headers).json["ignored"]
        for headers in ({}, {"Accept-Language": "de"})
    )
    assert english == "No die is due."
    assert "Würfel" in german


def test_an_owners_texts_win_and_the_shipped_fill_the_gaps(table, tmp_path):
    page = client_with(table, tmp_path, de='msgid "Menu"\nmsgstr "Speisekarte"\n')("de")
    assert ">Speisekarte<" in page
    assert "What are we playing?" not in page


def test_amounts_lists_and_dates_follow_the_locale():
    german = shipped(SHIPPED / "de.po")
    for cents, written in ((35, "35¢"), (120, "1,20\xa0$"), (123456, "1234,56\xa0$")):
        assert german.amounts(format_money(cents)) == written
        assert parse_money(written, "cents") == parse_money(written, "dollars") == cents
    assert listed(["$5 Bob", "$2.50*", "Cleo"]).translated(german) == "$5 Bob, 2,50\xa0$* und Cleo"
    with reading("de"):
        assert when("2026-03-04T17:05") == "4. März 2026, 17:05"


def test_a_stored_sentence_reads_as_it_would_have_when_it_was_said():
    german = shipped(SHIPPED / "de.po")
    value = say("%(hero)s's %(value)s earlier today", hero="The Spork", value="$1.20")
    why = joined(["The Deal", say("all of %(value)s", value=value)], ", ")
    for said in (
        say("%(why)s, an assumed number", why=why),
        say("%(name)s's link was ended.", name="Undo, 100% Menu"),
    ):
        assert stored(str(said)).translated(german) == said.translated(german) != str(said)
    assert stored("Nothing of ours, 5%.").translated(german) == "Nothing of ours, 5%."
