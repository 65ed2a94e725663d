"""Bots round a table of Bagged & Boarded.

They always play under a referee of their own who sees the rows, so the true game is the same
whatever the companion's level. Each move is then reported as people would report it.
"""

from collections import deque
from collections.abc import Callable, Collection, Mapping
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from companion.engine.commands import Command
from companion.engine.game import Seating
from companion.engine.seats import Level, Seat, Viewer
from companion.games.bagged_boarded.bots.careless import Careless
from companion.games.bagged_boarded.bots.keen import Keen
from companion.games.bagged_boarded.bots.moves import Secrets, TrueMove
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.edition.facts import Edition, default_edition
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.state import SIDES, Referee, Side, State
from companion.games.bagged_boarded.rules.actions import bagging
from companion.games.bagged_boarded.rules.decide import work_out
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.ending.score_sheet import sheet_toml
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import resolving, tasks
from companion.games.bagged_boarded.rules.reserve import rows, upkeep
from companion.games.bagged_boarded.rules.setup import SETTLED_BY_HAND, begin, prepare
from companion.games.bagged_boarded.virtual import catching_up, hands, reporting
from companion.games.bagged_boarded.virtual.cardboard import Cardboard, shift
from companion.virtual.people import MoveCards, Step

_USUAL_ANSWERS = {"endgame_1": "Fan Club", "order": "random"}

_IfNeeded = Callable[[State], Command | None]
"""A tap that depends on what the camera has made of the move before."""


