import pypdfium2
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from companion.cli.main import main
from companion.games.bagged_boarded.edition.facts import GAME_ID, default_edition
from companion.storage.editions import owners_path, save_edition
from tests.printing.pages import words


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, ["print", *map(str, arguments), "--data", str(tmp_path)])

    return run


@pytest.mark.parametrize(("flags", "size"), [((), (595, 842)), (("--paper", "Letter"), (612, 792))])
def test_it_prints_the_owners_edition_on_their_paper(run, tmp_path, flags, size):
    save_edition(owners_path(tmp_path, GAME_ID), replace(default_edition(), name="Zoë's box"))
    result = run("camera-mat", "--out", tmp_path / "mat.pdf", *flags)
    assert result.exit_code == 0, result.output
    page = pypdfium2.PdfDocument((tmp_path / "mat.pdf").read_bytes())[0]
    assert page.get_size() == pytest.approx(size, abs=0.5)
    assert "Zoë's box" in words(page)


def test_a_refusal_leaves_the_older_file(run, tmp_path):
    run("camera-mat", "--out", tmp_path / "mat.pdf")
    older = (tmp_path / "mat.pdf").read_bytes()
    save_edition(owners_path(tmp_path, GAME_ID), replace(default_edition(), name="漫画"))
    result = run("camera-mat", "--out", tmp_path / "mat.pdf")
    assert (result.exit_code, (tmp_path / "mat.pdf").read_bytes()) == (2, older)
    assert "“漫画” can't be printed" in result.stderr


@pytest.mark.parametrize(
    ("kit", "out", "cause"),
    [
        ("chess", "a.pdf", "'practice-deck', 'camera-mat', 'bag-or-basket'"),
        ("camera-mat", "nowhere/a.pdf", "a.pdf: It can't be written (No such file or directory)"),
        ("camera-mat", ".", "is a directory"),
    ],
)
def test_bad_input_names_its_cause(run, tmp_path, kit, out, cause):
    result = run(kit, "--out", tmp_path / out)
    assert result.exit_code == 2
    assert cause in result.stderr
