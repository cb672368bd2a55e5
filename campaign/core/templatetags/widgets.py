"""The tags of form controls. Django's own templates take five times as long, since they
include another for each option and loop over each attribute."""

from collections.abc import Mapping
from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString

register = template.Library()
Widget = Mapping[str, Any]  # as Widget.get_context describes it


@register.filter
def input_tag(widget: Widget) -> SafeString:
    value = None if widget["value"] is None else str(widget["value"])
    own = {"type": widget["type"], "name": widget["name"], "value": value}
    return SafeString(f"<input{_attributes(own | widget['attrs'])}>")


@register.filter
def select_tag(widget: Widget) -> SafeString:
    groups = []
    for label, options, _ in widget["optgroups"]:
        tags = "".join(map(_option_tag, options))
        groups.append(
            f"<optgroup{_attributes({'label': label})}>{tags}</optgroup>" if label else tags
        )
    attributes = _attributes({"name": widget["name"]} | widget["attrs"])
    return SafeString(f"<select{attributes}>{''.join(groups)}</select>")


def _option_tag(option: Widget) -> str:
    attributes = _attributes({"value": str(option["value"])} | option["attrs"])
    return f"<option{attributes}>{escape(str(option['label']))}</option>"


def _attributes(values: Mapping[str, object]) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(str(value))}"'
        for name, value in values.items()
        if value is not None and value is not False
    )
