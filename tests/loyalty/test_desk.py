"""Players' requests, through the GM's desk, to the reports."""

import pytest

from campaign.core.models import Character, Roll
from campaign.core.rules.money import Wage
from loyalty.downtime.models import Project, Report, Request
from loyalty.downtime.reads.desk import read_desk
from loyalty.models import Applicant, Note
from loyalty.services.terms import Opening
from npcs.models import NPC
from tests.table import HTMX, signed_in, words

SURLY = Opening(scores={"respect": 16, "fear": 12})


@pytest.fixture
def member(table):
    return table.add_player()


@pytest.fixture
def player(table, member):
    client = signed_in(member.user)

    def send(route, *keys, **data):
        if data:
            return client.post(table.url(route, *keys), data, headers=HTMX)
        return client.get(table.url(route, *keys))

    return send


@pytest.fixture
def isolde(table, member):
    return table.character(purse=10_000, name="Isolde", charisma=16, diplomacy=9, player=member)


@pytest.fixture
def oda(table, isolde):
    return table.hire(isolde)


@pytest.fixture
def surly(table, isolde):
    return table.hire(isolde, {"name": "Surly"}, opening=SURLY)


@pytest.fixture
def wall(table):
    table.post("downtime:add-project", name="The wall", size=4)
    return Project.objects.get()


def desk(table, days=7):
    table.campaign.refresh_from_db()
    return read_desk(table.campaign, days)


def rule(table, topic, subject, **ruling):
    return table.post("downtime:rule", matter=f"{topic}-{subject.pk}", **{"mode": "yes"} | ruling)


def ticks():
    return Project.objects.get().ticks


def test_a_request_changes_nothing_until_the_week_ends(table, player, isolde, oda):
    entries = table.entries()
    player("downtime:order", oda.pk, pay="part", amount="1 gp", bonus="5 gp")
    assert table.entries() == entries
    table.advance(3)
    assert table.purse(isolde).spent == 0
    table.advance(4)
    assert (table.purse(isolde).spent, table.fresh(oda).owed) == (600, 250)
    table.advance()
    assert table.purse(isolde).spent == 500 + 700


def test_a_player_asks_only_for_their_own(table, player, isolde):
    corvin = table.character(name="Corvin")
    theirs, shared = table.hire(corvin), table.hire(corvin, {"name": "Cook"}, party=True)
    table.post("downtime:add-project", name="Corvin’s plot", size=4, character=corvin.pk)
    assert player("downtime:order", theirs.pk, task="steal").status_code == 404
    assert player("downtime:wanted", corvin.pk, role="thug", means="word").status_code == 404
    assert player("downtime:order", shared.pk, duty=Project.objects.get().pk).status_code == 422
    player("downtime:order", shared.pk, task="bake")
    assert Request.objects.get().contract == shared
    watcher = signed_in(table.add_player().user)
    assert watcher.get(table.url("downtime:order", shared.pk)).status_code == 404


@pytest.mark.parametrize("steps", [[28], [7] * 4, [1] * 7 + [21]])
def test_a_pay_request_covers_its_own_week_however_the_days_pass(table, player, isolde, steps):
    oda = table.hire(isolde, period=1)
    player("downtime:order", oda.pk, pay="skip")
    for days in steps:
        table.advance(days)
    assert [event.title for event in table.events(oda, kind="payday")] == ["Not paid"] * 7 + [
        "Paid"
    ] * 21


def test_a_granted_request_never_runs_again(table, player, isolde, oda):
    table.advance(14)
    player("downtime:order", oda.pk, bonus="50 gp")
    seen = player("downtime:order", oda.pk).context["seen"]
    table.advance()
    assert "nothing is saved yet" in words(
        player("downtime:order", oda.pk, bonus="50 gp", seen=seen)
    )
    table.post("calendar", name="Test", today="1 May 1", week_length=10, month_length=30)
    table.advance(9)
    assert len(table.events(oda, kind="bonus")) == 1


def test_the_week_keeps_its_length_while_an_undo_leaves_a_later_request_waiting(table, player, oda):
    table.advance(14)
    player("downtime:order", oda.pk, bonus="50 gp")
    table.undo()
    table.advance()
    page = table.post("calendar", name="Test", today="8 May 1", week_length=14, month_length=30)
    assert "Resolve the week first" in words(page)


