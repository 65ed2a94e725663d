"""Parameters of which CI has time for only some."""

import pytest


def all_long_but(usual, every):
    return [pytest.param(each, marks=() if each in usual else pytest.mark.long) for each in every]
