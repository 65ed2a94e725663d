"""Placing time cubes: claims, travel, boosts and chores."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.options import Choice, Option, Pick, Step, Steps
from companion.engine.seats import Seat
from companion.engine.words import Words, joined, say
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import Action, ActionRow
from companion.games.bagged_boarded.model.commands import Boost, Claim, DoChores, EndTurn
from companion.games.bagged_boarded.model.events import ChoresDone, CubesPlaced, TurnPassed
from companion.games.bagged_boarded.model.state import Cubes, Referee, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.actions.superpowers import store_discount
from companion.games.bagged_boarded.rules.play import Play, check_between
from companion.games.bagged_boarded.rules.prices import fixed_price
from companion.games.bagged_boarded.rules.referee import tasks, terms
from companion.games.bagged_boarded.rules.wording import boost_yield, cubes_in_words

_END_TURN = Step("end-turn", say("End turn"))


class Spot(Struct, frozen=True, cache_hash=True):
    """A row of an action, or a reserve slot, that is open at this player count."""

    action: Action
    row: int
    place: str
    gives: ActionRow
    steps: Steps


@lru_cache(maxsize=32)
def board(edition: Edition, players: int) -> dict[tuple[Action, int], Spot]:
    spots = {}
    for action in Action:
        space, rows = edition.space(action), dict(enumerate(edition.rows(action, players)))
        if side := tasks.ROW_OF.get(action):
            closed = edition.for_players(players).closed_loose_slots if side == "loose" else 0
            slots = range(closed, getattr(edition.reserve, f"{side}_slots"))
            rows = dict.fromkeys(slots, rows[0])
        for row, gives in rows.items():
            label = say("Slot %(slot)s", slot=row + 1) if side else say("Row %(row)s", row=row + 1)
            steps: Steps = (Step(action.value, space.name),)
            if side or len(rows) > 1 or space.boosts:
                steps += (Step(str(row + 1), label),)
            spots[action, row] = Spot(action, row, space.place, gives, steps)
    return spots


def claim(play: Play, command: Claim) -> None:
    state, seat, action = play.state, command.seat, command.action
    _check_turn(play, seat)
    name, space = state.names[seat], state.edition.space(action)
    spot = board(state.edition, len(state.players)).get((action, command.row))
    if spot is None:
        raise Refusal.say(
            "%(action)s has no such row open for %(players)s players.",
            action=space.name,
            players=len(state.players),
        )
    for other in claims(play.referee, action):
        if other.row == spot.row:
            raise Refusal.say(
                "%(name)s has claimed that row of %(action)s.",
                name=state.names[other.seat],
                action=space.name,
            )
        if other.seat == seat and action not in tasks.ROW_OF:
            raise Refusal.say(
                "%(name)s has a row of %(action)s already, and nobody holds two.",
                name=name,
                action=space.name,
            )
    travel = fares(state, seat)[spot.place]
    _place(play, Cubes(seat, action, spot.gives.cubes, row=spot.row, travel=travel))
    if seat == play.referee.turn:
        pass_turn(play, lingering=seat)


def boost(play: Play, command: Boost) -> None:
    state, seat, action = play.state, command.seat, command.action
    _check_turn(play, seat, boosting=True)
    space = state.edition.space(action)
    if not any(each.seat == seat for each in claims(play.referee, action)):
        raise Refusal.say(
            "A boost needs one's own claim, and %(name)s has none at %(action)s.",
            name=state.names[seat],
            action=space.name,
        )
    if command.boost not in range(len(space.boosts)):
        raise Refusal.say("%(action)s has no such boost.", action=space.name)
    _place(play, Cubes(seat, action, space.boosts[command.boost].cubes, boost=command.boost))


def do_chores(play: Play, command: DoChores) -> None:
    state, seat = play.state, command.seat
    play.need_bank()
    check_between(command.cubes, 1, tasks.NO_LIMIT, say("The number of cubes"))
    if state.referee:
        _check_turn(play, seat, boosting=True)
        _place(play, Cubes(seat, Action.CHORES, command.cubes, boost=0))
        return
    if command.cubes > (left := cubes_for_chores(state, seat)):
        play.breaks_rule(
            say(
                "A day has %(time_cubes)s time cubes, and "
                "%(name)s has %(left)s left on day %(day)s.",
                time_cubes=state.edition.time_cubes,
                name=state.names[seat],
                left=left,
                day=state.day,
            )
        )
    play.add(ChoresDone(seat, command.cubes))
    pay_chores(play, seat, command.cubes)


def cubes_for_chores(state: State, seat: Seat) -> int:
    """Below Referee level: the day's cubes, less those entered as chores."""
    done = sum(cubes for who, cubes in state.today.chores if who == seat)
    return max(0, state.edition.time_cubes - done)


def pay_chores(play: Play, seat: Seat, cubes: int) -> None:
    play.pay(seat, fixed_price(play.state.edition, "chore", cubes))


def pay_placed_chores(play: Play) -> None:
    here = [each for each in play.referee.placed if each.action is Action.CHORES]
    for seat in play.referee.order:
        if cubes := sum(each.cubes for each in here if each.seat == seat):
            pay_chores(play, seat, cubes)


def end_turn(play: Play, command: EndTurn) -> None:
    _check_turn(play, command.seat)
    if not play.referee.turn_begun:
        play.breaks_rule(say("A turn places at least one cube."))
    pass_turn(play)


def pass_turn(play: Play, lingering: Seat | None = None) -> None:
    """To the next player who has cubes, if there is one."""
    referee = play.referee
    after = referee.order.index(referee.turn) + 1
    for seat in (*referee.order[after:], *referee.order[:after]):
        if referee.cubes[seat]:
            play.add(TurnPassed(seat, None if lingering == seat else lingering))
            return


