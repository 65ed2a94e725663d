"""The pages of a game in an edition far from the inventor's."""

from companion.engine.commands import Throw
from companion.engine.seats import Level
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket.playing import ANA, BEN, CY, edition_with
from tests.web.pages.test_learning import Pages

HOUSE = {
    "layout.lanes": 3,
    "shopping.goods": 12,
    "shopping.handbag": 4,
    "stands.1.price": 2400,
    "dice.d6s": 1,
    "dice.red": 8,
    "dice.special": 4,
    "plea.let_off": 2,
    "plea.penalty": "throws",
    "own_rules": [{"title": "Closing time", "text": "<b>Run</b> & shout."}],
}


def test_the_rules_the_lesson_and_the_screens_follow_the_edition(table, tmp_path):
    pages, edition = Pages(table, tmp_path, None), edition_with(HOUSE)
    pages.box.editions.bring_in(GAME, edition)
    pages.start(GAME, Level.SCOREKEEPER, edition=edition)
    for text in (pages.text("sheet/rules"), pages.text(f"learn/{GAME.id}")):
        assert "d6, d6" not in text
        for words in (
            "any 12 of the 15 stands",
            "There are 3 lanes",
            "A handbag holds 4 discs",
            "their own price",
            "Blue 1 to 2 count as red",
            "this throw and the next 3, or until another special",
            "1 to 2: let off. 3 to 6: 3 throws missed.",
            "<b>Run</b> & shout.",
        ):
            assert words in text

    pages.do(Throw("d6", 1), Throw("d12", 1, "blue"), cmd.Take(CY, 2, 1, "handbag"))
    pages.do(Throw("d6", 1), Throw("d12", 5, "blue"), cmd.Challenge(BEN, CY), cmd.Show(CY, 1))
    pages.do(cmd.Accuse(BEN, 1), cmd.Plead(CY, ANA), Throw("d6", 3))
    shared, own = pages.text(""), pages.text("", CY)
    for words in ("Camera in lane 2", "Special in lane 1: −50%", "3 throws missed", "on throw 8"):
        assert words in shared
    assert "red · $24" in shared
    assert "Seafoods" not in shared + own
    assert all(words in own for words in ("1/12", "1/4", "shop again from throw 8"))
