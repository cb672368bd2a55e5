"""What is set stays set when one form gives way to another, as on a change of tab.

A form carries what was set on those before it. A value fills any later field that asks the same
question, by having the same name and label. Until then it is not on show, and counts for nothing.
"""

from collections.abc import Collection, Iterable
from typing import TypedDict

from django import forms
from django.core import signing
from django.http import QueryDict

from ..rules.digests import digest
from .values import offered, tidied

Answers = dict[str, list[str]]  # by question


class Kept(TypedDict):
    answers: Answers
    asked: dict[str, str]  # the present form's questions, each with a digest of its default


def stamp_kept(form: forms.BaseForm, own: Iterable[str] = ()) -> str:
    """For the form's hidden field `kept`. Inputs named in `own` come back to this form alone."""
    asked = {_question(type(form), field.name): digest(offered(field)) for field in form}
    asked |= {_own_question(type(form), name): digest([]) for name in own}
    return _pack(_unpack(form.data.get("kept", ""))["answers"], asked)


def stamp_only(sent: QueryDict, names: Collection[str]) -> str:
    """The same for a page with no form, which lets go of all but these fields."""
    answers = _answers(sent).items()
    return _pack({question: texts for question, texts in answers if _name(question) in names}, {})


def carry_over(sent: QueryDict, to: type[forms.BaseForm]) -> QueryDict:
    """The next form's data, from what the last one sent."""
    answers, data = _answers(sent), QueryDict(mutable=True)
    for question, texts in answers.items():
        if question in (_question(to, _name(question)), _own_question(to, _name(question))):
            data.setlist(_name(question), texts or [""])
    data["kept"] = _pack(answers, {})
    return data


def _answers(sent: QueryDict) -> Answers:
    kept = _unpack(sent.get("kept", ""))
    answers = kept["answers"]
    for question, default in kept["asked"].items():
        answers[question] = tidied(sent.getlist(_name(question)))
        if digest(answers[question]) == default:
            del answers[question]
    return answers


def _question(form: type[forms.BaseForm], name: str) -> str:
    declared = getattr(form, "base_fields", {}).get(name)
    return f"{name} {declared.label if declared else ''}"


def _own_question(form: type[forms.BaseForm], name: str) -> str:
    return f"{name} of {form.__name__}"


def _name(question: str) -> str:
    return question.partition(" ")[0]


def _pack(answers: Answers, asked: dict[str, str]) -> str:
    return signing.Signer().sign_object(Kept(answers=answers, asked=asked))


def _unpack(text: str) -> Kept:
    try:
        kept: Kept = signing.Signer().unsign_object(text)
    except signing.BadSignature:
        return Kept(answers={}, asked={})
    return kept
