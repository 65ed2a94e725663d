"""The reconciler with no pictures: slots go in as the child reports them, to a real table."""

from contextlib import closing
from random import Random

import pytest

from companion.devices.camera.entering.reconcile import Agreement, Slot, reconcile
from companion.devices.camera.entering.reconciler import Reconciler
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.journal import Journal
from companion.table.table import Table
from tests.support.cameras.camera import BAGGED, FULL, LOOSE

A, B, C, D, E = LOOSE
BOUGHT = (A, None, C, D, E)


def sighting(loose, bagged=BAGGED):
    """A "?" is a slot that the camera is unsure of."""
    return tuple(
        tuple(Slot(sure=False) if card == "?" else Slot(card) for card in row)
        for row in (loose, bagged)
    )


def rows(table):
    return table.snapshot().live.state.rows


@pytest.fixture
def table(tmp_path):
    with Journal(tmp_path) as journal:
        table, edition = Table(journal), GAME.default_edition()
        seating = Seating(Level.SCOREKEEPER, ("Ana", "Ben", "Cleo"), camera=True)
        answers = {"publishers": [publisher.name for publisher in edition.publishers[:4]]}
        table.start(GAME, GAME.prepare(seating, edition, answers, Random(0)))
        yield table


@pytest.fixture
def see(table):
    with closing(Reconciler(table, lambda: None)) as reconciler:

        def see(*rows):
            reconciler.see(sighting(*rows), unbroken=True)
            return reconciler.findings

        see(LOOSE)
        assert rows(table) == FULL
        yield see


def test_the_same_picture_is_a_command_after_an_agreement_and_a_mismatch_without(table, see):
    snapshot = table.snapshot()
    agreed = reconcile(sighting(LOOSE), snapshot, Agreement()).agreement
    assert reconcile(sighting(BOUGHT), snapshot, agreed).steps == (c.CardLeft(B),)
    plan = reconcile(sighting(BOUGHT), snapshot, agreed.ended())
    assert (plan.steps, [each.game for each in plan.findings.differences]) == ((), [B])


def test_its_own_jump_keeps_it_in_step_while_the_other_row_waits_for_a_name(table, see):
    covered = ("?", *BAGGED[1:])
    for loose in (BOUGHT, LOOSE, (None, B, C, D, E)):
        assert see(loose, covered).in_step
        assert rows(table) == (loose, BAGGED)


@pytest.mark.parametrize("loose", [BOUGHT, (None, "Rat Man 2", A, B, C)])
def test_an_undo_on_the_heels_of_its_entry_is_never_overruled(table, see, monkeypatch, loose):
    submit = table.submit
    monkeypatch.setattr(table, "submit", lambda *a, **k: (submit(*a, **k), table.undo())[0])
    entries = table.snapshot().live.entries
    see(loose)
    assert not see(loose).in_step
    assert (rows(table), table.snapshot().live.entries) == (FULL, entries + 1)


def test_a_tap_between_two_of_its_commands_loses_neither(table, see, monkeypatch):
    submit, taps = table.submit, [c.EndDay()]

    def submit_and_tap(*arguments, **options):
        entry = submit(*arguments, **options)
        if taps:
            submit(taps.pop())
        return entry

    monkeypatch.setattr(table, "submit", submit_and_tap)
    fewer = (None, *BAGGED[1:])
    see(BOUGHT, fewer)
    assert see(BOUGHT, fewer).in_step
    assert rows(table) == (BOUGHT, fewer)


def test_an_undo_that_is_redone_at_once_still_ends_the_agreement(table, see):
    covered = ("?", *BAGGED[1:])
    assert see(LOOSE, covered).in_step
    table.undo()
    table.redo()
    assert not see(BOUGHT, covered).in_step
    assert rows(table) == FULL


def test_a_question_repaints_the_pages_and_leaves_the_revision_alone(table, see):
    repaints, before = [], table.snapshot()
    with closing(Reconciler(table, lambda: repaints.append(1))) as reconciler:
        for _ in range(2):
            reconciler.see(sighting(("?", B, C, D, E)), unbroken=True)
    assert len(reconciler.findings.unsure) == len(repaints) == 1
    assert table.snapshot() is before
