"""Each player's record over the finished games of one kind. A player is known by name."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.archive.summaries import Summary


@dataclass
class PlayerRecord:
    name: str
    played: int = 0
    won: int = 0
    scores: list[int] = field(default_factory=list)
    feats: dict[str, int] = field(default_factory=dict)
    assumed: int = 0
    """How many of the results rest on numbers that were left unchecked."""

    @property
    def best(self) -> int | None:
        return max(self.scores, default=None)

    @property
    def average(self) -> int | None:
        return round(sum(self.scores) / len(self.scores)) if self.scores else None


def player_records(games: Iterable[Summary]) -> list[PlayerRecord]:
    """Most wins first. A shared win counts for each winner, and bots have no record."""
    records: dict[str, PlayerRecord] = {}
    for game in games:
        for seat, standing in enumerate(game.standings):
            if seat in game.bots:
                continue
            name = game.players[seat]
            record = records.setdefault(name.casefold(), PlayerRecord(name))
            record.played += 1
            record.won += name in game.winners
            record.assumed += bool(game.assumed)
            if standing.score is not None:
                record.scores.append(standing.score)
            for feat, count in standing.feats.items():
                record.feats[feat] = max(count, record.feats.get(feat, count))
    return sorted(records.values(), key=lambda each: (-each.won, each.played, each.name.casefold()))
