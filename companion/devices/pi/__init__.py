"""The installed Pi itself: its Wi-Fi, clock and power. The installer gives the rights."""

import os


def is_installed() -> bool:
    """Only the service's unit says so: a laptop's network and power are not the table's."""
    return os.environ.get("COMPANION_PI") == "1"
