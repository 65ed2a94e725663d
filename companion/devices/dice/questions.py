"""The questions about lost throws, each open for as long as its answer would count."""

from companion.devices.dice.source import Question
from companion.table.snapshot import Snapshot
from companion.table.table import Table

Turn = tuple[str, int] | None


class Questions:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._asked: dict[str, tuple[Question, Turn]] = {}

    def ask(self, source: str, question: Question | None) -> None:
        now = self._table.snapshot()
        before, then = self._asked.pop(source, (None, None))
        if question is None:
            return
        if not question.lasting:
            typed_meanwhile = before and before.lasting and then != _turn(now) and now.thrown
            if typed_meanwhile and question.shows in (None, typed_meanwhile.throw):
                return
            if not _is_due(question, now):
                return
        self._asked[source] = question, _turn(now)

    def open(self, now: Snapshot) -> dict[str, Question]:
        return {
            source: question
            for source, (question, then) in self._asked.copy().items()
            if _is_due(question, now) and (question.lasting or then == _turn(now))
        }


def _turn(now: Snapshot) -> Turn:
    return (now.live.id, now.live.head.last_throw) if now.live else None


def _is_due(question: Question, now: Snapshot) -> bool:
    return now.status is not None and now.status.due == question.die
