from .steps import bring_in


def import_in_secret(table):
    bring_in(table, "Name,Description,GM notes\nXYZZY the spy,XYZZY,XYZZY")
