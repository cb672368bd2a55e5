"""The roster, the pay ledger and the journal as CSV."""

import codecs
import csv
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from io import StringIO
from math import floor

from django.db.models import Q

from campaign.core.models import Campaign, Entry, EntryKind
from loyalty.models import Contract, Event
from loyalty.standing import gauges_of
from npcs.models import Item
from npcs.readers.fields import FIELDS, PERSON, STATS
from npcs.readers.plain import FORMULA
from npcs.reads.experience import has_experience
from npcs.rules.gear import counted_as
from npcs.rules.sheets.statline import OldSchoolSheet, StatLine

Rows = Iterator[list[object]]
FIRST_COLUMNS = ("name", "occupation", "employer", "wage")


def as_csv(rows: Iterable[list[object]]) -> bytes:
    writer = csv.writer(text := StringIO())
    for row in rows:
        writer.writerow(f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row)
    # Without the mark, Excel takes UTF-8 for a Windows encoding.
    return codecs.BOM_UTF8 + text.getvalue().encode()


def roster(campaign: Campaign) -> Rows:
    """Under the import's own headers. Dates are counts of days, which fit any calendar."""
    serving = Contract.objects.serving().filter(campaign=campaign).with_people()
    ordered = serving.order_by("bond__npc__folded_name", "id")
    packs = defaultdict(list)
    items = Item.objects.held().filter(campaign=campaign).order_by("placed", "folded_name")
    for carrier, name, quantity in items.values_list("carrier", "name", "quantity"):
        packs[carrier].append(counted_as(name, quantity))
    rows = [_hireling(campaign, contract, packs[contract.bond.npc_id]) for contract in ordered]
    filled = {key for row in rows for key, value in row.items() if value not in (None, "")}
    keys = list(dict.fromkeys([*FIRST_COLUMNS, *(key for key in FIELDS if key in filled)]))
    yield [FIELDS[key].label for key in keys]
    yield from ([row.get(key) for key in keys] for row in rows)


def _hireling(campaign: Campaign, contract: Contract, pack: list[str]) -> dict[str, object]:
    npc, money = contract.bond.npc, campaign.format_money
    row = {key: getattr(npc, key) for key in (*PERSON, "notes")}
    if has_experience(campaign):
        row["experience"] = npc.experience or None
        row["experience_rate"] = None if npc.experience_rate is None else f"{npc.experience_rate}%"
        row["next_level_at"] = npc.next_level_at
    if isinstance(stats := npc.stats, StatLine):
        row |= {key: getattr(stats, key, None) for key in STATS if key != "to_hit"}
        row["gear"] = ", ".join(filter(None, [stats.gear, *pack]))
    if isinstance(stats, OldSchoolSheet):
        row["armour_class"] = stats.armour  # both ways, so that it cannot be misread
        row["to_hit"] = None if stats.to_hit is None else 19 - stats.to_hit
    # Wages are settled up to each change of terms, so the account may start between paydays.
    since = contract.accrued_through
    owed = contract.owed + floor(contract.accrual.unbilled)
    normal = contract.normal_wage
    return (
        row
        | {gauge.scale.name.lower(): gauge.value for gauge in gauges_of(campaign, contract.bond)}
        | {
            "occupation": contract.role or npc.occupation,
            "alignment": npc.get_alignment_display(),
            "rank": npc.get_rank_display(),
            "hit_points": npc.max_health,
            "employer": contract.bond.character.name,
            "party": _yes(contract.party),
            "wage": contract.wage_amount and campaign.format_wage(contract.wage),
            "normal_wage": campaign.format_wage(normal) if normal.amount else "",
            "period": contract.period,
            "headcount": contract.headcount,
            "share": f"{contract.share}%" if contract.share else "",
            "in_kind": contract.in_kind,
            "rare_pay": contract.rare_pay or None,
            "cohort": _yes(contract.cohort),
            "deferring": _yes(contract.deferring),
            "whereabouts": contract.get_whereabouts_display(),
            "post": contract.place,
            "days_served": campaign.day - contract.hired,
            "days_left": None if contract.until is None else max(1, contract.until - campaign.day),
            "days_unpaid": campaign.day - since,
            "arrears": money(owed) if owed > 0 else "",
            "advance": money(-owed) if owed < 0 else "",
            "missed": contract.missed,
        }
    )


def ledger(campaign: Campaign) -> Rows:
    """Amounts are numbers of the smallest coin, so that a spreadsheet can add them up."""
    coin = campaign.coinage.coins[-1].pattern.replace("#", "").strip()
    yield [
        "Day", "Date", "Hireling", "Employer", "Purse", "What", "Detail",
        f"Billed ({coin})", f"Paid ({coin})", f"Written off ({coin})", "Corrected",
    ]  # fmt: skip
    lines = Event.objects.shown().filter(Q(purse__isnull=False) | ~Q(billed=0), campaign=campaign)
    rows = lines.order_by("sequence").values_list(
        "day", "bond__npc__name", "bond__character__name", "purse", "purse__owner__name",
        "title", "detail", "billed", "paid", "forgiven", "corrected",
        named=True,
    )  # fmt: skip
    for row in rows.iterator():
        yield [
            row.day,
            campaign.calendar.format(row.day),
            row.bond__npc__name,
            row.bond__character__name,
            row.purse__owner__name or ("The party" if row.purse else ""),
            row.title,
            campaign.worded(row.detail),
            *map(campaign.coinage.count, (row.billed, row.paid, row.forgiven)),
            _yes(row.corrected),
        ]


def journal(campaign: Campaign) -> Rows:
    yield ["Entry", "Day", "Date", "By", "What happened", "Undone"]
    entries = (
        Entry.objects.filter(campaign=campaign).exclude(kind=EntryKind.UNDO).order_by("number")
    )
    columns = entries.values_list("number", "day", "actor__username", "text", "undone")
    for number, day, actor, text, undone in columns.iterator():
        date = campaign.calendar.format(day)
        yield [number, day, date, actor, campaign.worded(text), _yes(undone)]


def _yes(holds: bool) -> str:
    return "yes" if holds else ""


SPREADSHEETS: dict[str, Callable[[Campaign], Rows]] = {
    "roster": roster,
    "ledger": ledger,
    "journal": journal,
}
