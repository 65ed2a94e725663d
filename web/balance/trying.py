"""“Try it”: bots play editions side by side, or one with a setting swept."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request, url_for

from companion.engine.editions.form import fact_at
from companion.engine.errors import BadInput
from companion.plugin import Plugin
from companion.storage.journal import Journal
from companion.storage.owners_editions import EditionStore
from companion.virtual.balance import summary
from companion.virtual.balance.comparison import compared
from companion.virtual.balance.playtests import pace, playtests
from companion.virtual.simulation import Simulation
from web import plots
from web.balance.choices import SWEEPS, asked_for, settings_of
from web.balance.curves import curves
from web.balance.report import report_html
from web.balance.trial import Trial
from web.features import Feature
from web.serving.bodies import attachment

GAMES = (30, 200, 1000)
"""For each variant: a glance, the usual, and enough to know a share within 3 points."""


def feature(journal: Journal, data: Path, plugin_called: Callable[[str], Plugin]) -> Feature:
    """`plugin_called` is sent to other processes, so it is a module's own function."""
    pages, store = Blueprint("trying", __name__, url_prefix="/try/<game_id>"), EditionStore(data)
    trials: dict[str, tuple[Trial, dict[str, list[str]]]] = {}
    starting = threading.Lock()

    def plugin_of(game_id: str) -> Plugin:
        return plugin_called(game_id) if game_id in journal.installed else abort(404)

    @pages.get("")
    def page(game_id: str) -> str:
        game = plugin_of(game_id).game
        edition, (trial, asked) = store.in_use(game), trials.get(game_id, (None, {}))
        return render_template(
            "balance/trying.html",
            game=game,
            edition=edition,
            on_offer=store.on_offer(game),
            settings=settings_of(game, edition),
            fact_at=fact_at,
            asked=asked,
            results=results(game_id) if trial else "",
            GAMES=GAMES,
            SWEEPS=SWEEPS,
        )

    @pages.post("")
    def start(game_id: str) -> dict[str, str]:
        plugin, form = plugin_of(game_id), request.form
        game, games = plugin.game, form.get("games", GAMES[1], type=int)
        if not 1 <= games <= GAMES[-1]:
            raise BadInput.say("Bots play from 1 to %(most)s games of each.", most=GAMES[-1])
        keys = dict.fromkeys(form.getlist("edition"))
        editions = [store.offered(game, key).edition for key in keys]
        played = playtests(journal, plugin)
        base = Simulation(
            partial(plugin_called, game_id),
            game.players[0],
            edition=store.in_use(game),
            mix=plugin.study.mix,
            pace=pace(plugin, played),
        )
        variants = list(asked_for(form, base, editions))
        with starting:
            for trial, _ in trials.values():
                trial.stop()
            trials[game_id] = Trial(variants, games, played), form.to_dict(flat=False)
        return {"go": url_for(".page", game_id=game_id)}

    @pages.post("/stop")
    def stop(game_id: str) -> dict[str, str]:
        if game_id in trials:
            trials[game_id][0].stop()
        return {"go": url_for(".page", game_id=game_id)}

    @pages.get("/results")
    def results(game_id: str) -> str:
        game, (trial, _) = plugin_of(game_id).game, trials.get(game_id) or abort(404)
        first = trial.variants[0].simulation
        settings = settings_of(game, first.edition)
        with trial.lock:
            running, done, comparison = trial.running, trial.done, list(compared(trial.variants))
        return render_template(
            "balance/results.html",
            game=game,
            trial=trial,
            running=running,
            done=done,
            comparison=comparison,
            swept=[settings[key].label for key in first.settings if key in settings],
            plots=plots,
            curves=curves,
            words=summary,
        )

    @pages.get("/report/<int:number>")
    def report(game_id: str, number: int) -> Response:
        trial, _ = trials.get(game_id) or abort(404)
        if number >= len(trial.variants) or not trial.variants[number].findings.games:
            abort(404)
        with trial.lock:
            page = report_html(trial.variants[number], trial.played, "")
        return attachment(page.encode(), f"{game_id}-{number + 1}.html")

    return Feature(pages)