def claims(referee: Referee, action: Action) -> list[Cubes]:
    return [each for each in referee.placed if each.action is action and each.row is not None]


def fares(state: State, seat: Seat) -> dict[str, int]:
    """The cubes that this player's next claim in each place costs in travel."""
    assert state.referee is not None
    edition = state.edition
    travel = edition.travel
    store = max(0, travel.store - store_discount(state, seat))
    cubes = {"home": 0, "store": store, "convention": travel.convention}
    for each in state.referee.placed:
        if each.seat == seat:
            cubes[edition.space(each.action).place] = 0
    return cubes


def _check_turn(play: Play, seat: Seat, *, boosting: bool = False) -> None:
    state, referee = play.state, play.referee
    if referee.stage != "claiming":
        raise Refusal.say(
            "Cubes are placed at the start of a day. %(now)s", now=tasks.not_now(state)
        )
    if seat != referee.turn and not (boosting and seat == referee.lingering):
        play.breaks_rule(say("It is %(name)s's turn.", name=state.names[referee.turn]))
    if tasks.busy(state, seat):
        play.breaks_rule(
            say("%(name)s has a superpower to deal with first.", name=state.names[seat])
        )


def _place(play: Play, placed: Cubes) -> None:
    left = play.referee.cubes[placed.seat]
    if placed.cubes + placed.travel > left:
        cost = cubes_in_words(placed.cubes, placed.travel)
        raise Refusal.say(
            "That takes %(cost)s, and %(name)s has %(left)s.",
            cost=cost,
            name=play.state.names[placed.seat],
            left=left,
        )
    play.add(CubesPlaced(placed))


def options(state: State, seat: Seat) -> list[Option]:
    referee, edition = state.referee, state.edition
    if referee is None:
        left = cubes_for_chores(state, seat)
        return [_chores_option(edition, seat, left)] if state.cash and left else []
    if referee.stage != "claiming" or seat not in (referee.turn, referee.lingering):
        return []
    if tasks.busy(state, seat) or not (cubes := referee.cubes[seat]):
        return []
    found = [_chores_option(edition, seat, cubes)]
    own = [each.action for each in referee.placed if each.seat == seat and each.row is not None]
    if seat == referee.turn:
        found += _claim_options(state, referee, own)
    for action in dict.fromkeys(own):
        for number, each in enumerate(edition.space(action).boosts):
            if each.cubes <= cubes:
                found.append(_boost_option(edition, seat, action, number))
    if seat == referee.turn and referee.turn_begun:
        found.append(Option(EndTurn(seat), (_END_TURN,)))
    return found


def _claim_options(state: State, referee: Referee, own: list[Action]) -> list[Option]:
    seat, fare = referee.turn, fares(state, referee.turn)
    cubes, taken = referee.cubes[seat], {(each.action, each.row) for each in referee.placed}
    done = {action for action in own if action not in tasks.ROW_OF}
    every = _every_claim(state.edition, len(state.players), seat, tuple(fare.items()))
    return [
        _warned(
            _titled(state, spot, option, fare[spot.place]) if state.watched else option,
            terms.in_vain(state, seat, *key, cubes - cost),
        )
        for key, spot, cost, option in every
        if cost <= cubes and key not in taken and spot.action not in done
    ]


@lru_cache(maxsize=256)
def _every_claim(
    edition: Edition, players: int, seat: Seat, travel: tuple[tuple[str, int], ...]
) -> list[tuple[tuple[Action, int], Spot, int, Option]]:
    """Each spot, with its cost in cubes and its option."""
    claims = []
    for key, spot in board(edition, players).items():
        gives, fare = spot.gives, dict(travel)[spot.place]
        offer = terms.gives(edition, players, *key), terms.price(edition, spot.action)
        note = [cubes_in_words(gives.cubes, fare), joined(offer, ", ")]
        option = Option(Claim(seat, *key), spot.steps, note=joined(note, ": "))
        claims.append((key, spot, gives.cubes + fare, option))
    return claims


def _warned(option: Option, why: Words) -> Option:
    if not why:
        return option
    return replace(option, note=say("%(note)s. In vain today: %(why)s", note=option.note, why=why))


def _titled(state: State, spot: Spot, option: Option, fare: int) -> Option:
    """A reserve slot gives the card that the camera sees there."""
    if (side := tasks.ROW_OF.get(spot.action)) and (card := state.row(side)[spot.row]):
        note = joined([cubes_in_words(spot.gives.cubes, fare), cards.title(state, card)], ": ")
        return Option(option.command, option.steps, note=note)
    return option


@lru_cache(maxsize=256)
def _boost_option(edition: Edition, seat: Seat, action: Action, number: int) -> Option:
    space = edition.space(action)
    boost = space.boosts[number]
    label = joined([space.name, boost_yield(action, boost)], ": ")
    steps = Step("boost", say("Boost")), Step(f"{action}-{number + 1}", label)
    return Option(Boost(seat, action, number), steps, note=cubes_in_words(boost.cubes))


@lru_cache(maxsize=64)
def chore_choices(edition: Edition, most: int) -> tuple[Choice, ...]:
    return tuple(
        Choice(n, str(n), note=fixed_price(edition, "chore", n).explained)
        for n in range(1, most + 1)
    )


@lru_cache(maxsize=256)
def _chores_option(edition: Edition, seat: Seat, most: int) -> Option:
    cubes = chore_choices(edition, most)
    path = (Step("chores", edition.space(Action.CHORES).name),)
    return Option(DoChores(seat), path, (Pick("cubes", say("How many cubes?"), cubes),))
