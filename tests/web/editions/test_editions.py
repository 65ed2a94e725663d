"""The editor of each game and the mid-game fix, in a real browser against the real server."""

from msgspec.structs import replace
from playwright.sync_api import expect

from companion.engine.editions import Mark, Marks
from companion.engine.typed_files import convert
from companion.games.bag_or_basket.edition.facts import Layout
from companion.games.bagged_boarded.edition.parts import ActionRow, Superpower
from companion.storage.editions import (
    load_edition,
    owners_edition,
    owners_path,
    save_edition,
    shipped_editions,
)
from tests.support.games import GAMES
from tests.support.pages.access import check_screen
from tests.support.pages.browser import YES, start_game, tap
from tests.support.store import NAMES

SHOP, STORE = GAMES["bagged-and-boarded"], GAMES["bag-or-basket"]


def part(page, title):
    return page.get_by_role("region", name=title, exact=True)


def test_an_owner_puts_in_action_rows_and_a_superpower(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link + "editions", 360, 740, color_scheme="dark")
    tap(page, SHOP.title)
    check_screen(page)
    tap(page, "Boards for 2–3")
    sell = part(page, "Sell (2–3)")
    expect(sell.locator(".mark")).to_have_text("assumed")
    sell.get_by_label("Remove this row").nth(1).click()
    sell.get_by_text("Add a row").click()
    page.keyboard.type("13\n4")
    expect(sell.locator(".mark")).to_have_text("checked")
    page.get_by_label("As in my box: Grade (2–3)").check()
    tap(page, "Save and go on")
    expect(sell.locator("#refusal")).to_contain_text("Sell (2–3) › Row 3 › Cubes: It takes more")
    check_screen(page)
    page.keyboard.type("3")
    tap(page, "Save and go on")
    part(page, "Sell (4–6)").get_by_text("Copy the 2–3 side").click()
    tap(page, "Save")

    expect(page.get_by_role("link", name="Boards for 2–3")).to_contain_text("9 of 12 assumed")
    tap(page, "Superpowers", "Add a superpower")
    page.keyboard.type("<b>X-Ray\n\nLook at the Swag.")
    page.get_by_role("button", name="Remove").first.click()
    tap(page, "Add a superpower", "Save")

    own = owners_edition(server.data, SHOP)
    rows = (ActionRow(1, 3), ActionRow(2, 2, players=3), ActionRow(3, 4))
    assert own.actions.sell.small_side == own.actions.sell.large_side == rows
    assert own.superpowers[2:] == (Superpower("<b>X-Ray", "immediate", "Look at the Swag."),)
    assert [own.mark("superpowers", n) for n in range(3)] == ["stated", "stated", "checked"]
    sides = [own.mark("actions", "grade", side) for side in ("small_side", "large_side")]
    assert sides == [Mark.CHECKED, Mark.ASSUMED]


def test_house_rules_are_typed_shared_put_away_and_brought_back(run_server, open_page, tmp_path):
    server = run_server("serve")
    page = open_page(server.link + f"editions/{STORE.id}", 360, 740)
    tap(page, "Prices and rules", "One for both")
    page.get_by_label("Full price").fill("4,50")
    tap(page, "Save and go on")
    expect(page.locator("#refusal")).to_contain_text("Prices › On special: A special can't cost")
    expect(page.get_by_label("Full price")).to_have_value("4,50")
    page.keyboard.type("2")
    tap(page, "Save and go on")
    page.get_by_label("Stand 30").fill("Milk & <Eggs>")
    page.get_by_label("Disc 30").select_option("pink")
    check_screen(page)
    tap(page, "Save")
    own = owners_edition(server.data, STORE)
    assert (own.prices.full, own.prices.half, own.switches.one_turn_order) == (450, 200, True)
    assert (own.stand(30).name, own.stand(30).colour) == ("Milk & <Eggs>", "pink")

    with page.expect_download() as download:
        page.get_by_text("Export as a file").click()
    shared = tmp_path / download.value.suggested_filename
    download.value.save_as(shared)
    assert load_edition(shared, STORE.edition_type, STORE.id) == own
    offers = page.locator("#on-offer li")
    tap(page, offers.first.get_by_text("Use this one"))
    assert owners_edition(server.data, STORE) == STORE.default_edition()

    text = shared.read_text().replace("Our house rules", "Zoë's")
    for content, told in (
        (text.replace("half = 200", "half = 2000"), "prices.half: A special can't cost more"),
        (text + "#" * 300_000, "larger than the limit of 256 KB"),
    ):
        shared.write_text(content)
        page.locator("#edition-file").set_input_files(shared)
        expect(page.locator("#toast")).to_contain_text(told)
    shared.write_text(text, "utf-16")
    page.locator("#edition-file").set_input_files(shared)
    expect(offers.filter(has_text="In use")).to_contain_text("Zoë's")
    tap(page, offers.filter(has_text="Our house rules").get_by_text("Use this one"))
    assert owners_edition(server.data, STORE) == own


