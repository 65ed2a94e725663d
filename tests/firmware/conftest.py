import os

import pytest

from tests.support.dice import pico


@pytest.fixture
def micropython():
    if pico.micropython() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("NO MICROPYTHON, so the firmware is untested: run scripts/micropython.sh")
