"""What the table should do now, in words: the headline, the checklist, and each allowance."""

from collections.abc import Iterator

from companion.engine.seats import Seat
from companion.engine.words import Words, joined, listed, say, say_count
from companion.games.bagged_boarded.edition.parts import PLAYERS, Action
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.commands import EndDay
from companion.games.bagged_boarded.model.state import SIDES, Referee, State, Task
from companion.games.bagged_boarded.rules import cards, days
from companion.games.bagged_boarded.rules.actions import bagging
from companion.games.bagged_boarded.rules.actions.buying import DRAWS_FROM
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.prices import fixed_price, starred, superpower_price
from companion.games.bagged_boarded.rules.referee import tasks
from companion.games.bagged_boarded.rules.reserve import rows, upkeep
from companion.games.bagged_boarded.rules.wording import PILE_NAMES, ROW_NAMES

ENDINGS = {
    "last_day": say("The last day is over."),
    "supply": say("The Supply has run out."),
    "host": say("The host has ended the game."),
}

_STAGES = {
    "setup": say("Set up the table"),
    "draft": say("The draft"),
    "claiming": say("Place time cubes"),
    "cleanup": say("Clean-up"),
}

# What to do with the cardboard, for a table that hasn't read the rules.
_HOW: dict[Action | None, Words] = {
    Action.SELL: say(
        "A sold comic fills the rightmost gap in %(row)s. With no gap, "
        "discard the rightmost card, slide the rest right and put it on the left.",
        row=ROW_NAMES["loose"],
    ),
    Action.SNEAK_PREVIEW: say("What you buy is bagged."),
    Action.AUTOGRAPH: say("A signed comic stays bagged, and lies face up."),
    Action.GRADE: say("The top slab goes on one of your sets, and closes it for good."),
    Action.BAG_AND_BOARD: say("Move loose comics to your bagged pile, face down."),
    Action.DISPLAY: say("Lay out bagged comics. A set is three or more that all show one hero."),
}


def headline(state: State) -> Words:
    if state.ending:
        return say("Final score") if declaring.is_over(state) else say("Show what you have")
    if state.referee is None:
        return say("The last day") if days.is_last_day(state) else say("Day %(day)s", day=state.day)
    if action := state.referee.action:
        return state.edition.space(action).name
    return _STAGES[state.referee.stage]


def to_do(state: State, seat: Seat) -> list[Words]:
    """What the game is waiting for from this player."""
    if state.ending:
        parts = [declaring.PART_NAMES[part] for part in declaring.due(state, seat)]
        return [say("Declare %(parts)s", parts=listed(parts))] if parts else []
    jobs: list[Words] = [
        say(
            "Keep %(hero)s's superpower, or sell it for %(price)s",
            hero=each.hero,
            price=superpower_price(state.edition, each.price),
        )
        for each in state.earned
        if each.seat == seat
    ]
    if running := state.players[seat].running:
        jobs.append(
            say("%(power)s: sign up to %(most)s", power=running.name, most=running.left)
            if running.effect == "sign"
            else say("%(power)s: sell at full value", power=running.name)
        )
    if over := bagging.over_limit(state, seat):
        jobs.append(
            say("Unbag %(over)s, down to %(limit)s", over=over, limit=state.edition.bag_limit)
        )
    referee = state.referee
    if referee and referee.stage == "claiming" and referee.turn == seat:
        jobs.append(
            say_count(
                "Claim a row, boost, or both: %(count)s cube left",
                "Claim a row, boost, or both: %(count)s cubes left",
                referee.cubes[seat],
            )
        )
    jobs += (allowance(state, task) for task in tasks.ready(state) if task.seat == seat)
    return jobs


