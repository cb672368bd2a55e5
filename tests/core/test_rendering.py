"""Our controls say what Django's own would."""

import pytest
from crispy_forms.utils import render_crispy_form
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html

from campaign.core.forms.base import PlainForm

HOSTILE = "\"'><script>&"


class Sample(PlainForm):
    text = forms.CharField(max_length=5, initial=HOSTILE, label=HOSTILE, help_text=HOSTILE)
    zero = forms.IntegerField(min_value=0, initial=0, required=False)
    tick = forms.BooleanField(initial=True)
    one = forms.ChoiceField(choices={"": "None", HOSTILE: {0: HOSTILE, 1: "One"}}, initial=0)
    some = forms.MultipleChoiceField(
        choices={HOSTILE: HOSTILE}, widget=forms.CheckboxSelectMultiple
    )


@pytest.mark.parametrize("data", [None, {}, dict.fromkeys(Sample.base_fields, HOSTILE)])
@pytest.mark.parametrize("name", ["text", "zero", "tick", "one"])
def test_a_control_matches_djangos(name, data):
    stock = DjangoTemplates()
    stock.bound_field_class = type(Sample()[name])
    assert parse_html(str(Sample(data)[name])) == parse_html(
        str(Sample(data, renderer=stock)[name])
    )


def test_labels_hints_choices_and_errors_stay_text():
    form = Sample({"text": HOSTILE, "one": HOSTILE, "some": [HOSTILE]})
    drawn = render_crispy_form(form)
    assert "<script>" not in drawn
    assert 'aria-describedby="id_text_helptext id_text_error"' in drawn
    assert 'id="id_text_error"' in drawn
