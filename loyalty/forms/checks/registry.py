from campaign.core.models import Campaign

from ...cast import Cast
from ...checks.registry import checks_of
from . import fear_respect, morale, offer, old_school
from .base import BondCheckForm

_FORMS: tuple[type[BondCheckForm], ...] = (
    offer.OfferForm,
    fear_respect.ObedienceForm,
    fear_respect.RetryForm,
    fear_respect.TemptationForm,
    fear_respect.DesertionForm,
    fear_respect.InfluenceForm,
    fear_respect.SenseMotiveForm,
    old_school.ObedienceTestForm,
    old_school.TemptationTestForm,
    old_school.DesertionTestForm,
    morale.TwoD6MoraleForm,
    morale.TwoD12MoraleForm,
)
FORM_OF = {form.defines: form for form in _FORMS}


def check_forms_of(campaign: Campaign) -> dict[str, type[BondCheckForm]]:
    return {kind: FORM_OF[check] for kind, check in checks_of(campaign).items()}


def tabs_for(cast: Cast) -> list[type[BondCheckForm]]:
    return [form for form in check_forms_of(cast.campaign).values() if form.suits(cast)]
