"""The one way to write to a campaign.

While an entry is open, it holds the one copy of each row that is loaded or added. It notices what
has changed, and saves that in bulk with what undo needs. So a change shows at once on the object,
and in queries once the entry has been flushed or closed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import TypeVar
from uuid import UUID, uuid4

from django.db import models, transaction

from .bulk import insert_rows, update_rows
from .identity import IdentityMap, Values, current_map
from .images import swap, trace_of
from .models import Campaign, Entry, EntryKind, JournalledRow, Record, Subject, Trace, User
from .models.journal import About, Images

Journalled = TypeVar("Journalled", bound=JournalledRow)
RECORDS_PER_ENTRY = 10**7
PRUNE_EVERY = 100
SAID_OF_MANY = 3


class OpenEntry:
    def __init__(self, campaign: Campaign, actor: User | None = None) -> None:
        self.id = uuid4()
        self.campaign = campaign
        self.actor = actor
        self.day = campaign.day  # of the entry; an advance moves campaign.day on from it
        self.number = campaign.revision + 1
        self.held = IdentityMap()
        self.held.loaded(campaign)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.kind = ""
        self.fight: UUID | None = None  # the journal folds a fight's entries into one line
        self.sentences: list[str] = []
        self.asides: list[str] = []
        self._people: set[UUID] = set()
        self._is_quiet = False
        self._made: dict[UUID, JournalledRow] = {}
        self._before: dict[models.Model, Values] = {}  # each changed row, as the entry found it
        self._rewritten: Images = defaultdict(dict)  # the same, of rows that were never loaded

    # Rows

    def add(self, row: Journalled) -> Journalled:
        row.campaign_id = self.campaign.pk
        if isinstance(row, Record):
            row.id = self._key_like_its_own()
            row.entry_id = self.id
            row.day = self.campaign.day
            row.sequence = self.number * RECORDS_PER_ENTRY + len(self._made)
        self._made[row.pk] = row
        self.held.add(row)
        return row

    def change(self, row: JournalledRow | Campaign, /, **values: object) -> None:
        """Set several fields of a row, which is added first if it is new."""
        if row not in self.held:
            if isinstance(row, Campaign) or not row._state.adding:
                raise RuntimeError(f"{row!r} was loaded before this entry was opened.")
            self.add(row)
        for name, value in values.items():
            setattr(row, name, value)

    def rewrite(self, model: type[Record], changes: Mapping[UUID, Values]) -> None:
        """Change many records, by key, in a third of the time that loading them would take."""
        held, label = self.held.rows(model), model._meta.label
        for key in changes.keys() & held.keys():
            self.change(held[key], **changes[key])
        others = {key.hex: values for key, values in changes.items() if key not in held}
        for hex_key, old in swap({label: others})[label].items():
            self._rewritten[label][hex_key] = old | self._rewritten[label].get(hex_key, {})

    def depend_on(self, *rows: JournalledRow) -> None:
        """No earlier entry that wrote these rows can be undone from under this one."""
        for row in rows:
            self.change(row)
            if row.pk not in self._made:
                self._before.setdefault(row, {})

    def rows(self, model: type[Journalled]) -> Iterator[Journalled]:
        """Those that have been loaded or added so far, the latest first."""
        return reversed(self.held.rows(model).values())

    def changes_to(self, row: models.Model) -> Values:
        """The fields of a stored row that this entry has changed, with their old values."""
        return self.held.changes(row) | self._before.get(row, {})

    def flush(self) -> None:
        """Save what has been done so far, so that queries see it."""
        for row in self._save():
            self.held.take_snapshot(row)

    def _save(self) -> list[models.Model]:
        """Returns the rows that it wrote."""
        new = []
        # By the fields that changed, since a row may have been loaded without the others.
        alike: dict[tuple[type[models.Model], tuple[str, ...]], list[models.Model]] = {}
        for row in self.held:
            if row._state.adding:
                new.append(row)
            elif old := self.held.changes(row):
                alike.setdefault((type(row), tuple(old)), []).append(row)
                if row.pk not in self._made:
                    self._before[row] = old | self._before.get(row, {})
        for (model, attnames), rows in alike.items():
            update_rows(model, rows, attnames)
        for model, rows in _by_model(new).items():
            insert_rows(model, rows)
        return [*new, *chain.from_iterable(alike.values())]

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """An exception drops all that the entry has done, in the database and on its objects."""
        try:
            with transaction.atomic():
                yield
        except Exception:
            self._put_back()
            raise

    @contextmanager
    def trial(self) -> Iterator[None]:
        """For a preview: all that the entry has done is dropped as the block ends."""
        try:
            with transaction.atomic():
                yield
                transaction.set_rollback(True)
        finally:
            self._put_back()

    # Words

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    def say(self, kind: EntryKind, sentence: str, *about: About) -> None:
        """Add to what the journal shows. The first sentence gives the entry its kind."""
        if not self._is_quiet:
            self.kind = self.kind or kind
            self.sentences.append(sentence)
            self._people.update(key for each in about for key in each.people if key)

    def say_of_many(self, kind: EntryKind, sentences: Sequence[str], *about: About) -> None:
        """Say the first few. The entry's records tell the rest."""
        said = list(sentences[:SAID_OF_MANY])
        if rest := len(sentences) - len(said):
            said.append(f"And {rest:,} more.")
        if said:
            self.say(kind, " ".join(said), *about)

    def mention(self, sentence: str) -> None:
        """Tell the user of something done outside the journal, which no undo takes back."""
        self.asides.append(sentence)
        self.campaign.note_side_change()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Drop what services say inside the block, for a caller that will sum it up."""
        was_quiet, self._is_quiet = self._is_quiet, True
        try:
            yield
        finally:
            self._is_quiet = was_quiet

    # Closing

    @property
    def has_writes(self) -> bool:
        if self._made or self._before or self._rewritten or self.kind == EntryKind.UNDO:
            return True
        return any(map(self.held.changes, self.held))

    def _close(self) -> None:
        if not self.has_writes:
            return
        if not self.sentences:
            raise RuntimeError("An entry that writes must say what it did.")
        self._save()
        ours = {"campaign_id": self.campaign.pk}
        stored = Entry(
            id=self.id,
            number=self.number,
            day=self.day,
            actor=self.actor,
            kind=self.kind,
            fight=self.fight,
            text=self.text,
            **ours,
        )
        insert_rows(Entry, [stored])
        subjects = [
            Subject(id=self._key_like_its_own(), entry_id=self.id, person=key, **ours)
            for key in self._people
        ]
        insert_rows(Subject, subjects)
        if self.kind != EntryKind.UNDO:
            made = _by_model(self._made.values())
            trace = trace_of(stored, made, self._before, self._rewritten, self.campaign.day)
            insert_rows(Trace, [trace])
        self.campaign.revision = self.number
        update_rows(Campaign, [self.campaign], ["revision"])
        if self.number % PRUNE_EVERY == 0:
            horizon = self.campaign.undo_horizon
            Trace.objects.filter(entry__campaign=self.campaign, last_turn__lte=horizon).delete()

    def _put_back(self) -> None:
        for row in self._made.values():
            self.held.forget(row)
        for stored in self.held:
            for attname, old in self.changes_to(stored).items():
                setattr(stored, attname, old)
            self.held.take_snapshot(stored)
        self._start_afresh()

    def _key_like_its_own(self) -> UUID:
        """Keys that start alike share a page of the index. Wholly random ones would each rewrite a
        page of their own, once the history is long."""
        return UUID(bytes=self.id.bytes[:4] + uuid4().bytes[4:])


@contextmanager
def open_entry(campaign: Campaign, *, actor: User | None = None) -> Iterator[OpenEntry]:
    """Lock the campaign and bring it up to date. Load what you will change inside the block."""
    with transaction.atomic():
        locked = Campaign.objects.select_for_update().filter(pk=campaign.pk)
        counters = campaign.revision, campaign.sealed_revision
        if locked.values_list("revision", "sealed_revision").get() != counters:
            campaign.refresh_from_db()
        entry = OpenEntry(campaign, actor)
        outer = current_map.set(entry.held)
        try:
            yield entry
        except Exception:
            entry._put_back()
            raise
        finally:
            current_map.reset(outer)
        entry._close()


def _by_model(rows: Iterable[models.Model]) -> dict[type[models.Model], list[models.Model]]:
    groups = defaultdict(list)
    for row in rows:
        groups[type(row)].append(row)
    return groups
