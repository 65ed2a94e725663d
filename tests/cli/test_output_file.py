"""No command's output replaces a file of the user's."""

import io
import os
import shutil
from pathlib import Path

import pypdfium2
import pytest
from click.testing import CliRunner
from reportlab.pdfgen.canvas import Canvas

from companion.cli.main import main
from companion.cli.output_file import NotOurs, check_output, write_output

UNSEALED = Path(__file__).parents[1] / "fixtures/outputs-1"
ONE_GAME = "simulate bagged-and-boarded --players 2 --games 1 --seed 7 --jobs 1 --json"
COMMANDS = {
    "mat.pdf": "print camera-mat --out mat.pdf",
    "report.html": f"{ONE_GAME} --report report.html",
    "7.toml": f"{ONE_GAME} --sheets .",
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(name, *more):
    return CliRunner().invoke(main, [*COMMANDS[name].split(), *more])


def check_refused(name, content):
    Path(name).write_bytes(content)
    done = make(name)
    assert (done.exit_code, done.stdout, Path(name).read_bytes()) == (2, "", content)
    assert f"{name}: It is there already" in done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_a_rerun_replaces_ours_until_it_is_edited(name):
    assert make(name).exit_code == 0
    first = Path(name).read_bytes()
    other = ("--paper", "letter") if name == "mat.pdf" else ("--players", "3")
    assert make(name, *other).exit_code == 0
    assert Path(name).read_bytes() != first
    assert [path.name for path in Path().iterdir()] == [name]

    check_refused(name, b'[[players]]\nname = "Ana"\n')
    check_refused(name, first + b"# My note\n")
    check_refused(name, first[:200] + b" " + first[200:])


def test_a_pdf_that_another_program_made_or_saved_is_theirs():
    make("mat.pdf")
    saved = io.BytesIO()
    ours = pypdfium2.PdfDocument(Path("mat.pdf").read_bytes())
    ours.del_page(0)
    ours.save(saved)
    check_refused("mat.pdf", saved.getvalue())
    check_refused("mat.pdf", Canvas(io.BytesIO()).getpdfdata())


def test_a_sheet_with_no_seal_is_ours_only_as_its_game_gives_it():
    old = (UNSEALED / "7.toml").read_bytes()
    check_refused("7.toml", old.replace(b"cash = ", b"cash = 1", 1))
    Path("7.toml").write_bytes(old)
    Path("8.toml").write_text("Not of this run.")
    assert make("7.toml").exit_code == 0


def test_one_typed_sheet_stops_the_run_before_any_is_written():
    Path("9.toml").write_text("Mine")
    done = make("7.toml", "--games", "1000000")
    assert (done.exit_code, done.stdout, Path("7.toml").exists()) == (2, "", False)


def test_a_report_with_no_seal_is_replaced_and_kept():
    shutil.copy(UNSEALED / "report.html", ".")
    done = make("report.html")
    (kept,) = Path().glob("report-*.html")
    assert (done.exit_code, kept.name in done.stderr) == (0, True)
    assert kept.read_bytes() == (UNSEALED / "report.html").read_bytes()
    assert kept.read_bytes() != Path("report.html").read_bytes()


def test_a_file_that_appears_during_the_work_is_left_alone():
    out = Path("out")
    check_output(out)
    out.write_text("mine")
    with pytest.raises(NotOurs):
        write_output(out, b"ours\n")
    assert out.read_text() == "mine"


def test_a_pipe_is_written_to():
    reading, writing = os.pipe()
    check_output(Path(f"/dev/fd/{writing}"))
    write_output(Path(f"/dev/fd/{writing}"), b"ours")
    os.close(writing)
    with os.fdopen(reading) as pipe:
        assert pipe.read() == "ours"
