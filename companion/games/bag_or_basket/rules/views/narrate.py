"""The log. Its public text never says where a pawn stood, or which disc went where."""

from collections.abc import Sequence
from functools import reduce

from companion.engine.commands import Command, Throw
from companion.engine.editions.fixes import FixEdition, fix_in_words
from companion.engine.game import Line
from companion.engine.seats import Seat
from companion.engine.words import Words, joined, listed, say, say_count
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import dollars
from companion.games.bag_or_basket.edition.form import fixable
from companion.games.bag_or_basket.model import events as ev
from companion.games.bag_or_basket.model.commands import Jump, Start, Take, TakeNothing
from companion.games.bag_or_basket.model.evolve import evolve
from companion.games.bag_or_basket.model.state import Camera, Mark, Round, Sentence, State
from companion.games.bag_or_basket.rules.checks import names_of
from companion.games.bag_or_basket.rules.dice import lane_may_be_empty
from companion.games.bag_or_basket.rules.progress import adds_up


def narrate(state: State, command: Command, events: Sequence[ev.AnyEvent]) -> Line:
    after = reduce(evolve, events, state)
    lines = [line for event in events if (line := _line(after, command, event, events))]
    if isinstance(command, FixEdition):
        lines.insert(0, Line(fix_in_words(state.edition, fixable(state), command.facts)))
    if isinstance(command, Throw) and state.camera and lane_may_be_empty(state):
        lines.append(_nobody_in(state.camera))
    text = joined(line.text for line in lines)
    owners = {seat for line in lines for seat in line.known_to}
    if not owners:
        return Line(text)
    return Line(text, joined(line.secret or line.text for line in lines), tuple(owners))


def _line(
    state: State, command: Command, event: ev.AnyEvent, events: Sequence[ev.AnyEvent]
) -> Line | None:
    names = state.players
    match event:
        case ev.Thrown(thrown):
            return Line.say(
                "Throw %(throw)s: %(name)s threw %(face)s.",
                throw=state.throw,
                name=names[thrown.thrower],
                face=_face(thrown),
            )
        case ev.FaceCorrected(thrown):
            return Line.say(
                "Throw %(throw)s was really %(face)s.", throw=state.throw, face=_face(thrown)
            )
        case ev.DiePassed(die, to) if not isinstance(events[0], ev.Thrown):
            return Line.say("%(name)s throws the %(die)s next.", name=names[to], die=die)
        case ev.PawnPut(seat, square) | ev.Moved(seat, square):
            name, where = names[seat], state.board.spots[square].name
            if isinstance(command, Jump):
                public = say("%(name)s moved.", name=name)
                secret = say("%(name)s jumped: %(where)s.", name=name, where=where)
            elif isinstance(event, ev.Moved):
                public = say("%(name)s moved.", name=name)
                secret = say("%(name)s moved: %(where)s.", name=name, where=where)
            elif isinstance(command, Start):
                public = say("%(name)s came into the store.", name=name)
                secret = say("%(name)s came into the store: %(where)s.", name=name, where=where)
            else:
                public = say("%(name)s's pawn was put right.", name=name)
                secret = say("%(name)s's pawn was put right: %(where)s.", name=name, where=where)
            return Line(public, secret, (seat,))
        case ev.GoEnded(seat) if isinstance(command, TakeNothing):
            return Line.say("%(name)s took nothing.", name=names[seat])
        case ev.GoEnded(seat) if not isinstance(command, Take):
            return Line.say("%(name)s was skipped.", name=names[seat])
        case ev.Took(seat, mark) if isinstance(command, Take):
            return Line(
                say("%(name)s took a good.", name=names[seat]),
                _took(state, names[seat], mark),
                (seat,),
            )
        case ev.Took(seat, mark):
            stand = state.edition.stand(mark.stand).label
            if mark.way == "stolen":
                return _corrected(state, seat, say("stole %(stand)s", stand=stand))
            bought = say("bought %(stand)s for %(price)s", stand=stand, price=dollars(mark.paid))
            return _corrected(state, seat, bought)
        case ev.PutBack(seat, number):
            if any(isinstance(other, ev.Took) for other in events):
                return None
            return _corrected(
                state, seat, say("no %(stand)s", stand=state.edition.stand(number).label)
            )
        case ev.CashSet(seat, cash):
            secret = say(
                "%(name)s's cash was corrected to %(cash)s.", name=names[seat], cash=dollars(cash)
            )
            return Line(say("%(name)s's cash was corrected.", name=names[seat]), secret, (seat,))
        case ev.Barred(seat):
            return Line.say("%(name)s is barred from the store.", name=names[seat])
        case ev.Punished(sentence):
            return Line(_punished(state, sentence))
        case ev.Left(seat):
            return Line.say("%(name)s left the game.", name=names[seat])
        case ev.Joined(name):
            return Line.say("%(name)s joined the game.", name=name)
        case ev.Readmitted(seat):
            return Line.say("%(name)s is back in the store.", name=names[seat])
        case ev.Claimed(seat, tally):
            name = names[seat]
            counts = say(
                "%(full)s at full price, %(half)s on special, %(stolen)s stolen",
                full=tally.full,
                half=tally.half,
                stolen=tally.stolen,
            )
            if adds_up(state.edition, tally):
                public = say("%(name)s's list adds up.", name=name)
                secret = say("%(name)s's list adds up: %(counts)s.", name=name, counts=counts)
            else:
                public = say("%(name)s's list doesn't add up.", name=name)
                secret = say(
                    "%(name)s's list doesn't add up: %(counts)s.", name=name, counts=counts
                )
            return Line(public, secret, (seat,))
        case ev.Ended():
            return Line(_ended(state, event))
        case ev.DiePassed() | ev.GoEnded() | ev.EditionFixed():
            return None
        case ev.SteppedDown(level):
            return Line.say("The game goes on at %(level)s level.", level=level.label)
    assert state.camera
    return _of_the_challenge(state, state.camera, event)


