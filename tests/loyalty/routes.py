from loyalty.downtime.models import Project, Report
from loyalty.models import Applicant, Bond, Contract, EventKind
from tests.routes import Routes

GM_ONLY = {
    "loyalty": (
        "hire treat station pay-all traits modifiers death revive check roll terms transfer end "
        "pay bonus write-off correct house-rules conditions falter surrender question captivity "
        "recruiting advertise accept discard heir missing settle-estate return stay claim-notes"
    ),
    "downtime": "choose commit rule payroll treasure add-project project revise release",
}
ROUTES = Routes(
    members=(
        "loyalty:roster",
        "loyalty:hireling",
        "downtime:week",
        "downtime:orders",
        "downtime:order",
        "downtime:wanted",
        "loyalty:note",
        "downtime:reports",
        "downtime:report",
    ),
    gm=tuple(f"{app}:{name}" for app, names in GM_ONLY.items() for name in names.split()),
    queries=dict.fromkeys(["loyalty:check", "loyalty:roll", "loyalty:treat"], "?who={npc_id}"),
)


def keys(table):
    oda = Contract.objects.get(campaign=table.campaign, bond__npc__name="Oda Brandt")
    captive = Bond.objects.held().get(campaign=table.campaign).npc_id
    reports = Report.objects.filter(character=oda.bond.character)
    return {
        "loyalty:question.npc_id": captive,
        "loyalty:captivity.npc_id": captive,
        "project_id": Project.objects.filter(campaign=table.campaign).first().pk,
        "report_id": reports.filter(released=True).last().pk,
        "downtime:release.report_id": reports.filter(released=False).last().pk,
        "fate": "ransomed",
        "applicant_id": Applicant.objects.filter(campaign=table.campaign).first().pk,
        "contract_id": oda.pk,
        "event_id": table.events(oda, kind=EventKind.PAYDAY)[0].pk,
        "kind": "obedience",
    }


def secrets(table):
    oda, pell = (
        Contract.objects.with_people().get(campaign=table.campaign, bond__npc__name=name)
        for name in ("Oda Brandt", "Pell")
    )
    npc, isolde = oda.bond.npc_id, oda.bond.character_id
    table.treat(oda, "poor", what="XYZZY", secret=True)
    table.treat(oda, "weaker", what="XYZZY")
    table.post("loyalty:correct", table.events(oda)[-1].pk, treatment="poor", size=2)
    table.post(
        "loyalty:modifiers", npc, isolde, respect="+3 XYZZY", loyalty="-3 XYZZY", retainer="1 XYZZY"
    )
    table.post("loyalty:traits", npc, race="XYZZY", level=9)
    table.roll("obedience", oda, what="XYZZY", secret="on", task="very-hard")
    table.roll("temptation", oda, tempter="XYZZY", modifier_label="XYZZY")
    table.roll("desertion", oda)
    table.undo()
    table.roll("morale", oda, reason="XYZZY", secret="on")
    table.post("loyalty:conditions", npc, conditions="Shaken", other="XYZZY")
    table.post(
        "loyalty:advertise", employer=isolde, role="XYZZY", means="word", days=0, applicants=2
    )
    applicant = Applicant.objects.filter(campaign=table.campaign, waiting=True).first()
    table.post("loyalty:roll", "offer", who=applicant.npc_id, by=isolde, ruling="hostile")
    table.post("loyalty:question", keys(table)["loyalty:question.npc_id"], learned="XYZZY")
    table.post("loyalty:heir", isolde, relative="XYZZY")
    table.post("loyalty:house-rules", fade_weeks=9, races="XYZZY, human: 2")
    # Another character's affairs are as secret as the GM's.
    table.treat(pell, "saved", what="XYZZY")
    table.post("loyalty:bonus", pell.pk, gift="XYZZY", amount="0")
    table.post("loyalty:hire", name="XYZZY", employer=pell.bond.character_id)
    table.post("downtime:order", pell.pk, task="XYZZY")
    table.post("downtime:add-project", name="XYZZY", size=4, character=pell.bond.character_id)
    table.post(
        "downtime:revise",
        Report.objects.filter(character=isolde, released=False).first().pk,
        lines="XYZZY",
    )
    table.post("downtime:rule", matter=f"order-{oda.pk}", mode="hostile")
    table.post("downtime:choose", subject=oda.pk, action="skip", due=1)
