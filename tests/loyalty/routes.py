from loyalty.models import Contract, Kind
from tests.routes import Routes

GM_ONLY = (
    "hire treat station pay-all traits modifiers death revive check roll terms transfer end pay "
    "bonus write-off correct week choose commit house-rules"
)
ROUTES = Routes(
    members=("loyalty:roster", "loyalty:hireling"),
    gm=tuple(f"loyalty:{name}" for name in GM_ONLY.split()),
    queries=dict.fromkeys(["loyalty:check", "loyalty:roll", "loyalty:treat"], "?who={npc_id}"),
)


def keys(table):
    oda = Contract.objects.get(campaign=table.campaign, bond__npc__name="Oda Brandt")
    return {
        "contract_id": oda.pk,
        "event_id": table.events(oda, kind=Kind.PAYDAY)[0].pk,
        "kind": "obedience",
    }
