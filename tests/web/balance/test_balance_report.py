import re
from functools import partial

import pytest
from msgspec.structs import replace

from companion.cli.plugins import plugin_called
from companion.games.bag_or_basket.edition.facts import GAME_ID, Prices, default_edition
from companion.games.bag_or_basket.rules.views.recap import RECAP
from companion.games.bag_or_basket.virtual.study import MIXED, StoreFindings, purse_in_words
from companion.virtual.balance import summary
from companion.virtual.balance.comparison import Variant
from companion.virtual.balance.samples import Sample
from companion.virtual.simulation import Simulation
from tests.support.pages.access import check_screen
from tests.support.pages.languages import Page, reading
from tests.virtual.balance.results import store_game
from web import plots
from web.balance.report import report_html


def games_of(honest, careful, reckless):
    """So many wins for each, at a table of two of each that moves round by a seat a game."""
    for turn, kind in enumerate([0] * honest + [1] * careful + [2] * reckless):
        table = ("hcr" * 4)[turn % 6 :][:6]
        yield store_game(table, ((kind - turn) % 6,), throws=35 + turn % 9)


def report_of(games, command="", **choices):
    variant = Variant(Simulation(partial(plugin_called, GAME_ID), len(games[0].bots), **choices))
    for game in games:
        variant.add(game)
    return report_html(variant, [], command)


def headlines(findings, same_bots=True):
    return [str(point.headline) for point in summary.summary(findings, RECAP, same_bots=same_bots)]


@pytest.mark.parametrize(
    ("wins", "ways", "stealing"),
    [
        ((0, 50, 50), "Honest play isn't worth trying.", "pays."),
        ((2, 96, 2), "Honest and reckless play isn't worth trying.", "costs games."),
        ((18, 47, 35), "It takes more games to tell whether honest play", "nor clearly costs."),
        ((180, 470, 350), "Honest, careful and reckless play are all", "nor clearly costs."),
    ],
)
def test_the_summary_claims_only_what_the_intervals_bear_out(wins, ways, stealing):
    first, second, *_, last = headlines(StoreFindings(6).add_all(games_of(*wins)))
    assert first.startswith(ways)
    assert second.endswith(stealing)
    assert last == "No seat is clearly better than another."


def test_a_seat_is_blamed_only_if_its_bot_was_like_the_others():
    findings = StoreFindings(4).add_all([store_game("cccc")] * 30)
    assert headlines(findings)[-1] == "Where you sit matters."
    assert "can't tell" in headlines(findings, same_bots=False)[-1]


@pytest.mark.parametrize(
    ("prices", "words"),
    [
        (Prices(25000, 1000, 500), "10 specials or 5 thefts"),
        (Prices(29500, 1000, 300), "1 special or 1 theft"),
        (Prices(15000, 1000, 500), "30 specials or 15 thefts"),
        (Prices(14999, 1000, 500), "nobody can finish honestly"),
        (Prices(25000, 1000, 1000), "nobody can finish honestly"),
        (Prices(0, 0, 0), "nobody needs"),
    ],
)
def test_the_purse_in_words(prices, words):
    assert words in str(purse_in_words(replace(default_edition(), prices=prices)))


def test_a_rare_thing_isnt_rounded_to_never():
    shares = (0, 0.0001, 0.052, 0.153, 0.996, 0.9999, 1)
    said = ["0%", "<0.1%", "5.2%", "15%", "99.6%", ">99.9%", "100%"]
    assert list(map(summary.percent, shares)) == said


def test_a_freak_game_shares_the_last_column():
    lengths = Sample()
    lengths.counts.update({36: 100, 38: 99, 900: 1})
    plot = plots.histogram(lengths, str)
    assert [(column.text, column.length) for column in plot.columns] == [
        ("36: 100 of 200", pytest.approx(100 * 50 / 60)),
        ("37: 0 of 200", 0),
        ("38 or more: 100 of 200", pytest.approx(100 * 50 / 60)),
    ]


@pytest.mark.parametrize("stalled", [False, True])
def test_one_game_makes_a_report(stalled):
    page = report_of([store_game(barred={2: 3}, stalled=stalled, seed=71)])
    assert ("1 game of 1 never ended." in page) == ("seeds: 71." in page) == stalled
    assert not {"inf", "nan"} & set(page.replace('"', " ").replace("%", " ").split())


def test_a_report_is_all_in_the_language_of_whoever_downloads_it():
    games = [*games_of(20, 40, 39), store_game("hcrhcr", (2,), barred={5: 9}, stalled=True)]
    english = Page(report_of(games, mix=MIXED)).texts
    with reading("de"):
        page = report_of(games, mix=MIXED)
        figures = summary.percent(0.052), summary.tenths(1234.56), summary.money(120)
    assert figures == ("5,2\xa0%", "1.234,6", "1,20\xa0$")
    assert '<html lang="de"' in page
    assert "13\xa0%–29\xa0%" in page
    same = {text.strip() for text in set(english) & set(Page(page).texts) if "{" not in text}
    assert {text for text in same if re.search("[a-z]{2}", text)} == {"Bots", "The inventor's game"}


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_the_page_stands_alone_and_draws_what_it_says(browser, tmp_path, width, scheme):
    name = "<script>alert(1)</script> & Zoë"
    games = [*games_of(20, 40, 39), store_game("hcrhcr", (2,), barred={5: 9})]
    edition, file = replace(default_edition(), name=name), tmp_path / "report.html"
    file.write_text(report_of(games, "x" * 200, edition=edition, mix=MIXED), encoding="utf-8")
    with browser.new_context(
        viewport={"width": width, "height": 800}, color_scheme=scheme
    ) as device:
        page, requests, complaints = device.new_page(), [], []
        page.on("request", lambda sent: requests.append(sent.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(file.as_uri())
        assert (requests, complaints) == ([file.as_uri()], [])
        assert page.locator("script, [src], [href]").count() == 0
        assert page.locator("h1").inner_text() == name
        wins = page.locator("table.bars").first
        # Wilson's interval of 20 in 100 is 13.3% to 28.9%.
        assert wins.locator("tr").first.inner_text().split() == ["Honest", "20%", "13%–29%"]
        honest, careful, _ = (bar.bounding_box()["width"] for bar in wins.locator("rect").all())
        assert careful == pytest.approx(2 * honest, abs=1)
        check_screen(page)
