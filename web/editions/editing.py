"""The editor: an edition at a glance, and a page for each of its sections."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, abort, g, render_template, request, url_for
from msgspec import structs

from companion.engine.editions import BaseEdition, Mark, check_edition
from companion.engine.editions.form import Field, Part, Section, fact_at
from companion.engine.errors import BadInput
from companion.engine.game import AnyGame, Games
from companion.engine.names import quoted
from companion.engine.words import Words, say
from companion.storage.owners_editions import EditionStore
from web.editions import form
from web.editions.fields import from_text

ASSUMED = "assumed"
_NAME = Field(("name",), say("Name"), "name")


def game_called(game_id: str) -> AnyGame:
    games: Games = g.games
    return games.get(game_id) or abort(404)


def add_routes(pages: Blueprint, store: EditionStore) -> None:
    def in_use_or_why_not(game: AnyGame) -> tuple[Any, Words]:
        try:
            return store.in_use(game), ""
        except BadInput as error:
            return None, error.reason

    @pages.get("")
    def listing() -> str:
        games = [(game, *in_use_or_why_not(game)) for game in g.games.values()]
        return render_template("editions/listing.html", games=games)

    @pages.get("/<game_id>")
    def overview(game_id: str) -> str:
        game, live = game_called(game_id), g.snapshot.live
        edition, problem = in_use_or_why_not(game)
        sections = _sections(game, edition) if edition else ()
        return render_template(
            "editions/overview.html",
            game=game,
            edition=edition,
            problem=problem,
            fact_at=fact_at,
            sections=[(each, len(_assumed_in(edition, each).parts)) for each in sections],
            on_offer=store.on_offer(game),
            being_played=live and live.game is game and not live.status.over,
        )

    @pages.post("/<game_id>/name")
    def rename(game_id: str) -> dict[str, str]:
        game = game_called(game_id)

        def renamed(old: BaseEdition) -> BaseEdition:
            with form.pointed_out([Part(say("This edition"), (_NAME,))]):
                new = structs.replace(old, name=from_text(_NAME, request.form.get("name", "")))
                check_edition(new)
            if new.name.casefold() != old.name.casefold() and store.is_taken(game, new.name):
                raise BadInput.say("Another edition is called %(name)s.", name=quoted(new.name))
            return new

        store.revise(game, renamed)
        return {"go": url_for(".overview", game_id=game_id)}

    @pages.get("/<game_id>/edit/<section_id>")
    def section(game_id: str, section_id: str) -> str:
        game = game_called(game_id)
        edition = store.in_use(game)
        sections = _sections(game, edition)
        if section_id == ASSUMED and sections:
            shown = [x for each in sections if (x := _assumed_in(edition, each)).parts]
            title: Words = say("Still assumed")
            following = None
        else:
            shown = [each for each in sections if each.id == section_id] or abort(404)
            title, following = shown[0].title, _after(sections, section_id)
        return form.render(
            "editions/section.html", game, edition, shown, title=title, following=following
        )

    @pages.post("/<game_id>/edit/<section_id>")
    def save(game_id: str, section_id: str) -> dict[str, str]:
        game = game_called(game_id)
        if game.editor is None:
            abort(404)
        store.revise(game, partial(form.edited, game))
        if following := request.form.get("then"):
            return form.saved(url_for(".section", game_id=game_id, section_id=following))
        return form.saved(url_for(".overview", game_id=game_id))


def _sections(game: AnyGame, edition: BaseEdition) -> Sequence[Section]:
    return game.editor.sections(edition) if game.editor else ()


def _assumed_in(edition: BaseEdition, section: Section) -> Section:
    parts = (part for part in section.parts if edition.overall(*part.places) is Mark.ASSUMED)
    return replace(section, parts=tuple(parts))


def _after(sections: Sequence[Section], section_id: str) -> Section | None:
    later = sections[[each.id for each in sections].index(section_id) + 1 :]
    return later[0] if later else None
