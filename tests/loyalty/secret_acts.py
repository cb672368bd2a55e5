from loyalty.downtime.models import Report
from loyalty.models import Applicant, Bond, Contract


def employ_in_secret(table):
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
    captive = Bond.objects.held().get(campaign=table.campaign)
    table.post("loyalty:question", captive.npc_id, learned="XYZZY")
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
    _advance_in_secret(table, isolde, pell)
    table.post("downtime:rule", matter=f"order-{oda.pk}", mode="hostile")
    table.post("downtime:choose", subject=oda.pk, action="skip", due=1)


def _advance_in_secret(table, isolde, pell):
    """Behind a hidden sheet, and in another character's service."""
    hidden = Contract.objects.serving().filter(bond__character=isolde, shows_sheet=False)
    for contract in (*hidden.order_by("bond__npc__name")[:1], pell):
        npc = contract.bond.npc_id
        table.post("loyalty:traits", npc, calling="XYZZY", race="XYZZY", level=9)
        table.post("loyalty:award", query=f"?who={npc}", amount=99_000, how="full", reason="XYZZY")
        table.post("loyalty:experience", npc, total=77_000, reason="XYZZY", rate=75)
        table.open("loyalty:level", npc).send(health="3")
