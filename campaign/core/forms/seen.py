"""A form commits what it showed, or shows the new state.

Every form carries digests of what was drawn. They are worked out again under the campaign's lock,
and if any differs, the form comes back brought up to date, with all that was typed.
"""

from collections.abc import Callable

from django import forms
from django.utils.text import Truncator

from ..models import Campaign
from ..rules.digests import digest
from ..rules.words import listed
from .values import held, in_words, offered, refill

CHANGED = "Something changed while this was open, so nothing is saved yet."
SEND_AGAIN = "Look it over, and send it again."
FRAME, DATE = "*", "@"  # no field has these names


def stamp_form(form: forms.BaseForm, campaign: Campaign, frame: object) -> str:
    """`frame` is all that is said around the fields."""
    questions = [(field.name, field.label, field.help_text, _choices(field)) for field in form]
    digests = {FRAME: digest(frame, questions, campaign.coinage), DATE: digest(campaign.today)}
    digests |= {field.name: digest(offered(field)) for field in form}
    return " ".join(f"{name}={each}" for name, each in digests.items())


def catch_up(form: forms.BaseForm, campaign: Campaign, frame: object) -> list[str]:
    """Bring untouched fields up to date, and say what has changed. Nothing has, if it is empty."""
    if "seen" not in form.data:
        return []
    seen, now = _digests(form.data["seen"]), _digests(stamp_form(form, campaign, frame))
    changed = [f for f in form if seen.get(f.name) != now[f.name] and held(f) != offered(f)]
    is_later = seen.get(DATE) != now[DATE]
    if not (changed or is_later or seen.get(FRAME) != now[FRAME]):
        return []
    untouched = [field for field in changed if seen.get(field.name) in (None, digest(held(field)))]
    refill(form, {field.name: offered(field) for field in untouched})
    remarks = [
        f"{field.label} is now {Truncator(in_words(field, offered(field))).chars(300)}, "
        "and what you put would replace that."
        for field in changed
        if field not in untouched and not field.is_hidden
    ]
    if is_later:
        remarks.append(f"It is now {campaign.today}.")
    if updated := [str(field.label) for field in untouched if not field.is_hidden]:
        remarks.append(f"Brought up to date: {listed(updated, most=8)}.")
    return [CHANGED, *remarks, SEND_AGAIN]


def stamp_preview(campaign: Campaign, preview: object) -> str:
    """Only for a GM, since the revision counts secret entries too."""
    return f"{campaign.revision} {digest(preview)}"


def outdated_preview(
    form: forms.BaseForm, campaign: Campaign, draw: Callable[[], object]
) -> list[str]:
    """A preview may lag behind the typing. That matters only if the campaign has changed too."""
    if "previewed" not in form.data:
        return []
    revision, _, shown = form.data["previewed"].partition(" ")
    if revision == str(campaign.revision) or shown == digest(draw()):
        return []
    return [CHANGED, SEND_AGAIN]


def _digests(stamp: str) -> dict[str, str]:
    return dict(pair.rpartition("=")[::2] for pair in stamp.split())


def _choices(field: forms.BoundField) -> object:
    """A list of rows may grow unremarked: no new row changes what the chosen one means."""
    if isinstance(field.field, forms.ModelChoiceField):
        return None
    return list(getattr(field.field, "choices", ()))
