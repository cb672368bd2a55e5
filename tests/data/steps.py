import json
import re
from io import BytesIO

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.transfer.archive.reading import import_campaign, read_document
from campaign.transfer.archive.writing import export_campaign
from npcs.readers.drafts import Setting
from npcs.readers.files import read_files
from tests.factories import UserFactory


def reading(content, **setting):
    [found] = read_files([("file", content)], Setting(**setting))
    return found


def drafts(content, **setting):
    found = reading(content, **setting)
    assert not found.fault
    return found.drafts


def read(content, *keys, **setting):
    """Each NPC's name, and these values."""
    found = drafts(content, **setting)
    assert [draft.fault for draft in found if draft.fault] == []
    return [(draft.name, *map(draft.values.get, keys)) for draft in found]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := BytesIO())
    return data.getvalue()


def send(table, route, pasted="", files=None, **data):
    uploads = [SimpleUploadedFile(name, content) for name, content in (files or {}).items()]
    return table.post(route, pasted=pasted, files=uploads, **data)


def bring_in(table, pasted="", files=None, **answers):
    """Preview, then confirm."""
    preview = send(table, "preview-npcs", pasted, files, **answers)
    plan = re.search(r'name="plan" value="(\w+)"', preview.text)[1]
    return send(table, "import-npcs", pasted, files, plan=plan, **answers)


def exported(campaign):
    export_campaign(campaign, file := BytesIO())
    return file.getvalue()


def imported(data, **options):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return import_campaign(read_document(data), gm=UserFactory(), **options)
