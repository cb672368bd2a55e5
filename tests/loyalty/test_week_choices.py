"""What a request, a desk choice or a standing order covers, and what undo finds of it."""

import pytest

from campaign.core.models import Roll
from campaign.core.rules.money import Wage
from campaign.house_rules.presets import PRESETS
from loyalty.downtime.models import Project, Report
from loyalty.downtime.reads.desk import read_desk
from loyalty.downtime.reads.wishes import read_wishes
from loyalty.services.terms import Opening
from tests.table import Table, signed_in, words
from tests.tabs import Tab

SURLY = Opening(scores={"respect": 16, "fear": 12})


@pytest.fixture
def member(table):
    return table.add_player()


@pytest.fixture
def isolde(table, member):
    return table.character(purse=10_000, name="Isolde", diplomacy=9, player=member)


@pytest.fixture
def ask(table, member):
    def send(contract, **asked):
        assert table.open("downtime:order", contract.pk, client=signed_in(member.user)).send(
            **asked
        )

    return send


def choose(table, subject, action, amount=""):
    table.post("downtime:choose", subject=subject.pk, action=action, amount=amount)


def paid(table, contract):
    return [event.paid for event in table.events(contract, kind="payday")]


def desk_words(table, days=7):
    return words(table.get("downtime:week", days=days))


def moves(table, days=7):
    plan = read_desk(table.campaign, days).plan
    return [list(settlement.moves.values()) for settlement in plan.settlements]


def test_a_bonus_is_met_from_the_purse_of_its_own_week(table, member, ask):
    ash = table.character(name="Ash", purse=2000, player=member)
    oda = table.hire(ash, wage=Wage(500, 7))
    ask(oda, bonus="2 gp")
    assert "The purse cannot meet it" not in desk_words(table, 28)
    table.advance(28)
    [bonus] = table.events(oda, kind="bonus")
    assert (bonus.day, paid(table, oda)) == (7, [500, 500, 500, 300])


@pytest.mark.parametrize("whom", ["hireling", "purse"])
def test_a_desk_choice_covers_only_its_own_week(table, isolde, whom):
    oda = table.hire(isolde)
    choose(table, oda if whom == "hireling" else oda.purse, "skip")
    table.advance(28)
    assert paid(table, oda) == [0, 700, 350, 350]


def test_a_doubtful_standing_order_is_rolled_every_week(db):
    table = Table("oldschool")
    ash, doubtful = table.character(name="Ash"), Opening(scores={"loyalty": 5})
    staff = {
        "Surly": table.hire(ash, {"name": "Surly"}, opening=doubtful),
        "Squire": table.hire(ash, {"name": "Squire"}, opening=doubtful, cohort=True),
        "Leaver": table.hire(ash, {"name": "Leaver"}, opening=doubtful, until=10),
        "Staunch": table.hire(ash, {"name": "Staunch"}, opening=Opening(scores={"loyalty": 18})),
    }
    table.post("downtime:add-project", name="The wall", size=40)
    for contract in staff.values():
        table.open("downtime:order", contract.pk).send(duty=Project.objects.get().pk, standing="on")
    page = desk_words(table, 28)
    assert "depends on dice Orders may be rolled for Leaver and Surly, week by week." in page
    assert "more this week depends on dice" in page
    table.advance(28)
    days = {name: [e.day for e in table.events(c, kind="check")] for name, c in staff.items()}
    assert days == {"Surly": [0, 7, 14, 21], "Squire": [], "Leaver": [0, 7], "Staunch": []}


def test_missed_pay_on_the_way_brings_a_standing_order_into_doubt(db):
    table = Table("oldschool")
    oda = table.hire(table.character(purse=700), opening=Opening(scores={"loyalty": 12}))
    table.open("downtime:order", oda.pk).send(task="dig", standing="on")
    assert "depends on dice" not in desk_words(table, 14)
    assert "may be rolled for Oda" in desk_words(table, 35)
    table.advance(35)
    assert [event.day for event in table.events(oda, kind="check")] == [21, 28]


def test_a_refusal_costs_only_its_own_weeks_work(table, isolde, ask):
    oda = table.hire(isolde, cohort=True)
    table.post("downtime:add-project", name="The wall", size=9)
    ask(oda, duty=Project.objects.get().pk, standing="on")
    table.post("downtime:rule", matter=f"order-{oda.pk}", mode="polite")
    table.advance(21)
    assert (Project.objects.get().ticks, Roll.objects.count()) == (2, 1)


