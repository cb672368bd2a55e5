"""A form's values while it is still being filled in."""

from typing import Any

from django import forms

from campaign.core.rules.refusal import Refusal


class Given(dict[str, Any]):
    """The fields that are valid so far, typed or as they started.

    Reading one that failed is refused with its error, so nothing is worked out from a guess at it.
    `get` does without a field that the form lacks, or that is still blank.
    """

    def __init__(self, form: forms.BaseForm) -> None:
        self.failures: dict[str, str] = {}
        self.mistyped: set[str] = set()
        for field in form:
            try:
                self[field.name] = field.field.clean(field.value())
            except forms.ValidationError as error:
                self.failures[field.name] = f"{field.label}: {error.messages[0]}"
                if field.value() not in field.field.empty_values:
                    self.mistyped.add(field.name)

    def __missing__(self, name: str) -> None:
        raise Refusal(self.failures[name])

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self or name in self.mistyped else default
