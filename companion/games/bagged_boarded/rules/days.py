"""From set-up and the draft, through each day's clean-up, to the end of the game."""

from collections.abc import Callable, Iterator

from companion.engine.commands import EndGame
from companion.engine.errors import Refusal
from companion.engine.options import Option, Step
from companion.engine.words import Words, say
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.commands import (
    EndDay,
    FinishDraft,
    FinishSetup,
    SupplyOut,
)
from companion.games.bagged_boarded.model.state import (
    SIDES,
    UNNAMED,
    Ending,
    Question,
    Stage,
    State,
)
from companion.games.bagged_boarded.rules.actions import bagging, buying, superpowers
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import claiming, piles, tasks
from companion.games.bagged_boarded.rules.reserve import rows
from companion.games.bagged_boarded.rules.wording import ROW_NAMES


def finish_setup(play: Play, command: FinishSetup) -> None:
    _check_stage(play, "setup")
    _fill_rows(play)
    play.add(e.StageBegan("draft"))


def finish_draft(play: Play, command: FinishDraft) -> None:
    _check_stage(play, "draft")
    draft = play.state.edition.draft
    for seat in play.state.seats:
        piles.draw(play, "supply", draft.loose, "loose", seat)
        piles.draw(play, "supply", draft.bagged, "bagged", seat)
    unwanted = (draft.hand - draft.loose - draft.bagged) * len(play.state.players)
    piles.draw(play, "supply", unwanted, "bin_discard")
    _begin_day(play, play.state.day, first=True)


def go_to_bed(play: Play) -> None:
    if is_last_day(play.state):
        end_game(play, "last_day")
    else:
        play.add(e.StageBegan("cleanup"))
        play.add(e.RefillBegan())


def end_day(play: Play, command: EndDay) -> None:
    state = play.state
    if command.refilled and not any(question.maybe_refill for question in state.questions):
        raise Refusal.say("No card has come into the rows that could be a refill.")
    if state.referee:
        _check_stage(play, "cleanup")
    _close_questions(play, lambda q: q.kind == "refill" or (command.refilled and q.maybe_refill))
    if is_last_day(state):
        end_game(play, "last_day")
        return
    if state.referee:
        clean_up(play)
        if play.referee.supply_ran_out:
            end_game(play, "supply")
            return
    _put_away(play)
    _begin_day(play, state.day + 1)


def clean_up(play: Play) -> None:
    _fill_rows(play)
    edition = play.state.edition
    piles.draw(play, "supply", edition.swag_cards, "swag")
    piles.draw(play, "supply", edition.sneak_preview_cards - play.referee.piles.preview, "preview")


def is_last_day(state: State) -> bool:
    return state.last_day is not None and state.day >= state.last_day


def supply_out(play: Play, command: SupplyOut) -> None:
    if play.state.referee:
        play.breaks_rule(say("By the referee's count the Supply hasn't run out."))
    end_game(play, "supply")


def call_it_a_day(play: Play, command: EndGame) -> None:
    end_game(play, "host")


def end_game(play: Play, ending: Ending) -> None:
    state = play.state
    if state.referee and state.referee.stage == "claiming":
        claiming.pay_placed_chores(play)
    _put_away(play)
    for earned in play.state.earned:
        superpowers.cash_in(play, earned)
    if state.referee:
        for task in state.referee.tasks:
            buying.leave_shop(play, task)
        for seat in state.seats:
            piles.move(play, "bagged", "loose", bagging.over_limit(state, seat), seat)
    _close_questions(play, lambda question: question.kind == "refill")
    play.add(e.GameEnded(ending))


def _begin_day(play: Play, day: int, *, first: bool = False) -> None:
    play.add(e.DayBegan(day))
    state = play.state
    if state.referee is None:
        play.add(e.RefillBegan())
        return
    order, forfeits = state.referee.order, state.for_count.forfeits
    lost = (forfeits[order.index(seat)] if first else 0 for seat in state.seats)
    cubes = (0 if s in state.left else state.edition.time_cubes - n for s, n in enumerate(lost))
    play.add(e.CubesSet(tuple(cubes)))
    play.add(e.StageBegan("claiming"))
    play.add(e.TurnPassed(order[0]))


def _put_away(play: Play) -> None:
    """What lasts no longer than the day."""
    _close_questions(play, lambda question: question.lapses)
    # With real coins, selling a superpower needs no tap: one that wasn't kept was sold.
    for earned in play.state.earned if play.state.cash is None else ():
        superpowers.cash_in(play, earned)
    for seat, player in enumerate(play.state.players):
        if player.running:
            play.add(e.SuperpowerRunning(seat, None))


def _close_questions(play: Play, which: Callable[[Question], bool]) -> None:
    for question in filter(which, play.state.questions):
        play.add(e.QuestionClosed(question.number))


def _check_stage(play: Play, stage: Stage) -> None:
    if play.referee.stage != stage:
        raise Refusal.say("It isn't time for that. %(now)s", now=tasks.not_now(play.state))
    if stage != "draft" and (reason := _unfilled(play.state)):
        raise Refusal(reason)


def _unfilled(state: State) -> Words:
    for side in SIDES:
        if state.watched and rows.refill_size(state, side):
            return say("%(row)s has yet to be filled.", row=ROW_NAMES[side])
    return ""


def _fill_rows(play: Play) -> None:
    for side in SIDES:
        if count := rows.refill_size(play.state, side):
            rows.deal(play, side, [UNNAMED] * count)
        if rows.gaps(play.state, side) and not play.referee.supply_ran_out:
            play.add(e.SupplyRanOut())


def table_options(state: State) -> Iterator[Option]:
    if state.referee is None:
        label = say("End the last day") if is_last_day(state) else say("End day")
        yield Option(EndDay(), (Step("end-day", label),), note=say("day %(day)s", day=state.day))
        if any(question.maybe_refill and question.kind == "sold" for question in state.questions):
            yield Option(
                EndDay(refilled=True), (Step("refilled", say("Those were refills: end day")),)
            )
        end = Step("end", say("End the game: its discard is empty too"))
        yield Option(SupplyOut(), (Step("supply-out", say("Empty Supply")), end))
    elif state.referee.stage == "draft":
        yield Option(FinishDraft(), (Step("drafted", say("The draft is done")),))
    elif state.referee.stage == "setup" and not _unfilled(state):
        yield Option(FinishSetup(), (Step("set-up", say("The table is set")),))
    elif state.referee.stage == "cleanup" and not _unfilled(state):
        yield Option(EndDay(), (Step("end-day", say("End day")),), note=say("the clean-up is done"))