@pytest.mark.parametrize(("change", "then"), [({"task": "scout"}, "scout"), ({"task": ""}, None)])
def test_undo_finds_the_standing_order_that_held_that_week(table, isolde, ask, change, then):
    oda = table.hire(isolde)

    def doing():
        wish = read_wishes(table.campaign).get(oda.pk)
        return wish and wish.doing

    ask(oda, task="guard", standing="on")
    table.advance()
    ask(oda, **change)
    table.undo()
    assert doing() == "guard"
    coming = "Oda is to scout, from then on" if then else "Oda’s standing order ends"
    assert f"Week 2. {coming}" in desk_words(table, 14)
    ask(oda, bonus="1 gp")
    table.advance()
    assert doing() == then


def test_a_new_standing_order_replaces_one_that_an_undo_left_waiting(table, isolde, ask):
    oda = table.hire(isolde)
    table.advance()
    ask(oda, task="scout", standing="on")
    table.undo()
    ask(oda, task="cook", standing="on")
    table.advance(14)
    assert read_wishes(table.campaign)[oda.pk].doing == "cook"


def test_a_choice_on_a_later_desk_leaves_the_earlier_weeks(table, isolde):
    oda = table.hire(isolde)
    choose(table, oda, "skip")
    table.advance()
    choose(table, oda, "part", "1 gp")
    table.undo()
    assert "Week 2. Oda: pay only 1 gp." in desk_words(table, 21)
    table.advance(21)
    assert paid(table, oda) == [0, 100, 950]


def test_a_change_for_a_later_week_is_not_committed_unseen(table, isolde, ask):
    oda = table.hire(isolde)
    seen = read_desk(table.campaign, 14).digest
    table.advance()
    ask(oda, task="scout")
    table.undo()
    assert table.post("downtime:commit", query="?days=14", plan=seen).status_code == 422


@pytest.mark.parametrize("steps", [[7], [1] * 7, [2, 5]])
@pytest.mark.parametrize("by", ["player", "GM", "GM, for the purse"])
def test_a_part_payment_is_a_total_for_the_week(table, isolde, ask, steps, by):
    oda = table.hire(isolde, wage=Wage(10), period=1)
    if by == "player":
        ask(oda, pay="part", amount="3 sp")
    else:
        choose(table, oda if by == "GM" else oda.purse, "part", "3 sp")
    for days in [*steps, 1]:
        table.advance(days)
    assert paid(table, oda) == [10, 10, 10, 0, 0, 0, 0, 50]


@pytest.mark.parametrize("steps", [[7], [3, 4]])
def test_a_purses_part_payment_keeps_a_share_for_a_later_payday(table, isolde, steps):
    daily = table.hire(isolde, {"name": "A"}, wage=Wage(10), period=1)
    weekly = table.hire(isolde, {"name": "B"}, wage=Wage(30))
    choose(table, daily.purse, "part", "1 gp")
    for days in steps:
        table.advance(days)
    assert (sum(paid(table, daily)), paid(table, weekly)) == (25, [75])


def test_a_purses_part_payment_counts_what_the_week_has_cost_already(table, isolde):
    leaver, stayer = (table.hire(isolde, {"name": n}, wage=Wage(10), period=1) for n in "AB")
    table.advance(2)
    table.post("loyalty:end", leaver.pk, ending="dismissed")
    choose(table, stayer.purse, "part", "5 sp")
    table.advance(5)
    assert paid(table, stayer) == [10, 10, 10, 0, 0, 0, 0]


def test_half_the_weeks_wage_is_offered_as_a_part_payment(table, isolde):
    oda = table.hire(isolde, wage=Wage(10), period=1)
    desk = Tab(table.client, table.url("downtime:week"), table.url("downtime:choose"))
    desk.send(subject=oda.pk, action="part")
    table.advance()
    assert sum(paid(table, oda)) == 35


@pytest.mark.parametrize("steps", [[63], [7] * 9, [3, 26, 2, 32]])
@pytest.mark.parametrize("by", ["player", "GM", "GM, for the purse"])
def test_a_choice_waits_for_a_monthly_payday(table, isolde, ask, steps, by):
    oda = table.hire(isolde, period=30)
    table.hire(isolde, {"name": "Volunteer"}, wage=Wage())
    if by == "player":
        ask(oda, pay="skip")
    else:
        choose(table, oda if by == "GM" else oda.purse, "skip")
    assert "That waits for the payday of 31 January" in desk_words(table)
    for days in steps:
        table.advance(days)
    assert paid(table, oda) == [0, 3000]


