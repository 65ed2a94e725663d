"""“Fix a number”: the edition of the game on the table, put right as a correction."""

from collections.abc import Sequence
from functools import partial

from flask import Blueprint, request, url_for

from companion.engine.editions import BaseEdition, E, Mark, check_edition
from companion.engine.editions.fixes import EditionFixed, Fact, FixEdition, explained, with_facts
from companion.engine.editions.form import Part, Section, fact_at
from companion.engine.errors import BadInput, Refusal
from companion.engine.typed_files import Misfit, dotted, undotted
from companion.engine.words import joined, say
from companion.storage.owners_editions import EditionStore
from companion.table.snapshot import LiveGame
from companion.table.table import Table
from web.access import visitor
from web.api.play import receipt_for
from web.asking import asks_first
from web.editions import form
from web.menus import as_json
from web.pages.dashboard import live_game


def add_routes(pages: Blueprint, store: EditionStore, table: Table) -> None:
    @pages.get("/fix")
    def fix() -> str:
        live = live_game()
        parts, edition = _fixable(live), _edition(live)
        assumed = tuple(part for part in parts if edition.overall(*part.places) is Mark.ASSUMED)
        sections = (
            Section("assumed", say("Still assumed"), assumed),
            Section("others", say("The others"), tuple(x for x in parts if x not in assumed)),
        )
        earlier = {fact.place for fact in _not_kept(live, store)}
        fixed = [part.title for part in parts if earlier.intersection(map(dotted, part.places))]
        return form.render("editions/fix.html", live.game, edition, sections, fixed=fixed)

    @pages.post("/fix")
    def save_fix() -> dict[str, str]:
        back = {"go": url_for("dashboard.table")}
        receipt = receipt_for(request.form.get("id"), as_json(list(request.form.lists())))
        if table.journal.has_receipt(receipt):
            return back
        live = live_game(request.form.get("game", ""))
        parts, edition = _fixable(live), _edition(live)
        with form.pointed_out(parts):
            facts = form.typed_facts(edition, parts)
        earlier = _not_kept(live, store) if "keep" in request.form else []
        keep = partial(kept, edition, parts, earlier + facts) if "keep" in request.form else None
        if keep:
            # A rehearsal, so that a refusal leaves both the game and the file as they are.
            keep(store.in_use(live.game))
        if facts or not earlier:
            table.submit(FixEdition(tuple(facts)), visitor().sender, receipt, ask=asks_first())
        try:
            if keep:
                store.revise(live.game, keep)
        except BadInput as error:
            why = say("This game has the fix, but later games won't. %(why)s", why=error.reason)
            raise BadInput(why) from None
        return form.saved(back["go"])


def _fixable(live: LiveGame) -> Sequence[Part]:
    if live.game.editor is None:
        raise Refusal.say(
            "%(game)s has no numbers that can be fixed during a game.", game=live.game.title
        )
    if live.status.over:
        raise Refusal.say("The game is over, and keeps its numbers. Undo to go back into it.")
    return live.game.editor.fixable(live.state)


def _not_kept(live: LiveGame, store: EditionStore) -> list[Fact]:
    """What has been fixed in this game so far, and isn't so in the edition in use."""
    fixes = (
        fact
        for entry in reversed(list(live.head.and_earlier()))
        for event in entry.events
        if isinstance(event, EditionFixed)
        for fact in event.facts
    )
    latest = {fact.place: fact for fact in fixes}
    try:
        own = store.in_use(live.game)
    except BadInput:
        return []
    return [fact for fact in latest.values() if not _has(own, fact)]


def _has(edition: BaseEdition, fact: Fact) -> bool:
    place = undotted(fact.place)
    try:
        same = bool(Fact.of(edition, place).value == fact.value)
    except IndexError:
        return True  # It has no such card, so there is nothing to keep.
    return same and (fact.assumed or edition.overall(place) is Mark.CHECKED)


def _edition(live: LiveGame) -> BaseEdition:
    edition: BaseEdition = live.view(None).edition
    return edition


def kept(played: BaseEdition, parts: Sequence[Part], facts: Sequence[Fact], own: E) -> E:
    """The edition in use may have been changed, or swapped, since this game began."""
    no = say("That doesn't fit the edition in use now, so it can only be for this game.")
    if any(_names_above(own, fact) != _names_above(played, fact) for fact in facts):
        raise Refusal(no)
    try:
        fixed = with_facts(own, facts)
        check_edition(fixed)
    except Misfit as error:
        raise Refusal(joined([no, explained(parts, error)])) from None
    return fixed


def _names_above(edition: BaseEdition, fact: Fact) -> list[str] | None:
    """Of the cards that a fact is printed on, since another may have taken their position."""
    place = undotted(fact.place)
    above = (place[:depth] for depth in range(1, len(place)) if isinstance(place[depth - 1], int))
    try:
        tables = [fact_at(edition, each) for each in above]
    except IndexError:
        return None
    return [getattr(each, "name", "") for each in tables]
