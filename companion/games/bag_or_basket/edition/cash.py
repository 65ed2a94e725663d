"""Money in the store."""

from typing import Annotated

from msgspec import Meta

from companion.engine.money import IN_CENTS, Cents, format_money

MOST_CASH: Cents = 100_000

Price = Annotated[Cents, Meta(ge=0, le=MOST_CASH, extra=IN_CENTS)]


def dollars(cents: Cents) -> str:
    """`$10`: this store seldom deals in cents."""
    return format_money(cents) if cents % 100 or cents < 0 else f"${cents // 100}"
