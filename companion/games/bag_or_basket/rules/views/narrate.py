"""The log. Its public text never says where a pawn stood, or which disc went where."""

from collections.abc import Sequence
from functools import reduce

from companion.engine.commands import Command
from companion.engine.edition_fixes import FixEdition, fix_in_words
from companion.engine.game import Line
from companion.games.bag_or_basket.edition.facts import STANDS, dollars
from companion.games.bag_or_basket.edition.form import fixable
from companion.games.bag_or_basket.model import events as ev
from companion.games.bag_or_basket.model.commands import Jump, Start, Take, TakeNothing
from companion.games.bag_or_basket.model.evolve import evolve
from companion.games.bag_or_basket.model.state import Camera, Mark, Round, State
from companion.games.bag_or_basket.rules.checks import listed, names_of
from companion.games.bag_or_basket.rules.progress import adds_up


def narrate(state: State, command: Command, events: Sequence[ev.AnyEvent]) -> Line:
    after = reduce(evolve, events, state)
    lines = [line for event in events if (line := _line(after, command, event, events))]
    if isinstance(command, FixEdition):
        lines.insert(0, Line(fix_in_words(state.edition, fixable(state), command.facts)))
    text = " ".join(str(line.text) for line in lines)
    owners = {seat for line in lines for seat in line.known_to}
    if not owners:
        return Line(text)
    return Line(text, " ".join(line.secret or str(line.text) for line in lines), tuple(owners))


def _line(
    state: State, command: Command, event: ev.AnyEvent, events: Sequence[ev.AnyEvent]
) -> Line | None:
    names = state.players
    match event:
        case ev.Thrown(thrown):
            return Line(f"Throw {state.throw}: {names[thrown.thrower]} threw {_face(thrown)}.")
        case ev.FaceCorrected(thrown):
            return Line(f"Throw {state.throw} was really {_face(thrown)}.")
        case ev.DiePassed(die, to):
            by_itself = isinstance(events[0], ev.Thrown)
            return None if by_itself else Line(f"{names[to]} throws the {die} next.")
        case ev.PawnPut(seat, square) | ev.Moved(seat, square):
            if isinstance(event, ev.Moved):
                public = f"{names[seat]} moved"
            elif isinstance(command, Start):
                public = f"{names[seat]} came into the store"
            else:
                public = f"{names[seat]}'s pawn was put right"
            private = f"{names[seat]} jumped" if isinstance(command, Jump) else public
            return Line(f"{public}.", f"{private}: {state.board.spots[square].name}.", (seat,))
        case ev.GoEnded(seat):
            if isinstance(command, Take):
                return None
            how = "took nothing" if isinstance(command, TakeNothing) else "was skipped"
            return Line(f"{names[seat]} {how}.")
        case ev.Took(seat, mark) if isinstance(command, Take):
            late = "" if mark.throw == state.throw else f" on throw {mark.throw}"
            secret = f"{names[seat]} {_taking(state, mark)}{late}."
            return Line(f"{names[seat]} took a good.", secret, (seat,))
        case ev.Took(seat, mark):
            public = f"{names[seat]}'s check list was corrected"
            return Line(f"{public}.", f"{public}: {_taking(state, mark)}.", (seat,))
        case ev.PutBack(seat, stand):
            if any(isinstance(other, ev.Took) for other in events):
                return None
            public = f"{names[seat]}'s check list was corrected"
            return Line(f"{public}.", f"{public}: no {state.edition.stand(stand)}.", (seat,))
        case ev.CashSet(seat, cash):
            public = f"{names[seat]}'s cash was corrected"
            return Line(f"{public}.", f"{public} to {dollars(cash)}.", (seat,))
        case ev.Barred(seat):
            return Line(f"{names[seat]} is barred from the store.")
        case ev.Readmitted(seat):
            return Line(f"{names[seat]} is back in the store.")
        case ev.Claimed(seat, tally):
            verdict = "adds up" if adds_up(tally) else "doesn't add up"
            public = f"{names[seat]}'s list {verdict}"
            counts = f"{tally.full} at full price, {tally.half} on special, {tally.stolen} stolen"
            return Line(f"{public}.", f"{public}: {counts}.", (seat,))
        case ev.Ended():
            return Line(_ended(state, event))
        case ev.EditionFixed():
            return None
        case ev.SteppedDown(level):
            return Line(f"The game goes on at {level.title()} level.")
    assert state.camera
    return _of_the_challenge(state, state.camera, event)


def _of_the_challenge(state: State, camera: Camera, event: ev.AnyEvent) -> Line | None:
    detective, stand = state.players[camera.detective], state.edition.stand
    if event == ev.Settled("called off"):
        return Line("The challenge was called off.")
    if camera.shopper is None or event == ev.Settled("nobody"):
        return Line(f"The camera found nobody in lane {camera.lane}.")
    shopper, owner = state.players[camera.shopper], (camera.shopper,)
    match event:
        case ev.Challenged():
            return Line(f"{detective} challenged {shopper}.")
        case ev.ColoursShown(colours):
            return Line(
                f"{shopper} showed the colours.", f"{shopper} showed {listed(colours)}.", owner
            )
        case ev.ColourPicked(colour) | ev.DiscShown(colour=colour) if camera.colours:
            disc = f": {stand(camera.disc)}" if camera.disc else ""
            return Line("A disc was singled out.", f"A {colour} disc was singled out{disc}.", owner)
        case ev.DiscShown(number, colour):
            secret = f"{shopper} showed {colour}: {stand(number)}."
            return Line(f"{shopper} showed a disc.", secret, owner)
        case ev.AdviceAsked():
            return Line(f"{detective} asked for advice.")
        case ev.Advised(seat):
            return Line(f"{state.players[seat]} answered the detective.")
        case ev.Accused() if not camera.outcome:
            return Line(f"{detective} named a stand, in secret.")
        case ev.Accused(number):
            return Line(f"{detective} named a stand.", f"{detective} named {stand(number)}.", owner)
        case ev.Settled("empty"):
            return Line(f"{shopper}'s handbag was empty.")
        case ev.Settled("wrong"):
            return Line(f"A wrong guess: {shopper} shops on.")
        case ev.Settled("caught"):
            return Line(f"{shopper} was caught!")
        case ev.Pleaded(thrower):
            return Line(f"{shopper} asked {state.players[thrower]} to throw the plea.")
        case ev.PleaThrown(face):
            let_off = f" {shopper} is let off." if camera.shopper in state.in_store else ""
            return Line(f"The plea's d6 showed {face}.{let_off}")
    return None


def _face(thrown: Round) -> str:
    if not thrown.dot:
        return f"a {thrown.face}"
    what = (
        f"special in lane {thrown.special}" if thrown.special else f"camera in lane {thrown.camera}"
    )
    return f"a {thrown.dot} {thrown.face}, a {what}"


def _taking(state: State, mark: Mark) -> str:
    stand = state.edition.stand(mark.stand)
    return f"stole {stand}" if mark.way == "stolen" else f"bought {stand} for {dollars(mark.paid)}"


def _ended(state: State, event: ev.Ended) -> str:
    if not event.winners:
        return "The game was ended early."
    wins = f"{names_of(state, event.winners)} {'win' if event.winners[1:] else 'wins'}"
    return {
        "full list": f"{wins} with all {len(STANDS)} goods.",
        "last in store": f"{wins} as the last shopper in the store.",
        "host": f"The game was ended early: {wins} with most goods.",
    }[event.ending]
