"""The files beside the journal that are backed up, and how to check and to merge each."""

from contextlib import closing
from functools import partial
from pathlib import Path

from companion.devices import chosen
from companion.devices.camera.zones.marks import load_setup
from companion.devices.dice import paired
from companion.devices.gpio import settings
from companion.engine.errors import BadInput
from companion.engine.game import AnyGame, Games
from companion.engine.words import say
from companion.storage import note_pads, private_lists
from companion.storage.databases import connect_existing, copy_database, flaw_in, version_of
from companion.storage.editions import load_edition
from companion.storage.files import check_format, reading, write_whole
from companion.storage.owners_editions import EditionStore
from companion.storage.recovery.spares import Merged, Spared
from vision.deck import store
from vision.errors import VisionError


def _check_deck(file: Path) -> None:
    try:
        with reading(file), closing(connect_existing(file)) as db:
            check_format(file, version_of(db), store.FORMAT)
            if flaw := flaw_in(db, "SELECT number FROM revision"):
                raise BadInput.say("%(file)s is damaged (%(how)s).", file=file, how=flaw)
        store.Deck(file.parent).check()
    except VisionError as error:
        raise BadInput(str(error)) from error


def _check_edition(game: AnyGame, file: Path) -> None:
    load_edition(file, game.edition_type, game.id)


def _merge_deck(theirs: Path, ours: Path) -> Merged | None:
    """A picture that is here under another name has been renamed, and doesn't come back."""
    source, deck = store.Deck(theirs.parent), store.Deck(ours.parent)
    try:
        here = deck.entries()
        names, digests = {(each.kind, each.id) for each in here}, {each.digest for each in here}
        other = [each for each in source.entries() if each.digest not in digests]
        new = source.jpegs(each for each in other if (each.kind, each.id) not in names)
        if new:
            deck.store([(each.kind, each.id, jpeg) for each, jpeg in new.items()])
    except VisionError:
        return None
    kept = say(
        "Deck “%(deck)s” keeps its own pictures of cards that both have: %(cards)s.",
        deck=deck.name,
        cards=len(other) - len(new),
    )
    return Merged(bool(new), kept if len(new) < len(other) else "")


def _merge_edition(game: AnyGame, theirs: Path, ours: Path) -> Merged:
    new = EditionStore(ours.parents[1]).keep_beside(game, theirs.read_bytes())
    stays = say("%(game)s keeps its edition. The backup's is there to choose.", game=game.title)
    return Merged(new, stays)


def _merge_settings(theirs: Path, ours: Path) -> Merged | None:
    """The installer's blank file is nobody's choice."""
    if ours.read_bytes() != settings.default_settings_text().encode():
        return None
    write_whole(ours, theirs.read_bytes())
    return Merged(True)


DECKS = Spared(
    "decks/*/deck.sqlite",
    _check_deck,
    say("The camera goes without that deck."),
    copy=copy_database,
    merge=_merge_deck,
    missed=True,
)

_OURS = (
    DECKS,
    Spared("camera.json", load_setup, say("The camera goes without its marked rows.")),
    Spared(chosen.FILE_NAME, chosen.read_stored, say("Choose the camera and dice in Settings.")),
    Spared(
        f"{paired.FOLDER}/*.json",
        partial(paired.read_paired, kind=dict),
        say("Those dice must be paired again."),
    ),
    Spared(
        settings.FILE_NAME,
        settings.read_settings,
        say("The lamps and buttons are off until that is mended."),
        # With no file the default pins would be driven, whatever is wired to them.
        stays=True,
        merge=_merge_settings,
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
    kinds = list(_OURS)
    for game in games.values():
        check, merge = partial(_check_edition, game), partial(_merge_edition, game)
        unusable = say("New games take a shipped edition, until you choose another.")
        kinds += [
            Spared(f"editions/{game.id}.toml", check, unusable, merge=merge),
            Spared(f"editions/{game.id}/*.toml", check, say("That edition can't be chosen.")),
        ]
    return tuple(kinds)
