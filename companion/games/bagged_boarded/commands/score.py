"""`companion score`: the final score of a game that was typed up as a score sheet."""

from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.cli.common import data_option, json_option, print_json
from companion.engine.money import format_money
from companion.games.bagged_boarded.rules.ending.score_sheet import read_sheet
from companion.games.bagged_boarded.rules.ending.scoring import (
    PARTS,
    FinalScore,
    PlayerScore,
    final_score,
)
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.editions import owners_edition
from companion.storage.files import read_toml


@click.command()
@click.argument("sheet", type=click.Path(path_type=Path, readable=False))
@data_option
@json_option
def score(sheet: Path, data: Path, as_json: bool) -> None:
    """Score a finished game of Bagged & Boarded from SHEET, a TOML file like this one.

    \b
      [[players]]
      name = "Ana"
      cash = 0.35
      bagged = ["Wander Woman 2", "The Troll 5 signed"]
      [[players.sets]]
      hero = "Bicyclops"
      issues = [1, 2, 6]
      signed = [2]
      slab = 1.00
    """
    edition = owners_edition(data, GAME)
    typed = read_sheet(read_toml(sheet), edition)
    result = final_score(edition, typed.players, typed.dealt)
    if as_json:
        players = [player.summary() for player in result.players]
        print_json(
            {
                "players": players,
                "winners": result.winners,
                "hero_values": result.hero_values,
                "assumed": result.assumed,
            }
        )
    else:
        _print(result)


def _print(result: FinalScore) -> None:
    # Names are people's own text, so Rich must not read markup or emoji codes in them.
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(_table(result))
    if result.caveat:
        console.print(f"* {result.caveat} Put them right under “Check your box”, on the tablet.")
    console.print(result.verdict, style="bold", soft_wrap=True)


def _table(result: FinalScore) -> Table:
    table = Table(box=box.HORIZONTALS, show_header=False, show_edge=False, pad_edge=False)
    for justify in ("left", "left", "right", "left"):
        table.add_column(justify=justify, overflow="fold")
    for player in sorted(result.players, key=lambda each: -each.total):
        _add_player(table, player)
    return table


def _add_player(table: Table, player: PlayerScore) -> None:
    table.add_row(Text(player.name), "", format_money(player.total), style="bold")
    for item in player.items:
        detail = f"{item.what}: {item.why}" if item.why else ""
        star = "*" if item.assumed else ""
        table.add_row(f"  {PARTS[item.part]}", Text(detail), format_money(item.cents), star)
    table.add_section()
