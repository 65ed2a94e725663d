import re

import pytest
from msgspec.structs import replace

from companion.engine.editions import Mark, places_in
from companion.engine.editions.form import fact_at, parts_of
from companion.engine.errors import BadInput
from companion.storage.editions import edition_called, save_edition, shipped_editions
from tests.support.games import GAMES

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


@every_game
def test_the_editor_has_each_fact_once(game):
    edition = game.default_edition()
    parts = list(parts_of(game.editor.sections(edition)))
    fields = [field.place for part in parts for field in part.fields]
    assert len(set(fields)) == len(fields)
    left_out = {
        ".".join(step for step in place if isinstance(step, str))
        for place in places_in(edition)
        if isinstance(fact_at(edition, place), int | str)
        and not any(place[: len(field)] == field for field in fields)
    }
    # Mere positions, and the rule that Chores takes any cube.
    assert all(re.match(r"stands.number|player_counts.players|actions.chores", x) for x in left_out)


def test_a_part_is_as_trusted_as_its_least_trusted_fact():
    edition = GAMES["bagged-and-boarded"].default_edition()
    track = [("hero_track", space) for space in range(7)]
    assert [edition.overall(*track[:count]) for count in (1, 3, 4)] == [
        "stated",
        "derived",
        "assumed",
    ]
    assert edition.overall(("prices",)) == "assumed"
    assert edition.marked(Mark.CHECKED, ("prices",)).overall(("prices",)) == "checked"
