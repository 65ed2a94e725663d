"""What the table sees after an undone throw, and a plea's face put right."""

import pytest

from companion.engine.commands import Throw
from companion.engine.seats import Level
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket.playing import ANA, BEN, CY, Play
from tests.support.store import start_store


def test_a_claim_made_after_an_undone_throw_has_its_verdict_but_an_older_one_stays_hidden(table):
    start_store(table, Level.ASSISTANT)
    table.throw(Throw("d6", 1), "port")
    table.submit(cmd.Claim(ANA, 1, 1, 1))
    table.throw(Throw("d6", 2), "port")
    table.undo()
    table.submit(cmd.Claim(BEN, 2, 2, 2))
    assert [claim.seat for claim in table.snapshot().live.view(None).claims] == [BEN]


def test_a_search_after_an_undone_throw_shows_its_colour_but_not_once_it_is_past(table):
    start_store(table)
    for throw in (Throw("d6", 1), Throw("d6", 1), Throw("d12", 2, "blue")):
        table.throw(throw, "port")
    table.submit(cmd.Take(BEN, 3, 6, "handbag"))
    table.submit(Throw("d6", 1, anyway=True))
    table.undo()
    colour = GAME.default_edition().stand(6).colour
    for command in (cmd.Challenge(ANA, BEN), cmd.Show(BEN, 6)):
        table.submit(command)
    assert table.snapshot().live.view(None).camera.colour == colour
    table.submit(cmd.Accuse(ANA, 17))
    camera = table.snapshot().live.view(None).camera
    assert (camera.outcome, camera.colour, camera.named) == ("wrong", colour, 17)
    table.throw(Throw("d6", 1), "port")
    table.undo()
    camera = table.snapshot().live.view(None).camera
    assert (camera.colour, camera.named) == (None, None)


@pytest.mark.parametrize(("thrown", "really"), [(2, 3), (3, 2), (2, 4), (1, 5)])
def test_after_a_plea_the_last_face_is_the_pleas(thrown, really):
    game = Play().catch(BEN).do(cmd.Plead(BEN, CY)).throw(thrown)
    (option,) = (each for each in GAME.corrections(game.state, None) if each.id == ("face",))
    assert [blank.field for blank in option.blanks] == ["face"]
    game.refuses(cmd.CorrectFace(really, "red"), "of the d6")
    view = game.do(option.filled({"face": really})).view()
    assert (view.camera.outcome, view.camera.plea, view.stage) == ("caught", really, "none")
    assert view.shoppers[BEN].barred == (really % 2 == 0)
