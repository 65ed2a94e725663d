"""First games with boxes that aren't ours, each at a new install, a fifth of the entries late.

python -m benchmarks.hidden_boxes [--boxes N] [--first SEED] [--later N] [--evenings N]
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import mean

from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.editions import owners_path, save_edition
from companion.storage.journal import Journal
from tests.games.bagged_boarded.hidden_box import hidden_box
from tests.games.bagged_boarded.owners import LEVELS, DeadEnd, Evening, Owners
from tests.support.games import GAMES


def evenings(seed: int, count: int) -> list[Evening]:
    """With one box. After several, the first is played again with the whole box as the edition."""
    seeds, box = [seed + 1001 * number for number in range(count)], hidden_box(seed)
    with tempfile.TemporaryDirectory() as data, Journal(Path(data), GAMES) as journal:
        owners = Owners(journal, Path(data), box)
        played = [owners.play(LEVELS[each % 2], each) for each in seeds]
        if count > 1:
            save_edition(owners_path(Path(data), GAME.id), box)
            played.append(owners.play(LEVELS[seed % 2], seed))
        return played


def faults(played: list[Evening]) -> dict[str, list[object]]:
    return {
        "wrong totals": [(x.totals, x.true_totals) for x in played if x.totals != x.true_totals],
        "needless questions": [each for x in played for each in x.needless],
        "questions asked twice": [each for x in played for each in x.repeated],
        "questions once all is known": played[-1].questions if played[1:] else [],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boxes", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the first box's seed")
    parser.add_argument("--later", type=int, default=3, help="boxes that are played on with")
    parser.add_argument("--evenings", type=int, default=4, help="games with each of those")
    asked = parser.parse_args()
    counts, boxes = dict.fromkeys(["dead ends", *faults([])], 0), []
    for number in range(asked.boxes):
        seed = asked.first + number
        try:
            boxes.append(evenings(seed, asked.evenings if number < asked.later else 1))
            found = faults(boxes[-1])
        except DeadEnd as error:
            found = {"dead ends": [error]}
        for kind, each in found.items():
            counts[kind] += len(each)
            if each:
                print(f"Box {seed}, {kind}: {each}", flush=True)
    for number in range(max(map(len, boxes), default=0)):
        games = [played[number] for played in boxes if played[number:]]
        questions, entries = [len(x.questions) for x in games], sum(x.entries for x in games)
        print(
            f"Evening {number + 1}, {len(games)} games: {entries} entries, "
            f"{sum(x.late for x in games) / entries:.0%} late; "
            f"{mean(questions):.1f} questions ({min(questions)}–{max(questions)}) and "
            f"{mean(len(x.names) for x in games):.1f} names typed a game"
        )
    print(", ".join(f"{kind}: {count}" for kind, count in counts.items()))
    sys.exit(any(counts.values()))


if __name__ == "__main__":
    main()
