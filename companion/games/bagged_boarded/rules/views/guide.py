"""What the table should do now, in words: the headline, the checklist, and each allowance."""

from companion.engine.seats import Seat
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
from companion.games.bagged_boarded.rules.wording import PILE_NAMES, ROW_NAMES, counted, listed

ENDINGS = {
    "last_day": "The last day is over.",
    "supply": "The Supply has run out.",
    "host": "The host has ended the game.",
}

_STAGES = {
    "setup": "Set up the table",
    "draft": "The draft",
    "claiming": "Place time cubes",
    "cleanup": "Clean-up",
}

# What to do with the cardboard, for a table that hasn't read the rules.
_HOW: dict[Action | None, str] = {
    Action.SELL: f"A sold comic fills the rightmost gap in {ROW_NAMES['loose']}. With no gap, "
    "discard the rightmost card, slide the rest right and put it on the left.",
    Action.SNEAK_PREVIEW: "What you buy is bagged.",
    Action.AUTOGRAPH: "A signed comic stays bagged, and lies face up.",
    Action.GRADE: "The top slab goes on one of your sets, and closes it for good.",
    Action.BAG_AND_BOARD: "Move loose comics to your bagged pile, face down.",
    Action.DISPLAY: "Lay out bagged comics. A set is three or more that all show one hero.",
}


def headline(state: State) -> str:
    if state.ending:
        return "Final score" if declaring.is_over(state) else "Show what you have"
    if state.referee is None:
        return "The last day" if days.is_last_day(state) else f"Day {state.day}"
    if action := state.referee.action:
        return state.edition.space(action).name
    return _STAGES[state.referee.stage]


def to_do(state: State, seat: Seat) -> list[str]:
    """What the game is waiting for from this player."""
    if state.ending:
        parts = [declaring.PART_NAMES[part] for part in declaring.due(state, seat)]
        return [f"Declare {listed(parts)}"] if parts else []
    jobs = [
        f"Keep {each.hero}'s superpower, or sell it for "
        f"{superpower_price(state.edition, each.price)}"
        for each in state.earned
        if each.seat == seat
    ]
    if running := state.players[seat].running:
        job = f"sign up to {running.left}" if running.effect == "sign" else "sell at full value"
        jobs.append(f"{running.name}: {job}")
    if over := bagging.over_limit(state, seat):
        jobs.append(f"Unbag {over}, down to {state.edition.bag_limit}")
    referee = state.referee
    if referee and referee.stage == "claiming" and referee.turn == seat:
        jobs.append(f"Claim a row, boost, or both: {counted(referee.cubes[seat], 'cube')} left")
    jobs += (allowance(state, task) for task in tasks.ready(state) if task.seat == seat)
    return jobs


def allowance(state: State, task: Task) -> str:
    assert state.referee is not None
    action, left = task.action, task.left
    if side := tasks.ROW_OF.get(action):
        card = state.watched and state.row(side)[task.row]
        comic = cards.title(state, card) if card else f"the comic in slot {task.row + 1}"
        return f"Buy {comic} at {'half' if side == 'loose' else 'full'} value, or pass"
    if action in DRAWS_FROM:
        drawn = task.to_draw or state.referee.hands[task.seat].drawn
        each = fixed_price(state.edition, action).starred
        return f"Draw {drawn}, buy up to {left} at {each}, discard the rest"
    if action is Action.SNEAK_PREVIEW:
        each = fixed_price(state.edition, action).starred
        return f"See the {left} cards, buy any at {each}, put the rest back in any order"
    return {
        Action.SWAG: "Take the whole pile, bagged",
        Action.SELL: f"Sell up to {left}",
        Action.AUTOGRAPH: f"Sign up to {counted(left, 'bagged comic')}",
        Action.GRADE: f"Grade one set{', with no fee' if task.no_fee else ''}",
        Action.BAG_AND_BOARD: f"Bag up to {left}",
        Action.DISPLAY: f"Display up to {left}",
    }[action]


