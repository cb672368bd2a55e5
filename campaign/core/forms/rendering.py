"""Bootstrap's classes for every form. The markup is in retinue/field.html."""

from django import forms
from django.forms.renderers import TemplatesSetting

from . import values

Attributes = dict[str, str | bool]
CLASSES = {"checkbox": "form-check-input", "radio": "form-check-input", "select": "form-select"}


class StyledField(forms.BoundField):
    @property
    def input_type(self) -> str:
        return getattr(self.field.widget, "input_type", "")

    @property
    def needs_seeing(self) -> bool:
        return values.needs_seeing(self)

    def build_widget_attrs(
        self, attrs: Attributes, widget: forms.Widget | None = None
    ) -> Attributes:
        classes = (
            CLASSES.get(self.input_type, "form-control"),
            self.field.widget.attrs.get("class"),
            self.errors and "is-invalid",
        )
        styled: Attributes = {
            "class": " ".join(map(str, filter(None, classes))),
            "hx-preserve": self.input_type == "file",  # a form that comes back keeps the file
        }
        return super().build_widget_attrs(attrs, widget) | styled


class Renderer(TemplatesSetting):
    bound_field_class = StyledField
