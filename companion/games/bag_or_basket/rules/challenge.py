"""A camera's challenge, from the choice of a shopper to the verdict."""

from collections.abc import Iterator

from companion.engine.commands import SeatCommand
from companion.engine.errors import Refusal
from companion.engine.options import Choice, Option, Pick, Step
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bag_or_basket.edition.colours import COLOUR_BUTTONS, COLOURS
from companion.games.bag_or_basket.edition.facts import Stand
from companion.games.bag_or_basket.model import events as ev
from companion.games.bag_or_basket.model.commands import (
    Accuse,
    Advise,
    AskAdvice,
    Challenge,
    NobodyThere,
    PickColour,
    Settle,
    Show,
)
from companion.games.bag_or_basket.model.state import Camera, State
from companion.games.bag_or_basket.rules import checks
from companion.games.bag_or_basket.rules.progress import SEARCHING, Stage, stage, suspects

WAITING_FOR = {
    Stage.NONE: say("No challenge is under way."),
    Stage.MOVES: say("Everyone moves first, and takes a good or not."),
    Stage.CHALLENGE: say("The detective has yet to challenge a shopper."),
    Stage.SETTLE: say("The detective has yet to say what the discs showed."),
    Stage.COLOUR: say("The detective has yet to pick a colour."),
    Stage.SHOW: say("The challenged shopper has yet to show a disc."),
    Stage.ACCUSE: say("The detective has yet to name a stand."),
    Stage.PLEAD: say("The caught shopper has yet to pick who throws the plea."),
    Stage.PLEA: say("The plea's d6 has yet to be thrown."),
}

OUTCOMES = (
    Choice("empty", say("Empty handbag")),
    Choice("wrong", say("Wrong guess")),
    Choice("caught", say("Caught")),
)


def camera_at(state: State, *stages: Stage) -> Camera:
    if not state.camera or stage(state) not in stages:
        raise Refusal(WAITING_FOR[stage(state)])
    return state.camera


def _detectives(state: State, command: SeatCommand, *stages: Stage) -> Camera:
    camera = camera_at(state, *stages)
    if command.seat != camera.detective:
        raise Refusal.say("%(name)s isn't the detective.", name=checks.name_of(state, command.seat))
    return camera


def challenge(state: State, command: Challenge) -> ev.Events:
    name = checks.shopper_in_store(state, command.shopper)
    checks.shopper_in_store(state, command.seat)
    camera = _detectives(state, command, *Stage)
    if command.shopper == camera.detective:
        raise Refusal.say("The detective can't be accused.")
    if stage(state) is Stage.MOVES:
        command.breaks_rule(WAITING_FOR[Stage.MOVES])
    if camera.shopper is not None or camera.outcome:
        command.breaks_rule(say("A camera allows one challenge, and this one is spent."))
    checks.check_not_missed(state, command, command.shopper, state.throw)
    if command.shopper not in suspects(state):
        command.breaks_rule(say("%(name)s isn't in lane %(lane)s.", name=name, lane=camera.lane))
    return (ev.Challenged(command.shopper), *open_handbag(state, command.shopper))


def open_handbag(state: State, shopper: Seat) -> ev.Events:
    """What a look into the handbag shows before anybody has a choice to make."""
    if not state.books:
        return ()
    discs = _handbag(state, shopper)
    if not discs:
        return (ev.Settled("empty"),)
    if not state.edition.switches.show_every_colour:
        return ()
    colours = tuple(disc.colour for disc in discs)
    only = _colour_picked(state, shopper, colours[0]) if len(set(colours)) == 1 else ()
    return (ev.ColoursShown(colours), *only)


def search_again(state: State, took: ev.Took) -> ev.Events:
    """Reopen a search that should have found this theft. `state` has it in the handbag."""
    seat, camera = took.seat, state.camera
    if took.mark.way != "stolen" or seat not in state.in_store:
        return ()
    if camera and is_searched(state, seat):
        # A shopper who chooses the disc hides nothing by it, and a guess is made only once.
        if not camera.colours or camera.named:
            return ()
    else:
        belied = _belied(state, seat, took.mark.throw or state.throw)
        if not belied:
            return ()
        if stage(state) is not Stage.NONE:
            raise Refusal.say("That reopens an earlier challenge. Enter it once this one is over.")
        camera = belied[-1]
    return (ev.Reopened(camera.lane, camera.detective, seat), *open_handbag(state, seat))