def checklist(state: State) -> list[str]:
    """The dealer's jobs, in order."""
    referee = state.referee
    if state.ending:
        return []
    if referee is None:
        unfilled = [s for s in SIDES if state.refilling and rows.gaps(state, s)]
        return [f"Fill {ROW_NAMES[side]} from right to left." for side in unfilled]
    if referee.stage == "setup":
        return _setting_up(state, referee)
    if referee.stage == "draft":
        return _drafting(state)
    if referee.stage == "cleanup":
        return _cleaning_up(state)
    side = tasks.ROW_OF.get(referee.action)
    if side and upkeep.sink_is_due(state, side):
        slots = counted(state.edition.reserve.sinking_slots, "rightmost slot")
        return [
            f"{'After the purchases, move' if referee.tasks else 'Move'} any cards in the "
            f"{slots} of {ROW_NAMES[side]} to the Bargain Bin discard, and slide the rest right."
        ]
    if pile := DRAWS_FROM.get(referee.action):
        then = " With neither, draw the rest from the Supply." if pile == "bin" else ""
        return [
            f"What you buy is {'loose' if pile == 'bin' else 'bagged'}.",
            f"If the {PILE_NAMES[pile]} runs out, shuffle its discard and draw on.{then}",
        ]
    return [_HOW[referee.action]] if referee.action in _HOW else []


def _setting_up(state: State, referee: Referee) -> list[str]:
    edition, count, names = state.edition, state.for_count, state.names
    skip = " Its leftmost slot stays empty all game." if count.closed_loose_slots else ""
    slabs = listed(starred(slab, declaring.slabs_assumed(state)) for slab in state.slabs)
    dealt = [f"{x.card} ({x.publisher})" if x.publisher else x.card for x in state.setup.endgame]
    allowance = starred(edition.allowance, edition.assumed("allowance"))
    lines = [
        f"Lay out both boards on the side for {'2–3' if len(names) <= 3 else '4–6'} players, and "
        f"cover every row that needs more than {len(names)}.",
        f"Shuffle the comics of {listed(state.setup.publishers)} together: the Supply.",
        f"Deal face down: {edition.swag_cards} to Swag, {edition.sneak_preview_cards} to Sneak "
        f"Preview and {count.bargain_bin} to the Bargain Bin.",
        f"Fill {ROW_NAMES['loose']} face up from the Supply.{skip}",
        f"Fill {ROW_NAMES['bagged']} face up from the Supply.",
        f"Lay out {count.superpowers} superpowers.",
        f"Stack the slabs, highest on top: {slabs}.",
        f"Lay out the endgame cards: {listed(dealt)}." if dealt else "",
        f"Turn order: {listed(names[seat] for seat in referee.order)}.",
        f"Everybody has {edition.time_cubes} time cubes and {allowance}.",
    ]
    for seat, cubes, extra in zip(referee.order, count.forfeits, count.extra_money, strict=True):
        if cubes:
            lines.append(f"{names[seat]} sets {counted(cubes, 'cube')} aside until day 2.")
        if extra:
            place = ("player_counts", PLAYERS.index(len(names)), "extra_money")
            more = starred(extra, edition.assumed(*place, referee.order.index(seat)))
            lines.append(f"{names[seat]} has {more} more for starting late.")
    return [line for line in lines if line]


def _drafting(state: State) -> list[str]:
    draft = state.edition.draft
    return [
        f"Deal {draft.hand} comics to everybody from the Supply.",
        f"Keep one face down as loose and pass the rest left, until you have {draft.loose}.",
        f"Go on the same way, until you also have {draft.bagged} bagged.",
        "Put what is left of each hand on the Bargain Bin discard.",
    ]


def _cleaning_up(state: State) -> list[str]:
    """Read off a rehearsal of the clean-up, so the list can't disagree with the count."""
    rehearsal = Play(state, EndDay())
    days.clean_up(rehearsal)
    lines, deals = ["Take back your time cubes."], []
    for event in rehearsal.events:
        match event:
            case e.CardsMoved("supply_discard" | "bin_discard" as source, target) if target:
                deals.append(f"shuffle the {PILE_NAMES[source]} into a new pile")
            case e.CardsMoved(source, target, count) if source:
                deals.append(f"deal {count} from {_the(PILE_NAMES[source])}")
                if target:
                    where = "Under Sneak Preview" if target == "preview" else "Onto Swag"
                    lines.append(f"{where}, face down: {', then '.join(deals)}.")
                    deals = []
            case e.RowChanged(row):
                lines.append(f"{ROW_NAMES[row]}, from right to left: {', then '.join(deals)}.")
                deals = []
    if rehearsal.referee.supply_ran_out:
        lines.append("The Supply can't fill everything, and that ends the game.")
    return lines


def _the(pile: str) -> str:
    return pile if pile == PILE_NAMES["preview"] else f"the {pile}"
