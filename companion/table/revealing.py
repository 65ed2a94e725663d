"""The end of a game shows every secret. So it is asked for first, and noted for good."""

from companion.engine.commands import Command, SeatCommand, Throw
from companion.engine.errors import Refusal
from companion.engine.game import Status
from companion.engine.words import say
from companion.storage.records import Note
from companion.table.snapshot import LiveGame

SHOWN = str(say("The game reached its end, and every player's secrets were shown."))
ENDS = say("That ends the game, and shows every player's secrets. Undo can't hide them again.")


class Unconfirmed(Refusal):
    """Nothing has happened, since the sender wanted to be asked first. This is what to ask."""


def notes_for(live: LiveGame, then: Status) -> list[Note]:
    """What to store with a change that leads from this game to that status."""
    if then.over == live.status.over:
        return []
    # A game that is taken up again may have been stored or imported without the note.
    return [Note(SHOWN)] if then.over or SHOWN not in (text for _, text in live.notes) else []


def ask_first(live: LiveGame, then: Status, command: Command | None = None) -> None:
    """Stop a command, or with none a move of the head, that shouldn't come of one stray tap."""
    if isinstance(command, SeatCommand | Throw) and not command.corrects:
        return  # Ordinary play, which the rules may well end.
    if then.over and not live.status.over:
        raise Unconfirmed(ENDS)
    if command and command.warning:
        raise Unconfirmed(command.warning)
