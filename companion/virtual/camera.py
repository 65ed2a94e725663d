"""A camera over the virtual table: drawn frames, through a real folder and the real recogniser."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from companion.devices.camera import Camera
from companion.devices.camera.cards import PRACTICE, Cards, enrol_practice_deck
from companion.devices.camera.zones.marks import as_marks
from companion.engine.game import Rows
from companion.table.table import Table
from companion.virtual.frames import CLEAN, Conditions, Frame, Scene, WholeTable
from companion.virtual.people import Patches
from vision.pictures import Picture, encode_jpeg, shrink

_PATIENCE = 240.0


class VirtualCamera:
    """Its deck and marks are kept apart from the owner's, in the data folder's `virtual/`."""

    def __init__(
        self,
        table: Table,
        data: Path,
        cards: Cards,
        conditions: Conditions = CLEAN,
        size: tuple[int, int] = (1280, 720),
        repaint: Callable[[], object] = lambda: None,
    ) -> None:
        self._art = lru_cache(maxsize=128)(lambda card: shrink(cards.picture(card), size[1] // 2))
        self._conditions = conditions
        self.scene = Scene(self._art, conditions, size)
        self._table, self._data = table, data / "virtual"
        self._cards, self._repaint = cards, repaint
        self._names = (f"{number}.jpg" for number in count(1))

    def __enter__(self) -> Self:
        enrol_practice_deck(self._data / "decks", self._cards)
        with ExitStack() as starting:
            self.folder = Path(starting.enter_context(TemporaryDirectory(prefix="companion-")))
            self.camera = Camera(
                self._table,
                self._data,
                str(self.folder),
                PRACTICE,
                repaint=self._repaint,
                counts=self._cards.slots,
            )
            bare = self._bare()
            self.camera.mark(as_marks(bare.rows, bare.picture))
            first = self._put(bare.picture)
            starting.enter_context(self.camera)
            self._wait_for(first)
            self._running = starting.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def seat(self, players: int) -> None:
        """Clear the table, and pull back to see it whole, with the patches of the game in play."""
        if self.scene.patches:
            self.camera.mark_patches({})
        self.show_picture(self._bare().picture)
        self.scene = WholeTable(self._art, players, self._conditions)
        bare = self._bare()
        self.camera.mark(as_marks(bare.rows, bare.picture))
        self.show_picture(bare.picture)
        self.camera.mark_patches(dict(enumerate(as_marks(bare.patches, bare.picture))))
        self.show_picture(bare.picture)

    def show(self, rows: Rows, patches: Patches = ()) -> None:
        """Lay these cards out, and return once the table has dealt with the picture."""
        self.show_picture(self.scene.draw(rows, patches).picture)

    def show_picture(self, picture: Picture) -> None:
        self._wait_for(self._put(picture))

    def _bare(self) -> Frame:
        return self.scene.draw(tuple((None,) * slots for slots in self.camera.counts))

    def _put(self, picture: Picture) -> str:
        name, draft = next(self._names), self.folder / ".draft"
        for old in self.folder.iterdir():
            old.unlink()
        draft.write_bytes(encode_jpeg(picture))
        draft.rename(self.folder / name)
        return name

    def _wait_for(self, name: str) -> None:
        if not self.camera.wait_for(name, _PATIENCE):
            raise TimeoutError(f"The virtual table's picture wasn't read. {self.camera.health()}")
