"""Superpowers: kept or sold when a hero is first displayed, and then played."""

from collections.abc import Iterator

from msgspec import structs

from companion.engine.errors import Refusal
from companion.engine.names import quoted, suggestion
from companion.engine.options import Choice, Option, Pick, Step
from companion.engine.seats import Seat
from companion.engine.words import Words, say, say_count
from companion.games.bagged_boarded.edition.catalogue import Hero
from companion.games.bagged_boarded.edition.parts import Superpower
from companion.games.bagged_boarded.model.commands import (
    FinishSuperpower,
    KeepSuperpower,
    SellSuperpower,
    UseSuperpower,
)
from companion.games.bagged_boarded.model.events import (
    Paid,
    SuperpowerRunning,
    SuperpowersChanged,
    SuperpowerSettled,
)
from companion.games.bagged_boarded.model.state import Earned, Running, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.prices import earned_on, superpower_price
from companion.games.bagged_boarded.rules.referee import tasks
from companion.games.bagged_boarded.rules.reserve import questions
from companion.games.bagged_boarded.rules.wording import ANOTHER_POWER, power_name

_BY_HAND = say("Played by hand, with the host's corrections.")
UNKNOWN = Superpower(str(ANOTHER_POWER), "ongoing", str(_BY_HAND))


def described(power: Superpower) -> Superpower:
    """For a page only: the stand-in's name and text become messages."""
    return structs.replace(power, name=ANOTHER_POWER, text=_BY_HAND) if power is UNKNOWN else power


def known(state: State) -> dict[str, Superpower]:
    return {power.name: power for power in (*state.edition.superpowers, UNKNOWN)}


def named(state: State, name: str) -> Superpower:
    powers = known(state)
    if name not in powers:
        raise Refusal.say(
            "There is no superpower called %(typed)s. %(hint)s",
            typed=quoted(name),
            hint=suggestion(name, powers),
        )
    return powers[name]


def on_offer(state: State) -> list[Superpower]:
    taken = {name for player in state.players for name in (*player.superpowers, *player.spent)}
    return [power for power in known(state).values() if power is UNKNOWN or power.name not in taken]


def store_discount(state: State, seat: Seat) -> int:
    if not (held := state.players[seat].superpowers):
        return 0
    return sum(
        power.count
        for power in state.edition.superpowers
        if power.name in held and power.effect == "cheaper_store_travel"
    )


def sell(play: Play, command: SellSuperpower) -> None:
    cash_in(play, _earned(play, command.seat, command.hero))


def cash_in(play: Play, earned: Earned) -> None:
    play.add(SuperpowerSettled(earned.hero))
    why = say("the new value of %(hero)s", hero=earned.hero)
    play.add(Paid(earned.seat, earned.price, str(why), earned_on(play.state.edition, earned)))


def keep(play: Play, command: KeepSuperpower) -> None:
    seat, power = command.seat, named(play.state, command.name)
    _earned(play, seat, command.hero)
    if power not in on_offer(play.state):
        play.breaks_rule(say("%(power)s has been taken already.", power=power_name(power.name)))
    player = play.state.players[seat]
    play.add(SuperpowerSettled(command.hero, kept=True))
    play.add(SuperpowersChanged(seat, (*player.superpowers, power.name), player.spent))
    if power.kind == "immediate":
        _start(play, seat, power)


def use(play: Play, command: UseSuperpower) -> None:
    state, seat, power = play.state, command.seat, named(play.state, command.name)
    if power.name not in state.players[seat].superpowers:
        raise Refusal.say(
            "%(name)s has no %(power)s to use.",
            name=state.names[seat],
            power=power_name(power.name),
        )
    if power.kind == "ongoing":
        raise Refusal.say(
            "%(power)s is ongoing, so it isn't used up.", power=power_name(power.name)
        )
    if not _may_use(state, seat):
        play.breaks_rule(
            say(
                "%(power)s is used on one's own turn, with nothing else under way.",
                power=power_name(power.name),
            )
        )
    _start(play, seat, power)


def finish(play: Play, command: FinishSuperpower) -> None:
    if play.state.players[command.seat].running is None:
        raise Refusal.say(
            "%(name)s isn't playing a superpower.", name=play.state.names[command.seat]
        )
    if reason := questions.unanswered_sale(play.state, command.seat):
        play.breaks_rule(reason)
    play.add(SuperpowerRunning(command.seat, None))


def _earned(play: Play, seat: Seat, hero: Hero) -> Earned:
    cards.check_hero(play.state, hero)
    for earned in play.state.earned:
        if (earned.seat, earned.hero) == (seat, hero):
            return earned
    raise Refusal.say(
        "%(name)s has no superpower coming for %(hero)s.", name=play.state.names[seat], hero=hero
    )


def _start(play: Play, seat: Seat, power: Superpower) -> None:
    player = play.state.players[seat]
    held = tuple(name for name in player.superpowers if name != power.name)
    play.add(SuperpowersChanged(seat, held, (*player.spent, power.name)))
    if power.effect in ("sell_at_full_value", "sign"):
        play.add(SuperpowerRunning(seat, Running(power.name, power.effect, power.count)))


def _may_use(state: State, seat: Seat) -> bool:
    referee = state.referee
    if referee is None:
        return state.players[seat].running is None
    if referee.stage == "claiming":
        return referee.turn == seat and not tasks.busy(state, seat)
    return any(task.seat == seat for task in tasks.ready(state))


def options(state: State, seat: Seat) -> Iterator[Option]:
    player = state.players[seat]
    for earned in state.earned:
        if earned.seat == seat:
            hero, price = earned.hero, superpower_price(state.edition, earned.price)
            step = Step(f"sell-power-{hero}", say("Sell %(hero)s's superpower", hero=hero))
            yield Option(SellSuperpower(seat, hero), (step,), note=price)
            powers = tuple(
                Choice(str(p.name), p.name, note=p.text) for p in map(described, on_offer(state))
            )
            pick = Pick("name", say("Which superpower?"), powers)
            step = Step(f"keep-power-{hero}", say("Keep %(hero)s's superpower", hero=hero))
            yield Option(KeepSuperpower(seat, hero), (step,), (pick,))
    for name in dict.fromkeys(player.superpowers):
        power = known(state)[name]
        if power.kind != "ongoing" and _may_use(state, seat):
            step = Step(f"use-{name}", say("Use %(power)s", power=name))
            yield Option(UseSuperpower(seat, name), (step,), note=power.text)


def finish_options(state: State, seat: Seat) -> Iterator[Option]:
    """They come after the ways to use it."""
    running = state.players[seat].running
    if running and not questions.unanswered_sale(state, seat):
        note: Words = ""
        if left := running.left:
            note = say_count("gives up %(count)s autograph", "gives up %(count)s autographs", left)
        step = Step("finish", say("Finish %(power)s", power=running.name))
        yield Option(FinishSuperpower(seat), (step,), note=note)
