"""Displaying sets, the unique-heroes count, and the trigger of the end."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.money import format_money
from companion.engine.options import Blank, Choice, Option, PickSeveral, Step
from companion.engine.seats import Seat
from companion.engine.words import Words, listed, say
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.parts import SMALLEST_SET, Action
from companion.games.bagged_boarded.model.commands import Display, PairHeroes
from companion.games.bagged_boarded.model.events import (
    CalendarSet,
    ComicPlaced,
    HeroCounted,
    Paid,
    SuperpowerEarned,
    SuperpowerRepriced,
)
from companion.games.bagged_boarded.model.state import Earned, Place, Player, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.box import mends
from companion.games.bagged_boarded.rules.hero_values import on_display, value_at
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.prices import earned_on, starred
from companion.games.bagged_boarded.rules.referee import piles, tasks

_DISPLAY = Step("display", say("Display"))


def display(play: Play, command: Display) -> None:
    command = _by_its_own_issues(play, command)
    state, seat, hero = play.state, command.seat, command.hero
    player, comics = state.players[seat], (*command.cards, *command.signed)
    cards.check_hero(state, hero)
    cards.check_cards(state, comics)
    for card in comics:
        if hero not in state.edition.catalogue.cards[card].heroes:
            raise Refusal.say(
                "Every issue in a set shows its hero; %(comic)s has no %(hero)s.",
                comic=cards.title(state, card),
                hero=hero,
            )
    for card in command.signed:
        if card not in player.bagged:
            raise Refusal.say(
                "%(name)s has no signed, bagged %(comic)s.",
                name=state.names[seat],
                comic=cards.title(state, card),
            )
    hidden = command.cards if state.referee else [c for c in comics if c not in player.bagged]
    cards.check_face_down(state, hidden)
    if not comics:
        raise Refusal.say("Name the comics that were displayed.")
    if _graded(player, hero):
        play.breaks_rule(
            say(
                "%(name)s's set of %(hero)s is graded, and so closed for good.",
                name=state.names[seat],
                hero=hero,
            )
        )
    if len(comics) < _fewest(player, hero):
        play.breaks_rule(
            say(
                "A set needs %(least)s issues; that would be too few of %(hero)s.",
                least=SMALLEST_SET,
                hero=hero,
            )
        )
    tasks.spend(play, seat, Action.DISPLAY, len(comics))
    piles.take_hidden(play, seat, "bagged", len(hidden))
    at = None if state.referee else Action.DISPLAY
    for card in comics:
        play.add(ComicPlaced(card, Place(seat, "displayed", card in player.bagged, hero), at))
    if state.setup.learning:
        mends.suspect_twins(play, seat, hidden)
    reprice_superpowers(play, state)
    if hero not in state.unique_heroes:
        if superpowers_left(state):
            value = cards.hero_value(play.state, hero)
            earned = Earned(seat, hero, value.cents, value.displayed, value.moment)
            play.add(SuperpowerEarned(earned))
        count_hero(play, hero)


def _by_its_own_issues(play: Play, command: Display) -> Display:
    """To name a crossover by the other hero whom we guessed is to say that we guessed right."""
    known, hero = play.state.edition.catalogue.cards, command.hero
    named = [known[card] for card in (*command.cards, *command.signed) if card in known]
    guessed = [card for card in named if hero in card.heroes and hero not in card.known_heroes]
    if not guessed:
        return command
    for card in guessed:
        mends.pair_heroes(play, PairHeroes(card.heroes[0], card.issue, hero))
    now = {
        card.id: play.state.edition.catalogue.card(card.heroes[0], card.issue).id for card in named
    }
    plain, signed = (tuple(now.get(x, x) for x in each) for each in (command.cards, command.signed))
    return replace(command, cards=plain, signed=signed)


def reprice_superpowers(play: Play, before: State) -> None:
    """A player has one Display a day, however many entries and corrections it takes."""
    for was in before.today.earned:
        seat, hero = was.seat, was.hero
        edition = play.state.edition
        then, since = (_issues(each, seat, hero) for each in (before, play.state))
        if then == since or was.moment is None:
            continue
        moment = replace(was.moment, shown=tuple(sorted(set(was.moment.shown) - then | since)))
        value = value_at(edition, moment)
        now = replace(was, price=value.cents, displayed=value.displayed, moment=moment)
        play.add(SuperpowerRepriced(now))
        owed = value.cents - was.price
        rests_on = (*earned_on(edition, was, -1), *earned_on(edition, now))
        if (owed or rests_on) and was not in before.earned:
            why = say(
                "%(hero)s's superpower sold for %(old)s, and the whole set makes it %(new)s",
                hero=hero,
                old=format_money(was.price),
                new=starred(value.cents, value.assumed),
            )
            cash = play.state.cash
            play.add(Paid(seat, max(owed, -cash[seat]) if cash else owed, str(why), rests_on))


def _issues(state: State, seat: Seat, hero: Hero) -> set[tuple[Hero, int]]:
    return set(on_display(state.edition, filter(None, [state.players[seat].set_of(hero)])))


def _size(player: Player, hero: Hero) -> int:
    displayed = player.set_of(hero)
    return len(displayed.comics) if displayed else 0


def superpowers_left(state: State) -> int:
    """One goes with each unique hero, so this is also the distance to the end trigger."""
    return max(0, state.for_count.superpowers - len(state.unique_heroes))


def count_hero(play: Play, hero: Hero) -> None:
    play.add(HeroCounted(hero))
    state = play.state
    if not superpowers_left(state) and state.last_day is None:
        play.add(CalendarSet(state.day, last_day=state.day + 1))


def _graded(player: Player, hero: Hero) -> bool:
    displayed = player.set_of(hero)
    return displayed is not None and displayed.slab is not None


def _fewest(player: Player, hero: Hero) -> int:
    return max(1, SMALLEST_SET - _size(player, hero))


def options(state: State, seat: Seat) -> Iterator[Option]:
    if not (points := tasks.allowance(state, seat, Action.DISPLAY)):
        return
    player, in_play, face_up = state.players[seat], cards.in_play(state), state.face_up
    started = [each.hero for each in player.sets]
    bagged = piles.hidden(state, seat, "bagged") + len(player.bagged)
    may_start = state.referee is None or min(points, bagged) >= SMALLEST_SET
    for hero in (*started, *(hero for hero in in_play.heroes if may_start and hero not in started)):
        if _graded(player, hero):
            continue
        issues = in_play.issues[hero]
        note = say("add to the set") if hero in started else ""
        if state.referee:
            signed = tuple([each.value for each in issues if each.value in player.bagged])
            free = tuple([each for each in issues if each.value not in face_up])
            yield from _counted_options(state, Display(seat, hero, (), signed), free, points, note)
            continue
        least = _fewest(player, hero)
        free = tuple(c for c in issues if c.value not in face_up or c.value in player.bagged)
        if len(free) >= least:
            pick = PickSeveral(
                "cards", say("Which issues of %(hero)s?", hero=hero), free, least, len(free)
            )
            yield Option(Display(seat, hero), (_DISPLAY, hero), (pick,), note)


def _counted_options(
    state: State, every: Display, free: tuple[Choice, ...], points: int, note: Words
) -> Iterator[Option]:
    """One option for each number of signed comics, as that bounds the face-down ones."""
    seat, hero = every.seat, every.hero
    fewest, hidden = _fewest(state.players[seat], hero), piles.hidden(state, seat, "bagged")
    for count in range(len(every.signed), -1, -1):
        least, most = max(0, fewest - count), min(points - count, hidden, len(free))
        if least > most:
            continue
        blanks: list[Blank] = []
        signed: tuple[CardId, ...] = ()
        step: Step | str = hero
        if count and count == len(every.signed):
            signed = every.signed
            issues = (str(state.edition.catalogue.cards[card].issue) for card in signed)
            step = Step(
                f"{hero}-signed",
                say("%(hero)s, with signed %(issues)s", hero=hero, issues=listed(issues)),
            )
        elif count:
            step = Step(
                f"{hero}-signed-{count}",
                say("%(hero)s, with %(count)s of the signed", hero=hero, count=count),
            )
            own = cards.choices(state, every.signed)
            blanks.append(PickSeveral("signed", say("Which signed issues?"), own, count, count))
        if most:
            prompt = (
                say("Which other issues of %(hero)s?", hero=hero)
                if count
                else say("Which issues of %(hero)s?", hero=hero)
            )
            blanks.append(PickSeveral("cards", prompt, free, least, most))
        yield Option(Display(seat, hero, signed=signed), (_DISPLAY, step), tuple(blanks), note)
