"""House-keeping: names, colours, a note, the date and the bin. Each only adds to the journal."""

import logging
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from urllib.parse import quote

from msgspec.structs import replace

from companion.archive.record_file import utc
from companion.archive.summaries import Summary, summaries_of
from companion.engine.colours import COLOURS
from companion.engine.errors import BadInput, Refusal
from companion.engine.names import as_seen, quoted, suggestion
from companion.engine.seats import Seat, tidy_names
from companion.engine.words import joined, say
from companion.storage import note_pads
from companion.storage.journal import Journal
from companion.storage.records import Details, Player
from companion.storage.recovery.spares import SPARES, backing_up
from companion.table.table import Table

log = logging.getLogger(__name__)

LONGEST_NOTE = 500
RECENT_GAMES = 40
MOST_REGULARS = 16


def rename(
    table: Table,
    game_id: str,
    seat: Seat,
    name: str,
    colour: str | None = None,
    receipt: str | None = None,
) -> bool:
    """False for a repeat. Whoever has that colour gets this player's in exchange."""

    def change(details: Details) -> Details:
        (game,) = summaries_of(table.journal, game_id)
        if game.problem:
            raise Refusal(game.problem)
        if not 0 <= seat < len(game.players):
            raise BadInput.say("There is no seat %(seat)s.", seat=seat)
        colours = list(game.colours)
        if colour is not None:
            check_colour(colour)
            colours = [game.colours[seat] if each == colour else each for each in colours]
            colours[seat] = colour
        return _changed(game, seat, name, colours, details)

    summaries_of(table.journal, game_id)  # Any replay is done before the table is held up.
    return table.amend({game_id: change}, receipt)


def merge(table: Table, old: str, new: str, *, virtual: bool) -> int:
    """Call a player `new` in every game. Returns how many games that is."""
    (new,) = tidy_names([new])
    changes = {}
    for game in summaries_of(table.journal):
        names = [name.casefold() for name in game.players]
        if game.virtual != virtual or as_seen(old).casefold() not in names:
            continue
        seat = names.index(as_seen(old).casefold())
        if new.casefold() in names[:seat] + names[seat + 1 :]:
            if game.binned:
                continue
            raise Refusal.say(
                "%(old)s and %(new)s both played in game %(id)s, so they are two people. "
                "Nothing was changed.",
                old=game.players[seat],
                new=new,
                id=game.id,
            )
        if seat not in game.bots:
            changes[game.id] = partial(_changed, game, seat, new, list(game.colours))
    if not changes:
        raise Refusal.say("Nobody called %(name)s has played here.", name=quoted(old))
    table.amend(changes)
    return len(changes)


def _changed(game: Summary, seat: Seat, name: str, colours: list[str], details: Details) -> Details:
    names = list(details.names(game.seated))
    names[seat] = name
    if (tidy_names(names), tuple(colours)) == (game.players, game.colours):
        return details
    players = list(map(Player, range(len(names)), game.seated, tidy_names(names), colours))
    undone = (each for each in details.players if each.seat >= len(names))
    return replace(details, players=(*players, *undone))


def describe(table: Table, game_id: str, note: str, started: str | None) -> None:
    """With no `started`, the date stays."""
    changes = {"note": _tidy_note(note)} | ({} if started is None else {"started": utc(started)})
    table.amend({game_id: lambda details: replace(details, **changes)})


def set_binned(table: Table, game_id: str, *, binned: bool) -> None:
    table.amend({game_id: lambda details: replace(details, binned=binned)})


def erase(journal: Journal, game_ids: Iterable[str]) -> int:
    """Those of these games that are in the bin go for good, with their seats' private files."""
    with journal.transaction():
        binned = [game_id for game_id in game_ids if journal.details(game_id).binned]
        for game_id in binned:
            journal.erase(game_id)
    try:
        _remove_private_files(journal.path.parent, binned)
    except BadInput as error:
        log.warning("The note pads of erased games stay: %s", error)
    return len(binned)


def _remove_private_files(data: Path, game_ids: list[str]) -> None:
    with backing_up(data):
        # The spares first, or a pulled plug would bring the files back.
        for root in (data / SPARES, data, data / "virtual"):
            for game_id in game_ids:
                for file in (root / note_pads.FOLDER).rglob(f"{quote(game_id, safe='')}-*.json"):
                    file.unlink()


def regulars(journal: Journal) -> dict[str, str]:
    """Who has played lately, those with most games first, and the colour that each last had."""
    recent = [game.id for game in journal.games() if not game.virtual][-RECENT_GAMES:]
    seen: dict[str, list[tuple[str, str]]] = {}
    for game in reversed(summaries_of(journal, *recent) if recent else []):
        for seat, player in enumerate(zip(game.players, game.colours, strict=True)):
            if not game.binned and seat not in game.bots:
                seen.setdefault(player[0].casefold(), []).append(player)
    return dict(each[0] for each in sorted(seen.values(), key=len, reverse=True)[:MOST_REGULARS])


def check_colour(colour: str) -> None:
    if colour not in COLOURS:
        unknown = say("There is no colour %(text)s.", text=quoted(colour))
        raise BadInput(joined([unknown, suggestion(colour, COLOURS)]))


def check_details(details: Details, seats: int) -> None:
    """For those in a record from outside."""
    if len(details.players) > seats:
        raise BadInput.say("There is no seat %(seat)s.", seat=seats)
    for player in details.players:
        if tidy_names([player.name]) != (player.name,):
            raise BadInput.say("A name has stray spaces.")
    _tidy_note(details.note)
    if details.started and utc(details.started) != details.started:
        raise BadInput.say("The corrected date isn't in UTC.")


def _tidy_note(typed: str) -> str:
    if len(note := " ".join(typed.split())) > LONGEST_NOTE:
        raise BadInput.say(
            "A game's note holds %(most)s characters, and that is %(length)s.",
            most=LONGEST_NOTE,
            length=len(note),
        )
    return as_seen(note) if note else ""
