"""Which rule takes which command, and which options a seat has."""

from collections.abc import Callable
from typing import Any

from companion.engine.commands import ComeBack, Command, Correction, EndGame, Leave, StepDown
from companion.engine.editions.fixes import FixEdition
from companion.engine.errors import Refusal
from companion.engine.options import Option
from companion.engine.private_lists import ListCommand
from companion.engine.seats import Seat
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.events import AnyEvent, HeroSeen
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules import attendance, corrections, days, private_list
from companion.games.bagged_boarded.rules.actions import (
    autographs,
    bagging,
    buying,
    displaying,
    grading,
    selling,
    superpowers,
)
from companion.games.bagged_boarded.rules.box import (
    asking,
    edition_fixes,
    guessed_amounts,
    mends,
    own_cards,
)
from companion.games.bagged_boarded.rules.ending import dealing, declaring, tokens
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import claiming, resolving
from companion.games.bagged_boarded.rules.reserve import changes, questions, upkeep

RULES: dict[type[Command], Callable[[Play, Any], None]] = {
    c.FinishSetup: days.finish_setup,
    c.FinishDraft: days.finish_draft,
    c.Claim: claiming.claim,
    c.Boost: claiming.boost,
    c.DoChores: claiming.do_chores,
    c.EndTurn: claiming.end_turn,
    c.BuyHidden: buying.buy_hidden,
    c.Buy: buying.buy,
    c.BuyByHero: buying.buy_by_hero,
    c.TakeSwag: buying.take_swag,
    c.Sell: selling.sell,
    c.SellByHero: selling.sell_by_hero,
    c.Sign: autographs.sign,
    c.Grade: grading.grade,
    c.Bag: bagging.bag,
    c.BagSigned: bagging.bag_signed,
    c.Unbag: bagging.unbag,
    c.UnbagSigned: bagging.unbag_signed,
    c.Display: displaying.display,
    c.SellSuperpower: superpowers.sell,
    c.KeepSuperpower: superpowers.keep,
    c.UseSuperpower: superpowers.use,
    c.FinishSuperpower: superpowers.finish,
    c.Pass: resolving.decline,
    c.Sink: upkeep.sink,
    c.Refill: upkeep.refill,
    c.CardLeft: changes.card_left,
    c.PutBack: changes.put_back,
    c.CardArrived: changes.card_arrived,
    c.Answer: questions.answer,
    c.Dismiss: questions.dismiss,
    c.EndDay: days.end_day,
    c.SupplyOut: days.supply_out,
    c.NoteComics: private_list.change,
    c.ForgetComics: private_list.change,
    c.DeclareComics: declaring.declare_comics,
    c.DeclareAutographs: tokens.declare_autographs,
    c.DeclareSlab: tokens.declare_slab,
    c.DeclareMoney: declaring.declare_money,
    c.AdjustCash: corrections.adjust_cash,
    c.PlaceComic: corrections.place_comic,
    c.HideComic: corrections.hide_comic,
    c.SetAutograph: corrections.set_autograph,
    c.SetSlab: corrections.set_slab,
    c.SetSuperpower: corrections.set_superpower,
    c.SetUniqueHero: corrections.set_unique_hero,
    c.SetDay: corrections.set_day,
    c.SetLastDay: corrections.set_last_day,
    c.SetSlot: corrections.set_slot,
    c.SetRows: corrections.set_rows,
    c.StopWatching: corrections.stop_watching,
    c.SetCount: corrections.set_count,
    c.SetCubes: corrections.set_cubes,
    c.SetOrder: corrections.set_order,
    c.SetEndgameCards: dealing.set_cards,
    c.NameEndgameCard: own_cards.name_endgame_card,
    c.NameSuperpower: own_cards.name_superpower,
    c.NameHero: mends.name_hero,
    c.NamePublisher: mends.name_publisher,
    c.RenameHero: mends.rename_hero,
    c.RenamePublisher: mends.rename_publisher,
    c.MoveHero: mends.move_hero,
    c.PairHeroes: mends.pair_heroes,
    c.SwapPublisher: mends.swap_publisher,
    c.KeepMends: mends.keep_mends,
    c.DeclareAgain: corrections.declare_again,
    FixEdition: edition_fixes.fix_edition,
    Leave: attendance.leave,
    ComeBack: attendance.come_back,
    StepDown: corrections.step_down,
    EndGame: days.call_it_a_day,
}

_AFTER_THE_END = (
    c.Answer,
    c.Dismiss,
    c.DeclareComics,
    c.DeclareAutographs,
    c.DeclareSlab,
    c.DeclareMoney,
    c.AboutTheBox,
    ListCommand,
    Correction,
)


def decide(state: State, command: Command) -> tuple[AnyEvent, ...]:
    return tuple(work_out(state, command).events)


def work_out(state: State, command: Command) -> Play:
    """The events of a command, with the state that they lead to."""
    rule = RULES.get(type(command))
    if rule is None:
        raise Refusal.say("That isn't a move in Bagged & Boarded.")
    seat = getattr(command, "seat", None)
    if seat is not None and not 0 <= seat < len(state.players):
        raise Refusal.say("Nobody sits there.")
    if seat in state.left and not isinstance(command, Correction | c.Answer | c.Dismiss):
        raise Refusal.say("%(name)s has left the game.", name=state.names[seat])
    if state.ending and (isinstance(command, EndGame) or not isinstance(command, _AFTER_THE_END)):
        raise Refusal.say("The game has ended.")
    play = Play(state, command)
    rule(play, command)
    if state.setup.learning and isinstance(command, c.BuyByHero | c.SellByHero):
        play.add(HeroSeen(command.hero))
    resolving.advance(play)
    if play.state.owing or min(play.state.cash or (0,)) < 0:
        guessed_amounts.square_up(play)
    return play


def options(state: State, seat: Seat | None) -> tuple[Option, ...]:
    if seat is None:
        asked = filter(None, [asking.question(state)])
        if state.ending:
            return (*questions.table_options(state), *asked)
        return (
            *asked,
            *days.table_options(state),
            *questions.table_options(state),
            *upkeep.table_options(state),
            *changes.table_options(state),
        )
    if state.ending or seat in state.left:
        return tuple(
            o for part in (questions, declaring, tokens) for o in part.options(state, seat)
        )
    referee, running = state.referee, state.players[seat].running
    found = [*questions.options(state, seat)] if state.questions else []
    if state.earned or running or state.players[seat].superpowers:
        found += superpowers.options(state, seat)
    found += claiming.options(state, seat)
    if referee is None:
        found += buying.options(state, seat)
    # A referee allows only the action that is being resolved, and what a superpower adds.
    if referee is None or running:
        for uses in resolving.USES.values():
            found += uses(state, seat)
    elif referee.action in resolving.USES:
        found += resolving.USES[referee.action](state, seat)
    if running:
        found += superpowers.finish_options(state, seat)
    if referee and referee.tasks:
        found += resolving.options(state, seat)
    found += bagging.unbag_options(state, seat)
    return tuple(found)
