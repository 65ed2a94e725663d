"""Every command that the README shows, typed into a fresh clone, and every link in the manual."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.support.install import ROOT, copy_as_repository
from tests.support.server import fetch, until

BLOCKS = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))
LINES = [shlex.split(line, comments=True) for block in BLOCKS for line in block.splitlines()]

# Tests stay on loopback and off this machine's own devices.
APART = {
    "serve": ["--host", "127.0.0.1", "--port", "0", "--dice", "no-dice"],
    "doctor": ["--dice", "no-dice"],
}
SAYS = {"score": "Mira", "simulate": "Wins", "print": "game.pdf", "doctor": "Disk"}


def check_serves(words, clone, output):
    with output.open("w") as file, subprocess.Popen(words, cwd=clone, stdout=file) as process:

        def link():
            assert process.poll() is None, words
            return re.search(r"(http://127\.0\.0\.1:\S+)\n", output.read_text())

        try:
            assert fetch(until(link, "the link", 240)[1])[0] == 200
        finally:
            process.terminate()
    assert process.returncode == 0
    assert output.read_text().startswith("The table is open"), "set-up chatter is for stderr"


def test_the_readmes_commands_work_in_a_fresh_clone(tmp_path, monkeypatch):
    clone = copy_as_repository(tmp_path / "clone")
    for screen in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(screen, raising=False)
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # To pip, this is the value of `compile`.
    assert ["./run"] in LINES
    for words in (words for words in LINES if words != ["./test"]):
        assert words[0] == "./run"
        verb = words[1] if words[1:] else "demo"
        typed = words + APART.get(verb, [])
        if verb in ("demo", "serve"):
            check_serves(typed, clone, tmp_path / "output")
            continue
        done = subprocess.run(typed, cwd=clone, capture_output=True, text=True)
        # The doctor finds the port that isn't there.
        assert done.returncode == (verb == "doctor"), done.stderr
        assert SAYS[verb] in done.stdout + done.stderr
    assert (clone / "game.pdf").read_bytes().startswith(b"%PDF")


def test_ci_runs_the_readmes_test_command():
    assert ["./test"] in LINES
    assert (ROOT / ".ci" / "run").read_text().endswith(" ./test\n")
    assert os.access(ROOT / "test", os.X_OK)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name
)
def test_each_link_leads_somewhere_and_the_readme_lists_the_page(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"
    listed = Path(page).relative_to(ROOT).as_posix()
    assert listed == "README.md" or f"({listed})" in (ROOT / "README.md").read_text("utf-8")
