"""Printing less than the whole kit, and more."""

import re
from itertools import combinations

import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from companion.cli.commands.print import print as print_kit
from companion.engine.errors import BadInput
from companion.games.bag_or_basket.edition.facts import OwnRule, default_edition
from tests.printing.pages import POINT, part, printed, scan, words
from tests.support.pages.languages import reading

KIT = "bag-or-basket"


def test_the_command_prints_the_parts_asked_for_and_for_so_many_players(tmp_path):
    out = tmp_path / "kit.pdf"
    asked = "--players 5 --part feedback --part pieces --part check-lists"
    done = CliRunner().invoke(print_kit, f"{KIT} --out {out} --data {tmp_path} {asked}")
    assert done.exit_code == 0, done.output
    pdf = pypdfium2.PdfDocument(out.read_bytes())
    assert len(pdf) == 1 + 3 + 3 + 3
    pieces = " ".join(map(words, part(pdf, "Pawns, baskets and handbags")))
    assert re.findall(r"HANDBAG (\d)", pieces) == [*"12345"]
    assert words(part(pdf, "Playtest sheets")[0]).count("The penalty was") == 2


@pytest.mark.parametrize(
    ("kit", "order", "reason"),
    [
        (KIT, {"players": 3}, "for 4 to 8 players"),
        (KIT, {"parts": ("lid",)}, "no part .lid.*rules, discs"),
        (KIT, {"parts": ("own-rules",)}, "no rules of your own"),
        ("camera-mat", {"low_ink": True}, "only whole, and in colour"),
    ],
)
def test_an_order_that_cant_be_met_is_refused(kit, order, reason):
    with pytest.raises(BadInput, match=reason):
        printed(kit, **order)


def test_a_low_ink_board_takes_under_half_the_ink_and_none_in_colour():
    usual, low = (scan(part(printed(KIT, low_ink=ink), "Board")[3], 6) for ink in (False, True))
    assert (255 - low).sum() < (255 - usual).sum() / 2
    assert np.ptp(low, axis=-1).max() < 40


def test_low_ink_discs_differ_by_pattern_between_colours_and_never_within_one():
    rims = []
    for front in part(printed(KIT, low_ink=True), "Discs")[::2]:
        # Of each row's first disc, what lies above its colour's name.
        for top in (14 + 20.5 * row for row in range(12)):
            left, bottom = 29 / POINT, front.get_height() - (top + 4) / POINT
            crop = (left, bottom, front.get_width() - left - 8 / POINT, top / POINT)
            rim = front.render(scale=20 * POINT, crop=crop, grayscale=True).to_pil()
            rims.append(np.array(rim.resize((16, 8)), dtype=int))
    for (one, first), (other, second) in combinations(enumerate(rims[:30]), 2):
        apart = abs(first - second).mean()
        assert (apart < 3) == (one // 3 == other // 3), (one, other, apart)


def test_the_longest_own_rules_are_printed_whole_and_as_typed():
    rules = tuple(OwnRule(f"<b>Rule {n} & co", f"{n} < " + "WWWW " * 119) for n in range(12))
    pdf = printed(KIT, "letter", replace(default_edition(), own_rules=rules), parts=("own-rules",))
    text = " ".join(map(words, part(pdf, "Our own rules")))
    assert all(f"{rule.title} {rule.text.strip()}" in text for rule in rules)


def test_our_goods_are_printed_in_the_readers_language_and_an_owners_as_typed():
    bread, sweets, *others = default_edition().stands
    edition = replace(default_edition(), stands=(bread, replace(sweets, name="Eggs"), *others))
    with reading("fr"):
        pdf = printed(KIT, "a4", edition, players=4)
    for chapter in ("Livret de règles", "Jetons", "Plateau", "Listes de courses"):
        text = " ".join(map(words, part(pdf, chapter)))
        assert all(good in text for good in ("Pain", "Œufs", "Eggs")), chapter
        assert not any(good in text for good in ("Bread", "Confiserie", "Dairy")), chapter
