"""What is told of a stored game: standings, charts, records, CSV and the link for BG Stats."""

import csv
import io
import json
from dataclasses import replace
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.archive import summaries
from companion.archive.exports import as_csv, bg_stats_link
from companion.archive.past import open_past
from companion.archive.player_records import player_records
from companion.archive.summaries import Summary, summaries_of
from companion.engine.commands import EndGame, Throw
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.recap import Standing
from companion.engine.seats import Level
from companion.games.bag_or_basket.model import commands as store
from companion.games.bagged_boarded.model import commands as comics
from tests.archive.past_games import ODD_NAMES, bots_play, half_played
from tests.support.games import GAMES


def rows_of(journal, game_id):
    return list(csv.DictReader(io.StringIO(as_csv(open_past(journal, game_id)))))


def play_of(link):
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
    return json.loads(parse_qs(urlsplit(link).query)["data"][0])


def values(chart):
    return {str(series.label): series.values for series in chart.series}


def test_a_game_is_replayed_for_the_list_only_when_it_has_changed(table, journal, monkeypatch):
    first, second, replayed = half_played(table), half_played(table), []
    monkeypatch.setattr(
        summaries, "open_past", lambda j, id: replayed.append(id) or open_past(j, id)
    )
    assert summaries_of(journal) == summaries_of(journal)
    table.submit(EndGame())
    assert [game.finished for game in summaries_of(journal)] == [False, True]
    table.undo()
    assert [(game.finished, game.standings) for game in summaries_of(journal)] == [(False, ())] * 2
    assert replayed == [first, second, second, second]


def test_the_list_outlives_its_cache(table, journal):
    half_played(table)
    games, cache = summaries_of(journal), journal.path.with_name(summaries.CACHE)
    cache.write_bytes(cache.read_bytes()[:50] + b"\xff")
    assert summaries_of(journal) == games
    cache.unlink()
    cache.mkdir()
    assert summaries_of(journal) == games


def test_an_unfinished_game_tells_nothing_secret(table, journal):
    game_id = half_played(table)
    rows = rows_of(journal, game_id)
    assert [(row["action"], row["text"]) for row in rows[2:]] == [
        ("", "<script> took a good."),
        ("Note", "Zoë's seat was opened on the tablet."),
        ("", "'=1+1 took a good."),
    ]
    past = open_past(journal, game_id)
    for ask in (lambda: past.charts, lambda: past.standings, lambda: bg_stats_link(past)):
        with pytest.raises(Refusal, match="isn't over"):
            ask()


def test_the_csv_of_a_finished_game_has_its_secrets_and_result(table, journal):
    game_id = half_played(table, ("<script>", "=1+1", '-"Zoë",', "＠李"))
    table.submit(EndGame())
    rows = rows_of(journal, game_id)
    assert rows[2]["text"].startswith("<script> stole 16 ")
    assert (rows[2]["round"], rows[2]["action"], rows[5]["correction"]) == ("1", "Take", "yes")
    assert [(row["player"], row["action"], row["rank"], row["score"]) for row in rows[-4:]] == [
        ("<script>", "Winner", "1", "1"),
        ("'=1+1", "Result", "2", "1"),
        ('\'-"Zoë",', "Result", "3", "0"),
        ("'＠李", "Result", "3", "0"),
    ]


def test_bg_stats_gets_the_scores_in_dollars(table, journal):
    game_id, results = bots_play(table, "bagged-and-boarded")
    past = open_past(journal, game_id)
    play, totals = play_of(bg_stats_link(past)), [each["total"] for each in results]
    assert [(p["name"], round(p["score"] * 100), p["winner"]) for p in play["players"]] == [
        (name, total, total == max(totals)) for name, total in zip(ODD_NAMES, totals, strict=True)
    ]
    assert [p["startPlayer"] for p in play["players"]].index(True) == past.end.setup.order[0]
    assert play["playDate"] == past.times[-1][:19].replace("T", " ")
    # `printf '=1+1' | sha256sum`
    assert play["players"][1]["sourcePlayerId"] == "bac90eef"


