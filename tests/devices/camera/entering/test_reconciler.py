"""From drawn pictures in a folder, through the child process and the recogniser, to the journal."""

import os
from itertools import takewhile
from random import Random

import pytest

from companion.devices.camera.cards import FACE_DOWN
from companion.devices.camera.worker import Worker
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.camera import VirtualCamera
from companion.virtual.frames import Conditions
from tests.support.cameras.camera import BAGGED, BARE, CARDS, FULL, LOOSE, art, copy_practice_deck
from tests.support.server import until
from vision.pictures import encode_jpeg
from vision.readings import Seen

A, B, C, D, E = LOOSE


class Rig:
    def __init__(self, table, virtual):
        self.table, self.virtual, self.camera = table, virtual, virtual.camera

    def start(self, level=Level.SCOREKEEPER):
        self.virtual.show(BARE)
        edition = GAME.default_edition()
        seating = Seating(level, ("Ana", "Ben", "Cleo"), camera=True)
        answers = {"publishers": [publisher.name for publisher in edition.publishers[:4]]}
        self.table.start(GAME, GAME.prepare(seating, edition, answers, Random(0)))

    def show(self, loose, bagged=BAGGED, **how):
        """What the camera enters on seeing this."""
        before = self.live.head
        self.virtual.show_picture(self.virtual.scene.draw((loose, bagged), **how).picture)
        new = takewhile(lambda e: e.number > before.number, self.live.head.and_earlier())
        return [entry.command for entry in new][::-1]

    @property
    def live(self):
        return self.table.snapshot().live

    @property
    def findings(self):
        return self.camera.reconciler.findings

    @property
    def questions(self):
        return [(q.kind, q.card) for q in self.live.state.questions]


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    copy_practice_deck(data / "virtual")
    with Journal(data) as journal:
        table = Table(journal)
        with VirtualCamera(table, data, CARDS, Conditions(zoom=0.9, turned=3)) as virtual:
            yield Rig(table, virtual)


@pytest.fixture
def dealt(rig):
    rig.start()
    rig.show(LOOSE)
    assert (rig.live.state.rows, rig.questions) == (FULL, [])
    return rig


def test_a_sink_costs_no_tap_and_a_purchase_from_a_sinking_slot_is_told_from_it(dealt):
    assert dealt.show((A, B, C, None, E)) == [c.CardLeft(D)]
    assert dealt.show((None, None, A, B, C)) == [c.Sink("loose")]
    assert dealt.questions == [("bought", D), ("sunk", E)]


def test_the_same_new_card_is_a_sale_by_day_and_a_refill_after_it(dealt):
    dealt.show((None, None, A, B, C))
    assert dealt.show((None, "Rat Man 2", A, B, C)) == [c.CardArrived("loose", "Rat Man 2")]
    dealt.table.submit(c.EndDay())
    refill = c.Refill("loose", ("Rat Man 3",))
    assert dealt.show(("Rat Man 3", "Rat Man 2", A, B, C)) == [refill]


def test_a_long_sale_pushes_cards_off_the_row(dealt):
    dealt.show((None, None, A, B, C))
    sold = ("The Troll 1", "Garfunkle 1", "The Flush 2")
    assert [command.card for command in dealt.show((*sold[::-1], A, B))] == list(sold)
    assert [card for kind, card in dealt.questions if kind == "sold"] == list(sold)


def test_what_was_undone_is_not_entered_again_until_the_two_agree(dealt):
    bought = (A, None, C, D, E)
    dealt.show(bought)
    dealt.table.undo()
    assert dealt.show(bought, hand=(0, 1)) == dealt.show(bought) == []
    assert [(d.slot, d.game, d.camera) for d in dealt.findings.differences] == [(1, B, None)]
    assert dealt.show(LOOSE) == []
    assert dealt.show(bought) == [c.CardLeft(B)]


def test_an_undone_first_deal_stays_undone_until_the_host_takes_the_cameras_rows(dealt):
    dealt.table.jump(0)
    assert dealt.show(LOOSE) == []
    dealt.camera.reconciler.take_cameras_rows()
    assert (dealt.live.state.rows, dealt.findings.differences) == (FULL, ())
    with pytest.raises(Refusal, match="nothing that differs"):
        dealt.camera.reconciler.take_cameras_rows()


def test_a_purchase_entered_by_hand_is_not_taken_for_a_sale_while_the_card_still_lies_there(dealt):
    dealt.table.submit(c.Buy(0, B))
    assert dealt.show(LOOSE) == dealt.show((A, None, C, D, E)) == []
    assert dealt.findings.in_step


def test_a_card_picked_up_and_put_back_is_no_event(dealt):
    head = dealt.live.head
    dealt.show((A, None, C, D, E))
    dealt.show(LOOSE)
    assert dealt.live.head is head
    assert dealt.show((None, B, C, D, E)) == [c.CardLeft(A)]


def test_a_resting_hand_is_no_event(dealt):
    for take, hand in enumerate([(1, 0), (0, 2), (1, 4)]):
        assert dealt.show(LOOSE, hand=hand, take=take) == []


def test_a_wrong_slide_is_pointed_out_and_entered_once_mended(dealt):
    assert dealt.show((None, None, B, A, C)) == []
    assert "After a sink" in str(dealt.findings.reason)
    assert dealt.show((None, None, A, B, C)) == [c.Sink("loose")]


