import pytest

from tests.conformance.checks import numbered_case
from tests.conformance.odd_editions import play_odd_edition, play_with_odd_fixes
from tests.support.games import GAMES

CASES = [numbered_case(game, n) for game in GAMES if GAMES[game].editor for n in (1, 7, 10, 27)]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_an_edition_that_passes_the_check_can_be_played(case):
    play_odd_edition(case, most=60)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_game_goes_on_after_any_fix_that_it_takes(case):
    assert play_with_odd_fixes(case, most=80) > 0
