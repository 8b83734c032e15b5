import os
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.processes import Server, eventually
from tests.wheels import build_wheel, compiled_tree, copy_of_source

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(tmp_path_factory.mktemp("wheel"))


def install(folder, requirement, **environment):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", requirement], env=os.environ | environment, check=True)
    return folder


def assert_it_serves_everything(venv, data):
    with Server(data, "--demo", program=[venv / "bin/trickbook"], PYTHONPATH="") as server:
        status, page = server.request("GET", "/", **{"Accept-Language": "pl"})
        assert (status, 'lang="pl"' in page, "Organizers" in page) == (200, True, False)
        assets = re.findall(r'"(/(?:static|words)/[^"]+)"', page + server.request("GET", "/api/docs/")[1])
        assert (len(assets) > 8, {server.request("GET", each)[0] for each in assets}) == (True, {200})
        eventually(lambda: server.api("GET", "clubs/sample-club/ratings/?pool=trix")["results"])
        key = server.api("GET", "tournaments/")["results"][0]["key"]
        with urlopen(f"{server.url}/api/tournaments/{key}/standings.png") as picture:
            assert picture.read().startswith(b"\x89PNG")


def test_the_wheel_works_with_the_checkout_gone(wheel, tmp_path):
    venv = install(tmp_path / "venv", wheel)
    assert list(venv.glob("lib/*/site-packages/engine/tricks.*.so"))
    assert list(venv.glob("lib/*/site-packages/trickbook-*/licenses/LICENSE"))
    assert_it_serves_everything(venv, tmp_path / "data")


def test_it_installs_from_git_on_a_machine_with_no_compiler(tmp_path):
    source = copy_of_source(tmp_path / "source")
    for step in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m test"):
        subprocess.run(["git", *step.split()], cwd=source, check=True, capture_output=True)
    venv = install(tmp_path / "venv", f"git+file://{source}", CC="/no/such/compiler")
    shutil.rmtree(source)
    assert not list(venv.glob("lib/*/site-packages/engine/**/*.so"))
    assert_it_serves_everything(venv, tmp_path / "data")


def test_the_compiled_engine_passes_the_same_tests(wheel, tmp_path):
    tests = [
        "tests/engine",
        "tests/golden",
        "tests/games",
        "tests/tournaments/test_api.py",
        "tests/tournaments/tables/test_analysis.py",
    ]
    command = [sys.executable, "-m", "pytest", "-q", *tests]
    run = subprocess.run(command, cwd=compiled_tree(wheel, tmp_path), capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-6000:]
