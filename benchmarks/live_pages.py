"""The live page on which users make each write. They wait for its redraw too, so it is timed."""

# A write that leads to another page carries no redraw, and need not be listed.
WRITES_BY_PAGE = {
    "party": (
        "add-character",
        "edit-character",
        "edit-purse",
        "loyalty:heir",
        "loyalty:missing",
        "loyalty:settle-estate",
        "loyalty:return",
        "loyalty:claim-notes",
    ),
    "settings": ("calendar", "coins", "rules", "experience-rules", "loyalty:house-rules"),
    "home": ("loyalty:question", "loyalty:captivity", "loyalty:stay"),
    "npcs:list": ("npcs:mark",),
    "npcs:page": (
        "npcs:edit",
        "npcs:health",
        "npcs:portrait",
        "npcs:quantities",
        "npcs:roll",
        "npcs:tie",
        "npcs:remember",
        "npcs:cut",
        "npcs:memory",
        "npcs:play-out",
        "npcs:archive-kind",
        "npcs:turn-back",
    ),
    "npcs:faction": ("npcs:faction-remember",),
    "loyalty:roster": (
        "loyalty:station",
        "loyalty:pay-all",
        "loyalty:terms-all",
        "loyalty:award",
        "loyalty:show-sheets",
        "loyalty:hide-sheets",
        "combat:mark-health",
    ),
    "loyalty:hireling": (
        "loyalty:treat",
        "loyalty:traits",
        "loyalty:experience",
        "loyalty:level",
        "loyalty:modifiers",
        "loyalty:death",
        "loyalty:revive",
        "loyalty:conditions",
        "loyalty:falter",
        "loyalty:surrender",
        "loyalty:roll",
        "loyalty:terms",
        "loyalty:end",
        "loyalty:pay",
        "loyalty:bonus",
        "loyalty:write-off",
        "loyalty:correct",
        "loyalty:note",
        "loyalty:add-gear",
        "loyalty:item",
        "loyalty:item-act",
        "loyalty:settle-gear",
        "loyalty:pass-gear",
    ),
    "loyalty:gear": ("loyalty:gear-rules",),
    "loyalty:recruiting": ("loyalty:accept", "loyalty:discard"),
    "downtime:week": ("downtime:rule", "downtime:choose"),
    "downtime:orders": ("downtime:order", "downtime:wanted"),
    "downtime:payroll": ("downtime:treasure",),
    "downtime:report": ("downtime:revise", "downtime:release"),
    "combat:encounters": ("combat:prepare", "combat:rules", "combat:fighter"),
}


def page_of(write: str) -> str:
    """The page's route, or "" if there is none."""
    for page, writes in WRITES_BY_PAGE.items():
        if write in writes:
            return page
    if write.startswith("combat:"):  # all the others are made in the encounter itself
        return "combat:encounter"
    return ""
