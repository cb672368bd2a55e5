import pytest
from hypothesis import HealthCheck, settings

from campaign.core.chance import seeded

from .table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _seeded_dice():
    with seeded(1):
        yield


@pytest.fixture
def table(db):
    """An empty d20 campaign, with its GM."""
    return Table()
