"""The product, installed into an empty venv outside the checkout, plays a demo."""

import json
import shutil
import sys

import pytest

from tests.support.install import ROOT, copy_as_repository, run
from tests.support.server import Server, fetch


@pytest.fixture
def clone(tmp_path):
    return copy_as_repository(tmp_path / "clone")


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