def _of_the_challenge(state: State, camera: Camera, event: ev.AnyEvent) -> Line | None:
    detective, stand = state.players[camera.detective], state.edition.stand
    if event == ev.Settled("called off"):
        return Line.say("The challenge was called off.")
    if camera.shopper is None or event == ev.Settled("nobody"):
        return _nobody_in(camera)
    shopper, owner = state.players[camera.shopper], (camera.shopper,)
    match event:
        case ev.Challenged():
            return Line.say(
                "%(detective)s challenged %(shopper)s.", detective=detective, shopper=shopper
            )
        case ev.Reopened():
            return Line.say(
                "It belonged in the search, so %(detective)s challenges %(shopper)s again.",
                detective=detective,
                shopper=shopper,
            )
        case ev.ColoursShown(colours):
            return Line(
                say("%(shopper)s showed the colours.", shopper=shopper),
                say(
                    "%(shopper)s showed %(colours)s.",
                    shopper=shopper,
                    colours=listed(COLOURS[c] for c in colours),
                ),
                owner,
            )
        case ev.ColourPicked(colour) | ev.DiscShown(colour=colour) if camera.colours:
            secret = (
                say(
                    "A %(colour)s disc was singled out: %(stand)s.",
                    colour=COLOURS[colour],
                    stand=stand(camera.disc).label,
                )
                if camera.disc
                else say("A %(colour)s disc was singled out.", colour=COLOURS[colour])
            )
            return Line(say("A disc was singled out."), secret, owner)
        case ev.DiscShown(number, colour):
            secret = say(
                "%(shopper)s showed %(colour)s: %(stand)s.",
                shopper=shopper,
                colour=COLOURS[colour],
                stand=stand(number).label,
            )
            return Line(say("%(shopper)s showed a disc.", shopper=shopper), secret, owner)
        case ev.AdviceAsked():
            return Line.say("%(detective)s asked for advice.", detective=detective)
        case ev.Advised(seat):
            return Line.say("%(name)s answered the detective.", name=state.players[seat])
        case ev.Accused() if not camera.outcome:
            return Line.say("%(detective)s named a stand, in secret.", detective=detective)
        case ev.Accused(number):
            return Line(
                say("%(detective)s named a stand.", detective=detective),
                say(
                    "%(detective)s named %(stand)s.", detective=detective, stand=stand(number).label
                ),
                owner,
            )
        case ev.Settled("empty"):
            return Line.say("%(shopper)s's handbag was empty.", shopper=shopper)
        case ev.Settled("wrong"):
            return Line.say("A wrong guess: %(shopper)s shops on.", shopper=shopper)
        case ev.Settled("caught"):
            return Line.say("%(shopper)s was caught!", shopper=shopper)
        case ev.Pleaded(thrower):
            return Line.say(
                "%(shopper)s asked %(name)s to throw the plea.",
                shopper=shopper,
                name=state.players[thrower],
            )
        case ev.PleaThrown(face) if camera.shopper in state.in_store and not camera.penalty:
            return Line.say(
                "The plea's d6 showed %(face)s. %(shopper)s is let off.", face=face, shopper=shopper
            )
        case ev.PleaThrown(face):
            return Line.say("The plea's d6 showed %(face)s.", face=face)
    return None