def test_a_choice_made_after_this_weeks_payday_waits_for_the_next(table, isolde, ask):
    oda = table.hire(isolde, period=30)
    table.advance(32)
    ask(oda, pay="skip")
    table.advance(3)
    table.advance(56)
    assert paid(table, oda) == [1500, 0, 3000]


def test_a_choice_that_is_spent_does_not_return_with_a_longer_pay_period(table, isolde, ask):
    oda = table.hire(isolde)
    ask(oda, pay="skip")
    table.advance()
    assert table.open("loyalty:terms", oda.pk).send(period=30)
    table.advance(28)
    assert paid(table, oda) == [0, 1500]


@pytest.mark.parametrize(("period", "first_bill"), [(7, 1050), (14, 1400)])
def test_a_waiting_choice_follows_a_change_of_pay_period(table, isolde, ask, period, first_bill):
    oda = table.hire(isolde, period=30)
    ask(oda, pay="skip")
    table.advance(14)
    assert table.open("loyalty:terms", oda.pk).send(period=period)
    table.advance(28)
    assert paid(table, oda)[:2] == [0, first_bill + 50 * period]


@pytest.mark.parametrize("by", ["player", "GM"])
def test_a_waiting_choice_can_be_withdrawn_and_undo_finds_it_again(table, member, isolde, ask, by):
    oda = table.hire(isolde, period=30)
    ask(oda, pay="skip") if by == "player" else choose(table, oda, "skip")
    table.advance()
    page = words(signed_in(member.user).get(table.url("downtime:orders")))
    assert ("Not to be paid on 31 January" in page) == (by == "player")
    ask(oda, pay="") if by == "player" else choose(table, oda, "")
    assert read_desk(table.campaign, 28).plan.paid == 1500
    table.undo()
    assert "Oda : do not pay" in desk_words(table)


def test_a_purses_choice_is_spent_by_its_first_payday(table, isolde):
    weekly, monthly = table.hire(isolde), table.hire(isolde, {"name": "Wat"}, period=30)
    choose(table, weekly.purse, "skip")
    table.advance()
    table.post("loyalty:end", weekly.pk, ending="dismissed")
    table.advance(28)
    assert (paid(table, weekly), paid(table, monthly)) == ([0], [1500])


def test_each_payday_says_what_was_meant_and_whether_the_purse_fell_short(table):
    ash = table.character(name="Ash", purse=550)
    staff = [table.hire(ash, {"name": name}) for name in "ABCDE"]
    table.hire(ash, {"name": "Volunteer"}, wage=Wage())
    for contract, action in zip(staff[1:], ("skip", "defer", "part"), strict=False):
        choose(table, contract, action, "1 gp")
    assert [(move.paid, move.limit, move.starved) for [move] in moves(table)] == [
        (350, None, False),
        (0, 0, False),
        (0, 0, False),
        (100, 100, False),
        (100, None, True),
        (0, None, False),
    ]


def test_a_volunteers_payday_is_neither_shown_nor_counted(table, isolde):
    volunteer = table.hire(isolde, {"name": "Wat"}, wage=Wage())
    assert "No payday falls in these days" in desk_words(table)
    table.hire(isolde)
    assert "3 gp 5 sp due to 1 hireling" in desk_words(table)
    table.advance()
    assert paid(table, volunteer) == [0]
    first, *others = map(table.campaign.worded, Report.objects.get(character=None).lines)
    assert first == "Wages paid: 1 hireling, 3 gp 5 sp."
    assert "advance" not in str(others)


def test_the_desk_says_who_asked_and_a_removed_players_requests_lapse(table, member, isolde, ask):
    oda, wat = table.hire(isolde, opening=SURLY), table.hire(isolde, {"name": "Wat"})
    ask(oda, task="dig", standing="on", bonus="2 gp", pay="skip")
    table.open("downtime:wanted", isolde.pk, client=signed_in(member.user)).send(role="guide")
    table.open("downtime:order", wat.pk, **{"as": member.pk}).send(bonus="1 gp")
    page = desk_words(table)
    for asked in ("is to dig", "bonus of 2 gp", "Do not pay", "by word of mouth"):
        assert f"{asked} (asked by {member})" in page
    assert table.open("remove-member", member.pk).send()
    desk = read_desk(table.campaign, 7)
    assert [(each.name, each.topic, each.asker) for each in desk.matters] == [("Wat", "bonus", "")]
    assert desk.plan.paid == 700


