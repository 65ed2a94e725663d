"""Taps that teach a whole box in play, beside naming each card. The pictures are synthetic.

    python -m benchmarks.teaching_taps [--players N] [--seed S] [--only-play]

In a game, the host answers as soon as cards have been laid: one tap for the guesses, and two for
any other card. After the first game the host takes the strip's offer, and photographs the whole
box, unsorted. With --only-play, games follow one another until every card has lain in the rows.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import decks
from companion.devices.camera import Camera
from companion.devices.camera.offers import offers_for
from companion.devices.camera.sources.shots import Shot
from companion.devices.camera.worker import Worker
from companion.devices.camera.zones.marks import as_marks
from companion.engine.game import Rows, Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.printing.practice_deck import cards_of
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.frames import Conditions, Scene
from companion.virtual.people import MoveCards
from companion.virtual.play import PLAYERS
from tests.support.cameras.photos import spread_photo
from tests.support.cameras.reader import reader_at_hand
from vision.pictures import Picture, encode_jpeg

CARDS = cards_of(default_edition())
MOST_GAMES, BATCH = 60, 26
PHOTO = 3
"""Taps: the page's button, the shutter, and the tablet's own "Use photo"."""


def laid_out(table: Table, players: int, seed: int) -> Iterator[Rows]:
    """A game's rows, each time that the dealing has stopped."""
    assert GAME.row_rules
    people = Collectors(Seating(Level.SCOREKEEPER, PLAYERS[:players], camera=True), seed)
    table.start(GAME, people.setup)
    rows: Rows = ()
    while (live := table.snapshot().live) and (
        step := people.next_step(live.state, range(players))
    ):
        if not isinstance(step, MoveCards) or _cards(rows) - _cards(step.rows):
            yield rows
        if isinstance(step, MoveCards):
            rows = step.rows
            for command in GAME.row_rules.explain(live.state, rows):
                table.submit(command)
        else:
            table.submit(step)


def teach(
    camera: Camera, scene: Scene, rows: Rows, untaught: set[str], count: Counter[str]
) -> None:
    camera.child.ask(Worker.watch, Shot(scene.draw(rows).picture, 0, posed=True))
    seen = camera.last_observation.sighting if camera.last_observation else None
    slots = zip(chain(*seen or ()), chain(*rows), strict=False)  # Lost rows give no guess.
    lying = {slot.serial: (card, slot) for slot, card in slots if card and card in untaught}
    asking = [serial for serial, (_, slot) in lying.items() if not slot.sure]
    while True:
        was_reading = camera.offers.reading
        offers = camera.offers.of(asking, CARDS, list(CARDS.titles))
        if not (was_reading or camera.offers.reading):
            break
        time.sleep(0.05)
    guessed = {offers[s].card == lying[s][0] for s in offers if offers[s].card}
    right = sum(offer.card == lying[serial][0] for serial, offer in offers.items())
    count.update(
        taps=any(guessed) + 2 * (len(untaught) - right),
        unaided=1 + len(untaught),
        right=right,
        wrong=sum(bool(offer.card) for offer in offers.values()) - right,
    )
    camera.child.ask(Worker.name_cards, {s: card for s, (card, _) in lying.items()}, untaught)


def teach_the_rest(camera: Camera, art: Callable[[str], Picture], seed: int) -> Counter[str]:
    """A photo in which a card is missed is taken again, and every unread card is named."""
    box, count = Random(seed).sample([*CARDS.titles], len(CARDS.titles)), Counter(taps=1)
    while batch := box[:BATCH]:
        count.update(photos=1, taps=PHOTO + 1)  # Then "Learn", or "Another picture".
        light = Conditions.at_random(seed + count["photos"])
        # As the page asks: from straight above, and without glare.
        light = replace(light, glare=0, tilt=min(light.tilt, 10))
        photo = encode_jpeg(spread_photo([art(card) for card in batch], 7, light))
        cuts = camera.child.ask(Worker.cut_cards, photo, "")
        if len(cuts) == len(batch):
            for card, offer in zip(batch, offers_for(camera.child, cuts, CARDS), strict=True):
                right = offer.card == card
                count.update(taps=2 * (not right), right=right, wrong=offer.card not in ("", card))
            del box[:BATCH]
    return count


def _cards(rows: Rows) -> set[str]:
    return {card for card in chain(*rows) if card}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--seed", type=int, default=decks.FIRST_SEED)
    parser.add_argument("--only-play", action="store_true")
    arguments = parser.parse_args()
    players, first_seed = arguments.players, arguments.seed
    count, art = Counter[str](), cache(CARDS.picture)
    known = set[str]()
    with TemporaryDirectory() as folder, reader_at_hand():
        games, data = Path(folder, "games"), Path(folder, "camera")
        # The camera has a table of its own, so that it is shown only pictures with new cards.
        with Journal(games) as played, Journal(data) as idle:
            table = Table(played)
            with Camera(Table(idle), data, None, counts=CARDS.slots) as camera:
                camera.child.start()
                for game in range(MOST_GAMES):
                    scene = Scene(art, Conditions.at_random(first_seed + game))
                    bare = scene.draw(((None,) * 5,) * 2)
                    camera.child.ask(Worker.watch, Shot(bare.picture, 0, posed=True))
                    camera.mark(as_marks(bare.rows, bare.picture))
                    for rows in laid_out(table, players, first_seed + game):
                        if _cards(rows) - known:
                            teach(camera, scene, rows, _cards(rows) - known, count)
                            known |= _cards(rows)
                    print(
                        f"Game {game + 1}: {len(known)} cards in {count['taps']} taps, or "
                        f"{count['unaided']} without the reader; {count['right']} guesses right, "
                        f"{count['wrong']} wrong",
                        flush=True,
                    )
                    if not arguments.only_play:
                        rest = teach_the_rest(camera, art, first_seed)
                        print(
                            f"Then the box: {rest['photos']} photos in {rest['taps']} taps, "
                            f"{count['taps'] + rest['taps']} in all; {rest['right']} guesses "
                            f"right, {rest['wrong']} wrong"
                        )
                        break
                    if len(known) == len(CARDS.titles):
                        break


if __name__ == "__main__":
    main()