def allowance(state: State, task: Task) -> Words:
    assert state.referee is not None
    action, left = task.action, task.left
    if side := tasks.ROW_OF.get(action):
        card = state.watched and state.row(side)[task.row]
        comic = (
            cards.title(state, card)
            if card
            else say("the comic in slot %(slot)s", slot=task.row + 1)
        )
        if side == "loose":
            return say("Buy %(comic)s at half value, or pass", comic=comic)
        return say("Buy %(comic)s at full value, or pass", comic=comic)
    if action in DRAWS_FROM:
        return say(
            "Draw %(drawn)s, buy up to %(most)s at %(price)s, discard the rest",
            drawn=task.to_draw or state.referee.hands[task.seat].drawn,
            most=left,
            price=fixed_price(state.edition, action).starred,
        )
    if action is Action.SNEAK_PREVIEW:
        return say(
            "See the %(count)s cards, buy any at %(price)s, put the rest back in any order",
            count=left,
            price=fixed_price(state.edition, action).starred,
        )
    return {
        Action.SWAG: say("Take the whole pile, bagged"),
        Action.SELL: say("Sell up to %(most)s", most=left),
        Action.AUTOGRAPH: say_count(
            "Sign up to %(count)s bagged comic", "Sign up to %(count)s bagged comics", left
        ),
        Action.GRADE: say("Grade one set, with no fee") if task.no_fee else say("Grade one set"),
        Action.BAG_AND_BOARD: say("Bag up to %(most)s", most=left),
        Action.DISPLAY: say("Display up to %(most)s", most=left),
    }[action]


def spot(action: Action, row: int) -> Words:
    if action in tasks.ROW_OF:
        return say("slot %(number)s", number=row + 1)
    return say("row %(number)s", number=row + 1)


def checklist(state: State) -> list[Words]:
    """The dealer's jobs, in order."""
    referee = state.referee
    if state.ending:
        return []
    if referee is None:
        unfilled = [s for s in SIDES if state.refilling and rows.gaps(state, s)]
        return [say("Fill %(row)s from right to left.", row=ROW_NAMES[side]) for side in unfilled]
    if referee.stage == "setup":
        return list(_setting_up(state, referee))
    if referee.stage == "draft":
        return _drafting(state)
    if referee.stage == "cleanup":
        return list(_cleaning_up(state))
    side = tasks.ROW_OF.get(referee.action)
    if side and upkeep.sink_is_due(state, side):
        return [_sinking(state, ROW_NAMES[side], later=bool(referee.tasks))]
    if pile := DRAWS_FROM.get(referee.action):
        shuffle = say(
            "If the %(pile)s runs out, shuffle its discard and draw on.", pile=PILE_NAMES[pile]
        )
        if pile != "bin":
            return [say("What you buy is bagged."), shuffle]
        then = say("With neither, draw the rest from the Supply.")
        return [say("What you buy is loose."), joined((shuffle, then))]
    return [_HOW[referee.action]] if referee.action in _HOW else []


def _sinking(state: State, row: Words, *, later: bool) -> Words:
    count = state.edition.reserve.sinking_slots
    slots = say_count(
        "the %(count)s rightmost slot of %(row)s",
        "the %(count)s rightmost slots of %(row)s",
        count,
        row=row,
    )
    if later:
        return say(
            "After the purchases, move any cards in %(slots)s to the Bargain Bin discard, "
            "and slide the rest right.",
            slots=slots,
        )
    return say(
        "Move any cards in %(slots)s to the Bargain Bin discard, and slide the rest right.",
        slots=slots,
    )


