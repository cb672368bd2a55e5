import os
from uuid import uuid4

import psycopg
import pytest
from hypothesis import HealthCheck, settings

from campaign.core.chance import seeded
from campaign.harness.installation import Installation

from .table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each worker gets a database of its own. SQLite's is in memory, and needs no name."""
    if os.environ.get("DATABASE_URL"):
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(autouse=True)
def _seeded_dice():
    with seeded(1):
        yield


@pytest.fixture
def installation(tmp_path):
    """For the real commands: an empty data folder, and under DATABASE_URL an empty database."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield Installation(tmp_path / "data")
        return
    name = f"retinue_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield Installation(tmp_path / "data", DATABASE_URL=f"{url.rpartition('/')[0]}/{name}")
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def table(db):
    """An empty d20 campaign, with its GM."""
    return Table()
