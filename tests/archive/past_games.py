"""Stored games to look back on."""

import json

from companion.archive.record_file import write_record
from companion.engine.commands import Throw
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.model import commands as store
from companion.storage.records import HOST, StoredGame
from companion.table.history import History
from companion.virtual.play import play_out
from tests.support.games import GAMES, PLUGINS
from tests.support.store import start_store

ODD_NAMES = ("<script>", "=1+1", "Zoë", "李")


def bots_play(table, kind, level=Level.REFEREE, names=ODD_NAMES, seed=1):
    """A whole game, stored in one commit. Returns its id and the bots' own results."""
    game = GAMES[kind]
    people = PLUGINS[kind].people(Seating(level, names), seed)
    table.start(game, people.setup)
    history = History(table.snapshot().live.id, game, people.setup)
    with table.journal.transaction():
        for played in play_out(game, people):
            history.add(history.next_entry(HOST, played.command, played.events))
            table.journal.add_record(history.id, history.head.stored())
    table.resume(history.id)
    return history.id, people.results(history.head.state)


def half_played(table, names=ODD_NAMES):
    """Seat 0 has stolen stand 16 and seat 1 bought stand 3, with an undone theft and a note."""
    live = start_store(table, names=names)
    table.throw(Throw("d6", 3), "port")
    table.submit(store.Take(0, 1, 16, "handbag"))
    table.submit(store.Take(1, 1, 7, "handbag"))
    table.undo()
    table.note("Zoë's seat was opened on the tablet.")
    table.submit(store.Take(1, 1, 3, "basket"))
    return live.id


def forged(record, change):
    """The record with that change made to its JSON, and its checks made good again."""
    file = json.loads(record)
    change(file)
    setup = json.dumps(file["setup"])
    stored = StoredGame(file["id"], file["game"], setup, file["started"], file["virtual"])
    return write_record(stored, [(line["at"], json.dumps(line["record"])) for line in file["log"]])


def mangle(file, rng):
    """Change one value somewhere in a record's set-up or log, mostly for one of its own type."""
    holder, key = (file, "setup") if rng.random() < 0.25 else (rng.choice(file["log"]), "record")
    while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.93:
        holder = holder[key]
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = "events" if "events" in keys and rng.random() < 0.6 else rng.choice(keys)
    old = holder[key]
    if rng.random() < 0.1:
        holder[key] = rng.choice([None, [], {}, "", 0, True])
    elif isinstance(old, list):
        holder[key] = rng.choice([old[1:], old + old, old[::-1]])
    elif isinstance(old, int):
        holder[key] = rng.choice([-1, 0, 1, old + 1, 7, 31, 99_999, 2**62])
    else:
        holder[key] = rng.choice(["", "<b>", "Rat Man 4", "Rat Man", "F1", "loose", "caught"])
