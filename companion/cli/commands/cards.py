"""`companion cards`: teach the camera a deck, and read photos."""

import shlex
import time
from pathlib import Path

import click

from companion.cli.commands.guess import get_reader, guess
from companion.cli.common import Failure, data_option, json_option, print_json
from companion.cli.output_file import is_stream, write_output
from companion.cli.spared import DECKS
from companion.devices.camera.lessons import brought_back, taken_back, told
from companion.engine.words import say_count
from companion.storage.files import write_whole
from companion.storage.recovery.spares import keep_spares
from vision.deck.store import Change, Deck, Kind, check_id, deck_folder, deck_names, to_stored
from vision.deck.zip_file import export_deck, is_exported_deck, unpack_deck
from vision.locate.cutting import trim
from vision.locate.picture_faults import Fault
from vision.match.any_photo import read_any_photo
from vision.match.recogniser import Recogniser
from vision.pictures import load_picture, meant_as_picture, picture_size
from vision.readings import PhotoReading, Reading

# Enough for a card that fills a third of its photo to be stored at full size.
ENROLMENT_SIDE = 1920

FAULTS = {
    Fault.DARK: "too dark. Take it again in more light.",
    Fault.BRIGHT: "so bright that pale print is lost. Take it again with less exposure.",
    Fault.GREY: "in grey, and cards may differ only in colour. Take it again in colour.",
    Fault.BLURRED: "the unsure cards are blurred.",
    Fault.GLARE: "there is glare on an unsure card.",
    Fault.SMALL: "the unsure cards are small. Come nearer, or use the photo at its full size.",
}

deck_option = click.option("--deck", "name", required=True, metavar="NAME", help="Which deck.")


@click.group()
def cards() -> None:
    """Teach the camera a deck, and read photos."""


cards.add_command(guess)
cards.add_command(get_reader)


@cards.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@deck_option
@click.option(
    "--back",
    type=click.Path(path_type=Path),
    metavar="PICTURE",
    help="A picture of the cards' back, so that face-down cards are known.",
)
@data_option
@json_option
def enrol(folder: Path, name: str, back: Path | None, data: Path, as_json: bool) -> None:
    """Learn one card from each picture in FOLDER. Its id is the file's name, less the ending."""
    deck = Deck(deck_folder(data / "decks", name))
    files = _card_files(folder, back)
    pictures = [(Kind.CARD, card, _stored(file)) for card, file in files.items()]
    if back:
        pictures.append((Kind.BACK, "back", _stored(back)))
    _tell_replaced(deck.store(pictures), name)
    keep_spares(data, [DECKS])
    for one, other in Recogniser(deck).duplicates():
        click.echo(f"{one!r} and {other!r} look like one card: neither can be named.", err=True)
    if as_json:
        print_json({"deck": name, "enrolled": len(files), "cards": len(deck.ids())})
    else:
        click.echo(f"Learnt {_count(len(files))}. Deck {name!r} has {len(deck.ids())}.")


@cards.command()
@click.argument("photos", nargs=-1, required=True, type=click.Path(), metavar="PHOTO...")
@deck_option
@data_option
@json_option
def read(photos: tuple[str, ...], name: str, data: Path, as_json: bool) -> None:
    """Find a deck's cards anywhere in each PHOTO."""
    deck = _known_deck(data, name)
    sizes = [picture_size(Path(photo)) for photo in photos]
    recogniser = Recogniser(deck)
    recogniser.prepare_for_photos()
    for photo, (width, _) in zip(photos, sizes, strict=True):
        picture = load_picture(Path(photo))
        start = time.perf_counter()
        found, faults = read_any_photo(recogniser, picture)
        ms = round(1000 * (time.perf_counter() - start), 1)
        shown = click.format_filename(photo)
        if as_json:
            named = [_as_json(card, width / picture.shape[1]) for card in found.cards]
            print_json({"photo": shown, "cards": named, "unsure": len(found.unsure), "ms": ms})
        else:
            _describe(shown, found)
        for fault in faults:
            click.echo(f"{shown}: {FAULTS[fault]}", err=True)


