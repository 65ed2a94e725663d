"""The host's corrections. They are checked only for what is physically possible."""

from collections.abc import Iterator

from companion.engine.commands import FACES, Die, EndGame, StepDown, Throw
from companion.engine.editions.fixes import FixEdition, judge, with_values
from companion.engine.errors import Refusal
from companion.engine.options import Amount, Choice, Option, Pick, PickSeveral, Step
from companion.engine.seats import Level, Seat
from companion.engine.words import say
from companion.games.bag_or_basket.edition.facts import MOST_CASH, Edition, dollars
from companion.games.bag_or_basket.edition.form import fixable
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.model import events as ev
from companion.games.bag_or_basket.model.state import Mark, State
from companion.games.bag_or_basket.rules import (
    challenge,
    checks,
    dice,
    ending,
    moving,
    plea,
)
from companion.games.bag_or_basket.rules.progress import SEARCHING, Stage, stage

WAYS = (
    Choice("full", say("Full price")),
    Choice("half", say("On special")),
    Choice("stolen", say("Stolen")),
    Choice(None, say("Not taken")),
)
FACE = Pick("face", say("Which face?"), tuple(Choice(d6.face, str(d6.face)) for d6 in FACES["d6"]))
DOT = Pick(
    "dot",
    say("Which dot?"),
    (Choice("red", say("Red")), Choice("blue", say("Blue"))),
)


def correct_face(state: State, command: cmd.CorrectFace) -> ev.Events:
    if not state.rounds:
        raise Refusal.say("No die has been thrown yet.")
    *before, last = state.rounds
    die = _last_die(state)
    try:
        face = Throw(die, command.face, command.dot)
    except ValueError:
        raise Refusal.say(
            "The last throw was of the %(die)s, which has no such face.", die=die
        ) from None
    if plea.was_last_throw(state):
        return plea.hear_again(state, face.face)
    return (ev.FaceCorrected(dice.meaning(state, face, last.thrower, before)),)


def _last_die(state: State) -> Die:
    return "d6" if plea.was_last_throw(state) else state.rounds[-1].die


def hand_die(state: State, command: cmd.HandDie) -> ev.Events:
    checks.shopper_in_store(state, command.thrower)
    return dice.handed(state, command.die, command.thrower)


def set_cash(state: State, command: cmd.SetCash) -> ev.Events:
    checks.book_of(state, command.shopper)
    if not 0 <= command.cash <= MOST_CASH:
        raise Refusal.say("A shopper has from $0 to %(most)s.", most=dollars(MOST_CASH))
    return (ev.CashSet(command.shopper, command.cash),)


def mark_list(state: State, command: cmd.MarkList) -> ev.Events:
    seat, way = command.shopper, command.way
    book, stand = checks.book_of(state, seat), checks.stand_of(state, command.stand)
    old = book.mark_for(stand.number)
    if way == (old.way if old else None):
        raise Refusal.say("The check list already says that.")
    if challenge.is_searched(state, seat) and stand.number in book.handbag:
        raise Refusal.say(
            "That handbag is being searched. Finish the challenge or call it off first."
        )
    refund = old.paid if old else 0
    events: list[ev.AnyEvent] = [ev.PutBack(seat, stand.number, refund)] if old else []
    if way:
        price = state.edition.price(stand.number, way)
        if price > book.cash + refund:
            raise Refusal.say(
                "%(name)s can't pay %(price)s. Correct the cash first.",
                name=state.players[seat],
                price=dollars(price),
            )
        events.append(ev.Took(seat, Mark(stand.number, way, price, old.throw if old else 0)))
    return tuple(events)


def set_barred(state: State, command: cmd.SetBarred) -> ev.Events:
    seat, camera = command.shopper, state.camera
    if not command.barred:
        name = checks.name_of(state, seat)
        if seat in state.in_store:
            raise Refusal.say("%(name)s isn't barred.", name=name)
        return (ev.Readmitted(seat),)
    checks.shopper_in_store(state, seat)
    if not state.others(seat):
        raise Refusal.say("That is the last shopper in the store. End the game instead.")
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
        raise Refusal.say("This throw isn't waiting for %(name)s.", name=name)
    return (ev.GoEnded(command.shopper),)


def call_off_camera(state: State, command: cmd.CallOffCamera) -> ev.Events:
    if stage(state) is Stage.NONE:
        raise Refusal(challenge.WAITING_FOR[Stage.NONE])
    return (ev.Settled("called off"),)


def fix_edition(state: State, command: FixEdition) -> ev.Events:
    event = judge(state.edition, fixable(state), command)
    old, new = state.edition, with_values(state.edition, event.facts)
    if stage(state) in SEARCHING and _for_a_search(old) != _for_a_search(new):
        raise Refusal.say("A handbag is being searched. Finish the challenge or call it off first.")
    if state.claims and _prices(old) != _prices(new):
        raise Refusal.say("A list has been added up with these prices. Undo that first.")
    return (event,)


