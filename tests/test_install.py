"""The product, installed into an empty venv outside the checkout, plays a demo."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import Server, fetch

ROOT = Path(__file__).resolve().parents[1]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository of the files as they are now, committed or not."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    clone = tmp_path / "clone"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(None, listed.split("\0")):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "As it stands")):
        run(*git, *step, cwd=clone)
    return clone


def install(tmp_path, what):
    """With this venv's pip, which saves putting one into the new venv."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", "venv/bin/python", "install", "--no-compile")
    run(*pip, "-c", ROOT / "requirements" / "run.lock", what, cwd=tmp_path)
    return tmp_path / "venv" / "bin" / "companion"


def check_demo_plays(program, tmp_path):
    how = ("--game", "bag-or-basket", "--level", "assistant", "--port", 0, "--exit", "--json")
    assert json.loads(run(program, "demo", *how, cwd=tmp_path).splitlines()[0])["entry"] == 1
    assert json.loads(run(program, "games", "list", "--json", cwd=tmp_path))["finished"]


def test_a_wheel_installs_and_runs_the_demo(clone, tmp_path, monkeypatch):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", "dist", clone, cwd=tmp_path)
    shutil.rmtree(clone)
    program = install(tmp_path, next((tmp_path / "dist").glob("*.whl")))
    check_demo_plays(program, tmp_path)
    monkeypatch.chdir(tmp_path)
    server = Server(tmp_path / "data", "demo", program=(program,))
    try:
        for route in ("", "static/page.js", "new"):
            assert fetch(server.link + route)[0] == 200
    finally:
        server.stop()


def test_a_git_url_installs_and_runs_the_demo(clone, tmp_path):
    check_demo_plays(install(tmp_path, f"git+{clone.as_uri()}"), tmp_path)


def test_run_sets_a_fresh_clone_up_and_keeps_standard_output_clean(clone, tmp_path):
    check_demo_plays(clone / "run", tmp_path)
