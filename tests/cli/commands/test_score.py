import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from companion.cli.main import main
from companion.games.bagged_boarded.edition.facts import GAME_ID, default_edition
from companion.storage.editions import owners_path, save_edition

SHEET = (Path(__file__).parents[3] / "docs" / "sheet.toml").read_text("utf-8")


@pytest.fixture
def score(tmp_path):
    def score(text, *flags, encoding="utf-8"):
        (tmp_path / "sheet.toml").write_text(text, encoding)
        arguments = ["score", str(tmp_path / "sheet.toml"), "--data", str(tmp_path), *flags]
        return CliRunner().invoke(main, arguments)

    return score


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_manuals_sheet_is_scored_as_one_json_line(score, encoding):
    result = json.loads(score(SHEET, "--json", encoding=encoding).stdout)
    keys = ("name", "cash", "sets", "autographs", "slabs", "bagged", "endgame", "total")
    assert [[player[key] for key in keys] for player in result["players"]] == [
        ["Mira", 45, 150, 40, 90, 5 + 30, 120, 480],
        ["Zoë", 120, 100, 0, 0, 15 + 15, 60 + 25, 335],
    ]
    assert (result["winners"], result["assumed"]) == (["Mira"], ["publishers.1.heroes"])
    assert (result["hero_values"]["Rat Man"], result["hero_values"]["Hovergirl"]) == (30, 20)


def test_people_get_each_amount_with_its_reason_and_names_as_typed(score):
    shown = score(SHEET.replace("Mira", "[red]:cat:")).stdout
    assert "half of Rat Man's 30¢" in shown
    assert shown.endswith("[red]:cat: wins with $4.80, if what we assumed is right.\n")
    assert "Heroes of Monster Comics" in " ".join(shown.split())


def test_the_owners_edition_is_used(score, tmp_path):
    own = replace(default_edition(), hero_track=(10, 20, 50, 60, 70, 80, 90))
    save_edition(owners_path(tmp_path, GAME_ID), own)
    assert json.loads(score(SHEET, "--json").stdout)["hero_values"]["Rat Man"] == 50


def test_bad_input_ends_with_one_message(score):
    result = score(SHEET.replace('"Hovergirl"', '"Hoovergirl"'), "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert re.fullmatch(r"Error: .*sheet.toml, line \d+, .*mean “Hovergirl”\?\n", result.stderr)


@pytest.mark.parametrize(("old", "new"), [("0.45", "45"), ('"90¢"', "90"), ("0.25", '"25"')])
def test_a_whole_number_with_no_unit_is_refused(score, old, new):
    result = score(SHEET.replace(f"= {old}", f"= {new}"))
    number = new.strip('"')
    assert result.exit_code == 2
    assert re.search(rf'line \d+, players.*"{number}¢".*"\${number}"', result.stderr)


@pytest.mark.parametrize("typed", ["1.00", '"1.00"', '"$1"'])
def test_a_dollar_in_an_edition_file_is_not_taken_for_a_cent(score, tmp_path, typed):
    own = owners_path(tmp_path, GAME_ID)
    save_edition(own, default_edition())
    own.write_text(own.read_text().replace("allowance = 10", f"allowance = {typed}"))
    assert "allowance: Money is in whole cents here. For $1.00, write 100." in score(SHEET).stderr


def test_it_loads_neither_opencv_nor_flask(tmp_path):
    (tmp_path / "sheet.toml").write_text(SHEET, "utf-8")
    command = ["-X", "importtime", "-m", "companion", "score", tmp_path / "sheet.toml"]
    run = subprocess.run(
        [sys.executable, *command, "--data", tmp_path], capture_output=True, text=True, check=True
    )
    loaded = {line.split()[-1] for line in run.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"cv2", "flask", "numpy"}