def test_another_shipped_edition_is_one_tap_away_when_a_game_starts(run_server, open_page):
    server, (_, other, *_) = run_server("serve"), shipped_editions(STORE).values()
    page = open_page(server.link)
    start_game(page, STORE.title, "Assistant", NAMES, other.name)
    assert convert(server.state()["view"]["edition"], STORE.edition_type) == other
    page.goto(server.link + "print")
    expect(page.get_by_text(other.name)).to_be_visible()


def test_short_shelves_and_long_names_stay_on_their_stands(run_server, open_page):
    server, default = run_server("serve"), STORE.default_edition()
    stands = tuple(replace(stand, name="Fruit and Vegetables") for stand in default.stands)
    layout = Layout(6, (1, 1), (2, 6), (1, 2), (2, 6))
    edition = replace(default, stands=stands, layout=layout, marks=Marks())
    save_edition(owners_path(server.data, STORE.id), edition)
    page = open_page(server.link)
    start_game(page, STORE.title, "Referee", NAMES)
    expect(page.get_by_text("$250*")).to_be_visible()
    overhangs = """stands => stands.map((stand) => {
        const [all, shelf] = [stand, stand.querySelector("rect")].map((each) => each.getBBox());
        return all.width - shelf.width;
    })"""
    assert max(page.locator(".stand").evaluate_all(overhangs)) < 1


def test_an_assumed_value_is_fixed_in_the_middle_of_a_game(run_server, open_page):
    server = run_server("serve")
    page = open_page(server.link)
    start_game(page, SHOP.title, "Scorekeeper", ["Ana", "Ben"])
    slab = page.locator("#slabs .money")
    expect(slab).to_have_text("$1.00*")
    tap(page, "Correct", "Fix a number")
    for nth, typed in enumerate(["60", "120", "90"], 1):
        page.get_by_label(f"The stack, amount {nth}").fill(typed)
    tap(page, "For this game only")
    expect(slab).to_have_text("$1.20")
    expect(page.locator(".latest")).to_contain_text("Correction Slabs for 2 players, from now on")
    assert owners_edition(server.data, SHOP) == SHOP.default_edition()
    tap(page, "Undo")
    expect(slab).to_have_text("$1.00*")

    tap(page, "Correct", "Fix a number")
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_label("5 displayed").fill("55")
    tap(page, "For later games too")
    expect(page.locator("#refusal")).to_contain_text("6 displayed: More issues can't be worth less")
    check_screen(page)
    page.keyboard.type("58")
    tap(page, "For later games too")
    track = [10, 20, 30, 55, 58, 60, 70]
    assert server.state()["view"]["edition"]["hero_track"] == track
    assert list(owners_edition(server.data, SHOP).hero_track) == track


def test_what_is_typed_outlasts_the_page_and_is_saved_as_it_is_shown(run_server, open_page):
    server = run_server("serve")
    address = server.link + f"editions/{SHOP.id}/edit/"
    page = open_page(address + "money", 360, 740)
    page.get_by_label("5 displayed").fill("40")
    page.get_by_label("6 displayed").fill("55")
    page.goto(address + "superpowers")
    tap(page, "Add a superpower")
    page.keyboard.type("X-Ray\n\nLook at the Swag.")
    page.reload()
    tap(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved.")
    page.goto(address + "money")
    expect(page.locator("#toast")).to_contain_text("not saved is back")
    expect(page.get_by_label("6 displayed")).to_have_value("55")
    expect(page.locator('.mark[data-mark="checked"]')).to_have_count(2)
    tap(page, "Save")
    own = owners_edition(server.data, SHOP)
    assert (own.hero_track[3:5], own.superpowers[-1].name) == ((40, 55), "X-Ray")
    assert [own.mark("hero_track", n) for n in (3, 4, 5)] == ["checked", "checked", "assumed"]

    tap(page, "Use this one")
    check_screen(page)
    tap(page, "Remove", YES)
    expect(page.locator("#on-offer li")).to_have_count(1)
    page.goto(address + "money")
    expect(page.get_by_label("6 displayed")).to_have_value("50")
