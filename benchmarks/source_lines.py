"""Lines of Python, templates, styles and scripts in each package, beside the first release's.

python -m benchmarks.source_lines
"""

import subprocess
from pathlib import Path

RELEASE = "ca21ed8"
PACKAGES = ("companion", "web", "vision", "firmware")


def lines(package: str, *where: str) -> int:
    """0 if git lacks that commit."""
    files = [f"{package}/*.{kind}" for kind in ("py", "html", "css", "js")]
    command = ["git", "grep", "--count", "-h", "-e", "", *where, "--", *files]
    counts = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True).stdout
    return sum(map(int, counts.split()))


if __name__ == "__main__":
    rows = {each: (lines(each, "--untracked"), lines(each, RELEASE)) for each in PACKAGES}
    rows["all"] = (sum(now for now, _ in rows.values()), sum(then for _, then in rows.values()))
    print(f"{'':10}{'now':>8}{RELEASE:>9}")
    for name, (now, then) in rows.items():
        print(f"{name:10}{now:8}{then or '-':>9}")
