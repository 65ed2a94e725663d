"""Asks pip whether everything that the table runs on has a wheel for a 64-bit Pi.

python -m benchmarks.pi_wheels
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from packaging.requirements import Requirement

LOCK = Path(__file__).parent.parent / "requirements/run.lock"

GLIBC = {"3.11": 36, "3.13": 41}
"""The Python of Pi OS Bookworm and of Trixie, and the minor version of each one's C library."""


def pins_for(python: str) -> list[str]:
    """pip would judge the lock's markers by the Python that runs it."""
    pi = {
        "python_version": python,
        "python_full_version": f"{python}.2",
        "platform_machine": "aarch64",
        "sys_platform": "linux",
    }
    lines = (line.partition("#")[0].strip() for line in LOCK.read_text().splitlines())
    pins = map(Requirement, filter(None, lines))
    return [f"{p.name}{p.specifier}" for p in pins if not p.marker or p.marker.evaluate(pi)]


def has_wheels(python: str) -> bool:
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, GLIBC[python] + 1))]
    pins = pins_for(python)
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *(sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder),
            *("--disable-pip-version-check", "--only-binary=:all:", "--python-version", python),
            *(f"--platform={tag}_aarch64" for tag in tags),
            *pins,
        ]
        resolved = subprocess.run(command).returncode == 0
        wheels = len(list(Path(folder).glob("*.whl")))
    print(f"Python {python} on aarch64: {wheels} wheels for {len(pins)} locked packages")
    return resolved


if __name__ == "__main__":
    sys.exit(sum(not has_wheels(python) for python in GLIBC))
