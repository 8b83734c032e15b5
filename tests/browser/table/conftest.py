from functools import partial

import pytest

from tests.browser.table.company import Company
from tests.processes import Server, migrated


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("table"))) as server:
        yield server


@pytest.fixture
def company(server, organizer):
    return partial(Company, server, organizer)
