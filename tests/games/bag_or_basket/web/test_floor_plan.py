from playwright.sync_api import expect

from companion.games.bag_or_basket.edition.facts import Layout
from companion.games.bag_or_basket.rules.game import GAME
from companion.storage.editions import owners_edition
from tests.support.pages.access import check_screen


def test_the_floor_is_edited_on_its_picture(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link + f"editions/{GAME.id}/edit/floor", 360, 740)
    stands = page.locator(".whole-floor .stand")
    expect(stands).to_have_count(30)
    for label in (
        "A lane fewer",
        "A square more",  # the back shelves grow with the lane
        "Left front, square 1",  # an end comes off
        "Right front, square 9",  # it stretches
        "Right back, square 8",  # the nearer end moves
        "Left back, square 1",  # it pushes the front shelf along
        "Left front, square 4",
    ):
        page.get_by_role("button", name=label, exact=True).click()
    page.reload()
    expect(stands).to_have_count(25)
    expect(page.get_by_role("button", pressed=True)).to_have_count(4 + 12 + 9 + 5)
    check_screen(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Our house rules").first).to_be_visible()
    saved = owners_edition(server.data, GAME).layout
    assert saved == Layout(12, (1, 4), (1, 12), (1, 9), (8, 12), lanes=5)
