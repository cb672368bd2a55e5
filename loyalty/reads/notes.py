"""Players' notes: a member's own, and those that the GM may hand out."""

from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaign.core.models import Campaign, Membership

from ..models import Note


def own_notes(member: Membership, npc_id: UUID) -> str:
    """There are several only if the GM has given them some that were imported."""
    notes = Note.objects.filter(npc=npc_id, writer=member.user_id).order_by("written_as", "id")
    return "\n\n".join(notes.values_list("text", flat=True))


def notes_to_give(campaign: Campaign) -> QuerySet[Note]:
    """Those with no writer, and then those to which the GM has given one."""
    notes = Note.objects.filter(Q(writer=None) | Q(given_by_gm=True), npc__campaign=campaign)
    in_order = (F("writer").asc(nulls_first=True), "written_as", "npc__name", "id")
    return notes.exclude(text="").order_by(*in_order)
