import pytest

from tests.factories import ISOLDE
from tests.table import signed_in


@pytest.fixture
def table(table):
    """With `player` signed in, playing `isolde`, and `corvin` played by nobody."""
    table.member = table.add_player()
    table.player = signed_in(table.member.user)
    table.isolde = table.character(**ISOLDE, player=table.member)
    table.corvin = table.character(name="Corvin")
    return table
