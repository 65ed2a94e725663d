"""How the lists that lie beside a game's history are read together with it."""

import logging
from itertools import takewhile
from pathlib import Path
from typing import Any

from companion.engine.errors import BadInput
from companion.engine.private_lists import ListRules, Zones
from companion.storage.private_lists import Listed, list_path, read_list, write_list
from companion.table.history import Entry, History

log = logging.getLogger(__name__)

Cards = tuple[Listed, ...]


def opened_lists(data: Path, history: History) -> dict[int, Cards]:
    """Each seat's list. One that is only in the game's entries is carried over to its file."""
    rules, head, lists = history.game.list_rules, history.head, dict[int, Cards]()
    if rules is None:
        return lists
    for seat in range(len(history.setup.seating.players)):
        path = list_path(data, history.id, seat)
        lists[seat] = changed((), {}, rules.listed(head.state, seat), head)
        try:
            if (stored := read_list(path)) is not None:
                lists[seat] = stored
            elif lists[seat]:
                write_list(path, lists[seat])
        except BadInput as error:
            log.warning("%s The game goes on.", error)
    return lists


def still_hidden(rules: ListRules[Any], cards: Cards, head: Entry) -> Zones:
    """Less those that have turned face up since they were listed. An undo brings such one back."""
    oldest = min((each.since for each in cards), default=head.number)
    last_seen: dict[str | None, int] = {}
    for entry in takewhile(lambda entry: entry.number > oldest, head.and_earlier()):
        for event in entry.events:
            for card in rules.turned_up(event):
                last_seen.setdefault(card, entry.number)
    return {each.card: each.zone for each in cards if last_seen.get(each.card, 0) <= each.since}


def changed(cards: Cards, before: Zones, after: Zones, head: Entry) -> Cards:
    """What to store when the list that its owner sees goes from `before` to `after`."""
    kept = (each for each in cards if before.get(each.card) == after.get(each.card))
    new = (
        Listed(card, zone, head.number) for card, zone in after.items() if before.get(card) != zone
    )
    return (*kept, *new)