def _setting_up(state: State, referee: Referee) -> Iterator[Words]:
    edition, count, names = state.edition, state.for_count, state.names
    yield say(
        "Lay out both boards on the side for %(side)s players, and "
        "cover every row that needs more than %(players)s.",
        side="2–3" if len(names) <= 3 else "4–6",
        players=len(names),
    )
    yield say(
        "Shuffle the comics of %(publishers)s together: the Supply.",
        publishers=cards.publishers_in_words(state),
    )
    yield say(
        "Deal face down: %(swag)s to Swag, %(preview)s to Sneak Preview and %(bin)s to the "
        "Bargain Bin.",
        swag=edition.swag_cards,
        preview=edition.sneak_preview_cards,
        bin=count.bargain_bin,
    )
    for side in SIDES:
        closed = side == "loose" and count.closed_loose_slots
        fill = say("Fill %(row)s face up from the Supply.", row=ROW_NAMES[side])
        yield joined((fill, say("Its leftmost slot stays empty all game.") if closed else ""))
    yield say("Lay out %(count)s superpowers.", count=count.superpowers)
    slabs = listed(starred(slab, declaring.slabs_assumed(state)) for slab in state.slabs)
    yield say("Stack the slabs, highest on top: %(slabs)s.", slabs=slabs)
    dealt = [f"{x.card} ({x.publisher})" if x.publisher else x.card for x in state.setup.endgame]
    if dealt:
        yield say("Lay out the endgame cards: %(cards)s.", cards=listed(dealt))
    yield turn_order(state, referee)
    cash = starred(edition.allowance, edition.assumed("allowance"))
    yield say(
        "Everybody has %(cubes)s time cubes and %(cash)s.", cubes=edition.time_cubes, cash=cash
    )
    for seat, cubes, extra in zip(referee.order, count.forfeits, count.extra_money, strict=True):
        if cubes:
            yield say_count(
                "%(name)s sets %(count)s cube aside until day 2.",
                "%(name)s sets %(count)s cubes aside until day 2.",
                cubes,
                name=names[seat],
            )
        if extra:
            place = ("player_counts", PLAYERS.index(len(names)), "extra_money")
            more = starred(extra, edition.assumed(*place, referee.order.index(seat)))
            yield say("%(name)s has %(cash)s more for starting late.", name=names[seat], cash=more)


def turn_order(state: State, referee: Referee) -> Words:
    return say("Turn order: %(names)s.", names=listed(state.names[seat] for seat in referee.order))


def _drafting(state: State) -> list[Words]:
    draft = state.edition.draft
    return [
        say("Deal %(count)s comics to everybody from the Supply.", count=draft.hand),
        say(
            "Keep one face down as loose and pass the rest left, until you have %(count)s.",
            count=draft.loose,
        ),
        say("Go on the same way, until you also have %(count)s bagged.", count=draft.bagged),
        say("Put what is left of each hand on the Bargain Bin discard."),
    ]


def _cleaning_up(state: State) -> Iterator[Words]:
    """Read off a rehearsal of the clean-up, so the list can't disagree with the count."""
    rehearsal = Play(state, EndDay())
    days.clean_up(rehearsal)
    yield say("Take back your time cubes.")
    deals: Words = ""
    for event in rehearsal.events:
        match event:
            case e.CardsMoved("supply_discard" | "bin_discard" as source, target) if target:
                deals = _then(
                    deals, say("shuffle the %(pile)s into a new pile", pile=PILE_NAMES[source])
                )
            case e.CardsMoved(source, target, count) if source:
                deal = say("deal %(count)s from the %(pile)s", count=count, pile=PILE_NAMES[source])
                if source == "preview":
                    deal = say("deal %(count)s from Sneak Preview", count=count)
                deals = _then(deals, deal)
                if target == "preview":
                    yield say("Under Sneak Preview, face down: %(deals)s.", deals=deals)
                elif target:
                    yield say("Onto Swag, face down: %(deals)s.", deals=deals)
                deals = "" if target else deals
            case e.RowChanged(row):
                yield say(
                    "%(row)s, from right to left: %(deals)s.", row=ROW_NAMES[row], deals=deals
                )
                deals = ""
    if rehearsal.referee.supply_ran_out:
        yield say("That empties the Supply and its discard, and ends the game.")


def _then(first: Words, second: Words) -> Words:
    return say("%(first)s, then %(second)s", first=first, second=second) if first else second
