import hashlib
from collections.abc import Iterable, Mapping, Sequence

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from campaign.core.services.changes import edit, fields_in_words, values_in_words, what_changed

from ..models import NPC, Portrait
from ..rules.sheets.base import Sheet, Who
from ..rules.sheets.registry import dump, load
from ..rules.text import fold, free_names, sorting_key

SEARCHED = (*Who._fields, "place", "tags", "race", "calling")
NOT_COPIED = {
    "id", "name", "is_kind", "revealed", "archived", "dead", "conditions", "health", "experience",
    "experience_rate", "next_level_at",
}  # fmt: skip
# What a bulk action sets, and how the journal tells of it.
MARKS = {
    "archive": ("archived", True, "Archived"),
    "restore": ("archived", False, "Taken out of the archive"),
    "reveal": ("revealed", True, "Revealed to the players"),
    "hide": ("revealed", False, "Hidden from the players"),
}


def store_npc(entry: OpenEntry, npc: NPC, *, stats: Sheet | None = None, **fields: object) -> NPC:
    """Add a new NPC or change an old one. Every write of who they are comes through here."""
    if npc.level is not None and fields.get("level", npc.level) != npc.level:
        fields = {"next_level_at": None} | fields  # the typed figure was for another level
    entry.change(npc, **fields | (sheet_fields(npc, stats) if stats else {}))
    entry.change(
        npc,
        added=entry.number if npc._state.adding else npc.added,
        folded_name=sorting_key(npc.name),
        folded_for_players=fold(f"{npc.name} {npc.description}"),
        folded_for_gm=fold(" ".join(getattr(npc, name) for name in SEARCHED)),
    )
    return npc


def sheet_fields(npc: NPC, stats: Sheet) -> dict[str, object]:
    """The fields that put a sheet in use. Other sheets are kept, and so is any damage taken."""
    return {
        "sheet": stats.key,
        "sheets": npc.sheets | {stats.key: dump(stats)},
        **_health_fields(npc, _max_health_under(npc, stats)),
        **stats.columns(),
    }


def _max_health_under(npc: NPC, stats: Sheet) -> int | None:
    """A health that the GM gave stays until the sheet's own figure changes. So does that of the
    wounded under a sheet that gives none, or their wounds would go with it."""
    if stats.max_health == _given_by_sheet(npc) or (stats.max_health is None and _damage(npc)):
        return npc.max_health
    return stats.max_health


def _given_by_sheet(npc: NPC) -> int | None:
    return npc.stats.max_health if npc.stats else None


def _damage(npc: NPC) -> int:
    return 0 if npc.health is None or npc.max_health is None else npc.max_health - npc.health


def _health_fields(npc: NPC, most: int | None) -> dict[str, int | None]:
    return {"max_health": most, "health": None if most is None else most - _damage(npc)}


def store_max_health(entry: OpenEntry, npc: NPC, most: int | None) -> None:
    """On their sheet, if it has a place for one. None goes back to what their sheet works out."""
    stats = npc.stats
    if stats and hasattr(stats, "hit_points"):
        store_npc(entry, npc, stats=load(type(stats), dump(stats) | {"hit_points": most}))
    entry.change(npc, **_health_fields(npc, most or _given_by_sheet(npc)))


def add_npc(entry: OpenEntry, *, stats: Sheet | None = None, **fields: object) -> NPC:
    [npc] = add_npcs(entry, people=[fields], stats=stats)
    return npc


def add_npcs(
    entry: OpenEntry, *, people: Iterable[Mapping[str, object]], stats: Sheet | None = None
) -> list[NPC]:
    """`people` holds the columns of each, and `stats` is a sheet for them all."""
    npcs = [store_npc(entry, NPC(), stats=stats, **fields) for fields in people]
    if not npcs:
        raise Refusal("Tick at least one to keep.")
    entry.say(
        EntryKind.PEOPLE,
        f"{listed([npc.name for npc in npcs])} {'were' if len(npcs) > 1 else 'was'} added.",
        *npcs,
    )
    return npcs


def edit_npc(entry: OpenEntry, *, npc: NPC, stats: Sheet | None = None, **fields: object) -> None:
    def in_words() -> dict[str, str]:
        numbers = values_in_words(dump(npc.stats)) if npc.stats else {}
        return fields_in_words(npc, [*fields, "sheet"]) | numbers

    name, before = npc.name, in_words()
    store_npc(entry, npc, stats=stats, **fields)
    if before.get("sheet") != npc.sheet:  # every number differs, and none has changed
        before |= {label: text for label, text in in_words().items() if label not in before}
    entry.say(EntryKind.PEOPLE, what_changed(name, before, in_words()), npc)


def likeness_of(npc: NPC) -> dict[str, object]:
    """The columns for another person like this one: nameless, unhurt, unrevealed and untried."""
    fields = {
        field.attname: getattr(npc, field.attname)
        for field in NPC._meta.fields
        if field.name not in NOT_COPIED
    }
    return fields | {"health": npc.max_health, "parted": 0}


def copy_npc(entry: OpenEntry, *, npc: NPC, name: str, copies: int) -> list[NPC]:
    """The copies are people, even those of a kind."""
    alike = NPC.objects.filter(campaign=entry.campaign, name__startswith=name)
    names = free_names(name, copies, set(alike.values_list("name", flat=True)))
    people = [likeness_of(npc) | {"name": each} for each in names]
    return add_npcs(entry, people=people, stats=npc.stats.unhurt() if npc.stats else None)


def mark_npcs(entry: OpenEntry, *, npcs: Sequence[NPC], mark: str) -> None:
    field, value, told = MARKS[mark]
    changed = [npc for npc in npcs if getattr(npc, field) != value]
    if not changed:
        raise Refusal(f"{told} already." if npcs else "Tick somebody first.")
    for npc in changed:
        entry.change(npc, **{field: value})
    entry.say(EntryKind.PEOPLE, f"{told}: {listed([npc.name for npc in changed])}.", *changed)


def set_portrait(entry: OpenEntry, *, npc: NPC, picture: bytes | None) -> None:
    if picture:
        digest = hashlib.blake2b(picture, digest_size=8).hexdigest()
        entry.change(npc, portrait=entry.add(Portrait(webp=picture)), portrait_digest=digest)
        entry.say(EntryKind.PEOPLE, f"{npc} has a new portrait.", npc)
    else:
        entry.change(npc, portrait=None, portrait_digest="")
        entry.say(EntryKind.PEOPLE, f"{npc}’s portrait was removed.", npc)


def set_health(entry: OpenEntry, *, npc: NPC, health: int) -> None:
    if npc.max_health is None:
        raise Refusal(f"{npc} has no maximum health yet. Give it on their sheet.")
    if health > npc.max_health:
        raise Refusal(f"{npc} has {npc.max_health} when unhurt.")
    entry.say(EntryKind.PEOPLE, edit(entry, npc, npc.name, health=health), npc)


def set_max_health(entry: OpenEntry, *, npc: NPC, most: int | None) -> None:
    before = values_in_words({"health when unhurt": npc.max_health})
    store_max_health(entry, npc, most)
    after = values_in_words({"health when unhurt": npc.max_health})
    entry.say(EntryKind.PEOPLE, what_changed(npc.name, before, after), npc)
