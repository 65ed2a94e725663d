"""The throws so far. Every entry keeps a state, so the states share what they have in common."""

from collections.abc import Iterator
from itertools import chain
from typing import Generic, Self, TypeVar

from msgspec import Struct

T = TypeVar("T")
_BLOCK = 64


class Rounds(Struct, Generic[T], frozen=True):
    """In blocks: with a plain tuple in each state, 5,000 throws would take 100 MB."""

    earlier: tuple[tuple[T, ...], ...] = ()
    latest: tuple[T, ...] = ()
    """Empty only before the first throw."""

    def __len__(self) -> int:
        return _BLOCK * len(self.earlier) + len(self.latest)

    def __iter__(self) -> Iterator[T]:
        return chain(*self.earlier, self.latest)

    def __getitem__(self, index: int) -> T:
        if -len(self.latest) <= index < 0:
            return self.latest[index]
        block, place = divmod(range(len(self))[index], _BLOCK)
        return (self.earlier[block] if block < len(self.earlier) else self.latest)[place]

    def then(self, thrown: T) -> Self:
        if len(self.latest) == _BLOCK:
            return type(self)((*self.earlier, self.latest), (thrown,))
        return type(self)(self.earlier, (*self.latest, thrown))

    def with_last(self, thrown: T) -> Self:
        return type(self)(self.earlier, (*self.latest[:-1], thrown))
