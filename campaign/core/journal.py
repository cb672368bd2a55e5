"""The one way to write to a campaign.

Services add and change rows through an open entry. It holds the writes back and saves them in
bulk when it closes, with what undo needs. So a change shows at once on the object, and in
queries only after the entry has closed.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast
from uuid import UUID, uuid4

from django.db import models, transaction

from .bulk import insert_rows, update_rows
from .images import image_of
from .models import Campaign, CampaignRow, Entry, Record, Trace, User
from .prepared import prepared

Row = TypeVar("Row", bound=CampaignRow)
RECORDS_PER_ENTRY = 10**7
PRUNE_EVERY = 100


class OpenEntry:
    def __init__(self, campaign: Campaign, actor: User | None) -> None:
        self.id = uuid4()
        self.campaign = campaign
        self.actor = actor
        self.day = campaign.day  # of the entry; an advance moves campaign.day on from it
        self.number = campaign.revision + 1
        self.sentences: list[str] = []
        self.asides: list[str] = []
        self.is_undo = False
        self._made: dict[Any, CampaignRow] = {}
        self._keyed: dict[Hashable, CampaignRow] = {}
        self._changed: dict[Any, tuple[models.Model, dict[str, Any]]] = {}

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def has_writes(self) -> bool:
        return bool(self._made or self._changed or self.is_undo)

    def say(self, sentence: str) -> None:
        """Add to what the journal shows for this entry."""
        self.sentences.append(sentence)

    def mention(self, sentence: str) -> None:
        """Tell the user of something done outside the journal, which no undo takes back."""
        self.asides.append(sentence)
        self.campaign.note_side_change()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Drop what services say inside the block, for a caller that will sum it up."""
        said = len(self.sentences)
        yield
        del self.sentences[said:]

    def say_of_many(self, sentences: Sequence[str]) -> None:
        """Say the first few. The entry's records tell the rest."""
        self.sentences += sentences[:3]
        if sentences[3:]:
            self.say(f"And {len(sentences) - 3:,} more.")

    def add(self, row: Row) -> Row:
        row.campaign_id = self.campaign.pk
        if isinstance(row, Record):
            # Keys that start alike share a page of the index. Wholly random ones would each
            # rewrite a page of their own, once the history is long.
            row.id = UUID(bytes=self.id.bytes[:4] + row.id.bytes[4:])
            row.entry_id = self.id
            row.day = self.campaign.day
            row.sequence = self.number * RECORDS_PER_ENTRY + len(self._made)
        self._made[row.pk] = row
        return row

    def add_once(self, key: Hashable, make: Callable[[], Row]) -> Row:
        """The row that this entry has added under `key`, adding it the first time."""
        if key not in self._keyed:
            self._keyed[key] = self.add(make())
        return cast(Row, self._keyed[key])

    def fetch_once(self, key: Hashable, fetch: Callable[[], Row]) -> Row:
        """The stored row that `key` stands for, as this entry has it, in one query at most."""
        if key not in self._keyed:
            self._keyed[key] = fetch()
        return self.once(cast(Row, self._keyed[key]))

    def change(self, row: CampaignRow | Campaign, /, **values: Any) -> None:
        """Set fields on a row, which is added first if it is new. Pass new lists and dicts:
        one that is changed in place takes its before-image with it."""
        if isinstance(row, CampaignRow) and row._state.adding and row.pk not in self._made:
            self.add(row)
        for name, value in values.items():
            attname = _attname(type(row), name)
            old = getattr(row, attname)
            setattr(row, name, value)
            if row.pk not in self._made and getattr(row, attname) != old:
                self._before(row).setdefault(attname, old)

    def touch(self, row: CampaignRow) -> None:
        """Count a row as changed, so that entries about it can only be undone in order."""
        if row.pk not in self._made:
            self._before(row)

    def once(self, row: Row) -> Row:
        """The copy of a freshly fetched row that this entry has changed already, if it has."""
        known, _ = self._changed.get(row.pk, (row, None))
        return cast(Row, known)

    def added(self, model: type[Row]) -> list[Row]:
        """This entry's new rows of one kind, which no query can find yet."""
        return [row for row in self._made.values() if isinstance(row, model)]

    def discard(self) -> None:
        """Drop every write, and put the objects back as they were."""
        for row, before in self._changed.values():
            for attname, old in before.items():
                setattr(row, attname, old)
        self._made, self._keyed, self._changed = {}, {}, {}
        self.sentences, self.asides, self.is_undo = [], [], False

    def _before(self, row: models.Model) -> dict[str, Any]:
        known, before = self._changed.setdefault(row.pk, (row, {}))
        if known is not row:
            raise RuntimeError(f"Two copies of {row!r} were changed in one entry.")
        return before

    def _close(self) -> None:
        if not self.has_writes:
            return
        if not self.sentences:
            raise RuntimeError("An entry that writes must say what it did.")
        entry = Entry(
            id=self.id,
            campaign_id=self.campaign.pk,
            number=self.number,
            day=self.day,
            actor=self.actor,
            text=self.text,
            is_undo=self.is_undo,
        )
        insert_rows(Entry, [entry])
        _save_changes(self._changed.values())
        for model, rows in _by_model(self._made.values()).items():
            insert_rows(model, rows)
        if not self.is_undo:
            insert_rows(Trace, [self._trace()])
        self.campaign.revision = self.number
        update_rows(Campaign, [self.campaign], ["revision"])
        if self.number % PRUNE_EVERY == 0:
            horizon = self.campaign.undo_horizon
            Trace.objects.filter(entry__campaign=self.campaign, last_turn__lte=horizon).delete()

    def _trace(self) -> Trace:
        before: dict[str, dict[str, Any]] = defaultdict(dict)
        for row, fields in self._changed.values():
            before[row._meta.label][row.pk.hex] = image_of(fields)
        written = [*self._made.values(), *(row for row, _ in self._changed.values())]
        pointed_at = {getattr(row, key) for row in written for key in _foreign_keys(type(row))}
        return Trace(
            entry_id=self.id,
            made={
                model._meta.label: [row.pk.hex for row in rows]
                for model, rows in _by_model(self._made.values()).items()
            },
            other_values=before,
            turns=[self.number],
            last_turn=self.number,
            relied_on=[key.hex for key in pointed_at if key],
            moved_the_day=self.campaign.day != self.day,
        )


