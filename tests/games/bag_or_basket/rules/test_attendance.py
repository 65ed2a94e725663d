"""Latecomers, and shoppers who go home early."""

from random import Random

import pytest

from companion.archive import keeping
from companion.archive.exports import as_csv
from companion.archive.import_checks import check_playable
from companion.archive.importing import checked_record
from companion.archive.past import read_stored
from companion.archive.record_file import write_record
from companion.engine.commands import FACES, ComeBack, EndGame, Join, Leave, StepDown, Throw
from companion.engine.errors import Refusal
from companion.engine.seats import Level, Viewer
from companion.games.bag_or_basket.model.commands import Take
from companion.storage.records import Sender
from tests.support.games import GAMES
from tests.support.store import NAMES, start_store


def live(table):
    return table.snapshot().live


def imported(table):
    return checked_record(GAMES, write_record(*read_stored(table.journal, live(table).id)), "game")


def test_a_latecomer_shops_from_the_next_throw_and_a_leaver_is_passed_over(table):
    purse = start_store(table).state.edition.prices.purse
    table.throw(Throw("d6", 3), "port")
    table.submit(Take(1, 1, 16, "handbag"))
    with pytest.raises(Refusal, match="Two players are called"):
        table.submit(Join("ana"))
    table.submit(Join(" Eve "))
    assert (live(table).players, live(table).state.books[4].cash) == ((*NAMES, "Eve"), purse)
    assert live(table).options(4) == []
    with pytest.raises(Refusal, match="Eve joined after that throw"):
        table.submit(Take(4, 1, 3, "basket"))
    assert live(table).status.thrower == 1
    table.submit(Leave(1))
    assert (live(table).status.thrower, live(table).options(1)) == (2, [])
    table.throw(Throw("d6", 2), "port")
    table.submit(Take(4, 2, 3, "basket"))
    table.submit(EndGame())
    past = imported(table)
    assert past.end.status.winners == (4,)
    assert (past.standings[1].rank, str(past.standings[1].text)) == (
        5,
        "1 good, 1 stolen, left early",
    )
    assert "Eve joined the game." in as_csv(past)
    table.undo()
    table.submit(ComeBack(1))
    table.submit(EndGame())
    assert live(table).status.winners == (1,)


def test_a_latecomers_new_name_is_theirs_and_not_the_seats(table):
    game_id = start_store(table).id
    table.throw(Throw("d6", 3), "port")
    table.submit(Join("Eev"))
    table.throw(Throw("d6", 3), "port")
    table.submit(Take(4, 2, 3, "basket"), Sender("seat", 4))
    table.undo(Sender("seat", 4))
    keeping.rename(table, game_id, 4, "Eve")
    assert "Eve joined the game." in [str(line.text) for line in live(table).log(None)]
    check_playable(imported(table))
    table.jump(1)
    assert "Eve took back" in " ".join(str(line.text) for line in live(table).log(None))
    keeping.rename(table, game_id, 0, "Eve")
    table.redo()
    assert live(table).players == ("Eve", "Ben", "Cleo", "Dev", "Eve 5")
    table.undo()
    table.submit(Join("Flo"))
    assert live(table).players[4] == live(table).state.players[4] == "Flo"


@pytest.mark.parametrize("level", Level)
def test_people_come_and_go_at_any_moment_and_the_game_never_stalls(table, level):
    rng, game = Random(1), GAMES["bag-or-basket"]
    state, came, went = start_store(table, level).state, 0, 0
    for step in range(700):
        seats = range(len(state.players))
        if game.status(state).over:
            state = start_store(table, level).state
        elif step % 7 == 0:
            seat = rng.choice(seats)
            asked = [Join(f"Late {step}"), Leave(seat), ComeBack(seat)] * 5
            try:
                command = rng.choice([*asked, StepDown(Level.SCOREKEEPER)])
                game.narrate(state, command, events := game.decide(state, command))
            except Refusal:
                continue
            state = game.after(state, events)
            came, went = came + isinstance(command, Join), went + isinstance(command, Leave)
            for each in range(len(state.players)):
                game.view(state, Viewer(each))
        else:
            moves = [o.at_random(rng) for s in (None, *seats) for o in game.options(state, s)[:2]]
            status = game.status(state)
            moves += [rng.choice(FACES[status.due])] * 3 if status.due else []
            assert status.thrower not in status.left
            state = game.play(state, rng.choice(moves))
        assert len(state.players) <= 8
    assert min(came, went) >= 4