def test_the_week_keeps_its_length_while_a_request_waits_for_its_end(table, player, oda):
    player("downtime:order", oda.pk, bonus="50 gp")
    page = table.post("calendar", name="Test", today="1 May 1", week_length=10, month_length=30)
    assert "Resolve the week first" in words(page)
    table.advance()
    assert len(table.events(oda, kind="bonus")) == 1
    table.post("calendar", name="Test", today="1 May 1", week_length=10, month_length=30)
    assert table.campaign.week_length == 10


def test_a_standing_order_outlasts_a_week_of_rest_and_ends_when_cleared(table, player, oda):
    player("downtime:order", oda.pk, task="guard", standing="on")
    player("downtime:order", oda.pk, duty="rest")
    assert desk(table).wishes[oda.pk].doing == "rest"
    table.advance()
    assert desk(table).wishes[oda.pk].doing == "guard"
    player("downtime:order", oda.pk, task="")
    assert desk(table).wishes == {}


def test_a_secret_grievance_stays_secret_and_a_collapse_is_put_to_the_gm(table, player, oda):
    table.treat(oda, "hungry", secret=True)
    rule(table, "test", oda, mode="collapses")
    table.advance()
    assert "hungry" not in player("loyalty:hireling", oda.bond.npc_id).text
    assert "Oda has lost heart They leave" in words(table.get("home"))


def test_voiding_a_grievance_withdraws_its_check(table, oda):
    table.treat(oda, "hungry")
    table.post("loyalty:correct", table.events(oda)[-1].pk, treatment="hungry", void="on")
    assert desk(table).matters == []


def test_changed_odds_change_the_preview(table, player, isolde, oda):
    player("downtime:order", oda.pk, aim="earn")
    digest = desk(table).digest
    Character.objects.update(diplomacy=1)
    assert desk(table).digest != digest


def test_the_gms_choice_comes_before_the_players(table, player, oda):
    player("downtime:order", oda.pk, pay="skip")
    assert desk(table).plan.paid == 0
    table.advance(3, {oda.purse: "defer"})
    table.advance(4)
    assert table.fresh(oda).debt == (350, 350, 0)


def test_only_the_doubtful_are_exceptions_and_the_preview_rolls_nothing(table, player, oda, surly):
    for contract in (oda, surly):
        player("downtime:order", contract.pk, task="dig")
    assert [matter.name for matter in desk(table).exceptions] == ["Surly"]
    page = words(table.get("downtime:week"))
    assert "Obeys 14%" in page  # +9 against +18 wins 55 ways in 400
    assert "1 routine order" in page
    assert not Roll.objects.exists()
    table.advance()
    assert Roll.objects.count() == 1


def test_orders_rolled_together_keep_their_own_words(table, player, isolde, surly):
    sullen = table.hire(isolde, {"name": "sullen"}, opening=SURLY)
    for contract, task in ((surly, "dig"), (sullen, "bake")):
        player("downtime:order", contract.pk, task=task)
    table.advance()
    details = [table.events(each, kind="check")[0].detail for each in (surly, sullen)]
    assert details == ["Isolde’s order: dig", "Isolde’s order: bake"]


def test_the_gm_sets_difficulty_types_dice_or_waives(table, player, surly):
    player("downtime:order", surly.pk, task="dig")
    assert "Type 2 faces" in words(rule(table, "order", surly, dice="7"))
    rule(table, "order", surly, level="trivial", dice="12, 9")
    assert 'value="12, 9"' in table.get("downtime:week").text
    table.advance()
    assert [side["total"] for side in Roll.objects.get().sides] == [21, 9 + 16 - 5]
    table.undo()
    rule(table, "order", surly, mode="no")
    table.advance()
    assert not Roll.objects.exists()


def test_a_new_request_after_the_preview_is_not_committed_unseen(table, player, oda):
    digest = desk(table).digest
    player("downtime:order", oda.pk, bonus="50 gp")
    assert "bonus of 50 gp" in words(table.post("downtime:commit", plan=digest))
    assert table.campaign.day == 0


def report_lines(table, character):
    return [table.campaign.worded(line) for line in Report.objects.get(character=character).lines]


def test_the_desk_the_journal_and_the_report_name_all_that_is_paid(table, player, oda, surly):
    player("downtime:order", oda.pk, pay="part", amount="1 gp", bonus="50 gp")
    desk = words(table.get("downtime:week"))
    assert "4 gp 5 sp will be paid in wages. Bonuses and advertisements cost 50 gp more" in desk
    table.advance()
    assert "4 gp 5 sp. Bonuses and advertisements came to 50 gp" in table.last_said()
    assert report_lines(table, None)[0] == "Wages paid: 2 hirelings, 4 gp 5 sp."


