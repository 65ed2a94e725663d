"""A record goes out, comes back whole, and is refused if it is anything else."""

import json
import random
import unicodedata
from pathlib import Path

import pytest

from companion.archive import import_checks, record_file
from companion.archive.importing import checked_record, store_record
from companion.archive.past import open_past, read_stored
from companion.archive.record_file import LARGEST_FILE, MOST_LINES, write_record
from companion.archive.summaries import last_seating, summaries_of
from companion.engine.commands import FACES, EndGame, Throw
from companion.engine.errors import BadInput, Refusal
from companion.engine.seats import Level
from companion.games.bagged_boarded.model.commands import Bag
from companion.storage import journal as journal_module
from companion.storage.journal import Journal, NotStored
from companion.storage.keys import Keys
from companion.table.table import Table
from tests.archive.past_games import bots_play, forged, half_played, mangle
from tests.support.games import GAMES
from tests.support.store import start_store

FIXTURES = Path(__file__).parents[1] / "fixtures" / "records-1"
LONG = "x" * (256 * 1024 + 1)


def export(journal, game_id):
    return write_record(*read_stored(journal, game_id))


def bring_in(journal, raw):
    return store_record(journal, checked_record(GAMES, raw, "game.json"))


def refusal(raw):
    with pytest.raises(BadInput) as error:
        checked_record(GAMES, raw, "game.json")
    return str(error.value)


@pytest.fixture
def elsewhere(tmp_path):
    with Journal(tmp_path / "elsewhere", GAMES) as journal:
        yield journal


@pytest.fixture
def record(table):
    return export(table.journal, half_played(table))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("kind", ["bagged-and-boarded", "bag-or-basket"])
def test_a_finished_game_comes_back_whole(table, journal, elsewhere, kind, level):
    game_id, _ = bots_play(table, kind, level)
    assert bring_in(elsewhere, export(journal, game_id)) == (game_id, True, False)
    assert read_stored(elsewhere, game_id) == read_stored(journal, game_id)
    assert summaries_of(elsewhere) == summaries_of(journal)
    import_checks.check_playable(open_past(elsewhere, game_id))


def test_undone_entries_notes_and_times_come_back_and_keys_do_not(table, journal, elsewhere):
    game_id = half_played(table)
    table.undo()
    keys = Keys(journal)
    secret = keys.host(), keys.seat(game_id, 0)
    raw = export(journal, game_id)
    assert not any(key.encode() in raw for key in secret)
    bring_in(elsewhere, raw)
    assert export(elsewhere, game_id) == raw
    there = Table(elsewhere)
    there.resume(game_id)
    there.redo()
    assert there.snapshot().live.state.books[1].marks[0].stand == 3
    there.jump(3)
    assert there.snapshot().live.state.books[1].handbag == (7,)


def test_an_import_never_takes_the_table(record, elsewhere):
    bring_in(elsewhere, record)
    assert (elsewhere.last_opened(), last_seating(elsewhere)) == (None, None)
    own = half_played(Table(elsewhere))
    bring_in(elsewhere, forged(record, lambda file: file.update(id="abc")))
    assert (elsewhere.last_opened(), len(elsewhere.games())) == (own, 3)


