"""The stored games at a glance. A game is replayed for this only when it has changed."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.archive.past import NoSuchGame, PastGame, open_past, read_stored
from companion.engine.errors import BadInput
from companion.engine.game import Seating
from companion.engine.options import Pick, PickSeveral
from companion.engine.recap import Standing
from companion.engine.seats import Level, Seat
from companion.storage.files import write_whole
from companion.storage.journal import Journal
from companion.table.history import stored_setup

CACHE = "shelf.cache"
CACHE_FORMAT = 3
"""Goes up when a summary tells more, since a clone that is pulled keeps its version."""

_filing = threading.Lock()


class StoredStanding(Standing, frozen=True):
    text: str = ""


class Summary(Struct, frozen=True):
    id: str
    game: str
    started: str
    virtual: bool
    players: tuple[str, ...] = ()
    entries: int = 0
    finished: bool = False
    winners: tuple[str, ...] = ()
    level: Level | None = None
    bots: tuple[Seat, ...] = ()
    standings: tuple[StoredStanding, ...] = ()
    """One for each seat, once the game is over."""
    problem: str = ""
    """Why it can't be opened, if it can't."""
    assumed: tuple[str, ...] = ()
    """The edition's places, unchecked, that the result rests on."""
    caveat: str = ""
    seated: tuple[str, ...] = ()
    """The names under which the players sat down."""
    colours: tuple[str, ...] = ()
    left: tuple[Seat, ...] = ()
    note: str = ""
    binned: bool = False


class _Cache(Struct):
    release: str
    """Another release may score differently, so it starts afresh."""
    games: dict[str, tuple[str, Summary]] = {}
    """By id, each with the journal's stamp of that game."""
    format: int = 1


@cache
def release() -> str:
    return version("tabletop-companion")


def summaries_of(journal: Journal, *only: str) -> list[Summary]:
    """All the games in the order in which they were stored, or only those with these ids."""
    stamps = journal.stamps()
    for game_id in only:
        if game_id not in stamps:
            raise NoSuchGame(game_id)
    known, fresh = _cached(journal), {}
    for game_id in only or stamps:
        stamp, then = known.get(game_id, (None, None))
        if then is None or stamp != stamps[game_id] or then.game not in journal.installed:
            fresh[game_id] = stamps[game_id], _look_at(journal, game_id)
    if sound := {game_id: each for game_id, each in fresh.items() if not each[1].problem}:
        _remember(journal, sound)
    known |= fresh
    return [known[game_id][1] for game_id in only or stamps]


def summary(past: PastGame) -> Summary:
    stored, end = past.stored, past.end
    return Summary(
        stored.id,
        stored.game,
        end.details.started or stored.started,
        stored.virtual,
        players=end.players,
        seated=end.head.seated,
        colours=end.colours,
        left=end.status.left,
        note=end.details.note,
        binned=end.details.binned,
        entries=end.entries,
        finished=end.status.over,
        winners=tuple(end.players[seat] for seat in end.status.winners),
        assumed=end.status.assumed,
        caveat=str(end.game.recap.caveat(end.state)) if end.status.over else "",
        level=end.setup.seating.level,
        bots=end.setup.seating.bots,
        standings=tuple(
            StoredStanding(each.rank, each.score, str(each.text), each.feats, each.assumed)
            for each in (past.standings if end.status.over else ())
        ),
    )


def last_seating(journal: Journal, game_id: str | None = None) -> Seating | None:
    """Who played that game, or else the one that was last on a real table, and how."""
    stored = journal.game(game_id or journal.last_opened() or "")
    game = summaries_of(journal, stored.id)[0] if stored else None
    if game is None or game.level is None:
        return None
    seats = sorted(range(len(game.players)), key=lambda seat: seat in game.bots)
    return Seating(
        game.level,
        tuple(game.players[seat] for seat in seats),
        tuple(range(len(seats) - len(game.bots), len(seats))),
        colours=tuple(game.colours[seat] for seat in seats),
    )


def asked_again(
    journal: Journal, game_id: str | None, questions: Sequence[Pick | PickSeveral]
) -> list[Pick | PickSeveral]:
    """The set-up questions for a rematch: that game's house rules come first, as the defaults."""
    kept = {}
    if stored := journal.game(game_id or ""):
        with suppress(KeyError, msgspec.DecodeError):
            game, setup = stored_setup(journal.installed, stored)
            kept = dict(game.recap.house_rules(setup))
    return [
        replace(
            each, choices=tuple(sorted(each.choices, key=lambda c: c.value != kept[each.field]))
        )
        if each.field in kept
        else each
        for each in questions
    ]


def _look_at(journal: Journal, game_id: str) -> Summary:
    try:
        return summary(open_past(journal, game_id))
    except BadInput as error:
        problem = str(error)
    except (LookupError, ValueError, TypeError) as error:
        problem = f"Game {game_id} can't be scored ({type(error).__name__}: {error})."
    stored, _ = read_stored(journal, game_id)
    details = journal.details(game_id)
    return Summary(
        stored.id,
        stored.game,
        details.started or stored.started,
        stored.virtual,
        problem=problem,
        note=details.note,
        binned=details.binned,
    )


def _cached(journal: Journal) -> dict[str, tuple[str, Summary]]:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        found = msgspec.json.decode(journal.path.with_name(CACHE).read_bytes(), type=_Cache)
        if (found.release, found.format) == (release(), CACHE_FORMAT):
            return found.games
    return {}


def _remember(journal: Journal, games: dict[str, tuple[str, Summary]]) -> None:
    """A cache that can't be written costs only time."""
    with _filing, suppress(BadInput):
        kept = _Cache(release(), _cached(journal) | games, CACHE_FORMAT)
        write_whole(journal.path.with_name(CACHE), msgspec.json.encode(kept))
