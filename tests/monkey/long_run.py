"""The monkey for far longer than the tests have time for.

python -m tests.monkey.long_run [--first 1] [--seeds 10] [--steps 100]
"""

import shutil
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from tests.monkey.monkey import CASES, run
from tests.support.pages.chromium import chromium_path


@click.command()
@click.option("--first", default=1, help="The first seed.")
@click.option(
    "--seeds", default=12, help="How many. Each plays one game, and six cover all levels."
)
@click.option("--steps", default=300, help="In each game.")
def main(first, seeds, steps):
    tally, failures = Counter(), 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=["--disable-gpu"]
        )
        for seed in range(first, first + seeds):
            folder = Path(tempfile.mkdtemp(prefix="monkey-"))
            try:
                run(browser, folder, seed, steps, tally, [CASES[seed % len(CASES)]])
            except Exception:
                failures += 1
                click.echo(traceback.format_exc())
            else:
                shutil.rmtree(folder)
            click.echo(f"After seed {seed}: {failures} failures, {dict(tally)}")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