def test_a_bonus_gets_only_what_the_wages_leave(table, player, isolde, oda):
    player("downtime:order", oda.pk, bonus="97 gp")
    assert "The purse cannot meet it" in words(table.get("downtime:week"))
    table.advance()
    assert table.purse(isolde).balance == 10_000 - 350
    assert report_lines(table, isolde)[-1].endswith("Bonus of 97 gp not given.")


def test_repeats_are_counted_and_no_unreleased_report_is_forgotten(table, isolde, oda):
    table.post("loyalty:terms", oda.pk, wage="5 sp a day", deferring="on")
    table.advance(21)
    assert report_lines(table, isolde)[0].endswith("Deferred: 3 gp 5 sp, 3 times.")
    table.advance()
    table.post("downtime:release", Report.objects.get(character=None, day=28).pk)
    assert "1 report not yet released" in words(table.get("home"))
    assert words(table.get("downtime:reports")).count("Not released") == 1


def test_an_attempt_is_rolled_on_the_standing_that_the_desk_showed(table, player, oda):
    respect = table.scores(oda)["respect"]
    player("downtime:order", oda.pk, aim="earn", pay="skip")
    rule(table, "attempt", oda, dice="20 1")
    table.advance()
    assert Roll.objects.get().sides[1]["bonus"] == respect
    assert table.scores(oda)["respect"] == respect - 1 + 1


def test_a_standing_order_works_every_week_and_a_single_one_once(table, player, isolde, oda, wall):
    player("downtime:order", oda.pk, duty=wall.pk, standing="on")
    player("downtime:order", table.hire(isolde, {"name": "Wat"}).pk, duty=wall.pk)
    table.advance(14)
    assert ticks() == 3
    table.advance(21)
    assert ticks() == 4
    assert "The wall is finished" in table.entries()[0].text


@pytest.mark.parametrize(
    ("order", "slack", "done"), [("obeys", "yes", 0), ("obeys", "no", 1), ("curt", "no", 0)]
)
def test_slackers_and_refusers_add_no_tick(table, player, surly, wall, order, slack, done):
    player("downtime:order", surly.pk, duty=wall.pk)
    assert "is contemptuous, and may slack" in words(table.get("downtime:week"))
    rule(table, "order", surly, mode=order)
    rule(table, "slack", surly, mode=slack)
    table.advance()
    assert ticks() == done


def test_checks_are_suggested_with_their_reason_and_not_rolled_unasked(table, isolde):
    staff = {
        name: table.hire(isolde, {"name": name})
        for name in ("Unpaid", "Hungry", "Cheated", "Angry")
    }
    table.advance(choices={staff["Unpaid"]: "skip"})
    table.post("downtime:choose", subject=staff["Unpaid"].pk, action="skip")
    table.treat(staff["Hungry"], "hungry")
    table.treat(staff["Cheated"], "mean")
    table.roll("obedience", staff["Angry"], ruling="hostile")
    assert {matter.name: matter.check for matter in desk(table).matters} == {
        "Unpaid": "desertion", "Hungry": "morale", "Cheated": "morale", "Angry": "desertion",
    }  # fmt: skip
    assert "Hungry went hungry" in words(table.get("downtime:week"))
    table.advance()
    assert Roll.objects.count() == 1
    assert desk(table).matters == []


def test_a_departure_waits_for_the_gms_word(table, oda):
    table.roll("obedience", oda, ruling="hostile")
    rule(table, "test", oda, mode="leaves")
    table.advance()
    assert table.fresh(oda).ended is None
    assert "Oda would desert They leave They stay" in words(table.get("home"))
    table.post("loyalty:stay", oda.pk)
    assert "would desert" not in words(table.get("home")).split("Just happened")[0]


def test_what_falls_due_is_announced(table, isolde, oda):
    table.post("loyalty:terms", oda.pk, wage="5 sp a day", until="in 5 days")
    table.post("loyalty:house-rules", fade_weeks=1, presumed_days=6)
    table.post("loyalty:missing", isolde.pk)
    table.post(
        "loyalty:advertise", employer=isolde.pk, role="cook", means="word", days=2, applicants=1
    )
    table.treat(oda, "poor")
    assert [notice.split(": ")[-1] for notice in desk(table).notices] == [
        "1 applicant for “cook”.",
        "Oda’s term of service ends.",
        "Isolde may be presumed dead.",
        "Old treatment fades for Oda.",
    ]
    table.advance()
    assert "Oda has served their term" in words(table.get("home"))


