"""Our own pieces for a crispy `Layout`. Their markup is in the template pack, templates/retinue."""

from crispy_forms.layout import Layout, LayoutObject
from crispy_forms.utils import render_field
from django import forms
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from .values import needs_seeing


class Fold(LayoutObject):  # type: ignore[misc]
    """Rare fields, put away under a title. It is open while one of them is set."""

    template = "%s/layout/fold.html"

    def __init__(self, title: str, *fields: str) -> None:
        self.title, self.fields = title, list(fields)

    def render(self, form: forms.BaseForm, context: Context, template_pack: str) -> str:
        """A form may have dropped some of the fields, or all of them."""
        shown = [field.name for field in form.visible_fields()]
        if not (names := [name for name in self.fields if name in shown]):
            return ""
        drawn = (
            render_field(name, form, Context({"folded": True}), template_pack=template_pack)
            for name in names
        )
        parts = {
            "title": self.title,
            "is_open": any(needs_seeing(form[name]) for name in names),
            "fields": SafeString("".join(drawn)),
        }
        return render_to_string(self.get_template_name(template_pack), parts)


class Step(LayoutObject):  # type: ignore[misc]
    """One part of a long form, with a heading."""

    template = "%s/layout/step.html"

    def __init__(self, title: str, *fields: str, hint: str = "") -> None:
        self.title, self.fields, self.hint = title, list(fields), hint

    def render(self, form: forms.BaseForm, context: Context, template_pack: str) -> str:
        fields = self.get_rendered_fields(form, Context(), template_pack)
        parts = {"title": self.title, "hint": self.hint, "fields": fields}
        return render_to_string(self.get_template_name(template_pack), parts)


def names_in(layout: Layout) -> list[str]:
    return [pointer.name for pointer in layout.get_field_names()]
