import pytest

from companion.table.journal import Journal
from companion.table.table import Table


@pytest.fixture
def journal(tmp_path):
    with Journal(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def table(journal):
    return Table(journal)
