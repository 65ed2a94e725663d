"""The editions that an owner can choose from. Changing to another one never loses one."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.engine.editions import LONGEST_NAME, edition_toml
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import AnyGame
from companion.engine.words import Words
from companion.storage.editions import (
    load_edition,
    owners_edition,
    owners_path,
    save_edition,
    shipped_editions,
)
from companion.storage.files import saving, write_whole

_filing = threading.RLock()


@dataclass(frozen=True)
class Offered:
    edition: Any
    in_use: bool
    file: Path | None = None
    """None for one that the companion ships."""

    @property
    def key(self) -> str:
        return _digest(edition_toml(self.edition).encode())


class EditionStore:
    def __init__(self, data: Path) -> None:
        self._data = data

    def in_use(self, game: AnyGame) -> Any:
        return owners_edition(self._data, game)

    def fault(self, game: AnyGame) -> Words:
        """Why the edition in use can't be read, if it can't."""
        try:
            self.in_use(game)
        except BadInput as error:
            return error.reason
        return ""

    def on_offer(self, game: AnyGame) -> list[Offered]:
        """The shipped editions, then the owner's own. A file that can't be read is left out."""
        with _filing:
            in_use = None
            with suppress(BadInput):
                in_use = self.in_use(game)
            files: dict[Any, Path | None] = dict.fromkeys(shipped_editions(game).values())
            for edition, file in self._own(game):
                files.setdefault(edition, file)
        return [Offered(edition, edition == in_use, file) for edition, file in files.items()]

    def offered(self, game: AnyGame, key: str) -> Offered:
        for each in self.on_offer(game):
            if each.key == key:
                return each
        raise Refusal.say("That edition has been changed since. Reload the page.")

    def use(self, game: AnyGame, key: str) -> None:
        own = owners_path(self._data, game.id)
        with _filing, saving(own):
            chosen = self.offered(game, key)
            if chosen.in_use:
                return
            self._set_aside(game)
            if chosen.file:
                chosen.file.replace(own)
            elif chosen.edition == game.default_edition():
                own.unlink(missing_ok=True)
            else:
                save_edition(own, chosen.edition)

    def bring_in(self, game: AnyGame, edition: Any) -> None:
        """Put it into use, under a name that no other has."""
        with _filing:
            offers = self.on_offer(game)
            edition_names = _numbered(edition.name, len(offers))
            for each in offers:
                name = each.edition.name
                if name in edition_names and each.edition == replace(edition, name=name):
                    self.use(game, each.key)
                    return
            edition = replace(edition, name=self._free_name(game, edition.name))
            self._set_aside(game)
            save_edition(owners_path(self._data, game.id), edition)

    def keep_beside(self, game: AnyGame, content: bytes) -> bool:
        """Make an edition's file one to choose from. Returns whether it is new."""
        file = self._aside(game) / f"{_digest(content)}.toml"
        if new := not file.exists():
            write_whole(file, content)
        return new

    def remove(self, game: AnyGame, key: str) -> None:
        with _filing:
            chosen = self.offered(game, key)
            if chosen.in_use or not chosen.file:
                raise Refusal.say("Only an edition of yours that isn't in use can be removed.")
            for edition, file in list(self._own(game)):
                if edition == chosen.edition:
                    with saving(file):
                        file.unlink()

    def is_taken(self, game: AnyGame, name: str) -> bool:
        return any(each.edition.name.casefold() == name.casefold() for each in self.on_offer(game))

    def revise(self, game: AnyGame, change: Callable[[Any], Any]) -> None:
        """Change the edition in use. It doesn't keep the name of a shipped one."""
        with _filing:
            old = self.in_use(game)
            new = change(old)
            if new == old:
                return
            if game.editor and any(new.name == x.name for x in shipped_editions(game).values()):
                new = replace(new, name=self._free_name(game, game.editor.own_name))
            self._keep_typed(game, old)
            save_edition(owners_path(self._data, game.id), new)

    def _free_name(self, game: AnyGame, name: str) -> str:
        names = _numbered(name, len(self.on_offer(game)))
        return next(each for each in names if not self.is_taken(game, each))

    def _own(self, game: AnyGame) -> Iterator[tuple[Any, Path]]:
        aside = sorted(self._aside(game).glob("*.toml"))
        for file in (owners_path(self._data, game.id), *aside):
            with suppress(BadInput):
                yield load_edition(file, game.edition_type, game.id), file

    def _aside(self, game: AnyGame) -> Path:
        return owners_path(self._data, game.id).with_suffix("")

    def _set_aside(self, game: AnyGame) -> None:
        """As it was typed, comments and mistakes included."""
        own = owners_path(self._data, game.id)
        if not self.fault(game) and self.in_use(game) in shipped_editions(game).values():
            self._keep_typed(game, self.in_use(game))
            return
        with saving(own):
            content = own.read_bytes()
        write_whole(self._aside(game) / f"{_digest(content)}.toml", content)

    def _keep_typed(self, game: AnyGame, in_use: Any) -> None:
        """Before the file in use goes: one that we didn't write may hold its typist's comments."""
        own = owners_path(self._data, game.id)
        with saving(own), suppress(FileNotFoundError):
            if (content := own.read_bytes()) != edition_toml(in_use).encode():
                write_whole(self._aside(game) / f"{_digest(content)}.toml.old", content)


def _numbered(name: str, others: int) -> list[str]:
    """“Our box”, “Our box 2” and so on: one more than so many others can have taken."""
    return [name, *(f"{name[: LONGEST_NAME - 5]} {number}" for number in range(2, others + 2))]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
