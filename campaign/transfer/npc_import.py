"""From the readers' drafts to NPCs and hirelings."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character, EntryKind
from campaign.core.rules.money import Wage
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted, listed
from campaign.core.services.characters import add_character
from loyalty.models import Whereabouts
from loyalty.services.contracts import station
from loyalty.services.hiring import hire
from loyalty.services.terms import ContractTerms, Opening, refuse_excess, usual_period
from loyalty.standing import rules_of
from npcs.models import NPC
from npcs.readers.drafts import Draft, Reading, Setting
from npcs.readers.fields import EARNED, NOTES, PERSON
from npcs.rules.text import fold
from npcs.services.experience import add_experience
from npcs.services.people import sheet_fields, store_npc

from .files import Progress, silently

THE_PARTY = ("party", "the party")
MOST_NEW_CHARACTERS = 200
COLUMNS = (*PERSON, "notes", "experience_rate", "next_level_at")
TERMS = (
    "wage", "normal_wage", "period", "headcount", "share", "in_kind", "rare_pay", "cohort",
    "deferring",
)  # fmt: skip
WHEREABOUTS = {fold(text): each for each in Whereabouts for text in (each.value, str(each.label))}


def setting_of(
    campaign: Campaign | None,
    *,
    coin: str = "",
    per: str = "",
    mapping: Mapping[str, str] | None = None,
) -> Setting:
    answers = Setting(coin=coin, per=per, mapping=mapping or {})
    if not campaign:
        return answers
    return replace(
        answers,
        coinage=campaign.coinage,
        calendar=campaign.calendar,
        today=campaign.day,
        sheet=campaign.sheet,
        scores=tuple(scale.name.lower() for scale in rules_of(campaign).scales),
    )


@dataclass
class ImportPlan:
    """What an import would do."""

    as_kinds: bool = False  # of creature, for the bestiary
    wanted: list[Draft] = field(default_factory=list)
    bad: list[Draft] = field(default_factory=list)
    duplicates: list[Draft] = field(default_factory=list)  # of NPCs in the campaign
    characters: dict[str, Character] = field(default_factory=dict)  # by folded name
    new_employers: dict[str, str] = field(default_factory=dict)

    @property
    def in_words(self) -> str:
        nouns = ("kind of creature", "kinds of creature") if self.as_kinds else ("NPC", "NPCs")
        return counted(len(self.wanted), *nouns)

    @property
    def hirelings(self) -> int:
        return sum("employer" in draft.values for draft in self.wanted)

    @property
    def unanswered(self) -> list[Draft]:
        """Hirelings whose wage waits on the GM to name a coin or a period."""
        asking = [draft for draft in self.bad if draft.asks and "employer" in draft.values]
        return [] if self.as_kinds else asking

    @property
    def digest(self) -> str:
        shown = [(draft.values, draft.stats) for draft in self.wanted], self.new_employers
        return hashlib.sha256(repr((shown, self.as_kinds)).encode()).hexdigest()[:16]


def plan_import(
    campaign: Campaign | None,
    readings: Sequence[Reading],
    *,
    keep_duplicates: bool = False,
    as_kinds: bool = False,
) -> ImportPlan:
    plan, present, seen = ImportPlan(as_kinds), set(), dict[str, Draft]()
    if campaign:
        alike = NPC.with_kinds.filter(campaign=campaign, is_kind=as_kinds)
        present = set(map(fold, alike.values_list("name", flat=True)))
        # Of two with one name, the one still in play comes last, and so is the one meant.
        characters = Character.objects.filter(campaign=campaign).order_by("-retired", "name", "id")
        plan.characters = {fold(each.name): each for each in characters}
    for draft in (draft for reading in readings for draft in reading.drafts):
        if as_kinds and "employer" in draft.values:
            draft.fault = "A kind of creature has no employer. Import hirelings as NPCs."
        if as_kinds:
            _note_worth(draft)
        if not draft.fault and "employer" in draft.values and campaign:
            try:
                _check_service(draft, plan, campaign)
            except Refusal as refusal:
                draft.fault = str(refusal)
        if draft.fault:
            plan.bad.append(draft)
            continue
        name = fold(draft.name)
        if name in present:
            plan.duplicates.append(draft)
            if not keep_duplicates:
                continue
        if (first := seen.setdefault(name, draft)) is not draft:
            draft.remarks.append(f"The same name is in {first.place}.")
        plan.wanted.append(draft)
        if (employer := draft.values.get("employer")) and fold(employer) not in plan.characters:
            plan.new_employers.setdefault(fold(employer), employer)
    if len(plan.new_employers) > MOST_NEW_CHARACTERS:
        raise Refusal(
            f"That would make {len(plan.new_employers):,} new player characters, and an import "
            f"makes at most {MOST_NEW_CHARACTERS}. Is the right column read as Employer?"
        )
    return plan


def import_npcs(entry: OpenEntry, *, plan: ImportPlan, progress: Progress = silently) -> None:
    if not plan.wanted:
        raise Refusal("There is nobody to import.")
    nobody, imported = NPC(), []
    with entry.quietly():
        employers = plan.characters | {
            key: add_character(entry, name=name) for key, name in plan.new_employers.items()
        }
        for done, draft in enumerate(plan.wanted, 1):
            given = draft.values
            person = {key: given[key] for key in COLUMNS if key in given}
            npc = NPC(**person | (sheet_fields(nobody, draft.stats) if draft.stats else {}))
            imported.append(npc)
            if "employer" in given:
                _take_into_service(entry, npc, employers[fold(given["employer"])], draft)
            else:
                store_npc(entry, npc, is_kind=plan.as_kinds)
            if earned := given.get("experience"):
                add_experience(entry, npc, earned, "Imported")
            progress(f"{done:,} of {len(plan.wanted):,} NPCs")
        progress("Saving")
    names = listed([draft.name for draft in plan.wanted])
    serving = f", {plan.hirelings:,} of them in service" if plan.hirelings else ""
    entry.say(
        EntryKind.PEOPLE,
        f"Imported {plan.in_words}{serving}: {names}.",
        *imported,
    )
    if newcomers := [employers[key] for key in plan.new_employers]:
        entry.say(
            EntryKind.PEOPLE,
            f"{listed(list(plan.new_employers.values()))} joined the party.",
            *newcomers,
        )


def _note_worth(draft: Draft) -> None:
    """A kind of creature earns nothing: its XP is what it is worth, which goes to its notes."""
    given = draft.values
    cells = [f"{each.label}: {given.pop(key)}" for key, each in EARNED.items() if key in given]
    if cells:
        given["notes"] = "\n".join(filter(None, [given["notes"], *cells]))[: NOTES.longest]


def _check_service(draft: Draft, plan: ImportPlan, campaign: Campaign) -> None:
    """Refuse in the preview what hiring would refuse later."""
    given, today = draft.values, campaign.day
    named = fold(given["employer"])
    employer = plan.characters.get(named)
    if not employer and named in THE_PARTY:
        leader = next((each for each in plan.characters.values() if not each.retired), None)
        if not leader:
            raise Refusal("The party has no character yet to lead them. Name one as the employer.")
        given |= {"employer": leader.name, "party": True}
        draft.remarks.append(f"They serve the party, under {leader}.")
    hired, paid_through = _dates(draft, today)
    if employer and employer.retired:
        raise Refusal(f"{employer} is out of play.")
    if hired is not None and hired > today:
        raise Refusal("The hire date lies ahead.")
    if paid_through is not None and hired is not None and paid_through < hired:
        raise Refusal("They cannot be paid through a day before they were hired.")
    if paid_through is not None and abs(today - paid_through) > 36_500:
        raise Refusal("The day that they are paid through is over a century away.")
    refuse_excess(campaign, given.get("wage", Wage()), given.get("headcount", 1))


def _dates(draft: Draft, today: int) -> tuple[int | None, int | None]:
    given = draft.values
    hired, paid_through = (
        today - given[days] if days in given else given.get(date)
        for date, days in (("hired", "days_served"), ("paid_through", "days_unpaid"))
    )
    return hired, paid_through


def _take_into_service(entry: OpenEntry, npc: NPC, employer: Character, draft: Draft) -> None:
    campaign, given = entry.campaign, draft.values
    terms = {key: given[key] for key in TERMS if key in given}
    terms.setdefault("period", usual_period(campaign, terms.get("wage", Wage())))
    if "days_left" in given:
        terms["until"] = campaign.day + given["days_left"]
    arrears = given.get("arrears", 0) - given.get("advance", 0)
    scales = {scale.name.lower(): scale.key for scale in rules_of(campaign).scales}
    opening = Opening(
        *_dates(draft, campaign.day),
        arrears=arrears,
        missed=given.get("missed", 0 if arrears < 0 else None),
        scores={key: given[name] for name, key in scales.items() if name in given},
    )
    contract = hire(
        entry,
        npc=npc,
        employer=employer,
        terms=ContractTerms(role=npc.occupation, **terms),
        party=given.get("party", False),
        opening=opening,
    )
    if where := given.get("whereabouts"):
        # Anything else that the column says is the name of a place.
        known = WHEREABOUTS.get(fold(where))
        place = given.get("post", "" if known else where)
        if (whereabouts := known or Whereabouts.STATIONED) != Whereabouts.PRESENT:
            station(entry, contracts=[contract], whereabouts=whereabouts, place=place)
