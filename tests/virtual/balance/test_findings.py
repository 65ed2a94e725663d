import pytest

from companion.games.bag_or_basket.virtual.study import StoreFindings
from companion.games.bagged_boarded.rules.ending.scoring import PARTS
from companion.games.bagged_boarded.virtual.study import ScoreFindings
from companion.virtual.results import Result
from tests.virtual.balance.results import store_game


def test_a_shared_win_is_split_between_seats_and_between_kinds():
    games = [store_game("hcrr", (1, 2)), store_game("rhcc", (2, 3)), store_game("ccrr", (3,))]
    findings = StoreFindings(4).add_all(games)
    assert [wins.average * 3 for wins in findings.seat_wins] == pytest.approx([0, 0.5, 1, 1.5])
    assert [findings.wins(kind).average for kind in ("honest", "careful", "reckless")] == [
        0,
        0.5,
        0.5,
    ]
    assert len(findings.wins("honest")) == 3
    assert findings.share_of_seats("honest") == 2 / 12


def test_barred_early_is_barred_in_the_first_half():
    games = [store_game(barred={2: 18, 3: 21}), store_game(throws=36, barred={2: 18})]
    findings = StoreFindings(4).add_all([*games, store_game(), store_game()])
    assert (findings.everyone.barred.average, findings.everyone.barred_early.average) == (
        3 / 16,
        1 / 16,
    )
    assert findings.kinds["reckless"].barred.average == 3 / 8
    assert (findings.anyone_barred.average, findings.anyone_barred_early.average) == (0.5, 0.25)
    assert (findings.first_barring.counts, findings.barred_on.counts) == ({18: 2}, {18: 2, 21: 1})


def test_a_stalled_game_is_named_and_has_no_length():
    findings = StoreFindings(4).add_all(
        [store_game(), store_game(throws=900, stalled=True, seed=7)]
    )
    assert (findings.length.average, findings.stalled.average) == (40, 0.5)
    assert findings.stalled_seeds == [7]


# Of 400 games a seat expects 100, give or take 8.66. Among four seats it takes 2.50 times that.
@pytest.mark.parametrize(("wins", "uneven"), [((120, 94, 93, 93), []), ((124, 92, 92, 92), [0])])
def test_a_seat_is_uneven_only_beyond_the_luck_of_all_the_seats(wins, uneven):
    games = (store_game(winners=(seat,)) for seat, won in enumerate(wins) for _ in range(won))
    assert StoreFindings(4).add_all(games).uneven_seats() == uneven


def test_scores():
    players = [
        dict.fromkeys(PARTS, 0) | {"name": name, "sets": total - 10, "cash": 10, "total": total}
        for name, total in (("Ana", 500), ("Ben", 910), ("Cleo", 720))
    ]
    game = Result(0, 0, 0, ["Ben"], players, False, 5, ["keen"] * 3, lead=190)
    findings = ScoreFindings(3).add_all([game])
    assert (findings.winning_score.average, findings.lead.average) == (910, 190)
    assert [scores.average for scores in findings.seat_scores] == [500, 910, 720]
    assert (findings.parts["sets"].average, findings.parts["cash"].average) == (700, 10)
