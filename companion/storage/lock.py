"""One server for a data folder: two would each believe that the game was theirs."""

from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

from companion.engine.errors import BadInput


def sole_server(data: Path) -> AbstractContextManager[object]:
    """The system drops the lock when the process ends, however it ends."""
    try:
        return FileLock(data / "server.lock").acquire(blocking=False)
    except Timeout:
        raise BadInput(
            f"{data}: another companion is running on this data. "
            "Stop it, or give this one another --data folder."
        ) from None
    except OSError as error:
        raise BadInput(f"{data}: games can't be kept there: {error.strerror}.") from error
