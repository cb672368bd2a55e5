from tests.routes import Routes

ROUTES = Routes(
    anyone=("health",),
    signed_in=("campaigns", "new-campaign", "sample", "rulebook", "credits"),
    members=("home",),
    gm=(
        "journal", "entry", "party", "add-character", "edit-character", "edit-purse", "settings",
        "calendar", "coins", "rules",
    ),
)  # fmt: skip


def keys(table):
    return {"game": "old-school"}