def test_a_removed_players_standing_order_uncovers_no_older_one(table, member, isolde, ask):
    oda = table.hire(isolde)
    table.open("downtime:order", oda.pk).send(task="guard", standing="on")
    table.advance()
    ask(oda, task="scout")
    table.open("remove-member", member.pk).send()
    assert read_wishes(table.campaign) == {}


@pytest.mark.parametrize("new", ["d20", "oldschool", "bx", "kaernest"])
@pytest.mark.parametrize("old", ["d20", "oldschool"])
def test_a_change_of_rules_never_blocks_resolve(db, old, new):
    table = Table(old)
    oda = table.hire(table.character())
    table.treat(oda, "hungry")
    table.open("downtime:order", oda.pk).send(task="dig", aim="earn")
    for card in table.get("downtime:week", routine=1).context["cards"]:
        level, dice = [*card.levels, ""][0], "1 2"
        table.post("downtime:rule", matter=card.matter.key, mode="yes", level=level, dice=dice)
    rules = {"loyalty_rules": PRESETS[new].loyalty_rules, "morale_rules": PRESETS[new].morale_rules}
    assert table.open("rules").send(**rules)
    desk = Tab(table.client, table.url("downtime:week"), table.url("downtime:commit") + "?days=7")
    assert desk.send(), desk.words
    assert Roll.objects.filter(kind__in=["obedience", "morale"]).count() == 2


def test_a_bonus_after_an_undo_leaves_next_weeks_standing_order(table, isolde, ask):
    oda = table.hire(isolde)
    table.advance()
    ask(oda, task="dig", standing="on")
    table.undo()
    ask(oda, bonus="1 gp")
    assert read_wishes(table.campaign)[oda.pk].doing == ""
    table.advance()
    assert read_wishes(table.campaign)[oda.pk].doing == "dig"


def test_clearing_a_standing_order_after_an_undo_leaves_next_weeks(table, isolde, ask):
    oda = table.hire(isolde)
    ask(oda, task="guard", standing="on")
    table.advance()
    ask(oda, task="dig")
    table.undo()
    ask(oda, task="")
    assert read_wishes(table.campaign) == {}
    table.advance()
    assert read_wishes(table.campaign)[oda.pk].doing == "dig"


PARTS = {"task": "dig", "pay": "skip", "bonus": "5 gp", "aim": "earn"}


@pytest.mark.parametrize("first", ["player", "GM"])
@pytest.mark.parametrize("added", PARTS)
def test_each_part_of_a_request_stays_with_its_asker(table, member, isolde, ask, first, added):
    oda = table.hire(isolde)

    def as_gm(contract, **asked):
        assert table.open("downtime:order", contract.pk).send(**asked)

    others = {name: value for name, value in PARTS.items() if name != added}
    begins, adds = (ask, as_gm) if first == "player" else (as_gm, ask)
    begins(oda, **others)
    adds(oda, **{added: PARTS[added]})
    page = words(table.get("downtime:week", routine=1))
    assert page.count(f"(asked by {member})") == (3 if first == "player" else 1)
    assert table.open("remove-member", member.pk).send()
    wish = read_wishes(table.campaign)[oda.pk]
    left = {name for name in PARTS if getattr(wish, name)}
    assert left == ({added} if first == "player" else set(others))


def test_a_waiting_request_and_an_advertisement_keep_their_asker(table, member, isolde, ask):
    oda = table.hire(isolde, period=30)
    ask(oda, pay="skip")
    table.advance()
    table.open("downtime:wanted", isolde.pk, client=signed_in(member.user)).send(role="guide")
    assert table.open("downtime:order", oda.pk).send(task="dig")
    assert table.open("downtime:wanted", isolde.pk).send()
    assert table.open("remove-member", member.pk).send()
    desk = read_desk(table.campaign, 28)
    assert ([each.topic for each in desk.matters], desk.plan.paid) == (["order"], 1500)


@pytest.mark.parametrize(("before", "after"), [("", "on"), ("on", "")])
def test_the_gms_order_outlasts_a_player_who_changed_how_long_it_holds(
    table, member, isolde, ask, before, after
):
    oda = table.hire(isolde)
    assert table.open("downtime:order", oda.pk).send(task="dig", standing=before)
    ask(oda, standing=after)
    assert read_wishes(table.campaign)[oda.pk].standing == bool(after)
    assert table.open("remove-member", member.pk).send()
    wish = read_wishes(table.campaign)[oda.pk]
    assert (wish.doing, wish.standing) == ("dig", False)


