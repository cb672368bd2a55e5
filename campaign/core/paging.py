"""Pages of a long list, without counting it: a count would grow with the campaign's history."""

from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from django.http import HttpRequest

Listed = TypeVar("Listed")
Item_co = TypeVar("Item_co", covariant=True)


class Sliceable(Protocol[Item_co]):
    def __getitem__(self, span: slice, /) -> Any: ...


@dataclass
class Page(Generic[Listed]):
    items: list[Listed]
    number: int
    has_next: bool


def page_of(rows: Sliceable[Listed], request: HttpRequest, size: int) -> Page[Any]:
    asked = request.GET.get("page", "")
    number = max(int(asked), 1) if asked.isdecimal() and len(asked) < 7 else 1
    start = (number - 1) * size
    items = list(rows[start : start + size + 1])
    return Page(items[:size], number, has_next=len(items) > size)
