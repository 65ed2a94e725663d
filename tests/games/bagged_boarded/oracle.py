"""Holds the engine's books to the true cardboard, and recounts the score from the printed rules."""

from collections import Counter

from companion.engine.seats import Viewer
from companion.games.bagged_boarded.rules.game import GAME

SETS = {3: 100, 4: 150, 5: 250, 6: 400, 7: 600, 8: 850}
VALUES = {0: 10, 1: 10, 2: 10, 3: 20, 4: 30, 5: 40, 6: 50, 7: 60, 8: 70}


def check_step(people, state):
    """Returns whether there was anything to compare: not while a move is half reported."""
    assert state.cash is None or min(state.cash) >= 0
    if people.has_more_to_say(state):
        return False
    table = people.table
    lying = [card for cards in (*table.piles.values(), *table.rows.values()) for card in cards]
    for board in table.boards:
        lying += [*board.loose, *board.bagged, *board.drawn]
        lying += [card for cards in board.sets.values() for card in cards]
    assert sorted(filter(None, lying)) == sorted(table.cards)
    for seat, (player, board) in enumerate(zip(state.players, table.boards, strict=True)):
        assert {s.hero: {c.card for c in s.comics} for s in player.sets} == {
            hero: set(cards) for hero, cards in board.sets.items()
        }
        assert state.cash is None or state.cash[seat] == board.coins
        assert set(player.bagged) <= set(board.bagged)
        assert set(player.loose) == table.signed.intersection(board.loose)
    _check_tokens(table, state)
    if state.watched:
        assert state.rows == table.picture()
    if state.referee:
        _check_counts(table, state)
    return True


def _check_tokens(table, state):
    """With real coins they may be untold until the score, but what is told is true."""
    signed = {card for card, at in state.owned.items() if at.signed}
    slabs = {(n, s.hero, s.slab) for n, p in enumerate(state.players) for s in p.sets if s.slab}
    true = {(n, *slab) for n, board in enumerate(table.boards) for slab in board.slabs.items()}
    assert signed <= table.signed
    assert slabs <= true
    if state.cash or GAME.status(state).over:
        assert (signed, slabs, list(state.slabs)) == (table.signed, true, table.slabs)


def _check_counts(table, state):
    referee = state.referee
    for name, cards in table.piles.items():
        assert getattr(referee.piles, name) == len(cards), name
    for hand, board in zip(referee.hands, table.boards, strict=True):
        assert hand.loose == len(set(board.loose) - table.signed)
        assert hand.bagged == len(set(board.bagged) - table.signed)
        assert hand.drawn == len(board.drawn)
    assert [[bool(card) for card in row] for row in state.rows] == [
        [bool(card) for card in row] for row in table.picture()
    ]


def check_end(people, state):
    score, recount = GAME.view(state, Viewer()).score, _recount(people)
    assert [player.summary() for player in score.players] == recount
    best = max(player["total"] for player in recount)
    winners = tuple(seat for seat, player in enumerate(recount) if player["total"] == best)
    assert GAME.status(state).winners == winners


def _recount(people):
    table, setup = people.table, people.setup
    cards = setup.edition.catalogue.cards
    shown = Counter()
    for board in table.boards:
        for hero, issues in board.sets.items():
            for card in issues:
                both = setup.edition.switches.crossovers_count_for_both
                shown.update(cards[card].heroes if both else [hero])
    prizes = [
        _fan_club(table, cards, dealt.publisher)
        for dealt in setup.endgame
        if dealt.card == "Fan Club"
    ]
    players = []
    for seat, board in enumerate(table.boards):
        assert len(board.bagged) <= 8
        worth = {
            card: max(VALUES[shown[hero]] for hero in cards[card].heroes) for card in board.bagged
        }
        parts = {
            "cash": board.coins,
            "sets": sum(SETS[len(issues)] for issues in board.sets.values()),
            "autographs": 20 * sum(c in table.signed for cs in board.sets.values() for c in cs),
            "slabs": sum(board.slabs.values()),
            "bagged": sum(v * (3 if c in table.signed else 1) // 2 for c, v in worth.items()),
            "endgame": sum(paid[seat] for paid in prizes),
        }
        players.append({"name": table.names[seat], **parts, "total": sum(parts.values())})
    return players


def _fan_club(table, cards, publisher):
    counts = []
    for board in table.boards:
        own = [*board.loose, *board.bagged, *(c for cs in board.sets.values() for c in cs)]
        counts.append(sum(c in table.signed and cards[c].publisher == publisher for c in own))
    purse, paid = [120, 60], [0] * len(counts)
    for count in sorted(set(counts) - {0}, reverse=True):
        tied = [seat for seat, each in enumerate(counts) if each == count]
        share, purse = sum(purse[: len(tied)]) // len(tied), purse[len(tied) :]
        for seat in tied:
            paid[seat] = share - share % 5
    return paid
