"""Bots beside people at a real table."""

from queue import SimpleQueue
from random import Random

from companion.engine.commands import Throw
from companion.engine.game import Seating
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.bot_seats import BotSeats
from tests.games.bag_or_basket.playing import ANA, BEN, GUS, NAMES, REFEREE, Play
from tests.support.server import until
from tests.support.store import start_store


def camera_once(table, happened):
    snapshots = SimpleQueue()
    unsubscribe = table.subscribe(snapshots.put)
    while not happened(camera := snapshots.get(timeout=30).live.state.camera):
        pass
    unsubscribe()
    return camera


def test_a_bots_throw_is_shown_and_stored_once_and_counts_for_no_real_die(tmp_path):
    with Journal(tmp_path) as journal:
        table, seating = Table(journal), Seating(REFEREE, NAMES[:4], (0, 1, 2, 3))
        table.start(GAME, GAME.prepare(seating, GAME.default_edition(), {}, Random(0)))
        assert table.throw(Throw("d12", 2, "red"), "port").ignored
        snapshots = SimpleQueue()
        table.subscribe(snapshots.put)
        with BotSeats(table, pace=0):
            while not (now := snapshots.get(timeout=30)).live.head.last_throw:
                pass
        assert (now.thrown.throw, now.thrown.ignored) == (now.live.head.command, "")
        assert len(list(journal.records(now.live.id))) == table.snapshot().live.entries
        assert table.face_counts() == {"port": {Throw("d12", 2, "red"): 1}}


def test_a_bot_detective_hears_out_the_advice_that_it_asked_for(tmp_path):
    bots = tuple(seat for seat in range(7) if seat not in (BEN, GUS))
    game = Play(players=7, bots=bots).give(BEN, [19]).camera_on(BEN)
    game.do(cmd.Challenge(ANA, BEN), cmd.Show(BEN, 19), cmd.AskAdvice(ANA))
    with Journal(tmp_path) as journal:
        table, seating = Table(journal), Seating(REFEREE, NAMES[:7], bots)
        table.start(GAME, GAME.prepare(seating, GAME.default_edition(), {}, Random(0)))
        for command in game.commands:
            table.submit(command)

        with BotSeats(table, pace=0):
            camera = camera_once(table, lambda camera: camera.outcome or len(camera.advice) == 4)
            assert not camera.outcome
            assert table.snapshot().live.view(None).advice_awaited == (GUS,)
            table.submit(cmd.Advise(GUS, 19))
            camera_once(table, lambda camera: not camera or camera.outcome)


def test_bots_play_on_by_themselves_after_an_undo(table):
    start_store(table, REFEREE, bots=(1, 2, 3))
    with BotSeats(table, pace=0):
        until(lambda: table.snapshot().live.entries == 3, "the bots to come in")
        table.jump(0)
        until(lambda: table.snapshot().live.entries == 6, "the bots to come in again")