def theft_must_wait(state: State, seat: Seat, throw: int) -> bool:
    """Whether it would reopen one challenge while another is under way."""
    busy = stage(state) is not Stage.NONE and not is_searched(state, seat)
    return busy and bool(_belied(state, seat, throw))


def is_searched(state: State, seat: Seat) -> bool:
    return bool(state.camera and state.camera.shopper == seat and stage(state) in SEARCHING)


def _belied(state: State, seat: Seat, stolen_on: int) -> list[Camera]:
    return [
        each
        for throw, each in state.empty_verdicts
        if each.shopper == seat and throw >= stolen_on and each.detective in state.in_store
    ]


def nobody_there(state: State, command: NobodyThere) -> ev.Events:
    camera = _detectives(state, command, Stage.CHALLENGE)
    if state.floor:
        command.breaks_rule(
            say("The detective must challenge a shopper in lane %(lane)s.", lane=camera.lane)
        )
    return (ev.Settled("nobody"),)


def settle(state: State, command: Settle) -> ev.Events:
    _detectives(state, command, Stage.SETTLE, Stage.COLOUR, Stage.SHOW, Stage.ACCUSE)
    if state.books:
        command.breaks_rule(say("At this level the companion settles the accusation."))
    return (ev.Settled(command.outcome),)


def pick_colour(state: State, command: PickColour) -> ev.Events:
    camera = _detectives(state, command, Stage.COLOUR)
    if command.colour not in camera.colours:
        raise Refusal.say("No disc of that colour was shown.")
    return _colour_picked(state, camera.shopper, command.colour)


def _colour_picked(state: State, shopper: Seat | None, colour: str) -> ev.Events:
    first, *more = _handbag(state, shopper, colour)
    return (ev.ColourPicked(colour),) if more else (ev.DiscShown(first.number, colour),)


def show(state: State, command: Show) -> ev.Events:
    camera = camera_at(state, Stage.SHOW)
    if command.seat != camera.shopper:
        raise Refusal.say(
            "%(name)s isn't the challenged shopper.", name=checks.name_of(state, command.seat)
        )
    disc = checks.stand_of(state, command.stand)
    if disc not in _handbag(state, command.seat):
        raise Refusal.say("%(disc)s isn't in the handbag.", disc=disc.label)
    if camera.colour and disc.colour != camera.colour:
        command.breaks_rule(say("The detective picked %(colour)s.", colour=COLOURS[camera.colour]))
    shown = ev.DiscShown(disc.number, disc.colour)
    return (shown, _verdict(camera.named, disc.number)) if camera.named else (shown,)


def _handbag(state: State, seat: Seat | None, colour: str | None = None) -> list[Stand]:
    assert seat is not None
    discs = map(state.edition.stand, checks.book_of(state, seat).handbag)
    by_colour = sorted(discs, key=lambda disc: (disc.colour, disc.number))
    return [disc for disc in by_colour if colour in (None, disc.colour)]


def advice_allowed(state: State) -> bool:
    return len(state.players) >= state.edition.advice.from_players


def advisers(state: State) -> tuple[Seat, ...]:
    """Those who could still give advice. Below Referee level it is simply spoken."""
    camera = state.camera
    if not (camera and state.floor):
        return ()
    return state.others(camera.detective, camera.shopper, *(seat for seat, _ in camera.advice))


def awaited(state: State) -> tuple[Seat, ...]:
    """Those who have been asked for advice, and haven't answered."""
    asked = state.camera and state.camera.advice_asked and stage(state) is Stage.ACCUSE
    return advisers(state) if asked else ()


def ask_advice(state: State, command: AskAdvice) -> ev.Events:
    camera = _detectives(state, command, Stage.ACCUSE)
    if camera.advice_asked:
        raise Refusal.say("The detective has already asked for advice.")
    if not advisers(state):
        raise Refusal.say("The companion has nobody to ask.")
    if not advice_allowed(state):
        least = state.edition.advice.from_players
        command.breaks_rule(
            say("The detective may ask for advice with %(least)s players or more.", least=least)
        )
    return (ev.AdviceAsked(),)


def advise(state: State, command: Advise) -> ev.Events:
    camera, name = camera_at(state, Stage.ACCUSE), checks.shopper_in_store(state, command.seat)
    if not camera.advice_asked:
        raise Refusal.say("The detective hasn't asked for advice.")
    if command.seat not in advisers(state):
        raise Refusal.say("%(name)s has no advice left to give in this challenge.", name=name)
    if command.stand is not None:
        _check_colour(state, command, command.stand, camera)
    return (ev.Advised(command.seat, command.stand),)


