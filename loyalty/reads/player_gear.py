"""All that a player may know of their hirelings' gear. No value or GM's note is read."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaign.core.models import Membership
from campaign.core.rules.digests import digest
from npcs.models.gear import Claim, Item, gear_rules
from npcs.rules.gear import counted_as
from npcs.rules.load import Load

from ..models import Contract
from .sheets import contracts_shown_to

THEIR_OWN = "their own"


@dataclass(frozen=True, order=True)
class Likeness:
    """What a player can tell of a piece. Stacks that differ only in secret are one line."""

    folded_name: str
    name: str
    whose: str
    weight: int
    light: int
    may_be_handed: bool

    @property
    def is_lent(self) -> bool:
        return self.whose != THEIR_OWN


@dataclass(frozen=True)
class SeenLine:
    looks: Likeness
    stacks: dict[UUID, int]  # quantities by key, which no page shows
    weight: str

    def __str__(self) -> str:
        return counted_as(self.looks.name, self.quantity)

    @property
    def quantity(self) -> int:
        return sum(self.stacks.values())

    @property
    def key(self) -> str:
        return digest(self.looks)


@dataclass(frozen=True)
class SeenGear:
    npc_id: UUID
    lines: list[SeenLine]
    load: Load | None  # if anything has a weight
    has_fellows: bool  # to hand things to


def shown_retinue(member: Membership) -> QuerySet[Contract]:
    everyones = Contract.objects.serving().filter(campaign=member.campaign_id)
    return everyones if member.is_gm else contracts_shown_to(member)


def read_seen_gear(member: Membership, npc_ids: Collection[UUID]) -> dict[UUID, SeenGear]:
    """For those of them who serve the member, with their sheet shown, and carry something."""
    heads = dict(shown_retinue(member).values_list("bond__npc", "headcount"))
    items = Item.objects.held().filter(carrier__in=heads.keys() & set(npc_ids))
    rows = items.order_by("placed", "id").values(
        *("id", "carrier", "name", "folded_name", "quantity", "weight", "light", "claim"),
        *("owner__name", "owner__player__member"),
    )
    packs: dict[UUID, dict[Likeness, dict[UUID, int]]] = defaultdict(lambda: defaultdict(dict))
    weights = Counter[UUID]()
    for row in rows:
        owner, weight = row["owner__name"], row["weight"] or 0
        is_anothers = bool(owner) and row["owner__player__member"] != member.pk
        if row["claim"] != Claim.LENT:  # a thief does not say so
            whose, may_be_handed = THEIR_OWN, True
        elif is_anothers and not member.is_gm:
            whose, may_be_handed = "on loan", False
        else:
            whose, may_be_handed = f"lent by {owner or 'the party'}", True
        light = row["light"] or 0
        looks = Likeness(row["folded_name"], row["name"], whose, weight, light, may_be_handed)
        packs[row["carrier"]][looks][row["id"]] = row["quantity"]
        weights[row["carrier"]] += weight * row["quantity"]
    if not packs:
        return {}
    rules = gear_rules(member.campaign)
    return {
        key: SeenGear(
            npc_id=key,
            lines=[
                SeenLine(looks, pack[looks], rules.measure.format(looks.weight))
                for looks in sorted(pack)
            ],
            load=rules.load(weights[key], heads[key]) if weights[key] else None,
            has_fellows=len(heads) > 1,
        )
        for key, pack in packs.items()
    }
