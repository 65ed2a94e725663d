"""No refusal repeats a very long value whole, whoever worded it."""

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from tests.support.server import fetch

LONG = "x" * 3000


@pytest.mark.parametrize(
    "words",
    [
        [LONG],
        [f"--{LONG}"],
        ["serve", "--port", LONG],
        ["serve", "--port", "x " * 1500],
        ["cards", "list", "--deck", LONG],
        ["cards", "import", LONG, "--deck", "box"],
        ["games", "export", LONG],
    ],
    ids=lambda words: " ".join(word[:6] for word in words),
)
def test_on_the_command_line(words, tmp_path):
    result = CliRunner().invoke(main, [*words, "--data", str(tmp_path)], catch_exceptions=False)
    assert (result.exit_code, len(result.stderr) < 600) == (2, True), result.stderr


def test_over_http(run_server):
    server = run_server("serve")
    for route, body, cause in (
        ("api/throw", {"die": LONG}, "$.die"),
        ("api/undo", {LONG: 1}, "unknown field"),
        ("deck/forget", {"picture": LONG}, "has no card"),
    ):
        error = server.post(route, body)[1]["error"]
        assert (cause in error, len(error) < 600) == (True, True), error
    assert "x" * 300 not in str(fetch(f"{server.link}games/{LONG}"))
