"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["RETINUE_DATA_DIR"] = tempfile.mkdtemp(prefix="retinue-")
atexit.register(shutil.rmtree, os.environ["RETINUE_DATA_DIR"], ignore_errors=True)

from campaign.site.settings import *  # noqa: E402, F403

STATIC_ROOT.mkdir()  # noqa: F405
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
MIDDLEWARE = [*MIDDLEWARE, "tests.middleware.all_figures_worded"]  # noqa: F405