@pytest.mark.parametrize("steps", [[7], [3, 4]])
@pytest.mark.parametrize("period", [1, 7])
@pytest.mark.parametrize(
    ("own", "shares"), [(["pay"], [350, 50]), (["part", "3 gp"], [300, 100]), (["skip"], [0, 350])]
)
def test_a_purses_part_payment_includes_its_hirelings_own_choices(
    table, isolde, own, shares, period, steps
):
    oda, wat = table.hire(isolde), table.hire(isolde, {"name": "Wat"}, period=period)
    choose(table, oda.purse, "part", "4 gp")
    choose(table, oda, *own)
    assert "over the part payment" not in desk_words(table)
    for days in steps:
        table.advance(days)
    assert [sum(paid(table, each)) for each in (oda, wat)] == shares


def test_the_desk_says_when_own_choices_exceed_the_purses_part(table, isolde):
    oda, wat = table.hire(isolde), table.hire(isolde, {"name": "Wat"})
    choose(table, oda.purse, "part", "2 gp")
    choose(table, oda, "pay")
    assert "That is 1 gp 5 sp over the part payment" in desk_words(table)
    table.advance()
    assert (paid(table, oda), paid(table, wat)) == ([350], [0])


def test_the_desk_says_which_requests_a_purses_choice_overrules(table, member, isolde, ask):
    oda, wat = table.hire(isolde), table.hire(isolde, {"name": "Wat"}, period=30)
    for each in (oda, wat):
        ask(each, pay="skip")
    choose(table, oda.purse, "pay")
    lines = read_desk(table.campaign, 35).plan.lines
    assert [line.usual for line in lines] == ["Like the rest", "As requested"]
    assert desk_words(table).count("but your choice for the purse comes first") == 1
    table.advance(35)
    assert (paid(table, oda)[0], paid(table, wat)) == (350, [0])


@pytest.mark.parametrize("period", [7, 30])
def test_a_request_is_not_promised_while_pay_is_deferred(table, member, isolde, ask, period):
    oda = table.hire(isolde, deferring=True, period=period)
    ask(oda, pay="part", amount="5 gp")
    page = words(signed_in(member.user).get(table.url("downtime:orders")))
    assert "deferred by agreement, so the request to pay 5 gp is set aside" in page
    assert "To be paid" not in page
    assert "but their pay is deferred" in desk_words(table)


def report_words(table, character):
    return table.campaign.worded(" ".join(Report.objects.get(character=character).lines))


@pytest.mark.parametrize("is_given", [False, True])
def test_what_was_asked_for_someone_sent_on_leave_stays_in_sight(table, isolde, ask, is_given):
    oda = table.hire(isolde)
    ask(oda, bonus="2 gp", task="dig")
    assert table.open("loyalty:station", who=oda.bond.npc_id).send(whereabouts="leave")
    page = desk_words(table)
    assert "is to get a bonus of 2 gp, but is on leave" in page
    assert "On leave, so no orders are carried out: Oda." in page
    if is_given:
        table.post("downtime:rule", matter=f"bonus-{oda.pk}", mode="yes")
    table.advance()
    assert table.purse(isolde).spent == (200 if is_given else 0)
    assert ("Bonus of 2 gp not given" in report_words(table, isolde)) != is_given


@pytest.mark.parametrize("is_allowed", [False, True])
def test_a_missing_character_acts_only_on_the_gms_word(table, member, isolde, ask, is_allowed):
    oda, player = table.hire(isolde), signed_in(member.user)
    ask(oda, aim="earn")
    table.open("downtime:wanted", isolde.pk, client=player).send(role="guide")
    before = words(player.get(table.url("downtime:orders")))
    assert table.open("loyalty:missing", isolde.pk).send()
    assert words(player.get(table.url("downtime:orders"))) == before
    assert "win them over, but Isolde is missing" in desk_words(table)
    for matter in (f"attempt-{oda.pk}", f"advert-{isolde.pk}") if is_allowed else ():
        table.post("downtime:rule", matter=matter, mode="yes")
    table.advance()
    report = report_words(table, isolde)
    assert (Roll.objects.exists(), "Isolde advertised" in report) == (is_allowed, is_allowed)
    assert "missing" not in report


@pytest.mark.parametrize("by", ["player", "GM"])
def test_a_new_week_length_cannot_strand_what_an_undo_left_waiting(table, isolde, ask, by):
    oda = table.hire(isolde)
    table.advance()
    ask(oda, pay="skip") if by == "player" else choose(table, oda, "skip")
    table.undo()
    assert not table.open("calendar").type(week_length=10).send()
    table.advance(14)
    assert paid(table, oda) == [350, 0]
