"""Running processes, as Linux shows them."""

from contextlib import suppress
from pathlib import Path


def stat_of(process: Path) -> list[str]:
    return (process / "stat").read_text().rpartition(")")[2].split()


def family(pid: int) -> list[Path]:
    """A process and all that it has started."""
    parents = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parents[int(process.name)] = int(stat_of(process)[1])
    found = [pid]
    for parent in found:
        found += [child for child, its_parent in parents.items() if its_parent == parent]
    return [Path(f"/proc/{each}") for each in found]
