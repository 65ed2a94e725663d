from pathlib import Path
from random import Random

import pytest

from companion.archive.import_checks import check_playable
from companion.archive.importing import checked_record, store_record
from companion.engine.commands import ComeBack, EndGame, Leave
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.private_lists import list_path
from companion.storage.records import Sender
from companion.table.table import Table
from tests.support.games import GAMES

FIXTURES = Path(__file__).parents[1] / "fixtures" / "private-lists-1"
ANA, BEN = Sender("seat", 0), Sender("seat", 1)
ONE, TWO, THREE = (f"Rat Man {issue}" for issue in (1, 2, 3))


@pytest.fixture
def shop(table):
    dealt = {"publishers": ("Monster Comics", "New World Comics", "Oddball Press")}
    seating = Seating(Level.SCOREKEEPER, ("Ana", "Ben"))
    table.start(GAME, GAME.prepare(seating, GAME.default_edition(), dealt, Random(1)))
    return table


def restarted(table):
    again = Table(table.journal)
    again.resume(table.snapshot().live.id)
    return again


def listed(table, seat=0):
    """(loose, bagged), which a restart must find too."""
    now, later = (each.snapshot().live.view(seat).hand for each in (table, restarted(table)))
    assert now == later
    return tuple([comic.card for comic in side] for side in (now.loose, now.bagged))


def file_of(table, seat=0):
    return list_path(table.journal.path.parent, table.snapshot().live.id, seat)


def test_no_list_is_offered_to_a_player_who_has_left(shop):
    def is_offered(seat):
        options = shop.snapshot().live.options(seat)
        return any(isinstance(each.command, c.NoteComics | c.ForgetComics) for each in options)

    shop.submit(c.NoteComics(0, "loose", (ONE,)), ANA)
    shop.submit(Leave(0))
    assert (is_offered(0), is_offered(1)) == (False, True)
    shop.submit(ComeBack(0))
    assert (is_offered(0), listed(shop)) == (True, ([ONE], []))


def test_a_list_makes_no_entry_and_no_undo_touches_it(shop):
    shop.submit(c.DoChores(1, 2), BEN)
    shop.submit(c.NoteComics(0, "bagged", (ONE, TWO, THREE)), ANA)
    shop.undo()
    shop.submit(c.NoteComics(0, "loose", (TWO,)), ANA)
    shop.submit(c.ForgetComics(0, (THREE,)), ANA)
    assert (listed(shop), listed(shop, 1)) == (([TWO], [ONE]), ([], []))
    shop.redo()
    live = shop.snapshot().live
    assert (live.entries, live.view(None).players[1].cash) == (1, 20)
    assert "Rat Man" not in str(shop.journal.timed_records(live.id))
    assert not any(p.stat().st_mode & 0o077 for p in (file_of(shop), file_of(shop).parents[1]))


def test_nobody_else_changes_it_and_a_retry_counts_once(shop):
    with pytest.raises(Refusal, match="isn't yours"):
        shop.submit(c.NoteComics(0, "bagged", (ONE,)), BEN)
    shop.submit(c.NoteComics(0, "bagged", (ONE,)), ANA, "tap")
    shop.submit(c.ForgetComics(0, (ONE,)), ANA)
    assert shop.submit(c.NoteComics(0, "bagged", (ONE,)), ANA, "tap") is None
    assert listed(shop) == ([], [])


def test_a_comic_that_turns_face_up_stays_off_it_unless_that_is_undone(shop):
    shop.submit(c.NoteComics(0, "bagged", (ONE, TWO)), ANA)
    shop.submit(c.Sign(1, (ONE,)))
    shop.submit(c.UnbagSigned(1, ONE))
    shop.submit(c.NoteComics(0, "bagged", (THREE,)), ANA)
    assert listed(shop) == ([], [TWO, THREE])
    shop.jump(0)
    assert listed(shop) == ([], [ONE, TWO, THREE])
    shop.jump(2)
    shop.submit(c.NoteComics(0, "loose", (ONE,)), ANA)
    assert listed(shop) == ([ONE], [TWO, THREE])