@prepared
def _lock(key: UUID) -> Iterable[tuple[int, int]]:
    return (
        Campaign.objects.select_for_update()
        .filter(pk=key)
        .values_list("revision", "sealed_revision")
    )


@contextmanager
def open_entry(campaign: Campaign, *, actor: User | None = None) -> Iterator[OpenEntry]:
    """Lock the campaign and bring it up to date. Fetch what you will change inside the block."""
    with transaction.atomic():
        if _lock(campaign.pk) != [(campaign.revision, campaign.sealed_revision)]:
            campaign.refresh_from_db()
        entry = OpenEntry(campaign, actor)
        try:
            yield entry
        except Exception:
            entry.discard()
            raise
        entry._close()


def _save_changes(changes: Iterable[tuple[models.Model, Iterable[str]]]) -> None:
    """Save the named fields of existing rows, in one statement for each model."""
    rows: list[models.Model] = []
    fields: dict[type[models.Model], set[str]] = defaultdict(set)
    for row, names in changes:
        if names:
            rows.append(row)
            fields[type(row)].update(names)
    for model, alike in _by_model(rows).items():
        update_rows(model, alike, fields[model])


def _by_model(rows: Iterable[models.Model]) -> dict[type[models.Model], list[models.Model]]:
    groups = defaultdict(list)
    for row in rows:
        groups[type(row)].append(row)
    return groups


@cache
def _attname(model: type[models.Model], name: str) -> str:
    return next(
        field.attname for field in model._meta.fields if name in (field.name, field.attname)
    )


@cache
def _foreign_keys(model: type[models.Model]) -> Sequence[str]:
    return [field.attname for field in model._meta.fields if field.is_relation]
