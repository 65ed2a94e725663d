"""What Bag or Basket? tells of itself afterwards."""

from msgspec.structs import asdict

from companion.engine.recap import Recap, Standing, ranks
from companion.engine.seats import Level, Seat
from companion.engine.typed_files import Misfit
from companion.engine.words import Words, joined, say, say_count
from companion.games.bag_or_basket.edition.facts import dollars
from companion.games.bag_or_basket.model.state import State, Tally
from companion.games.bag_or_basket.rules.progress import adds_up
from companion.games.bag_or_basket.rules.setup import StoreSetup
from companion.games.bag_or_basket.rules.views.charts import charts


def _standings(state: State) -> list[Standing]:
    """The winners, then those still in the store, then the barred; each by goods, then cash."""
    tallies = [_tally(state, seat) for seat in range(len(state.players))]
    merits = [
        (2,) if seat in state.winners else (seat in state.in_store, *_haul(tally))
        for seat, tally in enumerate(tallies)
    ]
    standings = []
    for seat, (rank, tally) in enumerate(zip(ranks(merits), tallies, strict=True)):
        facts: list[Words] = []
        feats: dict[str, int] = {}
        if tally:
            facts.append(
                say_count(
                    "%(count)s good, %(stolen)s stolen",
                    "%(count)s goods, %(stolen)s stolen",
                    tally.goods,
                    stolen=tally.stolen,
                )
            )
            feats = {str(say("Most stolen")): tally.stolen, str(say("Most on special")): tally.half}
        if seat not in state.in_store:
            facts.append(say("left early") if seat in state.left else say("barred"))
        if state.came_after(seat):
            facts.append(say("joined late"))
        standings.append(Standing(rank, tally.goods if tally else None, joined(facts, ", "), feats))
    return standings


def _tally(state: State, seat: Seat) -> Tally | None:
    if state.books:
        return state.books[seat].tally
    claimed = dict(state.claims).get(seat)
    return claimed if claimed and adds_up(state.edition, claimed) else None


def _haul(tally: Tally | None) -> tuple[int, int]:
    return (tally.goods, tally.cash) if tally else (0, 0)


def _secrets(state: State, seat: Seat) -> dict[Words, Words]:
    if not state.books:
        return {}
    book, camera = state.books[seat], state.camera
    stolen = sorted(book.handbag)
    bought = sorted(mark.stand for mark in book.marks if mark.stand not in stolen)
    secrets: dict[Words, Words] = {
        say("Cash"): dollars(book.cash),
        say("Handbag"): ", ".join(map(str, stolen)) or say("empty"),
        say("Basket"): ", ".join(map(str, bought)) or say("empty"),
    }
    if camera and camera.shopper == seat and camera.disc:
        secrets[say("The disc shown")] = state.edition.stand(camera.disc).label
    return secrets


def _house_rules(setup: StoreSetup) -> dict[str, bool]:
    real_discs = setup.real_discs and setup.seating.level is Level.REFEREE
    return {"real_discs": real_discs, **asdict(setup.edition.switches)}


def _check_setup(setup: StoreSetup) -> None:
    if setup.real_discs and setup.seating.bots:
        raise Misfit(("real_discs",), say("Bots can't handle real discs."))


RECAP: Recap[State, StoreSetup] = Recap(
    round_name=say("throw"),
    rounds=lambda count: say_count("%(count)s throw", "%(count)s throws", count),
    round=lambda state: state.throw,
    standings=_standings,
    charts=charts,
    secrets=_secrets,
    house_rules=_house_rules,
    check_setup=_check_setup,
)