def _punished(state: State, sentence: Sentence) -> Words:
    """The fine is the edition's, since what could be paid of it would tell the cash."""
    name = state.players[sentence.seat]
    if sentence.penalty == "fine":
        return say("%(name)s is fined %(fine)s.", name=name, fine=dollars(state.edition.plea.fine))
    if sentence.throws:
        return say_count(
            "%(name)s misses the next throw.",
            "%(name)s misses the next %(count)s throws.",
            sentence.throws,
            name=name,
        )
    if state.books and not sentence.disc:
        return say("%(name)s puts the disc back: correct their check list.", name=name)
    return say("%(name)s puts the disc back.", name=name)


def _nobody_in(camera: Camera) -> Line:
    return Line.say("The camera found nobody in lane %(lane)s.", lane=camera.lane)


def _face(thrown: Round) -> Words:
    if not thrown.dot:
        return say("a %(face)s", face=thrown.face)
    face = (
        say("a red %(face)s", face=thrown.face)
        if thrown.dot == "red"
        else say("a blue %(face)s", face=thrown.face)
    )
    if thrown.camera:
        return say("%(face)s, a camera in lane %(lane)s", face=face, lane=thrown.camera)
    return say("%(face)s, a special in lane %(lane)s", face=face, lane=thrown.special)


def _took(state: State, name: str, mark: Mark) -> Words:
    stand, price, throw = state.edition.stand(mark.stand).label, dollars(mark.paid), mark.throw
    if mark.way == "stolen":
        if throw == state.throw:
            return say("%(name)s stole %(stand)s.", name=name, stand=stand)
        return say(
            "%(name)s stole %(stand)s on throw %(throw)s.", name=name, stand=stand, throw=throw
        )
    if throw == state.throw:
        return say("%(name)s bought %(stand)s for %(price)s.", name=name, stand=stand, price=price)
    return say(
        "%(name)s bought %(stand)s for %(price)s on throw %(throw)s.",
        name=name,
        stand=stand,
        price=price,
        throw=throw,
    )


def _corrected(state: State, seat: Seat, entry: Words) -> Line:
    name = state.players[seat]
    secret = say("%(name)s's check list was corrected: %(entry)s.", name=name, entry=entry)
    return Line(say("%(name)s's check list was corrected.", name=name), secret, (seat,))


def _ended(state: State, event: ev.Ended) -> Words:
    if not event.winners:
        return say("The game was ended early.")
    names, count = names_of(state, event.winners), len(event.winners)
    if event.ending == "last in store":
        return say("%(name)s wins as the last shopper in the store.", name=names)
    if event.ending == "no money":
        return say_count(
            "Nobody can afford to finish: %(names)s wins with most goods.",
            "Nobody can afford to finish: %(names)s win with most goods.",
            count,
            names=names,
        )
    if event.ending == "host":
        return say_count(
            "The game was ended early: %(names)s wins with most goods.",
            "The game was ended early: %(names)s win with most goods.",
            count,
            names=names,
        )
    return say_count(
        "%(names)s wins with all %(stands)s goods.",
        "%(names)s win with all %(stands)s goods.",
        count,
        names=names,
        stands=state.edition.goal,
    )
