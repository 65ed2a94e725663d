"""A short run of the monkey. `long_run.py` makes a long one."""

from collections import Counter

from tests.monkey.monkey import CASES, STEPS, run


def test_a_tablet_and_three_phones_tap_at_random(browser, tmp_path):
    tally = Counter()
    run(browser, tmp_path, 1, 6, tally, CASES, also=STEPS)
    assert tally["entered"] >= 10
