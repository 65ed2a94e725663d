"""No game's own word appears in source outside its folder."""

import re

import pytest

from tests.support.install import ROOT

# Not the plain words that any game or its camera might use: card, row, cover, lane, cash.
WORDS = {
    "companion/games/bagged_boarded": "bagged boarded comic hero superhero publisher superpower "
    "autograph slab collector crossover reserve endgame time-cube",
    "companion/games/bag_or_basket": "basket handbag shopper shoplifter shoplifting supermarket "
    "barred theft thief stolen plea accusation check-list",
    "examples/pig": "pig",
}
SOURCE = {".py", ".html", ".css", ".js", ".svg", ".toml"}


def words_in(text, words):
    """Also in the plural, and inside names such as `hero_value` and `HeroValue`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", text).lower()
    return re.findall(rf"\b({'|'.join(words.split()).replace('-', ' ')})(?:e?s)?\b", spaced)


def sources(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*"))
    return [file for file in files if file.suffix in SOURCE]


def test_a_word_is_found_however_it_is_spelled():
    text = "myHeroes, time_cube, SLAB-field; not heroic or please"
    assert words_in(text, "hero time-cube slab plea") == ["hero", "time cube", "slab"]


def test_every_game_that_we_ship_has_its_words():
    shipped = {file.parent for file in ROOT.glob("companion/games/*/plugin.py")}
    assert shipped
    assert shipped <= {ROOT / folder for folder in WORDS}


@pytest.mark.parametrize("folder", WORDS)
def test_its_words_stay_in_its_folder(folder):
    assert any(words_in(file.read_text("utf-8"), WORDS[folder]) for file in sources(folder))
    strays = {
        str(file.relative_to(ROOT)): set(found)
        for file in sources("companion", "web", "vision", "firmware", "examples")
        if not file.is_relative_to(ROOT / folder)
        and (found := words_in(file.read_text("utf-8"), WORDS[folder]))
    }
    assert not strays, strays
