"""Pig's points, counted again from what the virtual hands did."""


def recount(people):
    players = len(people.setup.seating.players)
    turns = [[]]
    for act in people.acts:
        turns[-1].append(getattr(act, "face", "hold"))
        if turns[-1][-1] in (1, "hold"):
            turns.append([])
    points = [sum(turn[:-1]) if turn[-1:] == ["hold"] else 0 for turn in turns]
    return [sum(points[seat::players]) for seat in range(players)]


def check_step(people, state):
    assert list(state.banked) == recount(people)


def check_end(people, state):
    *others, best = sorted(recount(people))
    assert state.over
    assert best >= 30 > max(others)
