from tests.routes import Routes

ROUTES = Routes(
    signed_in=("import-campaign",),
    gm=("import-npcs", "preview-npcs", "export-campaign", "export-spreadsheet"),
)


def keys(table):
    return {"export-spreadsheet.subject": "roster"}


def secrets(table):
    from .steps import bring_in

    bring_in(table, "Name,Description,GM notes\nXYZZY the spy,XYZZY,XYZZY")
