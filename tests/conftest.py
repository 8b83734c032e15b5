import pytest
from django.db import connection
from django.utils import translation

from engine import translation as engine_translation
from games.dealing import shuffle
from games.services import FAIR_SHUFFLE
from tests.club import ClubNight
from tests.languages.catalogues import texts
from tests.processes import Server
from tournaments.common import snapshots
from tournaments.models import Tournament


class OnlyExtractedTexts:
    """A text that the extractor cannot find would never be translated."""

    def gettext(self, text):
        assert text in texts("django"), f"not in the catalogues: {text}"
        return translation.gettext(text)

    def ngettext(self, one, many, count):
        assert one in texts("django"), f"not in the catalogues: {one}"
        return translation.ngettext(one, many, count)

    def pgettext(self, sense, text):
        assert texts("django").get(text, sense), f"not in the catalogues: {text}"
        return translation.pgettext(sense, text)


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language on for the thread."""
    engine_translation.use_catalogue(OnlyExtractedTexts())
    with translation.override("en"):
        yield


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Adds to a failure the log and the stacks of each real server that is running, so that a hang explains itself."""
    report = yield
    if report.failed:
        report.sections += [("Server", each.report()) for each in Server.started if each.process.poll() is None]
    return report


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
    yield night
    # Whatever a test did through the product must have reached the history.
    if not (night.tampered or connection.needs_rollback):
        assert [each for tournament in Tournament.objects.all() for each in snapshots.differences(tournament)] == []
