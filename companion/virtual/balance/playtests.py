"""What people's stored games say, in the terms of the bots' games."""

from typing import Any, NamedTuple

from companion.archive.past import PastGame, open_past
from companion.archive.summaries import summaries_of
from companion.plugin import Plugin
from companion.storage.journal import Journal
from companion.virtual.results import Result, result_of

MOST_GAMES = 30
"""The latest so many, since each is replayed."""


class Playtest(NamedTuple):
    edition: Any
    result: Result


def playtests(journal: Journal, plugin: Plugin) -> list[Playtest]:
    ids = [each.id for each in journal.games() if each.game == plugin.game.id and not each.virtual]
    games = summaries_of(journal, *ids) if ids else []
    won = [game.id for game in games if game.winners and not (game.binned or game.problem)]
    return [_playtest(open_past(journal, each), plugin) for each in won[-MOST_GAMES:]]


def pace(plugin: Plugin, played: list[Playtest]) -> float | None:
    """The minutes that a round takes."""
    timed = [each.result for each in played if each.result.minutes]
    rounds = sum(each.rounds for each in timed)
    return sum(each.minutes or 0 for each in timed) / rounds if rounds else plugin.study.pace


def _playtest(past: PastGame, plugin: Plugin) -> Playtest:
    end, setup = past.end, past.end.setup
    seats = list(zip(end.players, past.standings, strict=True))
    result = result_of(
        end.game,
        end.state,
        end.players,
        seed=0,
        commands=end.entries,
        seconds=0,
        players=[{"name": name, "total": standing.score} for name, standing in seats],
        stalled=False,
        bots=["person"] * len(seats),
        # A game that was typed in afterwards says nothing of the pace.
        minutes=past.minutes if past.minutes > 2 else None,
    )
    states = [entry.state for entry in past.played]
    return Playtest(getattr(setup, "edition", None), plugin.study.extend(result, states))
