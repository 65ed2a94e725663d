"""Storing a record beside the games that are there. No stored game's play changes for it."""

import hashlib
from typing import NamedTuple

import msgspec

from companion.archive.import_checks import checked_game
from companion.archive.past import PastGame
from companion.archive.record_file import read_record
from companion.engine.game import Games
from companion.engine.typed_files import blamed
from companion.storage.journal import Damaged, Journal
from companion.storage.records import Rows, StoredGame


class Imported(NamedTuple):
    id: str
    new: bool
    renamed: bool
    """Another game, or this one as it stood earlier, has the record's own id."""

    def __str__(self) -> str:
        if not self.new:
            return f"That game is already stored, as {self.id}. Nothing was changed."
        why = " The game that has the record's own id differs, and stays." if self.renamed else ""
        return f"Imported as game {self.id}.{why}"


def checked_record(games: Games, raw: bytes, name: str) -> PastGame:
    with blamed(name):
        return checked_game(games, *read_record(raw))


def store_record(journal: Journal, past: PastGame) -> Imported:
    game_id, renamed = past.stored.id, False
    with journal.transaction():
        while journal.game(game_id) or journal.was_erased(game_id):
            if _holds(journal, game_id, past):
                return Imported(game_id, _out_of_the_bin(journal, game_id, past), renamed)
            renamed |= not journal.was_erased(game_id)
            # Not at random, so that a second import of the same record finds the first.
            game_id = hashlib.sha256(game_id.encode()).hexdigest()[:8]
        journal.add_imported(msgspec.structs.replace(past.stored, id=game_id), past.rows)
    return Imported(game_id, new=True, renamed=renamed)


def is_stored(journal: Journal, past: PastGame) -> bool:
    """Under any id."""
    twins = (game for game in journal.games() if game.started == past.stored.started)
    return any(_holds(journal, game.id, past) for game in twins)


def _out_of_the_bin(journal: Journal, game_id: str, past: PastGame) -> bool:
    """Whoever imports a game that they have deleted wants it back."""
    details = journal.details(game_id)
    if wanted := details.binned and not past.history.details.binned:
        journal.set_details(game_id, msgspec.structs.replace(details, binned=False))
    return wanted


def _holds(journal: Journal, game_id: str, past: PastGame) -> bool:
    """Whether that stored game is this one, sound, and perhaps played further."""
    there, ours, count = journal.game(game_id), past.stored, len(past.rows)
    if there is None or (there.game, there.started) != (ours.game, ours.started):
        return False
    try:
        return _content(there, journal.timed_records(game_id)[:count]) == _content(ours, past.rows)
    except (Damaged, msgspec.DecodeError):
        return False


def _content(stored: StoredGame, rows: Rows) -> list[object]:
    decode = msgspec.json.decode
    return [decode(stored.setup), *((at, decode(text)) for at, text in rows)]
