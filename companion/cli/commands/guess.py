"""`companion cards guess`: name cards by their print, with no deck."""

import time
from pathlib import Path

import click

from companion.cli.common import Failure, data_option, json_option, print_json
from companion.engine.names import as_seen, quoted
from companion.engine.typed_files import LARGEST_FILE, blamed, typed_text
from companion.storage.files import reading
from vision.lettering import model
from vision.lettering.guessing import guess_photo
from vision.lettering.names import Names
from vision.pictures import load_picture, picture_size

_LONGEST_NAME = 200


@click.command()
@click.argument("photos", nargs=-1, required=True, type=click.Path(), metavar="PHOTO...")
@click.option(
    "--names",
    "file",
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A text file of the cards' names, one a line.",
)
@data_option
@json_option
def guess(photos: tuple[str, ...], file: Path, data: Path, as_json: bool) -> None:
    """Read the print on each card in each PHOTO, and match it to a list of names."""
    names = Names(_names_in(file))
    sizes = [picture_size(Path(photo)) for photo in photos]
    model.install()
    reader = model.Model()
    for photo, (width, _) in zip(photos, sizes, strict=True):
        picture, start = load_picture(Path(photo)), time.perf_counter()
        covers = guess_photo(reader, picture, names)
        ms = round(1000 * (time.perf_counter() - start), 1)
        shown, scale = click.format_filename(photo), width / picture.shape[1]
        best = [[each.name for each in cover.guesses[:3]] for cover in covers]
        places = [[[round(v * scale, 1) for v in xy] for xy in c.corners] for c in covers]
        if as_json:
            cards = [{"corners": c, "names": n} for c, n in zip(places, best, strict=True)]
            print_json({"photo": shown, "cards": cards, "ms": ms})
        else:
            click.echo(f"{shown}: {sum(map(bool, best))} of {len(best)} cards have a guess")
            for likely in best:
                click.echo(f"  {' or '.join(likely)}?" if likely else "  ? unknown")


@click.command("get-reader")
@data_option
def get_reader(data: Path) -> None:
    """Fetch the model that reads print, 31 MB, unless it is here."""
    model.install()


def _names_in(file: Path) -> list[str]:
    with reading(file), file.open("rb") as stream:
        raw = stream.read(LARGEST_FILE + 1)
    with blamed(str(file)):
        lines = [as_seen(line) for line in typed_text(raw).splitlines()]
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_NAME or not line.isprintable():
            raise Failure(f"{file}, line {number}: {quoted(line)} is no name. Put one on a line.")
    if not any(map(model.letters, lines)):
        raise Failure(f"{file}: there are no names in it. Put one on a line.")
    return lines
