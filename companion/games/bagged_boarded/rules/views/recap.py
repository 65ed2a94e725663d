"""What Bagged & Boarded tells of itself afterwards."""

from companion.engine.recap import Recap, Standing
from companion.engine.seats import Level, Seat
from companion.engine.typed_files import Misfit
from companion.engine.words import Words, joined, say, say_count
from companion.games.bagged_boarded.model.state import SIDES, Setup, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.ending import dealing, declaring
from companion.games.bagged_boarded.rules.ending.score_sheet import MOST_ENDGAME_CARDS
from companion.games.bagged_boarded.rules.prices import starred
from companion.games.bagged_boarded.rules.views.charts import charts

_LISTED_AS = {"loose": say("Listed as loose"), "bagged": say("Listed as bagged")}


def _standings(state: State) -> list[Standing]:
    final = declaring.score(state)
    standings: list[Standing] = []
    for rank, score, player in zip(final.ranks, final.players, state.players, strict=True):
        sizes = [len(each.comics) for each in player.sets]
        feats = {str(say("Most sets")): len(sizes), str(say("Largest set")): max(sizes, default=0)}
        gone = say("left early") if len(standings) in state.left else ""
        text = joined([starred(score.total, score.assumed), gone], ", ")
        standings.append(Standing(rank, score.total, text, feats, score.assumed))
    return standings


def _secrets(state: State, seat: Seat) -> dict[Words, Words]:
    lists = {
        side: [cards.title(state, card) for card in state.listed(seat, side)] for side in SIDES
    }
    return {_LISTED_AS[side]: ", ".join(titles) for side, titles in lists.items() if titles}


def _house_rules(setup: Setup) -> dict[str, str]:
    return {"crossovers": "both" if setup.edition.switches.crossovers_count_for_both else "one"}


def _check_setup(setup: Setup) -> None:
    edition, count = setup.edition, len(setup.seating.players)
    if sorted(setup.order) != list(range(count)):
        raise Misfit(("order",), say("The turn order has each seat once."))
    needed = edition.for_players(count).publishers
    known = set(setup.publishers) & set(edition.catalogue.publishers)
    least = 0 if setup.learning and setup.seating.level is not Level.REFEREE else needed
    if not least <= len(setup.publishers) == len(known) <= needed:
        raise Misfit(
            ("publishers",),
            say(
                "%(count)s players use %(needed)s of the edition's publishers.",
                count=count,
                needed=needed,
            ),
        )
    if len(setup.endgame) > MOST_ENDGAME_CARDS:
        raise Misfit(
            ("endgame",), say("A game has at most %(most)s endgame cards.", most=MOST_ENDGAME_CARDS)
        )
    for position, dealt in enumerate(setup.endgame):
        if dealt not in dealing.dealable(setup):
            raise Misfit(("endgame", position), say("That card can't be dealt in this game."))


RECAP: Recap[State, Setup] = Recap(
    round_name=say("day"),
    rounds=lambda count: say_count("%(count)s day", "%(count)s days", count),
    round=lambda state: state.day,
    first_player=lambda setup: setup.order[0],
    scores_are_money=True,
    standings=_standings,
    caveat=lambda state: declaring.score(state).caveat,
    charts=charts,
    secrets=_secrets,
    house_rules=_house_rules,
    check_setup=_check_setup,
)
