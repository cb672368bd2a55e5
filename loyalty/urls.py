from django.urls import path

from campaign.core.access import by_role

from .views import (
    captives,
    checks,
    contracts,
    corrections,
    estates,
    notes,
    pay,
    player,
    recruiting,
    roster,
    showing,
    standing,
)

app_name = "loyalty"
urlpatterns = [
    path("retinue/", by_role(gm=roster.roster, player=player.retinue), name="roster"),
    path("retinue/hire/", contracts.hire, name="hire"),
    path("retinue/treat/", standing.treat, name="treat"),
    path("retinue/station/", contracts.station, name="station"),
    path("retinue/terms/", contracts.everyones_terms, name="terms-all"),
    path("retinue/show-sheets/", showing.switch, {"shown": True}, name="show-sheets"),
    path("retinue/hide-sheets/", showing.switch, {"shown": False}, name="hide-sheets"),
    path("retinue/pay/", pay.pay_all, name="pay-all"),
    path("retinue/<uuid:npc_id>/traits/", standing.traits, name="traits"),
    path(
        "retinue/<uuid:npc_id>/modifiers/<uuid:character_id>/", standing.modifiers, name="modifiers"
    ),
    path("retinue/<uuid:npc_id>/death/", contracts.death, name="death"),
    path("retinue/<uuid:npc_id>/revive/", contracts.revive, name="revive"),
    path("retinue/<uuid:npc_id>/conditions/", captives.conditions, name="conditions"),
    path("retinue/<uuid:npc_id>/falter/", captives.falter, name="falter"),
    path("retinue/<uuid:npc_id>/surrender/", captives.surrender, name="surrender"),
    path("retinue/<uuid:npc_id>/question/", captives.question, name="question"),
    path("retinue/<uuid:npc_id>/captivity/<slug:fate>/", captives.end_captivity, name="captivity"),
    path("retinue/recruiting/", recruiting.board, name="recruiting"),
    path("retinue/advertise/", recruiting.advertise, name="advertise"),
    path("applicants/<uuid:applicant_id>/accept/", recruiting.accept, name="accept"),
    path("applicants/<uuid:applicant_id>/discard/", recruiting.discard, name="discard"),
    path("party/<uuid:character_id>/heir/", estates.heir, name="heir"),
    path("party/<uuid:character_id>/missing/", estates.missing, name="missing"),
    path("party/<uuid:character_id>/estate/", estates.settle, name="settle-estate"),
    path("party/<uuid:character_id>/return/", estates.come_back, name="return"),
    path("checks/<slug:kind>/", checks.show, name="check"),
    path("checks/<slug:kind>/roll/", checks.roll, name="roll"),
    path("contracts/<uuid:contract_id>/terms/", contracts.terms, name="terms"),
    path("contracts/<uuid:contract_id>/transfer/", contracts.transfer, name="transfer"),
    path("contracts/<uuid:contract_id>/end/", contracts.end, name="end"),
    path("contracts/<uuid:contract_id>/pay/", pay.pay, name="pay"),
    path("contracts/<uuid:contract_id>/bonus/", pay.bonus, name="bonus"),
    path("contracts/<uuid:contract_id>/write-off/", pay.forgo, name="write-off"),
    path("history/<uuid:event_id>/correct/", corrections.correct, name="correct"),
    path("contracts/<uuid:contract_id>/stay/", contracts.stay, name="stay"),
    path("retinue/<uuid:npc_id>/note/", notes.note, name="note"),
    path("party/notes/", notes.claim_notes, name="claim-notes"),
    path("settings/house-rules/", standing.house_rules, name="house-rules"),
]