def accuse(state: State, command: Accuse) -> ev.Events:
    camera = _detectives(state, command, Stage.COLOUR, Stage.ACCUSE)
    if stage(state) is Stage.COLOUR:
        return _accuse_at_once(state, command)
    _check_colour(state, command, command.stand, camera)
    return (ev.Accused(command.stand), _verdict(command.stand, camera.disc))


def _accuse_at_once(state: State, command: Accuse) -> ev.Events:
    """Naming a stand picks its colour. The name stays sealed while the shopper has a choice."""
    colour = checks.stand_of(state, command.stand).colour
    (picked,) = pick_colour(state, PickColour(command.seat, colour))
    named = (picked, ev.Accused(command.stand))
    if isinstance(picked, ev.DiscShown):
        return (*named, _verdict(command.stand, picked.stand))
    return named


def _verdict(named: int, disc: int | None) -> ev.Settled:
    return ev.Settled("caught" if named == disc else "wrong")


def _check_colour(state: State, command: SeatCommand, number: int, camera: Camera) -> None:
    stand = checks.stand_of(state, number)
    if stand.colour != camera.colour:
        command.breaks_rule(say("%(stand)s isn't the colour of the disc shown.", stand=stand.label))


def empty_lane(state: State) -> ev.Events:
    """With pawns to go by, or a detective alone in the store, nobody has to say so."""
    if stage(state) is Stage.CHALLENGE and not suspects(state):
        return (ev.Settled("nobody"),)
    return ()


def options(state: State, seat: Seat) -> Iterator[Option]:
    # Whatever tells a colour is secret, so that it stays off the shared screen after an undo.
    camera, now = state.camera, stage(state)
    if not camera:
        return
    if seat == camera.detective:
        yield from _detectives_options(state, camera, now)
    elif now is Stage.SHOW and seat == camera.shopper:
        discs = checks.stand_choices(_handbag(state, seat, camera.colour))
        pick = Pick("stand", say("Show which disc?"), discs)
        yield Option(Show(seat, 0), (Step("show", say("Show a disc")),), (pick,), secret=True)
    elif now is Stage.ACCUSE and camera.advice_asked and seat in advisers(state):
        stands = checks.stand_choices(state.edition.coloured(camera.colour))
        pick = Pick(
            "stand", say("Where did it come from?"), (*stands, Choice(None, say("No idea")))
        )
        yield Option(Advise(seat, None), (Step("advise", say("Advise")),), (pick,), secret=True)


def _detectives_options(state: State, camera: Camera, now: Stage) -> Iterator[Option]:
    seat = camera.detective
    if now is Stage.CHALLENGE:
        pick = Pick("shopper", say("Challenge whom?"), checks.seat_choices(state, suspects(state)))
        yield Option(Challenge(seat, seat), (Step("challenge", say("Challenge")),), (pick,))
        if not state.floor:
            yield Option(NobodyThere(seat), (Step("nobody", say("Nobody there")),))
    elif now is Stage.SETTLE:
        pick = Pick("outcome", say("What did the discs show?"), OUTCOMES)
        yield Option(Settle(seat, "empty"), (Step("settle", say("Settle")),), (pick,))
    elif now is Stage.COLOUR:
        colours = tuple(Choice(c, COLOUR_BUTTONS[c]) for c in dict.fromkeys(camera.colours))
        pick = Pick("colour", say("Which colour?"), colours)
        yield Option(
            PickColour(seat, ""), (Step("colour", say("Pick a colour")),), (pick,), secret=True
        )
        shown = (stand for each in colours for stand in state.edition.coloured(each.value))
        pick = Pick("stand", say("Where did one of them come from?"), checks.stand_choices(shown))
        yield Option(Accuse(seat, 0), (Step("accuse", say("Accuse")),), (pick,), secret=True)
    elif now is Stage.ACCUSE:
        stands = checks.stand_choices(state.edition.coloured(camera.colour))
        pick = Pick("stand", say("Where did it come from?"), stands)
        yield Option(Accuse(seat, 0), (Step("accuse", say("Accuse")),), (pick,), secret=True)
        if advice_allowed(state) and advisers(state) and not camera.advice_asked:
            yield Option(AskAdvice(seat), (Step("ask", say("Ask for advice")),))