@pytest.mark.parametrize(("duty", "health"), [("", 1 + 2 * 3), ("rest", 1 + 4 * 3)])
def test_hack100_recovery_is_two_a_day_and_four_at_rest(table, player, oda, duty, health):
    NPC.objects.update(sheet="hack100", health=1, max_health=14)
    player("downtime:order", oda.pk, duty=duty)
    table.advance(3)
    assert NPC.objects.get().health == health
    table.advance(9)
    assert NPC.objects.get().health == 14


def test_an_advert_is_placed_at_the_gms_price(table, player, isolde):
    player("downtime:wanted", isolde.pk, role="guide", means="letters")
    rule(table, "advert", isolde, cost="2 gp", delay=3)
    table.advance(10)
    assert (table.purse(isolde).spent, Applicant.objects.count()) == (200, 3)


def test_undo_brings_back_dues_requests_and_reminders(table, player, isolde, oda, surly, wall):
    player("downtime:order", oda.pk, duty=wall.pk, bonus="1 gp", aim="frighten")
    player("downtime:order", surly.pk, task="dig", pay="skip")
    player("downtime:wanted", isolde.pk, role="guide", means="word")
    before, digest = table.snapshot(), desk(table).digest
    table.advance()
    table.undo()
    assert (table.snapshot(), desk(table).digest) == (before, digest)


def test_a_report_holds_only_what_the_character_knows_and_waits_for_release(table, player, oda):
    table.hire(table.character(name="Corvin"), {"name": "Pell"})
    table.treat(oda, "saved", what="from the *river*")
    table.treat(oda, "poor", what="XYZZY", secret=True)
    player("downtime:order", oda.pk, task="scout", aim="earn")
    table.advance()
    for_gm, report = (
        Report.objects.get(character=None),
        Report.objects.get(character__name="Isolde"),
    )
    assert "XYZZY" in str(for_gm.lines)
    assert player("downtime:report", report.pk).status_code == 404
    table.post("downtime:release", for_gm.pk)
    page = player("downtime:report", report.pk)
    assert "Wages paid: 1 hireling, 3 gp 5 sp" in words(page)
    assert "Ordered to scout" in words(page)
    assert r"from the \*river\*" in page.text
    assert not any(
        secret in page.text for secret in ("XYZZY", "Pell", "Respect", "Won over", "Unmoved")
    )
    assert player("downtime:report", for_gm.pk).status_code == 404
    table.advance()
    assert "river" not in str(Report.objects.filter(day=14).values("lines"))


def test_notes_are_the_players_own(table, player, isolde):
    cook, other = table.hire(isolde, party=True), table.add_player()
    table.character(name="Corvin", player=other)
    player("loyalty:note", cook.bond.npc_id, text="Owes me a drink")
    assert "Owes me a drink" in words(player("loyalty:hireling", cook.bond.npc_id))
    page = signed_in(other.user).get(table.url("loyalty:hireling", cook.bond.npc_id))
    assert "Owes me" not in page.text
    assert Note.objects.count() == 1


def test_an_order_is_rolled_by_default_only_for_someone_with_cause(table):
    ash = table.character(name="Ash")
    names = ("Content", "Surly", "Unpaid", "Wronged", "Wronged long ago")
    hands = {
        name: table.hire(
            ash, {"name": name}, wage=Wage(30), opening=SURLY if name == "Surly" else None
        )
        for name in names
    }
    table.treat(hands["Wronged long ago"], "poor")
    table.advance(7, {hands["Unpaid"]: "skip"})
    table.treat(hands["Wronged"], "poor")
    for contract in hands.values():
        table.post("downtime:order", contract.pk, task="buy rope")
    rolled = [matter.name for matter in desk(table).matters if matter.goes_ahead]
    assert rolled == ["Surly", "Unpaid", "Wronged"]
    assert "Ash’s Diplomacy is blank, so it counts as +0" in words(table.get("downtime:week"))


@pytest.mark.parametrize("away", ["to the party", "dismissed"])
def test_a_standing_order_does_not_come_back_with_a_new_spell_of_service(table, isolde, oda, away):
    table.post("downtime:order", oda.pk, task="spy", standing="on")
    if away == "dismissed":
        table.post("loyalty:end", oda.pk, ending="dismissed")
        table.open("loyalty:hire", who=oda.bond.npc_id).send()
    else:
        for party in ("on", ""):
            table.post("loyalty:transfer", oda.pk, employer=isolde.pk, party=party)
    assert (table.fresh(oda).ended, desk(table).wishes) == (None, {})
