import pypdfium2
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.games.bagged_boarded.edition.facts import GAME_ID, default_edition
from companion.storage.editions import owners_path, save_edition
from tests.printing.pages import words
from tests.support.pages.access import check_screen
from tests.support.server import fetch


def test_the_host_downloads_a_kit_and_is_told_why_another_cannot_be_made(run_server, open_page):
    server = run_server("serve")
    save_edition(owners_path(server.data, GAME_ID), replace(default_edition(), name="<i>Ours</i>"))
    owners_path(server.data, "bag-or-basket").write_text("format = 2")
    page = open_page(server.link, 360, 740)
    page.get_by_role("link", name="Things to print").click()
    expect(page.get_by_role("region", name="Camera mat")).to_contain_text(
        "4 sheets, from the edition “<i>Ours</i>”"
    )
    expect(page.get_by_role("region", name="Bag or Basket?")).to_contain_text("A newer release")
    check_screen(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Camera mat, Letter PDF").click()
    assert download.value.suggested_filename == "camera-mat-letter.pdf"
    first = pypdfium2.PdfDocument(download.value.path().read_bytes())[0]
    assert (round(first.get_width()), "<i>Ours</i>" in words(first)) == (612, True)

    for missing in ("print/a3/camera-mat.pdf", "print/a4/chess.pdf"):
        assert fetch(server.link + missing)[0] == 404

    owners_path(server.data, "bag-or-basket").unlink()
    page.reload()
    for choice in ("Check lists", "4", "Low ink: patterns in place of colours"):
        page.get_by_label(choice, exact=True).check()
    check_screen(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="These, on A4").click()
    lists = pypdfium2.PdfDocument(download.value.path().read_bytes())
    assert (len(lists), "Check lists, pages 2–3" in words(lists[0])) == (3, True)
