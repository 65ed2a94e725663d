"""Putting the edition right in the middle of a game."""

from collections import Counter

from companion.engine.editions.fixes import Fact, FixEdition, judge
from companion.engine.errors import Refusal
from companion.engine.money import Cents
from companion.engine.words import say
from companion.games.bagged_boarded.edition.form import asked_now, fixable_by
from companion.games.bagged_boarded.edition.parts import board_side, set_up_for
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.state import SIDES, State
from companion.games.bagged_boarded.rules.box import guessed_amounts
from companion.games.bagged_boarded.rules.ending import declaring, guesses
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import claiming


def fix_edition(play: Play, command: FixEdition) -> None:
    before = play.state
    giving_way: tuple[Fact, ...] = ()
    if declaring.is_over(before):
        _check_answers(before, command.facts)
    if {fact.place for fact in command.facts} <= set(asked_now(before)):
        giving_way = tuple(guesses.giving_way(before.edition, command.facts))
    play.add(judge(before.edition, fixable_by(before, command.facts), command, giving_way))
    guessed_amounts.put_right(play, before)
    if play.state.for_count.slabs != before.for_count.slabs:
        _restack(play, before.for_count.slabs)
    if before.referee:
        _check_cubes(play.state)
        if before.referee.stage == "claiming":
            _recount_cubes(play, before)
        if play.state.edition.reserve != before.edition.reserve:
            for side in SIDES:
                slots = (None,) * getattr(play.state.edition.reserve, f"{side}_slots")
                play.add(e.RowChanged(side, slots, "correction"))
        if before.referee.stage in ("setup", "draft"):
            _settle_extra_money(play, before)


def _check_answers(state: State, facts: tuple[Fact, ...]) -> None:
    """A finished game takes only the answers to what its score had to assume."""
    assumed = declaring.score(state).assumed
    for fact in facts:
        if fact.place not in assumed:
            raise Refusal.say("The game is over, and keeps its numbers. Undo to go back into it.")
        guess = guesses.guess(state.edition, fact.place)
        if not guess.mendable and fact != Fact.of(state.edition, guess.field.place):
            raise Refusal.say(
                "%(label)s: The game is made of them, and keeps them.", label=guess.field.label
            )


def _restack(play: Play, old: tuple[Cents, ...]) -> None:
    """A slab is a piece that scores at the end, so one that was taken is worth what is on it."""
    state = play.state
    left = list(state.for_count.slabs)
    graded = [
        (each.slab, seat, each.hero)
        for seat, player in enumerate(state.players)
        for each in player.sets
        if each.slab is not None
    ]
    taken = sorted(graded, key=lambda each: -each[0])
    if len(taken) > len(left):
        raise Refusal.say(
            "%(count)s slabs have been taken, so the stack has at least that many.",
            count=len(taken),
        )
    ours = [slab for slab, _, _ in taken]
    # In the count-up another player's may be still to come, so ours needn't be the top ones.
    could_be = old[: len(left) if state.cash is None and state.ending else len(ours)]
    real = ours  # Once the host has put an amount right by hand, we can't tell theirs from ours.
    if Counter(ours) <= Counter(could_be):
        real = [left[old.index(slab) + ours[:n].count(slab)] for n, slab in enumerate(ours)]
    for (slab, seat, hero), worth in zip(taken, real, strict=True):
        left.pop(left.index(worth) if worth in left else 0)
        if worth != slab:
            play.add(e.SetGraded(seat, hero, worth))
    play.add(e.SlabsStacked(tuple(left)))


def _check_cubes(state: State) -> None:
    assert state.referee is not None
    spots = claiming.board(state.edition, len(state.players))
    for each in state.referee.placed:
        space = state.edition.space(each.action)
        if each.row is not None and (each.action, each.row) not in spots:
            where = say("row %(number)s", number=each.row + 1)
        elif each.boost is not None and each.boost >= len(space.boosts):
            where = say("boost %(number)s", number=each.boost + 1)
        else:
            continue
        raise Refusal.say(
            "%(name)s has cubes on %(action)s, %(where)s. Undo that, or take it off the "
            "board tomorrow.",
            name=state.names[each.seat],
            action=space.name,
            where=where,
        )


def _recount_cubes(play: Play, before: State) -> None:
    """What today's claims, and the first day, have cost too much or too little by a guess."""
    old, new, players = before.edition, play.state.edition, len(before.players)
    was, now, cubes = (
        claiming.board(old, players),
        claiming.board(new, players),
        [*play.referee.cubes],
    )
    for each in play.referee.placed:
        if each.row is not None and old.assumed("actions", each.action.value, board_side(players)):
            spot = each.action, each.row
            cubes[each.seat] += was[spot].gives.cubes - now[spot].gives.cubes
    for turn, seat in enumerate(play.referee.order if before.day == 1 else ()):
        if old.assumed(*set_up_for(players, "forfeits", turn)):
            cubes[seat] += before.for_count.forfeits[turn] - play.state.for_count.forfeits[turn]
    if (left := tuple(max(0, each) for each in cubes)) != play.referee.cubes:
        play.add(e.CubesSet(left))


def _settle_extra_money(play: Play, before: State) -> None:
    """The bank opens with it, before the table is set. Guessed amounts are right by now."""
    old, new = before.for_count.extra_money, play.state.for_count.extra_money
    guessed = {seat for seat, _ in guessed_amounts.places(before)}
    for seat, was, now in zip(play.referee.order, old, new, strict=True):
        if seat not in guessed and (change := max(now - was, -play.need_bank()[seat])):
            why = say("the real amount for their place in the turn order")
            play.add(e.Paid(seat, change, str(why)))
