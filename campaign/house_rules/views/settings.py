"""The settings page, and the dialogs that change it."""

from django.http import HttpResponse

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from combat.models import fight_rules
from combat.reads.rules import rules_in_words
from combat.rules.games import GAMES
from loyalty.standing import house_of, morale_of, rules_of
from npcs.reads.experience import has_experience, ladder_of

from ..experience import ExperienceRulesForm
from ..forms import CalendarForm, CoinsForm, RulesForm


@for_gm
def settings(request: CampaignRequest) -> HttpResponse:
    def read() -> Context:
        campaign = request.campaign
        return {
            "loyalty": rules_of(campaign),
            "morale": morale_of(campaign),
            "house": house_of(campaign),
            "fights": rules_in_words(fight_rules(campaign), GAMES[campaign.sheet]),
            "ladder": ladder_of(campaign) if has_experience(campaign) else None,
        }

    return live_page(request, "house_rules/settings.html", ["settings"], read)


@journalled
def calendar(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = CalendarForm(posted(request), request.campaign)
    preview = "house_rules/calendar_preview.html"
    return submit(request, entry, form, form.save, title="Name and calendar", preview=preview)


@journalled
def rules(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = RulesForm(posted(request), request.campaign)
    intro = "Nothing is lost by a change: changing back restores every standing."
    return submit(request, entry, form, form.save, title="Rules", intro=intro)


@journalled
def coins(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = CoinsForm(posted(request), request.campaign)
    preview = "house_rules/coins_preview.html"
    return submit(request, entry, form, form.save, title="Coins and normal wages", preview=preview)


@journalled
def experience(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = ExperienceRulesForm(posted(request), request.campaign)
    intro = f"{form.ladder.game.in_words} A change here moves nobody’s total or level."
    return submit(request, entry, form, form.save, title="Experience and levels", intro=intro)
