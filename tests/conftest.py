import pytest

from games.dealing import shuffle
from games.services import FAIR_SHUFFLE
from tests.club import ClubNight


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as a failure")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nSkipped tests count as failures.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def night(db, monkeypatch):
    night = ClubNight()
    # Players' moves deal from the system's random source, which would make each run a different test.
    monkeypatch.setattr(
        "games.services.shuffle", lambda rng, *table: shuffle(night.rng if rng is FAIR_SHUFFLE else rng, *table)
    )
    return night
