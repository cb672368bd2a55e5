"""The rules pages and the credits, which are the same for every campaign."""

from importlib.resources import files

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..rulebook import (
    experience,
    fear_respect,
    fights,
    gear,
    hack100,
    hordes,
    kaernest,
    old_school,
    service,
    shinobi,
)

CHAPTERS = {
    "pay": service.CHAPTER,
    "fear-and-respect": fear_respect.CHAPTER,
    "old-school": old_school.CHAPTER,
    "kaernest": kaernest.CHAPTER,
    "gear": gear.CHAPTER,
    "fights": fights.CHAPTER,
    "experience": experience.CHAPTER,
    "hordes": hordes.CHAPTER,
    "hack100": hack100.CHAPTER,
    "shinobi": shinobi.CHAPTER,
}


@require_safe
def chapter(request: HttpRequest, game: str) -> HttpResponse:
    if game not in CHAPTERS:
        raise Http404
    context = {"chapters": CHAPTERS, "chapter": CHAPTERS[game]}
    return render(request, "house_rules/rulebook.html", context)


@require_safe
def credits(request: HttpRequest) -> HttpResponse:
    licence = files("campaign.house_rules.rulebook").joinpath("OGL.txt").read_text(encoding="utf-8")
    return render(request, "house_rules/credits.html", {"chapters": CHAPTERS, "licence": licence})
