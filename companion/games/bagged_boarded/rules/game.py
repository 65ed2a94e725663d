"""Bagged & Boarded, as the table sees it."""

from functools import reduce
from operator import or_

from companion.engine.game import Game, RowRules, Status
from companion.engine.patches import PatchRules
from companion.engine.seats import Level
from companion.engine.words import say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.edition.facts import GAME_ID, Edition, default_edition
from companion.games.bagged_boarded.edition.form import EDITOR
from companion.games.bagged_boarded.edition.parts import PLAYERS
from companion.games.bagged_boarded.model.commands import SetRows
from companion.games.bagged_boarded.model.events import AnyEvent
from companion.games.bagged_boarded.model.evolve import evolve
from companion.games.bagged_boarded.model.state import Setup, State
from companion.games.bagged_boarded.rules import cards, patches, setup
from companion.games.bagged_boarded.rules.correction_options import corrections
from companion.games.bagged_boarded.rules.decide import RULES, decide, options
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.private_list import LIST_RULES
from companion.games.bagged_boarded.rules.reserve.explain import explain
from companion.games.bagged_boarded.rules.views.narrate import narrate
from companion.games.bagged_boarded.rules.views.preview import PREVIEWS
from companion.games.bagged_boarded.rules.views.recap import RECAP
from companion.games.bagged_boarded.rules.views.view import view
from companion.games.bagged_boarded.rules.wording import ROW_NAMES


def status(state: State) -> Status:
    if not declaring.is_over(state):
        return Status(state.level, left=state.left)
    score = declaring.score(state)
    return Status(
        state.level, over=True, winners=score.winning_seats, assumed=score.assumed, left=state.left
    )


def _card_named(state: State, typed: str) -> CardId | None:
    card = state.edition.catalogue.find_card(typed, any_partner=True)
    return card.id if card and card.id in cards.in_play(state).cards else None


GAME = Game(
    id=GAME_ID,
    title="Bagged & Boarded",
    players=PLAYERS,
    levels={
        Level.ASSISTANT: say(
            "Prices, displays, hero values and the final score. You keep real coins. "
            "Four players: about 120 taps, or 20 with a camera."
        ),
        Level.SCOREKEEPER: say(
            "Also the bank: every chore, purchase and sale. "
            "Four players: about 270 taps, or 100 with a camera."
        ),
        Level.REFEREE: say(
            "Also runs the game: time cubes, turns, allowances and every pile. "
            "Four players: about 350 taps in all."
        ),
    },
    setup_type=Setup,
    edition_type=Edition,
    command_type=reduce(or_, RULES),
    event_type=AnyEvent,
    default_edition=default_edition,
    questions=setup.questions,
    prepare=setup.prepare,
    begin=setup.begin,
    decide=decide,
    evolve=evolve,
    options=options,
    view=view,
    corrections=corrections,
    narrate=narrate,
    status=status,
    previews=PREVIEWS,
    recap=RECAP,
    editor=EDITOR,
    list_rules=LIST_RULES,
    patch_rules=PatchRules(patches.explain),
    row_rules=RowRules(
        titles=tuple(ROW_NAMES.values()),
        rows=lambda state: state.rows if state.watched and not state.ending else None,
        cards=lambda state: tuple(cards.in_play(state).cards),
        edition=lambda state: state.edition,
        card_named=_card_named,
        explain=explain,
        adopt=lambda state, rows: SetRows(rows),
    ),
)
