"""After a person's tap, correction or undo: lay the cardboard out to fit the companion's game."""

from msgspec.structs import replace

from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.model.commands import SetCount
from companion.games.bagged_boarded.model.state import (
    COMMON_PILES,
    SIDES,
    UNNAMED,
    Hand,
    Pile,
    Piles,
    Referee,
    State,
)
from companion.games.bagged_boarded.rules import days
from companion.games.bagged_boarded.rules.reserve import rows
from companion.games.bagged_boarded.virtual.cardboard import Cardboard, shift


def lay_out(table: Cardboard, state: State) -> SetCount | None:
    """Returns a recount to enter, if the referee counts more cards than there are."""
    table.edition = state.edition
    _reprint(table, state)
    _gather_hidden(table, state)
    recount = None
    if state.referee:
        recount = _fit_counts(table, state, state.referee)
    else:
        _keep_piles(table, state)
    table.slabs, table.signed = list(state.slabs), {c for c, at in state.owned.items() if at.signed}
    for seat, (board, player) in enumerate(zip(table.boards, state.players, strict=True)):
        board.coins = state.cash[seat] if state.cash else board.coins
        board.sets = {each.hero: [comic.card for comic in each.comics] for each in player.sets}
        board.slabs = {each.hero: each.slab for each in player.sets if each.slab is not None}
        for side in SIDES:
            board.side(side).extend(getattr(player, side))
    return recount


def _reprint(table: Cardboard, state: State) -> None:
    """After a mend, cards that the catalogue no longer has become those that it has gained."""
    cards = [card.id for card in state.edition.catalogue.cards_of(state.setup.publishers)]
    gone = [card for card in table.cards if card not in cards]
    now = dict(zip(gone, (card for card in cards if card not in table.cards), strict=True))
    table.cards = cards
    for heap in (*_heaps(table), *(each for board in table.boards for each in board.sets.values())):
        heap[:] = [now.get(card, card) for card in heap]
    for row in table.rows.values():
        row[:] = [card and now.get(card, card) for card in row]


def _gather_hidden(table: Cardboard, state: State) -> None:
    """Take every card that the companion has face up out of the piles and hands."""
    for board in table.boards:
        board.bagged += (card for cards in board.sets.values() for card in cards)
    for cards in _heaps(table):
        cards[:] = [card for card in cards if card not in state.face_up]
    for side in SIDES:
        kept = [None if card in state.face_up else card for card in table.rows[side]]
        table.rows[side] = list(state.row(side)) if state.watched else kept
    for board, player in zip(table.boards, state.players, strict=True):
        for side in SIDES:
            if (declared := getattr(player.declared, side)) is not None:
                board.side(side)[:] = declared


def _heaps(table: Cardboard) -> list[list[CardId]]:
    hands = (cards for board in table.boards for cards in (board.loose, board.bagged, board.drawn))
    return [*hands, *table.piles.values()]


def _strays(table: Cardboard, state: State) -> list[CardId]:
    placed = state.face_up.union(*_heaps(table), *table.picture())
    return [card for card in table.cards if card not in placed]


def _keep_piles(table: Cardboard, state: State) -> None:
    table.piles["bin_discard"] += _strays(table, state)
    for board, player in zip(table.boards, state.players, strict=True):
        room = max(0, state.edition.bag_limit - len(player.bagged))
        if player.declared.bagged is None:
            shift(board.bagged[room:], board.bagged, board.loose)


def _fit_counts(table: Cardboard, state: State, referee: Referee) -> SetCount | None:
    counts: list[tuple[list[CardId], int, SetCount]] = []
    hand_piles: tuple[Pile, ...] = ("drawn", "bagged", "loose")
    for pile in hand_piles:
        for seat, board in enumerate(table.boards):
            if getattr(state.players[seat].declared, pile, None) is None:
                count = getattr(referee.hands[seat], pile)
                counts.append((getattr(board, pile), count, SetCount(pile, seat=seat)))
    for pile in reversed(COMMON_PILES):
        counts.append((table.piles[pile], getattr(referee.piles, pile), SetCount(pile)))
    for cards, count, _ in counts:
        del cards[count:]
    for side in SIDES:
        table.rows[side] = [
            wanted and card for wanted, card in zip(state.row(side), table.rows[side], strict=True)
        ]
    spare = _strays(table, state)

    def another(kept: int) -> CardId | None:
        """A stray card, or else one from a pile that is filled later."""
        later = (cards for cards, _, _ in reversed(counts[kept:]))
        return next((cards.pop() for cards in (spare, *later) if cards), None)

    for side in SIDES:
        for slot, wanted in enumerate(state.row(side)):
            if wanted == UNNAMED and table.rows[side][slot] is None:
                table.rows[side][slot] = another(0)
    recount = None
    for position, (cards, count, command) in enumerate(counts):
        while len(cards) < count and (card := another(position + 1)):
            cards.append(card)
        if len(cards) < count:
            recount = replace(command, count=len(cards))
    return recount


def true_game(table: Cardboard, state: State, was: State) -> State:
    """The companion's game as a referee with a camera would have it."""
    loose, bagged = table.picture()
    game = replace(state, rows=(loose, bagged), watched=True)
    if state.referee:
        return game
    assert was.referee is not None
    referee, day, ending = was.referee, was.day, was.ending
    unfilled = state.refilling and any(rows.gaps(game, side) for side in SIDES)
    going_on = state.day == day and not (unfilled and state.watched and referee.stage != "cleanup")
    # An end that was undone or put off: only a last day still waits for its End day.
    reprieved = (
        ending and not state.ending and not (ending == "last_day" and days.is_last_day(state))
    )
    ending = None if reprieved or not going_on else ending
    if (reprieved or not going_on) and (state.day > 1 or referee.stage not in ("setup", "draft")):
        for board in table.boards:
            shift(board.drawn, board.drawn, table.piles["supply_discard"])
        # The dealer finishes the clean-up of the day before, and the day starts afresh.
        referee = Referee(referee.order, Piles(), (), referee.cubes, stage="cleanup")
        day = state.day - 1
    hands = (
        Hand(len(table.hidden(seat, "loose")), len(table.hidden(seat, "bagged")), len(board.drawn))
        for seat, board in enumerate(table.boards)
    )
    piles = Piles(**{name: len(cards) for name, cards in table.piles.items()})
    return replace(
        game,
        cash=tuple(board.coins for board in table.boards),
        referee=replace(referee, hands=tuple(hands), piles=piles),
        day=day,
        ending=state.ending or ending,
        sunk=state.sunk if state.watched else was.sunk,
        questions=(),
        today=replace(state.today, moves=()),
        earned=tuple(each for each in state.earned if state.cash or each in was.earned),
    )