def test_an_import_never_overwrites_and_never_doubles(table, journal, record, elsewhere):
    game_id = bring_in(elsewhere, record).id
    table.throw(Throw("d6", 5), "port")
    later = export(journal, game_id)
    assert bring_in(journal, record) == bring_in(journal, later) == (game_id, False, False)

    copy = bring_in(elsewhere, later)
    assert (copy.new, copy.renamed) == (True, True)
    assert bring_in(elsewhere, later) == (copy.id, False, True)
    assert [(game.id, game.entries) for game in summaries_of(elsewhere)] == [
        (game_id, 4),
        (copy.id, 5),
    ]
    assert export(elsewhere, game_id) == record


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: text.replace("+00:00", "Z").encode(),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
    ],
)
def test_however_it_was_saved_it_is_the_same_game(journal, record, saved):
    assert not bring_in(journal, saved(record.decode())).new


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda raw: b"", "game.json: This isn't a game's record"),
        (lambda raw: b"entry,time\r\n", "This isn't a game's record"),
        (lambda raw: raw[:-40], "stops in the middle"),
        (lambda raw: raw.replace(b'"lines":', b'"lines"'), "Line 10 is garbled"),
        (lambda raw: raw.replace(b'"format": 1', b'"format": 3, "x": 1.5'), "A newer release"),
        (lambda raw: raw.replace(b'"virtual"', b'"virtul"'), "Did you mean “virtual”"),
        (lambda raw: raw.replace(b"=1+1", b"Ben"), "the set-up was changed"),
        (lambda raw: raw.replace(b'"stand":7', b'"stand":8'), "log.3: This line"),
        (lambda raw: b"\n".join(raw.split(b"\n")[:13] + raw.split(b"\n")[14:]), "log.2: This"),
        (lambda raw: raw.rpartition(b",\n")[0] + b"]}", "It has 5 lines, and should have 6"),
        (lambda raw: raw + b" " * LARGEST_FILE, "limit of 32 MB"),
        (lambda raw: b'{"a":' + b"[" * 500_000, "nested more than 16"),
        (lambda raw: raw.replace(b"3,", b"[" * 20 + b"]" * 20 + b",", 1), "nested more than 16"),
        (lambda raw: b'{"a":[' + b"[]," * 2_100_000 + b"0]}", "limit of 4,194,304 values"),
        (lambda raw: raw.replace(b'"log": [', b'"log": [' + b"0," * MOST_LINES), "131,072 lines"),
    ],
)
def test_a_garbled_record_is_refused_with_the_place(record, change, said):
    assert said in refusal(change(record))


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        (("game",), "chess", "game: This companion knows no game “chess”"),
        (("id",), "../x", "id: An id"),
        (("started",), "2030-13-01T00:00:00+00:00", "started: “2030-13"),
        (("setup", "seating", "players"), ["A", "B", "C", "a"], "players: Two players"),
        (("setup", "seating", "players"), ["A"], "is for 4 to 8 players"),
        (("setup", "seating", "players", 0), "\x1b[2J", "can't be shown"),
        (("setup", "seating", "bots"), [9], "setup.seating.bots: No bot"),
        (("setup", "edition", "stands"), [], "setup.edition.stands: The stands"),
        (("log", 1, "record", "parent"), 0, "log.2: Entry 2 should come here"),
        (("log", 1, "record", "command", "type"), "Cheat", "log.2: Invalid value 'Cheat'"),
        (("log", 1, "record", "events", 0, "seat"), 9, "log.2: That can't have happened"),
        (("log", 1, "record", "events", 0, "mark", "paid"), 10**9, "far beyond"),
        (("log", 3, "record", "head"), -1, "log.4: There is no entry -1"),
        (("log", 3, "record", "sender", "seat"), 4, "There is no seat 4"),
        pytest.param(("log", 4, "record", "text"), LONG, "record.text: A text has", id="long"),
    ],
)
def test_a_forgery_with_good_checks_is_refused_too(record, place, value, said):
    def change(file):
        for step in place[:-1]:
            file = file[step]
        file[place[-1]] = value

    assert said in refusal(forged(record, change))


def test_a_game_under_other_rules_keeps_its_amounts_but_is_not_played_on(table, elsewhere):
    game_id = half_played(table)
    table.submit(EndGame())

    def cheaper(file):
        file["log"][5]["record"]["events"][0]["mark"]["paid"] = 1

    bring_in(elsewhere, forged(export(table.journal, game_id), cheaper))
    past = open_past(elsewhere, game_id)
    assert past.end.state.books[1].cash == past.end.state.edition.prices.purse - 1
    with pytest.raises(Refusal, match="Entry 4 of that game"):
        import_checks.check_playable(past)


