import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaign.core.journal import open_entry
from campaign.core.models import Campaign
from campaign.core.rules.money import Wage
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from campaign.transfer.files import first_bytes
from campaign.transfer.forms import PERIODS
from campaign.transfer.npc_import import ImportPlan, import_npcs, plan_import, setting_of
from npcs.readers.drafts import Draft, Reading
from npcs.readers.fields import FIELDS
from npcs.readers.files import MOST_BYTES, read_files
from npcs.rules.text import fold

from ..base import RetinueCommand, campaign_named

ANSWERS = {
    "coin": "Say which with --coin, like --coin gp.",
    "per": "Say with --per, like --per day.",
}
SHORT_NAMES = {"hit_points": "hp", "armour_class": "ac", "morale_score": "morale"}


class Command(RetinueCommand):
    help = "Import NPCs from spreadsheets, stat blocks or Foundry actors."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="FILE")
        add("--campaign", metavar="SLUG")
        add("--dry-run", action="store_true", help="show what is understood, and save nothing")
        add("--json", action="store_true", help="print the NPCs as JSON")
        add("--coin", default="", help="for wages that name none, like gp")
        add("--per", default="", choices=PERIODS, help="for wages that name no period")
        add("--column", action="append", default=[], metavar="HEADER=FIELD", help="like Who=Name")
        add("--keep-duplicates", action="store_true", help="import names that are there already")
        add("--bestiary", action="store_true", help="keep them as kinds of creature, not as people")

    def prepare(self, *, campaign: str | None, dry_run: bool, **_: object) -> None:
        if campaign:
            super().prepare()
        elif not dry_run:
            raise Refusal("Say which campaign with --campaign SLUG, or only look with --dry-run.")

    def run(self, **options: Any) -> None:
        campaign = campaign_named(options["campaign"]) if options["campaign"] else None
        mapping = dict(map(_column, options["column"]))
        setting = setting_of(campaign, coin=options["coin"], per=options["per"], mapping=mapping)
        files = ((path.name, first_bytes(path, MOST_BYTES + 1)) for path in options["files"])
        readings = read_files(files, setting)
        choices = {"keep": options["keep_duplicates"], "as_kinds": options["bestiary"]}
        if campaign and not options["dry_run"]:
            with open_entry(campaign) as entry:
                plan = self.plan(campaign, readings, **choices)
                if plan.wanted:
                    import_npcs(entry, plan=plan, progress=self.progress)
            summary = campaign.worded(entry.text) or "Nobody was imported."
        else:
            plan = self.plan(campaign, readings, **choices)
            lines = [_line(draft, campaign or Campaign()) for draft in plan.wanted]
            summary = "\n".join([*lines, f"Would import {plan.in_words}."])
        if options["json"]:
            summary = json.dumps([_as_json(draft) for draft in plan.wanted], indent=1)
        self.stdout.write(summary)

    def plan(
        self, campaign: Campaign | None, readings: list[Reading], *, keep: bool, as_kinds: bool
    ) -> ImportPlan:
        for reading in readings:
            if reading.fault:
                hint = " Use --column HEADER=FIELD." if reading.columns else ""
                raise Refusal(f"{reading.source}: {reading.fault}{hint}")
        plan = plan_import(campaign, readings, keep_duplicates=keep, as_kinds=as_kinds)
        for draft in plan.unanswered:
            raise Refusal(f"{draft.place}: {draft.fault} {ANSWERS[draft.asks]}")
        if not (plan.wanted or plan.duplicates):
            causes = (f"{draft.place}: {draft.fault}" for draft in plan.bad)
            raise Refusal(next(causes, "No NPCs were found."))
        for reading in readings:
            for remark in reading.remarks:
                self.remark(f"{reading.source}: {remark}")
        for draft in plan.wanted:
            for remark in draft.remarks:
                self.remark(f"{draft.place}: {remark}")
        for draft in plan.bad:
            self.remark(f"{draft.place} is left out. {draft.fault}")
        if plan.duplicates and not keep:
            names = listed([draft.name for draft in plan.duplicates])
            self.remark(f"In the campaign already, and left out: {names}. See --keep-duplicates.")
        return plan


def _column(option: str) -> tuple[str, str]:
    header, _, label = option.rpartition("=")
    keys = {fold(field.label): key for key, field in FIELDS.items()} | {"notes": ""}
    if fold(label) not in keys:
        raise Refusal(f"--column takes HEADER=FIELD, where FIELD is one of: {', '.join(keys)}.")
    return fold(header), keys[fold(label)]


def _line(draft: Draft, campaign: Campaign) -> str:
    given = draft.values
    parts = [
        draft.stats and draft.stats.summary,
        "employer" in given and f"serves {given['employer']}",
        "wage" in given and campaign.format_wage(given["wage"]),
    ]
    return "; ".join([draft.name, *(str(part) for part in parts if part)])


def _as_json(draft: Draft) -> dict[str, object]:
    return dict.fromkeys(("name", "employer", "hp", "ac", "morale", "wage")) | {
        SHORT_NAMES.get(key, key): value._asdict() if isinstance(value, Wage) else value
        for key, value in draft.values.items()
    }
