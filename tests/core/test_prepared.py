from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaign.core.models import Character
from campaign.core.prepared import prepared
from tests.table import Table


@prepared
def named(campaign, names, least_level):
    found = Character.objects.filter(level__gte=least_level, name__in=names, campaign=campaign)
    return found.exclude(name__contains="%s?").select_related("purse")


def test_each_call_has_its_own_arguments_and_fresh_rows(table, django_assert_num_queries):
    other = Table()
    ann, bo = (table.character(name=name, level=n) for name, n in (("Ann", 1), ("B'o %s", 3)))
    twin = other.character(name="Ann", level=9)
    both = ["Ann", "B'o %s"]
    assert named(table.campaign, both, 1) == [ann, bo]
    assert named(table.campaign, both, 2) == [bo]
    assert named(other.campaign.pk, [*both, *map(str, range(2000))], 1) == [twin]
    assert named(table.campaign, [], 0) == []
    Character.objects.filter(pk=ann.pk).update(level=5)
    with django_assert_num_queries(1):
        [found] = named(table.campaign, ["Ann"], 5)
        assert (found.level, found.purse.owner_id) == (5, ann.pk)


@pytest.mark.django_db(transaction=True)
def test_each_thread_uses_its_own_connection():
    table = Table()
    ann = table.character(name="Ann", level=1)

    def elsewhere():
        try:
            return named(table.campaign, ["Ann"], 1)
        finally:
            connection.close()

    assert named(table.campaign, ["Ann"], 1) == [ann]
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(elsewhere).result() == [ann]
