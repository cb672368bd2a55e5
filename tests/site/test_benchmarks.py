"""The benchmark is not timed here, but it must still run, and leave out no address."""

import re

from benchmarks.pages import every_case
from benchmarks.timing import succeeded
from tests.routes import addresses, listed, url_parameters
from tests.sample import sample_table


def test_every_address_and_every_write_has_a_case_that_works(installation, db):
    installation.output("demo", "--weeks=4")
    names = []
    with installation.serving():
        for name, _, request in every_case(installation):
            succeeded(request())
            names.append(name)
    assert set(re.findall(r"`(.+?)`", " ".join(names))) == set(url_parameters())

    table = sample_table()
    urls, written = addresses(table), re.findall(r"`([^`]+)` write", " ".join(names))
    for route in listed("members") + listed("gm"):
        page = table.client.get(urls[route])
        takes_a_post = f'<form hx-post="{urls[route]}"'.encode() in page.getvalue()
        assert route in written or not (takes_a_post or page.status_code == 405), route
