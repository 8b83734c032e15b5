"""The product's settings, on a data folder of their own."""

import atexit
import os
import shutil
import tempfile

from tournaments.config import data

os.environ["TRICKBOOK_DATA"] = tempfile.mkdtemp(prefix="trickbook-tests-")
os.environ.pop("TRICKBOOK_URL", None)
# Never the developer's own servers.
os.environ.update({name: os.environ.get(f"TEST_{name}", "") for name in ("DATABASE_URL", "REDIS_URL")})
atexit.register(shutil.rmtree, os.environ["TRICKBOOK_DATA"], ignore_errors=True)
data.prepare()

from tournaments.config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
