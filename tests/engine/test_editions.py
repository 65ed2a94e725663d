import pytest
from msgspec.structs import replace

from companion.engine.editions import edition_called, save_edition, shipped_editions
from companion.engine.errors import BadInput
from companion.games import GAMES

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_the_default_comes_first_and_each_edition_has_a_name_of_its_own(game):
    shipped = shipped_editions(game)
    assert next(iter(shipped.items())) == ("default", game.default_edition())
    for stem, edition in shipped.items():
        assert edition_called(game, stem.upper()) == edition
        assert edition_called(game, edition.name) == edition


@every_game
def test_an_edition_is_found_in_a_file(game, tmp_path, monkeypatch):
    own = replace(game.default_edition(), name="Ours")
    monkeypatch.chdir(tmp_path)
    for name in ("ours", "default.toml", "./default"):
        save_edition(tmp_path / name, own)
        assert edition_called(game, name) == own


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("defualt", "neither a file nor an edition of Bag or Basket.*Did you mean “default”"),
        ("x" * 5000, "neither a file nor an edition"),
        ("missing.toml", "missing.toml: It can't be read"),
    ],
    ids=["misspelt", "endless", "missing"],
)
def test_anything_else_is_refused(typed, reason):
    with pytest.raises(BadInput, match=reason):
        edition_called(GAMES["bag-or-basket"], typed)
