"""How the lists that lie beside a game's history are read together with it."""

import logging
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.engine.errors import BadInput
from companion.engine.private_lists import Listing, ListRules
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
        lists[seat] = changed((), Listing({}), rules.listed(head.state, seat), head)
        try:
            if (stored := read_list(path)) is not None:
                lists[seat] = stored
            elif lists[seat]:
                write_list(path, lists[seat])
        except BadInput as error:
            log.warning("%s The game goes on.", error)
    return lists


def still_hidden(rules: ListRules[Any], cards: Cards, head: Entry) -> Listing:
    """Less those that have turned up or gone since they were listed. An undo brings those back."""
    now_called = partial(rules.now_called, head.state)
    cards = tuple(replace(each, card=now_called(each.card)) for each in cards)
    oldest = min((each.since for each in cards), default=head.number)
    since = list(takewhile(lambda entry: entry.number > oldest, head.and_earlier()))[::-1]
    last_seen = {
        now_called(card): entry.number
        for entry in since
        for event in entry.events
        for card in filter(None, rules.turned_up(event))
    }
    standing = {entry.first_number for entry in since}
    latest = {each.card: each for each in cards if not each.answer or each.since in standing}
    held = [e for e in latest.values() if e.zone and last_seen.get(e.card, 0) <= e.since]
    doubts = []
    for entry in since:
        for left in rules.unnamed(entry.state, entry.command, entry.events):
            there = (e for e in held if e.since < entry.first_number and left.zone in ("", e.zone))
            could_be = set(map(now_called, left.cards))
            if perhaps := tuple(each.card for each in there if each.card in could_be):
                doubts.append(replace(left, cards=perhaps, entry=entry.first_number))
    return Listing({each.card: each.zone for each in held}, tuple(doubts))


def changed(cards: Cards, before: Listing, after: Listing, head: Entry) -> Cards:
    """What to store when the list that its owner sees goes from `before` to `after`."""
    answers = {
        card: Listed(card, after.zones.get(card, ""), doubt.entry, answer=True)
        for doubt in before.doubts[:1]
        if doubt not in after.doubts
        for card in doubt.cards
    }
    differing = [
        card
        for card in {**before.zones, **after.zones}
        if card not in answers and before.zones.get(card) != after.zones.get(card)
    ]
    kept = (each for each in cards if each.card not in differing)
    new = (
        Listed(card, after.zones[card], head.number) for card in differing if card in after.zones
    )
    # One that is stored under a name since mended is struck off under its name of today.
    stored = {each.card for each in cards}
    gone = (card for card in differing if card not in after.zones and card not in stored)
    return (*kept, *new, *(Listed(card, "", head.number) for card in gone), *answers.values())
