from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import done
from npcs.readers.fields import FIELDS

from ..forms import PERIODS, NpcImportForm
from ..npc_import import ImportPlan, import_npcs

TEMPLATE = "transfer/import_npcs.html"
SHOWN = 50  # of each list in a preview


@for_gm
@require_POST
def preview(request: CampaignRequest) -> HttpResponse:
    """Outside the journal, so that reading a large file keeps nobody waiting."""
    return _show(request, _form(request))


@journalled
def confirm(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = _form(request)
    if not form.is_valid() or not form.plan.wanted or form.plan.unanswered:
        return _show(request, form)
    if request.POST.get("plan") != form.plan.digest:
        return _show(request, form, is_stale=True)
    import_npcs(entry, plan=form.plan)
    return done(request, entry, reverse(_listing_of(form.plan), args=[request.campaign.slug]))


def _listing_of(plan: ImportPlan) -> str:
    if plan.as_kinds:
        return "npcs:bestiary"
    return "loyalty:roster" if plan.hirelings == len(plan.wanted) else "npcs:list"


def _form(request: CampaignRequest) -> NpcImportForm:
    return NpcImportForm(posted(request), request.FILES.getlist("files"), request.campaign)


def _show(request: CampaignRequest, form: NpcImportForm, *, is_stale: bool = False) -> HttpResponse:
    form.is_valid()
    plan = form.plan
    asked = {draft.asks for reading in form.readings for draft in reading.drafts}
    remarked = [draft for draft in plan.wanted[SHOWN:] if draft.remarks]
    context = {
        "is_stale": is_stale,
        "form": form,
        "plan": plan,
        "shown": plan.wanted[:SHOWN] + remarked[:SHOWN],
        "unshown": max(0, len(plan.wanted) - SHOWN - len(remarked[:SHOWN])),
        "fields": {"": "Notes, under its header"} | {k: each.label for k, each in FIELDS.items()},
        "periods": {each: f"a {each}" for each in PERIODS},
        "asks": {what: what in asked or form.data.get(what) for what in ("coin", "per")},
    }
    return TemplateResponse(request, "transfer/preview.html" if request.htmx else TEMPLATE, context)
