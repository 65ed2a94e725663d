import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.errors import BadInput
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.model.holdings import Comic, DealtCard, DisplayedSet, Holdings
from companion.games.bagged_boarded.rules.ending.score_sheet import (
    Sheet,
    read_sheet,
    sheet_from,
    sheet_toml,
)
from companion.storage.files import read_toml

EDITION = default_edition()
ANA = '[[players]]\nname = "Ana"\n'
SET = '[[players.sets]]\nhero = "Rat Man"\nissues = [1, 2, 6]\n'
FAN_CLUB = '[[endgame]]\ncard = "Fan Club"\npublisher = "Monster Comics"\n'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "sheet.toml").write_text(text, "utf-8")
        return read_sheet(read_toml(tmp_path / "sheet.toml"), EDITION)

    return read


def test_only_a_name_is_required(read):
    assert read(ANA) == Sheet((Holdings("Ana"),), ())


@pytest.mark.parametrize(
    "entry", ["The Troll #5 signed", "troll 5 (SIGNED)", " Troll  5, signed", "signed Troll 5"]
)
def test_signed_is_understood_however_it_is_put(read, entry):
    assert read(f'{ANA}bagged = ["{entry}"]').players[0].bagged == (Comic("The Troll 5", True),)


def test_a_written_sheet_reads_back(read):
    comics = (Comic("Rat Man 6", True), Comic("The Troll 1"), Comic("The Troll 2"))
    players = (
        Holdings('李 "Li" \\', 29, (DisplayedSet("The Troll", comics, 90),), by_hand=60),
        Holdings("Zoë", 0, (), (Comic("Bicyclops 7", True),), (Comic("Rat Man 1"),)),
    )
    dealt = (DealtCard("Fan Club", "Monster Comics"),)
    assert read(sheet_toml(EDITION, players, dealt)) == Sheet(players, dealt)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ANA + "csah = 1", "line 3, players.1.csah: .* mean “cash”"),
        (ANA + "cash = -1", "line 3, players.1.cash: .*negative"),
        (ANA + 'bagged = ["Bicyclop 1"]', "line 3, players.1.bagged.1: .* mean “Bicyclops”"),
        (ANA + 'loose = ["Rat Man 9"]', "issues 1 to 8"),
        (ANA + 'loose = ["Rat Man 1 unsigned"]', "needs a hero and an issue"),
        (ANA + 'loose = ["Troll 6"]\n' + SET, "only one Rat Man & The Troll 6, .* both Ana's set"),
        (ANA + SET + ANA.replace("Ana", "Ben") + SET, "line 10, .*Ana's set .* Ben's set"),
        (ANA + SET.replace("6", "2"), "twice in Ana's set"),
        (ANA + SET.replace(", 6", ""), "line 5, players.1.sets.1.issues: A set needs 3"),
        (ANA + SET + SET.replace("1, 2, 6", "3, 4, 5"), "line 7, .*two sets of Rat Man"),
        (ANA + SET + "signed = [3]", "Issue 3 is signed, but isn't in"),
        (ANA + SET + "signed = [1, 1]", "signed twice"),
        (ANA + SET + "cash = 1", "players.1.sets.1.cash: The key “cash” is unknown"),
        (f"{ANA}bagged = {[*(f'Troll {n}' for n in range(1, 9)), 'Flush 1']}", "9 bagged"),
        (ANA + ANA.lower(), "Two players are called ana"),
        ("".join(ANA.replace("Ana", name) for name in "ABCDEFG"), "at most 6 players"),
        ('[[endgame]]\ncard = "Fan Club"\n' + ANA, "needs its publisher"),
        (FAN_CLUB.replace("Fan", "Fun") + ANA, "mean “Fan Club”"),
        (FAN_CLUB * 2 + ANA, "listed twice"),
        ("format = 2\n" + ANA, "only sheets of format 1"),
        ("", "nobody to score"),
    ],
)
def test_what_cannot_lie_on_a_table_is_refused(read, text, message):
    with pytest.raises(BadInput, match=f"sheet.toml.*{message}"):
        read(text)


def test_three_crossovers_with_no_hero_in_common_are_no_set(read):
    # Haberdash & Bicyclops is issue 8, Gumslinger & Bicyclops 7, Gumslinger & Haberdash 6.
    (displayed,) = (
        read(ANA + SET.replace("Rat Man", "Bicyclops").replace("1, 2", "8, 7")).players[0].sets
    )
    assert Comic("Haberdash 6") not in displayed.comics
    assert Comic("The Incredible Hawk 6") in displayed.comics


KEYS = st.sampled_from(["name", "cash", "bagged", "sets", "hero", "issues", "signed", "slab"])
VALUES = st.recursive(
    st.sampled_from(["Troll", "Troll 6 signed", "", "&1"]) | st.integers(-1, 9) | st.floats(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_any_data_gives_a_sheet_or_a_misfit_in_that_player(player):
    try:
        place = (
            "players",
            len(sheet_from({"players": [{"name": "A"} | player]}, EDITION).players) - 1,
        )
    except BadInput as error:
        place = error.place[:2]
    assert place == ("players", 0)
