"""Plays the sample campaign, through the same services and checks that the pages use."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from fractions import Fraction

from django.db import transaction

from campaign.core.chance import seeded, source
from campaign.core.journal import OpenEntry, open_entry
from campaign.core.models import Campaign, Character, EntryKind, Membership, Purse, Role, User
from campaign.core.rules.money import Wage
from campaign.core.rules.people import ALIGNMENTS
from campaign.core.rules.words import counted
from campaign.core.services.campaigns import start_campaign
from campaign.core.services.characters import add_character
from campaign.core.services.checks import perform
from campaign.core.services.purses import set_purse
from campaign.house_rules.presets import PRESETS
from loyalty.cast import Cast
from loyalty.checks.base import Brief
from loyalty.checks.registry import checks_of
from loyalty.downtime.models import Project, Report, Request
from loyalty.downtime.services.projects import save_project
from loyalty.downtime.services.reports import release_reports
from loyalty.downtime.services.requests import request
from loyalty.downtime.week import draft_choice, resolve_week
from loyalty.models import Contract, Estate
from loyalty.rules.payroll import Choice
from loyalty.rules.treatment import TREATMENTS, Shift
from loyalty.services.captives import surrender
from loyalty.services.estates import name_heir
from loyalty.services.hiring import hire
from loyalty.services.recruiting import advertise
from loyalty.services.treatment import record_treatment
from loyalty.standing import rules_of
from npcs.models import NPC
from npcs.services import store_npc

from . import cast
from .fights import prepare_fight
from .people import flesh_out

EVERYDAY = [key for key, treatment in TREATMENTS.items() if treatment.fades]


@transaction.atomic
def play_sample(
    *,
    gm: User,
    preset: str,
    player: User | None = None,
    slug: str = "",
    npcs: int = len(cast.HIRELINGS) + len(cast.OTHERS),
    hirelings: int = len(cast.HIRELINGS),
    weeks: int = 30,
    seed: int = 1,
    progress: Callable[[int], None] = lambda week: None,
) -> Campaign:
    calendar = {"months": cast.MONTHS, "start_date": cast.START_DATE}
    settings = PRESETS[preset].settings() | calendar
    campaign = start_campaign(gm=gm, name="The Salt Road", slug=slug, **settings)
    member = campaign.memberships.create(user=player, role=Role.PLAYER) if player else None
    with seeded(seed):
        table = SampleTable(campaign, gm)
        table.gather(member, hirelings, max(npcs - hirelings, 0), weeks)
        for week in range(weeks):
            table.play_week(weeks_left=weeks - week)
            progress(week + 1)
        table.leave_loose_ends()
        flesh_out(campaign, gm)
        prepare_fight(campaign, gm)
        table.check("Oda Brandt", "temptation", what=cast.TEMPTER, ruling="resists")
        table.check("Oda Brandt", "sense-motive", ruling="read")
        table.check("Oda Brandt", "obedience", what=cast.ORDERS[-1])
    return campaign


@dataclass
class SampleTable:
    campaign: Campaign
    gm: User

    def __post_init__(self) -> None:
        self.contracts: dict[str, Contract] = {}

    def entry(self) -> AbstractContextManager[OpenEntry]:
        return open_entry(self.campaign, actor=self.gm)

    def character(self, name: str) -> Character:
        """Call it inside an entry, which notices changes only to the rows that it has loaded."""
        return self.campaign.character_set.get(name=name)

    def gather(self, player: Membership | None, hirelings: int, others: int, weeks: int) -> None:
        for name, sheet in cast.CHARACTERS.items():
            with self.entry() as entry:
                add_character(
                    entry, name=name, player=player if name == cast.PLAYED else None, **sheet
                )
        extras = [_extra_hireling(number) for number in range(len(cast.HIRELINGS), hirelings)]
        for each in [*cast.HIRELINGS[:hirelings], *extras]:
            normal = self.campaign.trained_wage if each.trained else self.campaign.untrained_wage
            amount, per = normal * each.wage.numerator, each.wage.denominator
            wage = Wage(amount // per) if amount % per == 0 else Wage(amount * 7 // per, 7)
            terms = replace(each.terms, role=each.role, wage=wage, normal_wage=Wage(normal))
            with self.entry() as entry:
                npc, employer = NPC(**each.npc), self.character(each.employer)
                contract = hire(entry, npc=npc, employer=employer, terms=terms, party=each.party)
                contract.shows_sheet = npc.name in cast.SHEETS_SHOWN
            self.contracts[npc.name] = contract
        with self.entry() as entry:
            for number in range(others):
                is_known = number < len(cast.OTHERS)
                fields = cast.OTHERS[number] if is_known else _extra_npc(hirelings + number)
                store_npc(entry, NPC(**fields))
            entry.say(EntryKind.PEOPLE, f"{counted(others, 'NPC')} came into the story.")
        with self.entry() as entry:
            daily = sum(each.daily_cost for each in self.contracts.values() if each.party)
            purse = Purse.objects.get(campaign=self.campaign, owner=None)
            set_purse(entry, purse=purse, balance=int(daily * 7 * (weeks + 5)))

    def play_week(self, weeks_left: int) -> None:
        chance, names = source(), list(self.contracts)
        if weeks_left in cast.STORY:
            name, treatment, size, what = cast.STORY[weeks_left]
            self.treat(name, Shift(treatment, size=size), what)
        # The first two keep to their story.
        for name in chance.sample(names[2:], k=len(names[2:]) // 5):
            if chance.random() < 0.25:
                self.treat(name, Shift(chance.choice(EVERYDAY)))
            elif chance.random() < 0.5:
                self.check(name, "obedience", what=chance.choice(cast.ORDERS), level="easy")
        for name, lean_weeks in (("Oda Brandt", 2), ("Yeva Saltfoot", 1)):
            if weeks_left <= lean_weeks and name in self.contracts:
                draft_choice(self.campaign, subject=self.contracts[name].pk, choice=Choice("skip"))
        with self.entry() as entry:
            resolve_week(entry, days=self.campaign.week_length)

    def leave_loose_ends(self) -> None:
        """An heir, applicants, a captive and next week's orders, for the GM to try things on."""
        with self.entry() as entry:
            estate = Estate(character=self.character("Isolde"))
            name_heir(entry, estate=estate, relative="Aldith of Marlow", heir=None)
        with self.entry() as entry:
            advertise(
                entry,
                employer=self.character("Maren"),
                means="notices",
                role="porter",
                cost=0,
                days=0,
                applicants=2,
            )
        with self.entry() as entry:
            waystation = Project()
            save_project(
                entry, project=waystation, name="The waystation at Bitter Well", size=8, ticks=3
            )
        with self.entry() as entry:
            waystation = Project.objects.get(pk=waystation.pk)
            has_aims = rules_of(self.campaign).has_influence
            for name, asked in cast.REQUESTS.items():
                if name in self.contracts:
                    request(
                        entry,
                        contract=Contract.objects.get(pk=self.contracts[name].pk),
                        order=asked.order,
                        task=asked.task,
                        project=waystation if asked.order == Request.Order.PROJECT else None,
                        aim=asked.aim if has_aims else "",
                        standing=asked.standing,
                    )
        reports = Report.objects.filter(campaign=self.campaign, day__lt=self.campaign.day)
        with self.entry() as entry:
            if earlier := list(reports.exclude(character=None)):
                release_reports(entry, reports=earlier)
        with self.entry() as entry:
            rider = store_npc(entry, NPC(**cast.CAPTIVE))
            surrender(entry, npc=rider, contract=None, captor=self.character("Corvin"))

    def cast_of(self, name: str) -> Cast:
        return Cast(self.campaign, [self.contracts[name].bond.npc_id])

    def treat(self, name: str, shift: Shift, what: str = "") -> None:
        if name in self.contracts:
            with self.entry() as entry:
                record_treatment(entry, bonds=self.cast_of(name).pairs(), shift=shift, what=what)

    def check(
        self, name: str, kind: str, *, what: str = "", level: str = "", ruling: str = ""
    ) -> None:
        if (check := checks_of(self.campaign).get(kind)) and name in self.contracts:
            with self.entry() as entry:
                cast = self.cast_of(name)
                definition = check.from_brief(cast, Brief(level=level, what=what))
                perform(entry, definition, cast.pairs(), ruling=ruling)


def _extra_npc(number: int) -> dict[str, object]:
    round_, place = divmod(number, len(cast.FIRST_NAMES) * len(cast.SURNAMES))
    surname, first = divmod(place, len(cast.FIRST_NAMES))
    name = f"{cast.FIRST_NAMES[first]} {cast.SURNAMES[(surname + first) % len(cast.SURNAMES)]}"
    return {
        "name": f"{name} {round_ + 1}" if round_ else name,
        "race": source().choice(["Human", "Human", "Dwarf", "Halfling"]),
        "level": source().randint(1, 4),
        "alignment": source().choice(list(ALIGNMENTS)),
        "rank": source().randint(1, 3),
    }


def _extra_hireling(number: int) -> cast.Hireling:
    chance = source()
    return cast.Hireling(
        employer=chance.choice(list(cast.CHARACTERS)),
        role=chance.choice(cast.ROLES),
        wage=chance.choice([Fraction(1), Fraction(1), Fraction(2, 3), Fraction(5, 3)]),
        npc=_extra_npc(number),
        party=chance.random() < 0.2,
    )