@cards.command("list")
@click.option("--deck", "name", metavar="NAME", help="List this deck's cards, not the decks.")
@data_option
@json_option
def list_(name: str | None, data: Path, as_json: bool) -> None:
    """List the decks, or one deck's cards."""
    if name is not None:
        for card in _known_deck(data, name).ids():
            print_json({"id": card}) if as_json else click.echo(card)
        return
    names = deck_names(data / "decks")
    for each in names:
        count = len(Deck(data / "decks" / each).ids())
        if as_json:
            print_json({"deck": each, "cards": count})
        else:
            click.echo(f"{each}: {_count(count)}")
    if not names and not as_json:
        click.echo("No decks yet. Make one with: companion cards enrol FOLDER --deck NAME")


@cards.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@deck_option
@data_option
def export(file: Path, name: str, data: Path) -> None:
    """Write a deck to FILE, a ZIP file. It replaces an earlier export."""
    deck = _known_deck(data, name)
    packed = export_deck(deck)
    if is_exported_deck(file):
        write_whole(file.resolve(), packed)
    else:
        write_output(file, packed)
    wrote = f"Wrote {_count(len(deck.ids()))} to {click.format_filename(file)}."
    click.echo(wrote, err=is_stream(file))


@cards.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@deck_option
@data_option
def import_(file: Path, name: str, data: Path) -> None:
    """Add the cards of an exported FILE to a deck, in place of any with the same ids."""
    deck = Deck(deck_folder(data / "decks", name))
    pictures = unpack_deck(file)
    added = [card for kind, card, _ in pictures if kind is Kind.CARD]
    _tell_replaced(deck.store(pictures), name)
    keep_spares(data, [DECKS])
    click.echo(f"Learnt {_count(len(added))}. Deck {name!r} has {len(deck.ids())}.")


@cards.command()
@deck_option
@click.option("--redo", is_flag=True, help="Bring back what was last taken back.")
@data_option
def undo(name: str, redo: bool, data: Path) -> None:
    """Take back the last change to a deck, wherever it was made."""
    deck = Deck(deck_folder(data / "decks", name))
    change = deck.next_step(redo=redo)
    if change is None:
        raise Failure(f"Deck {name!r} has nothing to {'redo' if redo else 'undo'}.")
    deck.undo(change.number, redo=redo)
    keep_spares(data, [DECKS])
    click.echo(str((brought_back if redo else taken_back)(told(change))))


def _tell_replaced(change: Change | None, deck: str) -> None:
    if change and change.replaced:
        ids = ", ".join(repr(entry.id) for entry in change.replaced)
        way_back = f"companion cards undo --deck {shlex.quote(deck)}"
        click.echo(f"Replaced the pictures of {ids}. To have them back: {way_back}", err=True)


def _known_deck(data: Path, name: str) -> Deck:
    deck = Deck(deck_folder(data / "decks", name))
    if not deck.ids():
        others = [repr(other) for other in deck_names(data / "decks") if other != name]
        hint = f"Decks: {', '.join(others)}." if others else "Make it with 'cards enrol'."
        raise Failure(f"{data / 'decks'}: there is no deck {name!r} with cards in it. {hint}")
    return deck


def _card_files(folder: Path, back: Path | None) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for file in sorted(folder.iterdir()):
        if file.name.startswith(".") or file.is_dir() or (back and file.samefile(back)):
            continue
        if not meant_as_picture(file):
            click.echo(f"Skipped {file.name!r}: not a JPEG, PNG, WebP or HEIC file.", err=True)
            continue
        card = file.name if " " in file.suffix else file.stem  # “Dr. Owl 2” has no ending.
        check_id(card)
        if card in files:
            raise Failure(f"{files[card]} and {file.name} would both be card {card!r}.")
        files[card] = file
    if not files:
        raise Failure(f"{folder}: no JPEG, PNG, WebP or HEIC pictures in this folder.")
    return files


def _stored(file: Path) -> bytes:
    return to_stored(trim(load_picture(file, longest=ENROLMENT_SIDE)), str(file))


def _as_json(card: Reading, scale: float) -> dict[str, object]:
    corners = [[round(x * scale, 1), round(y * scale, 1)] for x, y in card.corners]
    return {"id": card.card, "corners": corners}


def _describe(photo: str, found: PhotoReading) -> None:
    click.echo(f"{photo}: {_count(len(found.cards))}, {len(found.unsure)} unsure")
    for card in found.cards:
        click.echo(f"  {card.card}")
    for card in found.unsure:
        click.echo(f"  ? perhaps {' or '.join(card.guesses)}" if card.guesses else "  ? unknown")


def _count(cards: int) -> str:
    return str(say_count("%(count)s card", "%(count)s cards", cards))
