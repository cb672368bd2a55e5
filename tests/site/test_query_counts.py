import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.harness.addresses import addresses
from campaign.harness.routes import FOR_GM, FOR_MEMBERS
from tests.sample import sample_table


def count(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    # Bulk inserts are split into batches; nothing else may grow.
    return sum(not query["sql"].startswith("INSERT") for query in queries)


def counts(table):
    urls = addresses(table.campaign)
    gm = {
        name: count(lambda url=urls[name]: table.client.get(url)) for name in FOR_GM + FOR_MEMBERS
    }
    player = {name: count(lambda url=urls[name]: table.player.get(url)) for name in FOR_MEMBERS}
    writes = [
        count(lambda: table.post("loyalty:roll", "obedience", ruling="hostile")),
        count(lambda: table.post("loyalty:treat", treatment="killing")),
        count(table.advance),
        count(table.undo),
    ]
    return gm, player, writes


@pytest.mark.django_db
def test_query_counts_do_not_grow_with_rows_or_history():
    *small_pages, small_writes = counts(sample_table(weeks=4))
    *large_pages, large_writes = counts(sample_table(npcs=70, hirelings=35, weeks=12))
    assert small_pages == large_pages
    # The dice decide which tables a week writes to. A query for each row would add 28.
    for small, large in zip(small_writes, large_writes, strict=True):
        assert large <= small + 6
