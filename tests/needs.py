import os
import shutil

import pytest

IN_CI = bool(os.environ.get("CI"))


def program(*names):
    """The path of the first of these to be installed. Without one a test skips, but not in CI."""
    search = f"{os.environ['PATH']}{os.pathsep}/usr/sbin"
    path = next(filter(None, (shutil.which(name, path=search) for name in names)), None)
    if not path:
        (pytest.fail if IN_CI else pytest.skip)(f"{names[0]} is not installed.")
    return path