def test_breaks_and_jumps_of_the_clock_are_not_play(table, journal):
    past = open_past(journal, half_played(table))
    clock = ("19:05", "19:12", "19:13", "19:14", "02:00", "02:03")
    times = ["1970-01-01T00:00:00+00:00", *(f"2030-01-31T{time}:00+00:00" for time in clock)]
    rows = [(at, text) for at, (_, text) in zip(times[1:], past.rows, strict=True)]
    # The entries are at 19:05, 19:12, 19:13 and, after an undo and a note, 02:03.
    assert round(replace(past, rows=rows).minutes) == 8


def test_worth_and_hero_values_by_day(table, journal):
    game = GAMES["bagged-and-boarded"]
    edition, seating = game.default_edition(), Seating(Level.ASSISTANT, ("Ana", "Ben"))
    publisher = edition.catalogue.publisher_of["Rat Man"]
    table.start(game, game.prepare(seating, edition, {"publishers": (publisher,)}, Random(0)))
    table.submit(comics.EndDay())
    table.submit(comics.Display(1, "Rat Man", ("Rat Man 1", "Rat Man 2", "Rat Man 3")))
    table.submit(comics.EndDay())
    table.submit(comics.Display(1, "Rat Man", ("Rat Man 4",)))
    table.submit(EndGame())
    for seat, cash in enumerate((35, 5)):
        table.submit(comics.DeclareComics(seat, "bagged", ()))
        table.submit(comics.DeclareMoney(seat, "cash", cash))
    worth, heroes = open_past(journal, table.snapshot().live.id).charts
    (three, four, *_), (none, low, high, *_) = edition.set_values, edition.hero_track
    assert tuple(map(str, worth.steps)) == ("Start", "1", "2", "3", "End")
    assert values(worth) == {"Ana": (0, 0, 0, 0, 35), "Ben": (0, 0, three, four, four + 5)}
    assert values(heroes) == {"Rat Man": (none, none, low, high), "The others": (none,) * 4}


@pytest.mark.parametrize(("named", "plea", "misses"), [(None, None, 1), (16, 1, 1), (16, 2, 0)])
def test_thefts_and_near_misses(table, journal, named, plea, misses):
    game_id = half_played(table)
    table.throw(Throw("d6", 1), "port")
    table.submit(store.Take(1, 2, 16, "handbag"))
    table.throw(Throw("d12", 4, "blue"), "port")
    edition = table.snapshot().live.state.edition
    other = next(s.number for s in edition.coloured(edition.stand(16).colour) if s.number != 16)
    for command in (store.Challenge(0, 1), store.Show(1, 16), store.Accuse(0, named or other)):
        table.submit(command)
    if plea:
        table.submit(store.Plead(1, 2))
        table.throw(Throw("d6", plea), "port")
    table.submit(EndGame())
    counts, handbags = open_past(journal, game_id).charts
    assert list(values(counts).values()) == [(1, 0), (1, misses), (0, 0), (0, 0)]
    assert list(values(handbags).values())[:2] == [(0, 1, 1, 1), (0, 0, 1, 1)]


def test_players_are_known_by_name_and_bots_have_no_record():
    def game(players, winners, *standings, bots=()):
        return Summary("id", "g", "", False, players, 1, True, winners, None, bots, standings)

    records = player_records(
        [
            game(
                ("Zoë", "Bot 1"), ("Bot 1",), Standing(2, 10, "", {"F": 4}), Standing(1), bots=(1,)
            ),
            game(("ZOË", "Ben"), ("ZOË", "Ben"), Standing(1, 30, "", {"F": 2}), Standing(1)),
            game(("Zoë", "Ben"), ()),
        ]
    )
    assert [(r.name, r.played, r.won, r.best, r.average, r.feats) for r in records] == [
        ("Ben", 1, 1, None, None, {}),
        ("Zoë", 2, 1, 30, 20, {"F": 4}),
    ]


def test_a_rematch_keeps_the_seats_and_the_house_rules(table, journal):
    game = GAMES["bag-or-basket"]
    colours = ("green", "red", "purple", "blue")
    edition = game.default_edition()
    seating = Seating(Level.REFEREE, ODD_NAMES, (3,), colours=colours)
    changed = {"lane_from_d6": not edition.switches.lane_from_d6}
    table.start(game, game.prepare(seating, edition, changed, Random(0)))
    game_id, usual = table.snapshot().live.id, game.questions(edition)
    half_played(table)
    assert summaries.last_seating(journal, game_id) == seating
    again = summaries.asked_again(journal, game_id, usual)
    assert {q.field: q.choices[0].value for q in again if q not in usual} == changed