@pytest.mark.parametrize(
    ("limit", "said"),
    [("MOST_SECONDS", "seconds"), ("MOST_MEGABYTES", "MB")],
)
def test_an_endless_game_is_refused(record, monkeypatch, limit, said):
    monkeypatch.setattr(import_checks, limit, -1)
    assert f"-1 {said}" in refusal(record)


def test_a_game_of_the_most_throws_that_the_table_takes_comes_back(table, journal, elsewhere):
    game_id = start_store(table).id
    journal._db.execute("PRAGMA synchronous = OFF")
    for _ in range(5001):
        thrown = table.throw(FACES[table.snapshot().status.due][0], "port")
    assert "at most 5000 throws" in str(thrown.ignored)
    assert table.snapshot().live.state.throw == 5000
    table.submit(EndGame())
    bring_in(elsewhere, export(journal, game_id))
    assert read_stored(elsewhere, game_id) == read_stored(journal, game_id)


def test_a_huge_count_and_a_long_text_come_back(table, journal, elsewhere):
    game_id, _ = bots_play(table, "bagged-and-boarded", Level.REFEREE)
    table.jump(table.snapshot().live.entries // 2)
    table.submit(Bag(0, 10**30, anyway=True))
    table.note("é" * 64 * 1024)
    bring_in(elsewhere, export(journal, game_id))
    assert read_stored(elsewhere, game_id) == read_stored(journal, game_id)


@pytest.mark.parametrize("note", ["", "x" * 900, "," * 900], ids=["lines", "bytes", "values"])
def test_the_table_stores_no_more_than_import_takes(table, journal, elsewhere, monkeypatch, note):
    largest = 64 * 1024
    monkeypatch.setattr(journal_module, "LARGEST_RECORD", largest)
    for limit in ("LARGEST_FILE", "MOST_LINES", "MOST_VALUES"):
        scaled = getattr(record_file, limit) * largest // LARGEST_FILE
        monkeypatch.setattr(record_file, limit, scaled)
    game_id = half_played(table)
    with pytest.raises(NotStored, match="as long as a record can be"):
        list(map(table.note, [note] * 1000))
    assert bring_in(elsewhere, export(journal, game_id)).new


def test_garbled_bytes_are_refused_or_change_nothing(journal, record):
    rng, refused = random.Random(1), 0
    for _ in range(400):
        at = rng.randrange(len(record))
        raw = record[:at] + rng.randbytes(rng.randrange(3)) + record[at + rng.randrange(3) :]
        try:
            assert not bring_in(journal, raw).new
        except BadInput:
            refused += 1
    assert refused > 300


def test_forgeries_are_refused_or_sound(record, elsewhere):
    rng = random.Random(1)
    for _ in range(200):
        try:
            bring_in(elsewhere, forged(record, lambda file: mangle(file, rng)))
        except BadInput:
            continue
    games = summaries_of(elsewhere)
    assert len(games) > 5
    assert not any(game.problem for game in games)


def test_a_game_that_cannot_be_replayed_still_goes_out(journal, record):
    stored, rows = read_stored(journal, json.loads(record)["id"])
    raw = write_record(stored, [*rows, (rows[0][0], "{damaged")])
    assert json.loads(raw)["log"][-1]["record"] == "{damaged"
    assert "log.7" in refusal(raw)


@pytest.mark.parametrize(
    ("name", "entries", "winners", "scores"),
    [
        ("bagged-and-boarded", 55, ("Ana",), [1000, 960]),
        ("bag-or-basket-unfinished", 4, (), []),
    ],
)
def test_records_in_the_first_format_import_for_good(elsewhere, name, entries, winners, scores):
    bring_in(elsewhere, (FIXTURES / f"{name}.json").read_bytes())
    (game,) = summaries_of(elsewhere)
    assert (game.entries, game.winners) == (entries, winners)
    assert [standing.score for standing in game.standings] == scores
    import_checks.check_playable(open_past(elsewhere, game.id))
