"""What players do on the Bagged & Boarded pages, and what they expect to see."""

from playwright.sync_api import expect

from companion.virtual.frames import Conditions
from tests.support.cameras.camera import art
from tests.support.cameras.photos import spread_photo
from tests.support.pages.browser import start_game, tap
from vision.pictures import encode_jpeg

TITLE = "Bagged & Boarded"
PUBLISHERS = ("Monster Comics", "Inaction Comic Company", "New World Comics")
ANA, BEN = "#player-0", "#player-1"


def start(page, level, names, *endgame):
    ticks = [page.locator("label.choice", has_text=text).first for text in (*PUBLISHERS, *endgame)]
    start_game(page, TITLE, level, names, *ticks)


def pick(page, *cards):
    """Tick these cards in the open sheet, and confirm."""
    tap(
        page, *(page.locator(f"#overlay [data-value='\"{card}\"']").first for card in cards), "Done"
    )


def display(page, who, hero, *issues):
    tap(page, "Display", within=who)
    if page.locator("[data-sets]").count():
        tick(page, hero, *issues)
        tap(page, "Done")
    else:
        tap(page, hero)
        pick(page, *(f"{hero} {issue}" for issue in issues))


def tick(page, hero, *issues):
    tap(page, *(page.locator(f'[data-group="{hero}"] .issue-{issue}') for issue in issues))


def declare(page, seat, what, amount):
    tap(page, f"Declare {what}", within=f"#to-do-{seat}")
    page.locator("#overlay .amount").fill(amount)
    tap(page, "Done")


def declare_bagged(page, seat, *cards):
    tap(page, "Declare bagged comics", within=f"#to-do-{seat}")
    pick(page, *cards)


def expect_cash(page, *amounts):
    expect(page.locator(".cash")).to_have_text(list(amounts))


def expect_score(page, seat, *parts):
    """Cash, sets, autographs, slabs, bagged, endgame and the total."""
    expect(page.locator(f"#score-{seat} .money")).to_have_text(list(parts))


def photograph(page, *cards):
    """One tap on the photo button, and a synthetic photo of these cards."""
    photo = spread_photo([art(card) for card in cards], 3, Conditions(turned=5), (1400, 800))
    with page.expect_file_chooser() as chooser:
        page.locator("label", has=page.locator("[data-photo]")).click()
    file = {"name": "pile.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(photo)}
    chooser.value.set_files(file)
    expect(page.locator("[aria-pressed=true]")).to_have_count(len(cards))
