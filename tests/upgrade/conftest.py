import pytest

from tests.processes import ON_POSTGRESQL, Server, manage, sql
from tests.upgrade.client import Client
from tests.upgrade.fixtures import read_club, read_expected, unpack, unpack_data_folder


@pytest.fixture(scope="session")
def expected():
    return read_expected()


@pytest.fixture(scope="module", params=["database", pytest.param("backup", marks=pytest.mark.thorough)])
def site(request, tmp_path_factory):
    """Today's `serve` on what the release stored. PostgreSQL takes the database file through `restore` too."""
    data, elsewhere = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("elsewhere")
    if request.param == "backup":
        command = ["restore", unpack("club.backup", elsewhere / "club.backup")]
    elif ON_POSTGRESQL:
        (unpack_data_folder(elsewhere) / "secret").rename(data / "secret")
        command = ["restore", elsewhere / "trickbook.sqlite3"]
    else:
        unpack_data_folder(data)
        command = ["upgrade"]
    done = manage(data, *command)
    assert done.returncode == 0, done.stderr
    # The stored sessions ran out two weeks after the fixtures were made.
    sql(data, "UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
    with Server(data) as server:
        yield Client(server, read_club())
