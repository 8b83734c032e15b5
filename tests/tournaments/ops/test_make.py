"""Making the environment, in a folder with the Makefile and nothing to install."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.processes import ROOT

pytestmark = [pytest.mark.thorough, pytest.mark.laptop]


@pytest.fixture
def make(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    (tmp_path / "requirements.txt").touch()
    (tmp_path / "manage.py").write_text("print('serving')")

    def make(python=sys.executable):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
        command = ["make", "run", f"PYTHON={python}"]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return make


def test_without_python3_venv_it_says_what_to_install_and_leaves_nothing(make, tmp_path):
    # As Debian's does, it gives up after making a Python with no pip.
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\n[ "$1" = -c ] && exit 0\n{sys.executable} "$@" --without-pip\nexit 1\n')
    python.chmod(0o700)
    failed = make(python)
    assert (failed.returncode, "apt install python3-venv" in failed.stderr) == (2, True)
    assert not (tmp_path / ".venv").exists()


def test_a_broken_environment_is_made_again_and_a_good_one_is_kept(make, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    assert "serving" in make().stdout
    assert make("false").stdout.split() == ["serving"]
    # The Python that it was made from has been removed.
    (python := tmp_path / ".venv/bin/python").unlink()
    python.symlink_to(tmp_path / "gone")
    assert "pip install" in make().stdout
    assert make().stdout.split() == ["serving"]
