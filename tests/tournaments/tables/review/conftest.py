import pytest

from tests.reviews import known_verdicts


@pytest.fixture
def judge():
    with known_verdicts():
        yield
