"""Several weeks at once are that many single weeks, given the same dice."""

from random import Random
from uuid import UUID

import pytest

from campaign.core.chance import seeded
from campaign.core.models import Purse
from campaign.house_rules.presets import PRESETS
from campaign.transfer.verify import mismatches
from loyalty.downtime.models import Project
from loyalty.models import Contract, Event
from loyalty.standing import rules_of
from npcs.models import NPC
from tests.table import Table, signed_in
from tests.tabs import Tab

PERIODS = (1, 7, 14, 30)
# These tell one entry from several.
OF_THE_JOURNAL = ("entry_id", "sequence", "added", "placed_in")


class Game:
    """Two employers and the party, five hirelings, and whatever chance files for them."""

    def __init__(self, preset, period, seed):
        self.chance = chance = Random(f"{preset} {period} {seed}")
        self.table = table = Table(preset)
        table.post("loyalty:house-rules", fade_weeks=chance.choice(["", 1, 2]))
        member = table.add_player()
        self.player = signed_in(member.user)
        self.characters = [
            table.character(name=name, player=member, purse=self.balance()) for name in "AB"
        ]
        table.post("downtime:add-project", name="The wall", size=40)
        self.project = Project.objects.get(campaign=table.campaign)
        periods = [period, period, period, *chance.sample(PERIODS, 2)]
        self.staff = [self.hire(f"Hand {n}", each) for n, each in enumerate(periods)]
        NPC.objects.filter(campaign=table.campaign).update(
            sheet="hack100", health=1, max_health=200
        )
        for contract in chance.sample(self.staff, 2):
            table.treat(contract, chance.choice(["poor", "hungry", "kind"]))

    def balance(self):
        return self.chance.choice([None, self.chance.randint(0, 900), self.chance.randint(0, 4000)])

    def money(self, most):
        return self.table.campaign.format_money(self.chance.randint(1, most))

    def hire(self, name, period):
        chance, table = self.chance, self.table
        first, *others = rules_of(table.campaign).scales
        standing = chance.randint(6, 18) if first.is_save else chance.randint(4, 9)
        per = chance.choice([(50, "a day"), (300, "a week"), (1200, "a month"), None])
        rarely = [name for name in ("party", "cohort", "deferring") if chance.random() < 0.12]
        assert table.open("loyalty:hire").send(
            name=name,
            employer=chance.choice(self.characters).pk,
            wage=f"{self.money(per[0])} {per[1]}" if per else "",
            period=period,
            until=chance.choice(["", "", "in 2 weeks"]),
            **{first.key: standing} | {each.key: 12 for each in others},
            **dict.fromkeys(rarely, "on"),
        )
        return Contract.objects.get(campaign=table.campaign, bond__npc__name=name)

    def file_requests(self, most):
        chance, table = self.chance, self.table
        for contract in chance.sample(self.staff, chance.randint(most // 2, most)):
            duty = chance.choice(["", "", "rest", self.project.pk, self.project.pk])
            assert table.open("downtime:order", contract.pk, client=self.player).send(
                duty=duty,
                task="" if duty else chance.choice(["dig", "scout", ""]),
                standing=chance.choice(["on", "on", ""]),
                pay=chance.choice(["", "", "skip", "part"]),
                amount=self.money(200),
                bonus=chance.choice(["", self.money(500)]),
                aim=chance.choice(["", "", "earn", "frighten", "reassure"]),
            )
        if most and chance.random() < 0.4:
            wanted = table.open("downtime:wanted", chance.choice(self.characters).pk)
            assert wanted.send(role="guide")

    def use_the_desk(self, most):
        chance, table = self.chance, self.table
        subjects = [
            *self.staff,
            *Purse.objects.filter(campaign=table.campaign).order_by("owner__name"),
        ]
        for subject in chance.sample(subjects, chance.randint(0, most)):
            action = chance.choice(["", "pay", "part", "part", "defer", "skip"])
            choice = {"subject": subject.pk, "action": action, "amount": self.money(400)}
            assert table.post("downtime:choose", **choice).status_code == 200
        for matter in table.get("downtime:week").context["desk"].matters:
            if most and (matter.topic == "advert" or chance.random() < 0.3):
                ruling = {"matter": matter.key, "mode": chance.choice(["yes", "yes", "no"])}
                if matter.topic == "advert":
                    ruling |= {"cost": self.money(300), "delay": chance.choice([0, 3, 7, 12])}
                assert table.post("downtime:rule", **ruling).status_code == 200

    def resolve(self, days):
        """Through the desk, whose figures must come true."""
        table = self.table
        commit = f"{table.url('downtime:commit')}?days={days}"
        desk = Tab(table.client, f"{table.url('downtime:week')}?days={days}", commit)
        shown = {each.key: each.left for each in desk.response.context["plan"].purses}
        assert desk.send(), desk.words
        table.campaign.refresh_from_db()
        assert (
            dict(Purse.objects.filter(campaign=table.campaign).values_list("id", "balance"))
            == shown
        )
        assert list(mismatches(table.campaign)) == []
        return table.entries()[0]


def outcome(table, before):
    """Every row but the reports, with the keys of new rows left out. Histories keep their order."""
    old_keys = {row["id"] for label, rows in before.items() if "." in label for row in rows}
    state = table.snapshot()
    del state["loyalty.Report"]

    def plain(row):
        return {
            name: value
            for name, value in row.items()
            if name not in OF_THE_JOURNAL and (not isinstance(value, UUID) or value in old_keys)
        }

    events = sorted(state.pop("loyalty.Event"), key=lambda row: (row["bond_id"], row["sequence"]))
    found = {"campaign": state.pop("campaign"), "events": list(map(plain, events))}
    return found | {label: sorted(map(plain, rows), key=repr) for label, rows in state.items()}


@pytest.mark.django_db
@pytest.mark.parametrize("period", PERIODS)
@pytest.mark.parametrize("preset", PRESETS)
def test_weeks_at_once_equal_single_weeks(preset, period):
    """The single weeks are played and undone, which leaves all that was filed in them. With an
    even seed, nothing is filed after the first."""
    seed = list(PRESETS).index(preset) + PERIODS.index(period)
    game = Game(preset, period, seed)
    table, chance = game.table, game.chance
    if head_start := chance.choice([0, 3, 7, 26]):
        game.file_requests(2)
        game.use_the_desk(2)
        game.resolve(head_start)
    before, start = table.snapshot(), table.campaign.day
    steps = [table.campaign.week_end - start, *[7] * chance.randint(3, 5), chance.choice([7, 2])]
    entries = []
    with seeded(seed):
        for days in steps:
            most = 3 * (seed % 2) if entries else 5
            game.file_requests(most)
            game.use_the_desk(most)
            entries.append(game.resolve(days))
    one_by_one = outcome(table, before)
    table.undo(entries[0], along_with=entries[1:])
    assert table.campaign.day == start
    marked = table.get("downtime:week", days=sum(steps)).context["desk"].later.may_be_rolled
    with seeded(seed):
        game.resolve(sum(steps))
    rolled = Event.objects.filter(day__gt=start, roll__kind="obedience")
    assert all(name in marked for name in rolled.values_list("bond__npc__name", flat=True))
    at_once = outcome(table, before)
    for label, rows in one_by_one.items():
        assert at_once[label] == rows, label
