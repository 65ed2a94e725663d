"""One server for a data folder: two would each believe that the game was theirs."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.engine.errors import BadInput


@contextmanager
def sole_server(data: Path) -> Iterator[None]:
    """The system drops the lock when the process ends, however it ends."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        file = (data / "server.lock").open("a")
    except OSError as error:
        raise BadInput(f"{data}: games can't be kept there: {error.strerror}.") from error
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(
                f"{data}: another companion is running on this data. "
                "Stop it, or give this one another --data folder."
            ) from None
        yield
