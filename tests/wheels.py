"""The project as a user installs it."""

import shutil
import subprocess
import sys
import zipfile

from tests.processes import ROOT


def copy_of_source(folder):
    """The working files that git knows or would add, so that building leaves nothing in the checkout."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.run(listing, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def build_wheel(folder):
    """From a source distribution, as `python -m build` does. The source is gone afterwards."""
    source = copy_of_source(folder / "source")
    run = subprocess.run([sys.executable, "-m", "build", "--outdir", folder, source], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    shutil.rmtree(source)
    return next(folder.glob("*.whl"))


def compiled_tree(wheel, folder):
    """Like the checkout, but with the wheel's packages."""
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    shutil.copytree(ROOT / "tests", folder / "tests")
    for name in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    assert list(folder.glob("engine/tricks.*.so")), "the engine was not compiled"
    return folder
