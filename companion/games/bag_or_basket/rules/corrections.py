"""The host's corrections. They are checked only for what is physically possible."""

from collections.abc import Iterator

from companion.engine.commands import FACES, Die, EndGame, StepDown, Throw
from companion.engine.edition_fixes import FixEdition, judge, with_values
from companion.engine.errors import Refusal
from companion.engine.options import Amount, Choice, Option, Pick, PickSeveral
from companion.engine.seats import Level, Seat
from companion.games.bag_or_basket.edition.facts import MOST_CASH, Edition, dollars
from companion.games.bag_or_basket.edition.form import fixable
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.model import events as ev
from companion.games.bag_or_basket.model.state import Mark, State
from companion.games.bag_or_basket.rules import challenge, checks, dice, ending, moving, shopping
from companion.games.bag_or_basket.rules.progress import SEARCHING, Stage, stage

WAYS = (
    Choice("full", "Full price"),
    Choice("half", "On special"),
    Choice("stolen", "Stolen"),
    Choice(None, "Not taken"),
)
FACE = Pick("face", "Which face?", tuple(Choice(d6.face, str(d6.face)) for d6 in FACES["d6"]))
DOT = Pick("dot", "Which dot?", (Choice("red", "Red: a special"), Choice("blue", "Blue: a camera")))


def correct_face(state: State, command: cmd.CorrectFace) -> ev.Events:
    if not state.rounds:
        raise Refusal("No die has been thrown yet.")
    *before, last = state.rounds
    try:
        face = Throw(last.die, command.face, command.dot)
    except ValueError:
        raise Refusal(f"The last throw was of the {last.die}, which has no such face.") from None
    return (ev.FaceCorrected(dice.meaning(state, face, last.thrower, before)),)


def hand_die(state: State, command: cmd.HandDie) -> ev.Events:
    checks.shopper_in_store(state, command.thrower)
    return dice.handed(state, command.die, command.thrower)


def set_cash(state: State, command: cmd.SetCash) -> ev.Events:
    checks.book_of(state, command.shopper)
    if not 0 <= command.cash <= MOST_CASH:
        raise Refusal(f"A shopper has from $0 to {dollars(MOST_CASH)}.")
    return (ev.CashSet(command.shopper, command.cash),)


def mark_list(state: State, command: cmd.MarkList) -> ev.Events:
    seat, way = command.shopper, command.way
    book, stand = checks.book_of(state, seat), checks.stand_of(state, command.stand)
    old = book.mark_for(stand.number)
    if way == (old.way if old else None):
        raise Refusal("The check list already says that.")
    searched = state.camera and state.camera.shopper == seat and stage(state) in SEARCHING
    if searched and stand.number in book.handbag:
        raise Refusal("That handbag is being searched. Finish the challenge or call it off first.")
    refund = old.paid if old else 0
    events: list[ev.AnyEvent] = [ev.PutBack(seat, stand.number, refund)] if old else []
    if way:
        price = shopping.cost(state.edition, way)
        if price > book.cash + refund:
            raise Refusal(
                f"{state.players[seat]} can't pay {dollars(price)}. Correct the cash first."
            )
        events.append(ev.Took(seat, Mark(stand.number, way, price, old.throw if old else 0)))
    return tuple(events)


def set_barred(state: State, command: cmd.SetBarred) -> ev.Events:
    seat, camera = command.shopper, state.camera
    if not command.barred:
        name = checks.name_of(state, seat)
        if seat in state.in_store:
            raise Refusal(f"{name} isn't barred.")
        return (ev.Readmitted(seat),)
    checks.shopper_in_store(state, seat)
    involved = camera and seat in (camera.detective, camera.shopper)
    if involved and stage(state) is not Stage.NONE:
        return (ev.Settled("called off"), ev.Barred(seat))
    return (ev.Barred(seat),)


def put_pawn(state: State, command: cmd.PutPawn) -> ev.Events:
    checks.floor_of(state)
    checks.shopper_in_store(state, command.shopper)
    return (ev.PawnPut(command.shopper, checks.spot_of(state, command.square).square),)


def skip_go(state: State, command: cmd.SkipGo) -> ev.Events:
    floor, name = checks.floor_of(state), checks.shopper_in_store(state, command.shopper)
    if command.shopper not in floor.to_move | floor.browsing:
        raise Refusal(f"This throw isn't waiting for {name}.")
    return (ev.GoEnded(command.shopper),)


def call_off_camera(state: State, command: cmd.CallOffCamera) -> ev.Events:
    if stage(state) is Stage.NONE:
        raise Refusal(challenge.WAITING_FOR[Stage.NONE])
    return (ev.Settled("called off"),)