class Collectors:
    def __init__(
        self,
        seating: Seating,
        seed: int,
        random_seats: Collection[Seat] = (),
        *,
        edition: Edition | None = None,
        answers: Mapping[str, Any] = _USUAL_ANSWERS,
    ) -> None:
        rng = Random(seed)
        self.setup = prepare(seating, edition or default_edition(), answers, rng, learning=False)
        self.table = Cardboard(self.setup, rng)
        true_seating = replace(self.setup.seating, level=Level.REFEREE, camera=True)
        self._game = begin(replace(self.setup, seating=true_seating))
        self._players: list[Careless | Keen] = [
            (Careless if seat in random_seats else Keen)(Random(rng.random()))
            for seat in self._game.seats
        ]
        self._bots = set(self._game.seats)
        self._reports: deque[Step | _IfNeeded] = deque()
        self._laid_out: set[Seat] = set()
        """Who has turned their bagged comics face up, after the end."""
        self._behind = False
        self._spared = False
        """The last move was left to the companion's referee, so `_game` doesn't have it yet."""

    def next_step(self, state: State, bots: Collection[Seat]) -> Step | None:
        if self._behind or (set(bots) != self._bots and not self.has_more_to_say(state)):
            self._bots = set(bots)
            self.catch_up(state)
        while self._reports and callable(first := self._reports[0]) and not first(state):
            self._reports.popleft()
        if not self._reports and (step := self._stray_answer(state)):
            self._behind = True
            return step
        if state.ending and not self._reports:
            return self._declaration(state)
        while not self._reports:
            if not self._play_on(state):
                return None
        self._behind = isinstance(self._reports[0], c.SetCount)
        report = self._reports.popleft()
        return report(state) if callable(report) else report

    def has_more_to_say(self, state: State) -> bool:
        """Whether the cardboard is ahead of what the companion has been told."""
        return self._behind or any(not callable(each) or each(state) for each in self._reports)

    def catch_up(self, state: State) -> None:
        self._reports.clear()
        self._laid_out.clear()
        self._take_over(state)
        recount = catching_up.lay_out(self.table, state)
        self._game = catching_up.true_game(self.table, state, self._game)
        self._behind = False
        if recount:
            self._reports.append(recount)
        elif state.referee is None:
            play = Play(self._game, c.EndDay())
            resolving.advance(play)
            self._take_in(play, state)

    def results(self, state: State) -> list[dict[str, Any]]:
        return [player.summary() for player in declaring.score(state).players]

    def sheet(self, state: State) -> str:
        dealt = [card for card in state.setup.endgame if card.card != SETTLED_BY_HAND]
        return sheet_toml(state.edition, [self.table.holdings(s) for s in state.seats], dealt)

    @property
    def _referee(self) -> Referee:
        assert self._game.referee is not None
        return self._game.referee

    def _picture(self, *shown: CardId) -> MoveCards:
        shown += tuple(card for seat in self._laid_out for card in self.table.boards[seat].bagged)
        patches = (self.table.face_up(seat, shown) for seat in self._game.seats)
        return MoveCards(self.table.picture(), tuple(patches))

    def _stray_answer(self, state: State) -> Command | None:
        """A question that an undo or a person left open, and that only bots can answer."""
        for question in (each for each in state.questions if not each.lapses):
            answers = [
                (seat, option.command)
                for seat in (None, *state.seats)
                for option in GAME.options(state, seat)
                if getattr(option.command, "question", None) == question.number
            ]
            if all(seat in (None, *self._bots) for seat, _ in answers):
                return answers[0][1]
        return None

    def _declaration(self, state: State) -> Step | None:
        due = [(part, seat) for seat in sorted(self._bots) for part in declaring.due(state, seat)]
        for part, seat in due:
            if part == "bagged" and state.watched and seat not in self._laid_out:
                self._laid_out.add(seat)
                return self._picture()
            if part == "endgame":
                return c.DeclareMoney(seat, part, 0)
            if part != "cash":
                held = self.table.boards[seat].side(part)
                return c.DeclareComics(seat, part, tuple(x for x in held if x not in state.owned))
        for _, seat in due:
            if untold := reporting.tokens_untold(self.table, state, seat):
                return untold
        for _, seat in due:
            return c.DeclareMoney(seat, "cash", self.table.boards[seat].coins)
        return None

    def _play_on(self, state: State) -> bool:
        """Make the next move of the true game, unless it waits for a person."""
        self._take_over(state)
        game, stage = self._game, self._referee.stage
        if state.referee is None:
            if game.ending == "supply":
                self._reports.append(c.SupplyOut())
                return True
            if game.ending or (stage == "cleanup" and state.day == game.day):
                # A person has no claims at this level, so the day waits for their End day.
                if self._bots == set(game.seats):
                    self._end_day(state)
                return bool(self._reports)
            if not self._bots and stage == "claiming":
                return False
        if game.questions:
            return False
        move = self._dealers_move() or self._players_move(state)
        if move is None:
            return False
        command = move.command
        tap = reporting.tap_for(command, self.table, state)
        hands.make_move(self.table, game, move)
        referee = state.referee
        if tap and referee and not state.watched and not hands.may_be_told_to_draw(referee):
            # Both referees would work out the same, and hands have nothing more to do.
            self._reports.append(tap)
            self._spared = True
            return True
        if state.watched and isinstance(command, reporting.IN_SIGHT):
            # A buyer lays the comic down face up, and puts it away a moment later.
            bought = [command.card] if isinstance(command, c.Buy) else []
            self._reports.append(self._picture(*bought))
            if tap or not isinstance(command, c.Sign):
                self._reports.append(self._by_hand(tap or command, state))
        elif tap:
            self._reports.append(tap)
        self._take_in(work_out(game, command), state)
        return True

    def _end_day(self, state: State) -> None:
        """Under a camera the dealer just refills the rows."""
        refills = []
        for side in SIDES if state.watched and state.sunk[1:] and not self._game.ending else ():
            if dealt := self.table.refill(side, rows.refill_pile(self._game, side)):
                self._reports.append(self._picture())
                refills.append(self._by_hand(c.Refill(side, dealt), state))
                self._take_in(work_out(self._game, c.Refill(side, dealt)), state)
        last = partial(reporting.end_of_day, state.day)
        self._reports += last if refills else c.EndDay(), *refills

    def _by_hand(self, made: Command, state: State) -> _IfNeeded:
        return partial(reporting.missed, made, self.table.picture(), state.asked)

    def _take_over(self, state: State) -> None:
        if self._spared:
            refereed = state if state.referee else state.stepped_from
            if refereed and refereed.referee:
                self._game = catching_up.true_game(self.table, refereed, self._game)
        self._spared = False

    def _take_in(self, play: Play, state: State) -> None:
        chores = hands.follow_referee(self.table, self._game, play.events)
        if state.level is Level.SCOREKEEPER:
            self._reports.extend(each for each in chores if each.seat in self._bots)
        self._game = play.state

    def _dealers_move(self) -> TrueMove | None:
        game, referee = self._game, self._referee
        if referee.stage == "draft":
            self._draft()
            return TrueMove(c.FinishDraft())
        if referee.stage in ("setup", "cleanup"):
            for side in SIDES:
                if dealt := self.table.refill(side, rows.refill_pile(game, side)):
                    return TrueMove(c.Refill(side, dealt))
            return TrueMove(c.FinishSetup() if referee.stage == "setup" else c.EndDay())
        row = tasks.ROW_OF.get(referee.action)
        if row and not referee.tasks and upkeep.sink_is_due(game, row):
            return TrueMove(c.Sink(row))
        return None

    def _players_move(self, state: State) -> TrueMove | None:
        game = self._game
        for seat in resolving.waits_for(game):
            if seat in self._bots:
                # The rows add only small print to a claim, and no bot reads that.
                claims = self._referee.stage == "claiming" and not game.players[seat].running
                options = GAME.options(replace(game, watched=False) if claims else game, seat)
                player = self._players[seat]
                if isinstance(player, Careless):
                    overfull = bagging.over_limit(game, seat) > 0
                    return player.choose(options, partial(self._secrets, seat), overfull=overfull)
                return player.choose(GAME.view(game, Viewer(seat)), options, self._secrets(seat))
            if state.referee is None and (move := self._sit_out(seat)):
                return move
        return None

    def _sit_out(self, seat: Seat) -> TrueMove | None:
        """Below Referee level a person enters what they like, and takes no part in the claims."""
        if self._referee.stage == "claiming" and self._referee.cubes[seat]:
            return TrueMove(c.SetCubes(seat, 0))
        for task in tasks.ready(self._game):
            if task.seat == seat:
                return TrueMove(c.Pass(seat, task.action, task.row))
        if over := bagging.over_limit(self._game, seat):
            extra = self.table.hidden(seat, "bagged")[-over:]
            return TrueMove(c.Unbag(seat, len(extra)), extra) if extra else None
        return None

    def _secrets(self, seat: Seat) -> Secrets:
        table = self.table
        previewing = tasks.task_of(self._game, seat, Action.SNEAK_PREVIEW)
        drawn = table.piles["preview"] if previewing else table.boards[seat].drawn
        return Secrets(table.hidden(seat, "loose"), table.hidden(seat, "bagged"), tuple(drawn))

    def _draft(self) -> None:
        table, draft = self.table, self.setup.edition.draft
        views = [GAME.view(self._game, Viewer(seat)) for seat in self._game.seats]
        passing = deque(table.draw("supply", draft.hand) for _ in views)
        sides: list[Side] = ["loose"] * draft.loose
        for side in sides + [SIDES[1]] * draft.bagged:
            for seat, cards in enumerate(passing):
                secrets = replace(self._secrets(seat), drawn=tuple(cards))
                kept = [self._players[seat].draft(views[seat], secrets)] if cards else []
                shift(kept, cards, table.boards[seat].side(side))
            passing.rotate()
        for cards in passing:
            table.piles["bin_discard"] += cards