def _prices(edition: Edition) -> object:
    return edition.prices, [stand.price for stand in edition.stands]


def _for_a_search(edition: Edition) -> object:
    colours = [stand.colour for stand in edition.stands]
    return colours, edition.advice, edition.switches.show_every_colour


def step_down(state: State, command: StepDown) -> ev.Events:
    command.check_below(state.level)
    if bots := set(state.bots).intersection(state.in_store):
        raise Refusal.say(
            "Bots play only at Referee level. Bar %(names)s first.",
            names=checks.names_of(state, bots),
        )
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
        stand = Pick("stand", say("Which good?"), checks.stand_choices(state.edition.on_sale))
        way = Pick("way", say("How was it taken?"), WAYS)
        yield Option(
            cmd.MarkList(seat, 0, None),
            (Step("list", say("Check list")),),
            (stand, way),
            say("Cash follows"),
        )
        cash = Amount("cash", say("How much is left?"), 0, MOST_CASH)
        yield Option(cmd.SetCash(seat, 0), (Step("cash", say("Cash")),), (cash,))


def _of_the_dice(state: State) -> Iterator[Option]:
    blanks: dict[Die, tuple[Pick, ...]] = {"d6": (FACE,), "d12": (DOT, FACE)}
    if state.rounds:
        yield Option(
            cmd.CorrectFace(1), (Step("face", say("The last face")),), blanks[_last_die(state)]
        )
    thrower = Pick(
        "thrower", say("Who throws it next?"), checks.seat_choices(state, state.in_store)
    )
    for die in dice.DICE:
        which = Step(die, say("The %(die)s", die=die))
        yield Option(cmd.HandDie(die, 0), (Step("thrower", say("Whose throw")), which), (thrower,))
        early = Throw(die, 1, FACES[die][0].dot, anyway=True)
        yield Option(early, (Step("throw", say("A throw out of turn")), which), blanks[die])


def _of_the_camera(state: State) -> Iterator[Option]:
    camera, now = state.camera, stage(state)
    if not camera:
        return
    menu = Step("challenge", say("The challenge"))
    if now in SEARCHING:
        outcome = Pick("outcome", say("What did the discs show?"), challenge.OUTCOMES)
        settle = cmd.Settle(camera.detective, "empty", anyway=True)
        yield Option(settle, (menu, Step("settle", say("Settle it by hand"))), (outcome,))
    if now is not Stage.NONE:
        yield Option(cmd.CallOffCamera(), (menu, Step("call-off", say("Call it off"))))
    if camera.detective in state.in_store and state.others(camera.detective):
        others = checks.seat_choices(state, state.others(camera.detective))
        afresh = cmd.Challenge(camera.detective, camera.detective, anyway=True)
        yield Option(
            afresh,
            (menu, Step("afresh", say("Start afresh"))),
            (Pick("shopper", say("Whom?"), others),),
        )


def _of_shoppers(state: State) -> Iterator[Option]:
    def who(seats: frozenset[Seat] | tuple[Seat, ...]) -> Pick:
        return Pick("shopper", say("Which shopper?"), checks.seat_choices(state, sorted(seats)))

    if floor := state.floor:
        square = moving.square_pick(
            state.edition, say("On which square?"), tuple(state.board.spots)
        )
        yield Option(
            cmd.PutPawn(0, ""),
            (Step("pawn", say("A pawn's square")),),
            (who(state.in_store), square),
        )
        if late := floor.to_move | floor.browsing:
            yield Option(
                cmd.SkipGo(0),
                (Step("skip", say("Go on without a shopper")),),
                (who(late),),
                say("This throw"),
            )
    if len(state.in_store) > 1:
        yield Option(
            cmd.SetBarred(0, True), (Step("bar", say("Bar a shopper")),), (who(state.in_store),)
        )
    if barred := frozenset(range(len(state.players))).difference(state.in_store):
        yield Option(
            cmd.SetBarred(0, False),
            (Step("readmit", say("Let a shopper back in")),),
            (who(barred),),
        )


def _of_the_game(state: State) -> Iterator[Option]:
    lower = tuple(Choice(level, level.label) for level in Level if not level.includes(state.level))
    if lower:
        level = Pick("level", say("Go on at which level?"), lower)
        yield Option(
            StepDown(Level.ASSISTANT), (Step("step-down", say("Step down a level")),), (level,)
        )
    if state.books:
        yield Option(
            EndGame(), (Step("end", say("End the game now")),), note=say("Most goods wins")
        )
    else:
        seats = checks.seat_choices(state, state.in_store)
        winners = PickSeveral("winners", say("Who has most goods?"), seats, 1, len(seats))
        yield Option(
            cmd.NameWinners(()),
            (Step("end", say("End the game now")),),
            (winners,),
            say("Most goods wins"),
        )