def fix_edition(state: State, command: FixEdition) -> ev.Events:
    event = judge(state.edition, fixable(state), command)
    old, new = state.edition, with_values(state.edition, event.facts)
    if stage(state) in SEARCHING and _for_a_search(old) != _for_a_search(new):
        raise Refusal("A handbag is being searched. Finish the challenge or call it off first.")
    if state.claims and old.prices != new.prices:
        raise Refusal("A list has been added up with these prices. Undo that first.")
    return (event,)


def _for_a_search(edition: Edition) -> object:
    colours = [stand.colour for stand in edition.stands]
    return colours, edition.advice, edition.switches.show_every_colour


def step_down(state: State, command: StepDown) -> ev.Events:
    if command.level.includes(state.level):
        raise Refusal(f"The game is at {state.level.title()} level, and can only step down.")
    if bots := set(state.bots).intersection(state.in_store):
        raise Refusal(f"Bots play only at Referee level. Bar {checks.names_of(state, bots)} first.")
    won = ending.full_lists(state) if command.level is Level.ASSISTANT else ()
    return (ev.SteppedDown(command.level), *won)


def corrections(state: State, seat: Seat | None) -> tuple[Option, ...]:
    if state.ending:
        return ()
    if seat is not None:
        return tuple(_of_a_seat(state, seat))
    return (
        *_of_the_dice(state),
        *_of_the_camera(state),
        *_of_shoppers(state),
        *_of_the_game(state),
    )


def _of_a_seat(state: State, seat: Seat) -> Iterator[Option]:
    if state.books:
        stand = Pick("stand", "Which good?", checks.stand_choices(state.edition.stands))
        way = Pick("way", "How was it taken?", WAYS)
        yield Option(cmd.MarkList(seat, 0, None), ("Check list",), (stand, way), "Cash follows")
        cash = Amount("cash", "How much is left?", 0, MOST_CASH)
        yield Option(cmd.SetCash(seat, 0), ("Cash",), (cash,))


def _of_the_dice(state: State) -> Iterator[Option]:
    blanks: dict[Die, tuple[Pick, ...]] = {"d6": (FACE,), "d12": (DOT, FACE)}
    if state.rounds:
        yield Option(cmd.CorrectFace(1), ("The last face",), blanks[state.rounds[-1].die])
    thrower = Pick("thrower", "Who throws it next?", checks.seat_choices(state, state.in_store))
    for die in dice.DICE:
        yield Option(cmd.HandDie(die, 0), ("Whose throw", f"The {die}"), (thrower,))
        early = Throw(die, 1, FACES[die][0].dot, anyway=True)
        yield Option(early, ("A throw out of turn", f"The {die}"), blanks[die])


def _of_the_camera(state: State) -> Iterator[Option]:
    camera, now = state.camera, stage(state)
    if not camera:
        return
    if now in SEARCHING:
        outcome = Pick("outcome", "What did the discs show?", challenge.OUTCOMES)
        settle = cmd.Settle(camera.detective, "empty", anyway=True)
        yield Option(settle, ("The challenge", "Settle it by hand"), (outcome,))
    if now is not Stage.NONE:
        yield Option(cmd.CallOffCamera(), ("The challenge", "Call it off"))
    if camera.detective in state.in_store:
        others = checks.seat_choices(state, state.others(camera.detective))
        afresh = cmd.Challenge(camera.detective, camera.detective, anyway=True)
        yield Option(afresh, ("The challenge", "Start afresh"), (Pick("shopper", "Whom?", others),))


def _of_shoppers(state: State) -> Iterator[Option]:
    def who(seats: frozenset[Seat] | tuple[Seat, ...]) -> Pick:
        return Pick("shopper", "Which shopper?", checks.seat_choices(state, sorted(seats)))

    if floor := state.floor:
        square = moving.square_pick(state.edition, "On which square?", tuple(state.board.spots))
        yield Option(cmd.PutPawn(0, ""), ("A pawn's square",), (who(state.in_store), square))
        if late := floor.to_move | floor.browsing:
            yield Option(cmd.SkipGo(0), ("Go on without a shopper",), (who(late),), "This throw")
    yield Option(cmd.SetBarred(0, True), ("Bar a shopper",), (who(state.in_store),))
    if barred := frozenset(range(len(state.players))).difference(state.in_store):
        yield Option(cmd.SetBarred(0, False), ("Let a shopper back in",), (who(barred),))


def _of_the_game(state: State) -> Iterator[Option]:
    lower = tuple(
        Choice(level, level.title()) for level in Level if not level.includes(state.level)
    )
    if lower:
        level = Pick("level", "Go on at which level?", lower)
        yield Option(StepDown(Level.ASSISTANT), ("Step down a level",), (level,))
    if state.books:
        yield Option(EndGame(), ("End the game now",), note="Most goods wins")
    else:
        seats = checks.seat_choices(state, state.in_store)
        winners = PickSeveral("winners", "Who has most goods?", seats, 1, len(seats))
        yield Option(cmd.NameWinners(()), ("End the game now",), (winners,), "Most goods wins")
