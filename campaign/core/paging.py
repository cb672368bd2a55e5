"""Pages of a long list, without counting it: a count would grow with the campaign's history."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from django.http import HttpRequest

Listed = TypeVar("Listed")
Listed_co = TypeVar("Listed_co", covariant=True)


class Sliceable(Protocol[Listed_co]):
    def __getitem__(self, span: slice, /) -> Iterable[Listed_co]: ...


@dataclass
class Page(Generic[Listed]):
    items: list[Listed]
    number: int
    has_next: bool


def page_of(rows: Sliceable[Listed], request: HttpRequest, size: int) -> Page[Listed]:
    asked = request.GET.get("page", "")
    number = max(int(asked), 1) if asked.isdecimal() and len(asked) < 7 else 1
    start = (number - 1) * size
    items = list(rows[start : start + size + 1])
    return Page(items[:size], number, has_next=len(items) > size)
