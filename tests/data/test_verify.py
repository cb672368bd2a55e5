from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaign.core.models import Purse
from loyalty.models import Bond, Contract, Event
from tests.table import Table


@pytest.mark.parametrize(
    ("model", "change", "named"),
    [
        (Purse, {"balance": 1}, "Isolde’s purse holds 1 cp, but its movements come to 6 gp 5 sp"),
        (Purse, {"spent": 1}, "has spent 1 cp, but its movements say 3 gp 5 sp"),
        (Contract, {"owed": 0}, "debt: 0 gp is stored, but the history gives 3 gp 5 sp"),
        (Contract, {"deferred": 5}, "deferred pay"),
        (Contract, {"missed": 0}, "missed paydays: 0 is stored, but the history gives 1"),
        (Contract, {"wage_amount": 1}, "wage"),
        (Bond, {"lines": {}}, "treatment “conduct”: 0 is stored, but the history gives -1"),
        (Bond, {"lines": {"conduct": -1, "saved": -4}}, "treatment “saved”"),
        (Bond, {"loyalty_dice": [6, 6, 7]}, "loyalty dice"),
        (Event, {"paid": 900}, "in wages, but spent only 3 gp 5 sp"),
    ],
)
def test_it_names_what_differs(db, model, change, named):
    table = Table("oldschool", coins="gp")
    contract = table.hire(table.character(purse=1000))
    table.advance()
    table.advance(7, {contract: "skip"})
    table.treat(contract, "good")
    call_command("verify", stdout=(out := StringIO()))
    model.objects.update(**change)
    with pytest.raises(CommandError, match="mismatch"):
        call_command("verify", stdout=out)
    assert named in out.getvalue()
