"""A file that a command writes for its user. It replaces only one that is ours, and unedited."""

import hashlib
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion.engine.errors import BadInput
from companion.storage.files import write_whole

_LARGEST = 100 * 2**20
_SEAL = b"Made by the tabletop companion, which replaces it only while unedited: "
_PDF_START = re.compile(rb"%PDF-1\.\d\n%.{4} ReportLab ")
_PDF_MAKER = re.compile(
    rb"/Author \(Tabletop companion\)|/Title \(Tabletop companion: the card for the box lid\)"
)
_PDF_END = re.compile(rb"startxref\n(\d{1,10})\n%%EOF\n\Z")
_REPORT_END = re.compile(
    rb"of the companion, this plays the same games again:</p>\n.*\n"
    rb"  </section>\n</main>\n</body>\n</html>\Z"
)


class NotOurs(BadInput):
    def __init__(self, out: Path) -> None:
        super().__init__(
            f"{out}: It is there already, and isn't as the companion made it, so it is left "
            "alone. Choose another name, or move it away."
        )


def sealed(text: str, comment: str) -> bytes:
    """With a last line by which an edit shows. `comment` is the format's own, such as "# %s"."""
    body = text.encode(errors="replace").removesuffix(b"\n") + b"\n"
    return body + comment.encode() % _seal(body) + b"\n"


def check_output(out: Path) -> None:
    """To ask before long work. It leaves nothing behind."""
    if not may_replace(out):
        raise NotOurs(out)
    with _explained(out):
        if not is_stream(out):
            with tempfile.TemporaryFile(dir=out.resolve().parent, buffering=0) as trial:
                trial.write(b"A full disk would refuse this.")


def write_output(out: Path, content: bytes, *, private: bool = False) -> None:
    """It looks again, since the file may have been edited while the work went on."""
    with _explained(out):
        if is_stream(out):
            out.write_bytes(content)
            return
        old = _content(out)
        if _is_unsealed_report(old):
            _keep_beside(out, old)
        elif not (_is_ours(old) or _is_unsealed(old, content)):
            raise NotOurs(out)
        write_whole(out.resolve(), content, private=private)


def may_replace(out: Path, by: bytes = b"") -> bool:
    """With `by`, also if the file holds just that, without the seal."""
    with _explained(out):
        old = b"" if is_stream(out) else _content(out)
    return _is_ours(old) or _is_unsealed_report(old) or _is_unsealed(old, by)


def is_stream(out: Path) -> bool:
    """Such as /dev/stdout."""
    return out.is_fifo() or out.is_char_device()


def _content(out: Path) -> bytes:
    try:
        if out.stat().st_size > _LARGEST or not out.is_file():
            raise NotOurs(out)
        return out.read_bytes()
    except FileNotFoundError:
        return b""


def _is_ours(old: bytes) -> bool:
    body = _above_last_line(old)
    whole_line = rb"(# |<!-- )%s( -->)?\n" % _seal(body)
    return not old or bool(re.fullmatch(whole_line, old[len(body) :])) or _is_our_pdf(old)


def _is_our_pdf(old: bytes) -> bool:
    """A program that edits a PDF writes it anew, without ReportLab's heading, or adds to it."""
    end = _PDF_END.search(old[-40:])
    whole = end and old.startswith(b"xref", int(end[1])) and old.count(b"\n%%EOF") == 1
    return bool(whole and _PDF_START.match(old) and _PDF_MAKER.search(old))


def _is_unsealed(old: bytes, new: bytes) -> bool:
    return old == _above_last_line(new)


def _is_unsealed_report(old: bytes) -> bool:
    return bool(_REPORT_END.search(old))


def _keep_beside(out: Path, old: bytes) -> None:
    """With no seal, nobody can tell whether it was edited."""
    kept = out.with_stem(f"{out.stem}-{_digest(old)[:8].decode()}")
    write_whole(kept, old)
    click.echo(f"The earlier report is kept as {click.format_filename(kept)}.", err=True)


def _above_last_line(content: bytes) -> bytes:
    return content[: content.rfind(b"\n", 0, -1) + 1]


def _seal(body: bytes) -> bytes:
    return _SEAL + _digest(body)


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest()[:16].encode()


@contextmanager
def _explained(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{out}: It can't be written ({error.strerror}).") from None
