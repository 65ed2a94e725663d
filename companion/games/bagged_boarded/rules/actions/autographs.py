"""Autographs, which turn a comic face up."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.options import Option, PickSeveral, Step
from companion.engine.seats import Seat
from companion.engine.words import say, say_count
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.commands import Sign
from companion.games.bagged_boarded.model.events import ComicPlaced, SuperpowerRunning
from companion.games.bagged_boarded.model.state import SIDES, Place, Running, State
from companion.games.bagged_boarded.rules import cards, late_entries
from companion.games.bagged_boarded.rules.box import mends
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import piles, tasks
from companion.games.bagged_boarded.rules.wording import SIDE_STEPS

AUTOGRAPH = Step("autograph", say("Autograph"))
_PROMPTS = {
    "loose": say("Which loose comics were signed?"),
    "bagged": say("Which bagged comics were signed?"),
}


def sign(play: Play, command: Sign) -> None:
    state, seat, zone, count = play.state, command.seat, command.zone, len(command.cards)
    if not count:
        raise Refusal.say("Name the comics that were signed.")
    cards.check_cards(state, command.cards)
    shown = late_entries.displayed_since(state, seat, signed=False) if zone == "bagged" else []
    hidden = [card for card in command.cards if card not in shown]
    cards.check_face_down(state, hidden)
    if power := _signing_power(state, seat):
        if count > power.left:
            play.breaks_rule(
                say_count(
                    "%(power)s has %(count)s autograph left.",
                    "%(power)s has %(count)s autographs left.",
                    power.left,
                    power=power.name,
                )
            )
        left = power.left - count
        play.add(SuperpowerRunning(seat, replace(power, left=left) if left > 0 else None))
    else:
        tasks.spend(play, seat, Action.AUTOGRAPH, count)
        if zone == "loose":
            play.breaks_rule(say("Only bagged comics are signed."))
    if state.referee is None and len(hidden) > piles.hidden(state, seat, zone):
        play.breaks_rule(
            say(
                "A player has at most %(bag_limit)s bagged comics.",
                bag_limit=state.edition.bag_limit,
            )
        )
    piles.take_hidden(play, seat, zone, len(hidden))
    for card in command.cards:
        place = state.owned[card] if card in shown else Place(seat, zone)
        play.add(ComicPlaced(card, replace(place, signed=True)))
    if state.setup.learning:
        mends.suspect_twins(play, seat, (card for card in shown if card not in command.cards))


def _signing_power(state: State, seat: Seat) -> Running | None:
    running = state.players[seat].running
    return running if running and running.effect == "sign" else None


def options(state: State, seat: Seat) -> Iterator[Option]:
    power = _signing_power(state, seat)
    allowed = power.left if power else tasks.allowance(state, seat, Action.AUTOGRAPH)
    for zone in SIDES if power else SIDES[1:]:
        most = min(allowed, piles.hidden(state, seat, zone))
        if most and (unseen := cards.unseen(state)):
            if zone == "bagged" and state.today.moves:
                offered = cards.in_play(state).choices
                unseen += tuple(
                    offered[card]
                    for card in late_entries.displayed_since(state, seat, signed=False)
                )
            pick = PickSeveral("cards", _PROMPTS[zone], unseen, 1, most)
            path = (AUTOGRAPH, SIDE_STEPS[zone]) if power else (AUTOGRAPH,)
            yield Option(Sign(seat, zone=zone), path, (pick,), power.name if power else "")