def test_the_outlook_and_the_declaration_go_by_it(shop):
    shop.submit(c.NoteComics(0, "bagged", (ONE, TWO)), ANA)
    # 10¢ in cash, and 5¢ for each bagged comic.
    assert shop.snapshot().live.view(0).hand.outlook.score.total == 20
    shop.submit(EndGame())
    assert listed(shop) == ([], [ONE, TWO])


def test_lists_in_a_games_history_are_carried_over(table, journal):
    past = checked_record(GAMES, (FIXTURES / "lists-in-the-history.json").read_bytes(), "record")
    check_playable(past)
    table.resume(store_record(journal, past).id)
    as_left = (([], [THREE]), (["Gorgonzilla 4"], []))
    assert (listed(table, 0), listed(table, 1)) == as_left
    assert "Ana listed Rat Man 1" in " ".join(
        str(line.text) for line in table.snapshot().live.log(0)
    )
    table.jump(0)
    assert (listed(table, 0), listed(table, 1)) == as_left
    table.jump(6)
    table.submit(c.ForgetComics(0, (THREE,)), ANA)
    assert listed(table) == ([], [])


def test_the_first_format_opens(shop):
    file_of(shop).parent.mkdir(parents=True)
    file_of(shop).write_bytes((FIXTURES / "list.json").read_bytes())
    assert listed(restarted(shop)) == (["The Troll 2"], ["Rat Man 6"])


@pytest.mark.parametrize(
    ("content", "why"), [(b'{"format":1,"car', "can't be read"), (b'{"format":2}', "newer release")]
)
def test_a_file_that_cant_be_read_stops_no_game_and_is_left_alone(shop, content, why):
    file_of(shop).parent.mkdir(parents=True)
    file_of(shop).write_bytes(content)
    table = restarted(shop)
    table.submit(c.DoChores(0, 1), ANA)
    with pytest.raises(Refusal, match=why):
        table.submit(c.NoteComics(0, "bagged", (ONE,)), ANA)
    assert (listed(table), file_of(shop).read_bytes()) == (([], []), content)


def asked(table, seat=0):
    options = table.snapshot().live.options(seat)
    return {option.path[-1]: option for option in options if option.id[:2] == ("list", "went")}


def test_it_asks_which_comic_was_sold_unnamed_and_an_undo_brings_that_back(shop):
    other = "Haberdash 1"
    shop.submit(c.NoteComics(0, "bagged", (ONE, TWO, THREE, other)), ANA)
    shop.submit(c.NoteComics(1, "bagged", ("Rat Man 4",)), BEN)
    shop.submit(c.DoChores(1, 2), BEN)
    for _ in range(2):
        shop.submit(c.SellByHero(0, "bagged", "Rat Man"), ANA)
    shop.submit(c.NoteComics(0, "loose", ("Rat Man 5",)), ANA)
    assert (list(asked(shop)), asked(shop, 1)) == ([ONE, TWO, THREE, "None of these"], {})
    assert shop.snapshot().live.view(0).hand.outlook is None
    shop.submit(asked(shop)[TWO].command, ANA)
    assert list(asked(restarted(shop))) == [ONE, THREE, "None of these"]
    shop.submit(asked(shop)["None of these"].command, ANA)
    shop.undo(BEN)
    assert (listed(shop), asked(shop)) == ((["Rat Man 5"], [ONE, THREE, other]), {})
    shop.undo()
    shop.undo()
    assert (listed(shop), asked(shop)) == ((["Rat Man 5"], [ONE, TWO, THREE, other]), {})


def test_it_asks_which_comics_a_referee_unbagged_or_counted_away(table):
    dealt = {"publishers": ("Monster Comics", "New World Comics", "Oddball Press")}
    seating = Seating(Level.REFEREE, ("Ana", "Ben"))
    table.start(GAME, GAME.prepare(seating, GAME.default_edition(), dealt, Random(1)))
    table.submit(c.SetCount("bagged", 3, 0))
    table.submit(c.NoteComics(0, "bagged", (ONE, TWO, THREE)), ANA)
    table.submit(c.Unbag(0, 2))
    table.submit(asked(table)["Pick them"].filled({"cards": (ONE, THREE)}), ANA)
    assert (listed(table), asked(table)) == (([ONE, THREE], [TWO]), {})
    table.submit(c.SetCount("bagged", 0, 0))
    assert list(asked(table)) == [TWO, "None of these"]
