import pytest

from companion.engine.commands import EndGame, StepDown, Throw
from companion.engine.seats import Level
from companion.games.bag_or_basket.model import commands as cmd
from companion.storage.journal import NotStored
from companion.storage.records import Sender
from companion.table.revealing import SHOWN, Unconfirmed
from companion.table.table import Table
from tests.support.store import start_store

D6 = Throw("d6", 4)


def notes(table):
    """As a restart finds them."""
    again = Table(table.journal)
    again.resume(table.snapshot().live.id)
    assert again.snapshot().live.notes == table.snapshot().live.notes
    lines = again.snapshot().live.log(0)
    return [str(line.text) for line in lines if line.entry is None and not line.trace]


def two_left(table, level=Level.SCOREKEEPER):
    start_store(table, level)
    for seat in (2, 3):
        table.submit(cmd.SetBarred(seat, True), ask=True)


@pytest.mark.parametrize("command", [EndGame(), cmd.NameWinners((0,)), cmd.SetBarred(1, True)])
def test_whatever_ends_the_game_asks_first_and_leaves_a_note_that_outlasts_undo(table, command):
    two_left(table)
    before = table.snapshot()
    with pytest.raises(Unconfirmed, match="every player's secrets"):
        table.submit(command, receipt="tap", ask=True)
    assert (table.snapshot(), notes(table)) == (before, [])
    table.submit(command, receipt="tap")
    assert table.snapshot().status.over
    table.undo(ask=True)
    assert notes(table) == [SHOWN]


@pytest.mark.parametrize("back", [Table.redo, lambda table, **how: table.jump(3, **how)])
def test_so_does_going_back_to_an_end(table, back):
    two_left(table)
    table.submit(EndGame())
    table.undo()
    with pytest.raises(Unconfirmed):
        back(table, ask=True)
    assert not table.snapshot().status.over
    back(table)
    table.jump(0, ask=True)
    assert notes(table) == [SHOWN, SHOWN]


def test_a_throw_that_ends_the_game_is_noted_too(table):
    two_left(table, Level.ASSISTANT)
    for throw in (D6, D6, Throw("d12", 1, "blue")):
        table.throw(throw, "port")
    for command in (cmd.Challenge(0, 1), cmd.Settle(0, "caught"), cmd.Plead(1, 0)):
        table.submit(command, Sender("seat", command.seat), ask=True)
    table.throw(D6, "port")
    assert (table.snapshot().status.winners, notes(table)) == ((0,), [SHOWN])


def test_a_game_that_was_stored_without_the_note_gets_it_when_its_end_is_undone(table, monkeypatch):
    start_store(table)
    with monkeypatch.context() as as_released:
        as_released.setattr("companion.table.table.notes_for", lambda *_: [])
        table.submit(EndGame())
    table.undo()
    assert notes(table) == [SHOWN]


def test_no_end_is_stored_without_its_note(table, journal):
    start_store(table)
    journal._db.execute(
        "CREATE TEMP TRIGGER full BEFORE INSERT ON records WHEN NEW.record LIKE '%\"note\"%' "
        "BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    )
    with pytest.raises(NotStored):
        table.submit(EndGame())
    assert list(journal.records(table.snapshot().live.id)) == []
    assert not table.snapshot().status.over


def test_stepping_down_asks_first(table):
    start_store(table)
    with pytest.raises(Unconfirmed, match="can't step up again"):
        table.submit(StepDown(Level.ASSISTANT), ask=True)
    assert table.snapshot().status.level is Level.SCOREKEEPER
