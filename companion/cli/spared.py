"""The files beside the journal that are backed up, and how to tell that each is sound."""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from companion.devices.camera.marks import load_setup
from companion.devices.gpio import settings
from companion.engine.errors import BadInput
from companion.engine.game import AnyGame, Games
from companion.engine.words import say
from companion.storage import note_pads, private_lists
from companion.storage.databases import connect_existing, copy_database, flaw_in, version_of
from companion.storage.editions import load_edition
from companion.storage.files import check_format
from companion.storage.spares import Spared
from vision.deck import store
from vision.errors import VisionError


def _check_deck(file: Path) -> None:
    try:
        with closing(connect_existing(file)) as db:
            check_format(file, version_of(db), store.FORMAT)
            if flaw := flaw_in(db, "SELECT number FROM revision"):
                raise BadInput.say("%(file)s is damaged (%(how)s).", file=file, how=flaw)
        store.Deck(file.parent).check()
    except sqlite3.Error as error:
        reason = say("%(file)s: It can't be read (%(why)s).", file=file, why=str(error))
        raise BadInput(reason) from error
    except VisionError as error:
        raise BadInput(str(error)) from error


def _check_edition(game: AnyGame, file: Path) -> None:
    load_edition(file, game.edition_type, game.id)


DECKS = Spared(
    "decks/*/deck.sqlite",
    _check_deck,
    say("The camera goes without that deck."),
    copy=copy_database,
    missed=True,
)

_OURS = (
    DECKS,
    Spared("camera.json", load_setup, say("The camera goes without its marked rows.")),
    Spared(
        settings.FILE_NAME,
        settings.read_settings,
        say("The lamps and buttons are off until that is mended."),
        # With no file the default pins would be driven, whatever is wired to them.
        stays=True,
    ),
    Spared(
        f"{note_pads.FOLDER}/*.json",
        note_pads.read_pad,
        say("That seat goes without its notes."),
        missed=True,
        secret=True,
    ),
    Spared(
        f"{private_lists.FOLDER}/*.json",
        private_lists.read_list,
        say("That seat goes without its private list."),
        missed=True,
        secret=True,
    ),
)


def spared(games: Games) -> tuple[Spared, ...]:
    editions = (
        Spared(f"editions/{game.id}{pattern}", partial(_check_edition, game), without)
        for game in games.values()
        for pattern, without in (
            (".toml", say("New games take a shipped edition, until you choose another.")),
            ("/*.toml", say("That edition can't be chosen.")),
        )
    )
    return (*_OURS, *editions)
