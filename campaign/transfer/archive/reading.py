"""Making a new campaign from a file, whole or not at all."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db import IntegrityError, models, transaction
from django.utils.text import slugify

from campaign.core.bulk import insert_rows
from campaign.core.models import Campaign, Purse, User
from campaign.core.rules.refusal import Refusal
from campaign.core.services.campaigns import start_campaign
from npcs.readers.plain import load_json

from ..files import Progress, silently
from .columns import RowKeys, reader_of
from .layout import FORMAT, VERSION, Checksum, fields_of, tables
from .soundness import check_campaign, check_row
from .upgrades import UPGRADES, Document

Built = TypeVar("Built", bound=models.Model)
BATCH = 2000


@transaction.atomic
def import_campaign(
    document: Document, *, gm: User, accept_edits: bool = False, progress: Progress = silently
) -> Campaign:
    is_edited = document.get("checksum") != _checksum(document)
    for upgrade in UPGRADES[document["version"] - 1 :]:
        try:
            upgrade(document)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = _quoted(str(error).strip("'"))
            raise Refusal(f"The file is damaged: {cause} is missing or out of place.") from None
    stored = document["tables"]
    with _blaming("Its list of tables"):
        _expect_names(stored, tables())
    keys = {label: _new_keys(label, rows) for label, rows in stored.items()}
    with _blaming("The campaign"):
        settings = _builder(Campaign, keys)(document["campaign"])
        check_row(Campaign(**settings))
    slug = slugify(str(document.get("slug", ""))[:40]).strip("-")
    campaign = start_campaign(gm=gm, slug=slug, sealed_revision=settings["revision"], **settings)
    Purse.objects.filter(campaign=campaign).delete()  # the file brings the party's own
    for label, model in tables().items():
        _store(model, stored[label], campaign, keys, progress)
    with _blaming("The campaign"):
        check_campaign(campaign)
    # Last, so that damage is named where it can be.
    if is_edited and not accept_edits:
        raise Refusal(
            "The file was edited or damaged after it was exported: its checksum differs. "
            "If you edited it on purpose, use retinue importcampaign --accept-edits."
        )
    return campaign


def read_document(data: bytes) -> Document:
    document = load_json(data) if b"{" in data[:100] else None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal("This is not a campaign that Retinue exported.")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Refusal("The file is damaged: it has no version number.")
    if version > VERSION:
        raise Refusal(
            f"The file is of version {version}, from a newer Retinue. This one reads up to "
            f"version {VERSION}: upgrade it first."
        )
    for part in ("campaign", "tables"):
        if not isinstance(document.get(part), dict):
            raise Refusal(f"The file is damaged: its “{part}” is missing.")
    for label, rows in document["tables"].items():
        if not isinstance(rows, list) or not all(type(row) is dict for row in rows):
            raise Refusal(f"The file is damaged: {_quoted(label)} is not a list of rows.")
    return document


def _checksum(document: Document) -> str:
    checksum = Checksum()
    checksum.add(document["campaign"])
    for label in sorted(document["tables"]):
        for row in document["tables"][label]:
            checksum.add(row)
    return str(checksum)


def _new_keys(label: str, rows: list[Document]) -> dict[int, UUID]:
    """Random, but in the rows' order, since keys break ties in sorting."""
    numbers = {number for row in rows if type(number := row.get("id")) is int}
    if len(numbers) != len(rows):
        raise Refusal(f"The file is damaged. In {label}, each row needs an id number of its own.")
    keys = sorted((uuid4() for _ in numbers), key=lambda key: key.int)
    return dict(zip(sorted(numbers), keys, strict=True))


def _store(
    model: type[Built],
    rows: list[Document],
    campaign: Campaign,
    keys: RowKeys,
    progress: Progress,
) -> None:
    label, build = model._meta.label, _builder(model, keys)
    for start in range(0, len(rows), BATCH):
        progress(f"{label}: {start:,} of {len(rows):,} rows")
        batch = []
        for row in rows[start : start + BATCH]:
            number = row.pop("id")
            with _blaming(f"{label} {number}"):
                batch.append(model(id=keys[label][number], campaign_id=campaign.pk, **build(row)))
                check_row(batch[-1])
            row.clear()
        try:
            insert_rows(model, batch)
        except IntegrityError as error:
            cause = str(error).splitlines()[0]
            raise Refusal(f"The file is damaged. {label} breaks a rule: {cause}.") from None


def _builder(model: type[models.Model], keys: RowKeys) -> Callable[[Document], dict[str, Any]]:
    fields = fields_of(model)
    readers = [(name, field.attname, reader_of(field, keys)) for name, field in fields.items()]

    def build(row: Document) -> dict[str, Any]:
        _expect_names(row, fields)
        values = {}
        for name, attname, read in readers:
            try:
                values[attname] = read(row[name])
            except ValueError as error:
                raise Refusal(f"“{name}” {error}") from None
        return values

    return build


def _expect_names(given: Mapping[str, object], wanted: Mapping[str, object]) -> None:
    if given.keys() != wanted.keys():
        name = min(given.keys() ^ wanted.keys())
        raise Refusal(f"{_quoted(name)} is {'missing' if name in wanted else 'unknown'}")


def _quoted(name: str) -> str:
    return f"“{ascii(name[:60])[1:-1]}”"


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"The file is damaged. {part}: {str(refusal).rstrip('.')}.") from None
