"""A few of the games that `benchmarks.hidden_boxes` plays."""

import pytest

from tests.games.bagged_boarded.hidden_box import hidden_box
from tests.games.bagged_boarded.owners import LEVELS, Owners


@pytest.mark.parametrize(("seed", "again"), [(9, False), (14, True)])
def test_a_first_game_learns_a_hidden_box(journal, tmp_path, seed, again):
    owners = Owners(journal, tmp_path / "data", hidden_box(seed))
    first = owners.play(LEVELS[seed % 2], seed)
    assert first.totals == first.true_totals
    assert all((first.late, first.questions, first.names))
    assert (first.needless, first.repeated) == ([], [])
    if again:
        second = owners.play(LEVELS[seed % 2], seed)
        assert (second.totals, second.questions, second.names) == (first.true_totals, [], [])
