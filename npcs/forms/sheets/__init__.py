from .base import SheetForm
from .hack100 import Hack100Form
from .kaernest import KaernestForm
from .shinobi import ShinobiForm
from .statline import D20Form, OldSchoolForm

SHEET_FORMS: dict[str, type[SheetForm]] = {
    form.kind.key: form for form in (D20Form, OldSchoolForm, Hack100Form, ShinobiForm, KaernestForm)
}