def test_a_knock_is_followed_and_one_too_far_is_reported(dealt):
    marks = dealt.camera.marks
    assert dealt.show((None, B, C, D, E), bump=(40, 10, 2)) == [c.CardLeft(A)]
    assert dealt.camera.marks != marks
    assert dealt.show((None, B, C, D, E), bump=(330, 0, 0)) == []
    assert "aren't where they were marked" in str(dealt.camera.health().state)
    assert dealt.show((None, B, C, D, E)) == []
    assert dealt.camera.health().condition == "ok"


def test_an_unknown_look_alike_asks_once_and_holds_up_only_its_row(dealt):
    dealt.camera.deck.forget("Rat Man 5")
    dealt.show((None, None, A, B, C))
    fewer = (None, *BAGGED[1:])
    assert dealt.show((None, "Rat Man 5", A, B, C), fewer) == [c.CardLeft(BAGGED[0])]
    (unsure,) = dealt.findings.unsure
    dealt.camera.child.ask(Worker.name_slot, unsure.serial, Seen.CARD, "Rat Man 5", True)
    assert dealt.live.head.command == c.CardArrived("loose", "Rat Man 5")
    assert dealt.show((None, None, None, "Rat Man 5", A), fewer) == [c.Sink("loose")]


@pytest.mark.parametrize(
    ("seen", "card"), [(Seen.FACE_DOWN, None), (Seen.EMPTY, None), (Seen.CARD, "Rat Man 2")]
)
def test_a_wrong_answer_is_undone_with_what_the_camera_made_of_it(dealt, seen, card):
    camera = dealt.camera
    forgotten = camera.deck.forget("Rat Man 3")
    dealt.show((None, None, A, B, C))
    dealt.show((None, "Rat Man 3", A, B, C))
    head, pictures = dealt.live.head, set(camera.deck.entries())
    camera.name_slot(dealt.findings.unsure[0].serial, seen, card, "Told.", learn=False)
    assert (dealt.findings.unsure, dealt.live.head is head) == ((), card is None)
    lesson = camera.undo_lesson(camera.lesson_to_undo().number)
    with pytest.raises(Refusal, match="moved on"):
        camera.undo_lesson(lesson.number)
    assert (dealt.live.head, set(camera.deck.entries())) == (head, pictures)

    camera.name_slot(dealt.findings.unsure[0].serial, seen, card, "Told.", learn=False)
    assert (dealt.live.head is head) == (card is None)
    if card is None:
        (picture,) = set(camera.deck.entries()) - pictures
        forgetting = camera.deck.forget(picture.id, picture.kind)
        camera.deck_changed(forgetting)
        assert camera.lesson_to_undo() is None
        until(lambda: dealt.findings.unsure, "the question again")
    camera.deck.enrol(forgotten.cards[0], art("Rat Man 3"))


def test_mending_a_wrong_name_is_no_purchase(dealt):
    deck, head = dealt.camera.deck, dealt.live.head
    dealt.camera.deck_changed(deck.rename(B, "The Troll #9"))
    (unsure,) = until(lambda: dealt.findings.unsure, "the stranger")
    dealt.camera.child.ask(Worker.name_slot, unsure.serial, Seen.CARD, B, True)
    assert dealt.show(LOOSE) == []
    assert (dealt.live.head, dealt.findings.in_step) == (head, True)
    assert "The Troll #9" not in deck.ids()


def test_a_picture_too_small_to_read_is_reported_and_changes_nothing(dealt):
    (dealt.virtual.folder / "dot.jpg").write_bytes(encode_jpeg(art(A)[:1, :1]))
    until(lambda: "dot.jpg: too small" in str(dealt.camera.health().state), "the message")
    assert dealt.show((None, B, C, D, E)) == [c.CardLeft(A)]


def test_a_face_down_card_is_nothing_and_any_in_the_box_is_entered(dealt):
    assert dealt.show((FACE_DOWN, B, C, D, E)) == [c.CardLeft(A)]
    assert dealt.show(("Mothball 1", B, C, D, E)) == [c.CardArrived("loose", "Mothball 1")]


def test_under_a_referee_a_card_from_another_publisher_is_named_as_such(rig):
    rig.start(Level.REFEREE)
    rig.show(("Mothball 1", B, C, D, E))
    assert rig.live.state.rows[0][0] is None
    assert [unsure.stranger for unsure in rig.findings.unsure] == ["Mothball 1"]


def test_a_child_that_dies_is_started_again_and_what_it_missed_is_only_shown(dealt):
    dead = dealt.camera.child.process
    dead.kill()
    until(lambda: dealt.camera.last_observation is None, "the death to be noticed")
    assert dealt.show((None, B, C, D, E)) == []
    assert dealt.camera.child.process is not dead
    assert (len(dealt.findings.differences), dealt.findings.in_step) == (1, False)


def test_the_child_gives_way_to_the_server_and_is_spared_its_ctrl_c(dealt):
    child = dealt.camera.child.process.pid
    assert os.getpriority(os.PRIO_PROCESS, child) > min(os.getpriority(os.PRIO_PROCESS, 0), 18)
    assert os.getsid(child) == os.getsid(0), "niceness counts only within a session"
    assert os.getpgid(child) != os.getpgid(0)


def test_the_last_games_cards_are_not_dealt_into_the_next(dealt):
    dealt.table.start(GAME, dealt.live.setup)
    assert dealt.show(LOOSE) == dealt.show(*BARE) == []
    assert dealt.show(BAGGED, LOOSE) != []


def test_a_table_cleared_all_at_once_is_shown_and_not_entered(dealt):
    assert dealt.show(*BARE) == []
    assert len(dealt.findings.differences) == 10
