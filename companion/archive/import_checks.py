"""Whether a record from outside makes a game that every page can show.

An entry whose events follow from today's rules leads only where the table could have gone by
itself. One that doesn't may come from before a rule was mended, so it isn't refused for that. But
then every position from there on is tried out, and the game can be looked at but not played on.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
import psutil

from companion.archive.exports import as_csv, bg_stats_link
from companion.archive.keeping import check_details
from companion.archive.past import PastGame
from companion.archive.summaries import summary
from companion.engine.commands import Joined, same_facts
from companion.engine.editions import check_edition
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import AnyGame, Games, Setup
from companion.engine.names import quoted
from companion.engine.seats import SHARED_SCREEN, check_names
from companion.engine.typed_files import Misfit, at
from companion.engine.words import say
from companion.storage.journal import decode_record
from companion.storage.records import Details, HeadMoved, Note, Record, Rows, StoredGame
from companion.table.history import Entry, History, replayed

MOST_SECONDS = 20
MOST_MEGABYTES = 200
LINES_AN_ALLOWANCE = 10_000
"""A long game gets those seconds and megabytes again for every so many lines."""
MOST_ODD_EVENTS = 100
LARGEST_ODD_NUMBER = 100_000


def checked_game(games: Games, stored: StoredGame, rows: Rows) -> PastGame:
    """The game replayed, or bad input that says where it goes wrong."""
    budget = _Budget(1 + len(rows) // LINES_AN_ALLOWANCE)
    game = games.get(stored.game)
    if game is None:
        raise Misfit(
            ("game",), say("This companion knows no game %(text)s.", text=quoted(stored.game))
        )
    with at("setup"), _tried():
        history = History(stored.id, game, _setup(game, stored.setup))
    odd = renamed = False
    for position, (_, text) in enumerate(rows):
        with at("log", position), _tried():
            record, entries = decode_record(text), len(history.entries)
            _check_numbers(history, record)
            history.replay(record)
            renamed |= isinstance(record, Details)
            if len(history.entries) > entries:
                if any(isinstance(event, Joined) for event in history.head.events):
                    _check_players(game, history.head.players)
                odd |= _is_odd(game, history.head)
                if odd:
                    _try_out(history)
            budget.check()
    if renamed:
        history = replayed(games, stored, (decode_record(text) for _, text in rows))
    past = PastGame(stored, rows, history)
    with at("log"), _tried():
        as_csv(past)
        if summary(past).finished:
            _ = past.charts, bg_stats_link(past)
    return past


def check_playable(past: PastGame) -> None:
    """For an imported game, before it first goes on the table."""
    for entry in past.history.entries[1:]:
        if not _follows_rules(past.history.game, entry):
            raise Refusal.say(
                "Entry %(number)s of that game doesn't follow from this release's rules, so "
                "it can be looked at and exported, but not played on.",
                number=entry.number,
            )


class _Budget:
    """A short file can ask for much: each entry keeps a state, and a state can grow."""

    def __init__(self, allowances: int) -> None:
        self._seconds, self._megabytes = allowances * MOST_SECONDS, allowances * MOST_MEGABYTES
        self._deadline = time.thread_time() + self._seconds
        self._process = psutil.Process()
        self._ceiling = self._process.memory_info().rss + self._megabytes * 2**20

    def check(self) -> None:
        if time.thread_time() > self._deadline:
            raise BadInput.say(
                "Replaying it takes more than the limit of %(limit)s seconds.", limit=self._seconds
            )
        if self._process.memory_info().rss > self._ceiling:
            raise BadInput.say(
                "Replaying it takes more than the limit of %(limit)s MB.", limit=self._megabytes
            )


@contextmanager
def _tried() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except (Refusal, msgspec.DecodeError) as error:
        raise BadInput(_printable(error).rstrip(".") + ".") from None
    except Exception as error:
        # What no table ever entered can surface as any error inside a game's functions.
        cause = f"{type(error).__name__}: {_printable(error)}"
        raise BadInput.say(
            "That can't have happened in this game (%(cause)s).", cause=cause
        ) from None


def _printable(error: Exception) -> str:
    return "".join(sign if sign.isprintable() else " " for sign in str(error)[:200])


def _setup(game: AnyGame, text: str) -> Setup:
    setup: Any = msgspec.json.decode(text, type=game.setup_type)
    seating = setup.seating
    with at("seating", "players"), _tried():
        _check_players(game, seating.players)
    with at("seating", "bots"):
        game.check_bots(seating)
    with at("edition"):
        if setup.edition.game != game.id:
            raise Misfit(("game",), say("This isn't an edition of %(game)s", game=game.title))
        check_edition(setup.edition)
    game.recap.check_setup(setup)
    return setup  # type: ignore[no-any-return]


def _check_players(game: AnyGame, names: tuple[str, ...]) -> None:
    game.check_player_count(len(names))
    check_names(names)
    if any(name != " ".join(name.split()) for name in names):
        raise BadInput.say("A name has stray spaces.")


def _check_numbers(history: History, record: Record) -> None:
    if isinstance(record, Details):
        check_details(record, history.game.players[-1])
    if isinstance(record, Note | Details):
        return
    if record.sender.seat not in (None, *range(len(history.head.players))):
        raise BadInput.say("There is no seat %(seat)s.", seat=record.sender.seat)
    if isinstance(record, HeadMoved):
        if not 0 <= record.head < len(history.entries):
            raise BadInput.say("There is no entry %(head)s to go back to.", head=record.head)
    elif (record.number, record.parent) != (len(history.entries), history.head.number):
        raise BadInput.say(
            "Entry %(length)s should come here, after %(head)s.",
            length=len(history.entries),
            head=history.head.number,
        )


def _follows_rules(game: AnyGame, entry: Entry) -> bool:
    assert entry.parent is not None
    try:
        return same_facts(game.decide(entry.parent.state, entry.command), entry.events)
    except Exception:
        # A refusal, or the rules tripping over what an earlier odd entry left.
        return False


def _is_odd(game: AnyGame, entry: Entry) -> bool:
    if _follows_rules(game, entry):
        return False
    numbers = _numbers(msgspec.to_builtins(entry.events))
    if len(entry.events) > MOST_ODD_EVENTS or any(abs(n) > LARGEST_ODD_NUMBER for n in numbers):
        raise BadInput.say("Its events are far beyond anything that the rules give.")
    return True


def _numbers(value: object) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers(item)


def _try_out(history: History) -> None:
    game, state = history.game, history.head.state
    seats = range(len(history.head.players))
    if not set(game.status(state).winners) <= set(seats):
        raise BadInput.say("The winner has no seat.")
    game.view(state, SHARED_SCREEN)
    for seat in seats:
        game.recap.secrets(state, seat)
