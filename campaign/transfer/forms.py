from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from campaign.core.forms.base import PlainForm
from campaign.core.forms.fields import as_validation, set_choices
from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal
from npcs.readers.drafts import Reading
from npcs.readers.fields import FIELDS
from npcs.readers.files import MOST_BYTES, TOO_LARGE, read_files

from .archive.reading import read_document
from .archive.upgrades import Document
from .npc_import import ImportPlan, plan_import, setting_of

MOST_CAMPAIGN_MEGABYTES = 25
PERIODS = ("day", "week", "month")


class NpcImportForm(forms.Form):
    """The files stay in the browser's field and come again with each preview, so the server keeps
    nothing of an import that is never confirmed."""

    pasted = forms.CharField(required=False, strip=False)
    coin = forms.ChoiceField(required=False)
    per = forms.ChoiceField(choices={each: each for each in PERIODS}, required=False)
    keep_duplicates = forms.BooleanField(required=False)
    as_kinds = forms.BooleanField(required=False)

    def __init__(
        self, data: QueryDict | None, uploads: list[UploadedFile], campaign: Campaign
    ) -> None:
        super().__init__(data)
        self.campaign, self.uploads = campaign, uploads
        self.coins = {coin.names[0]: coin.names[0] for coin in campaign.coinage.coins}
        set_choices(self.fields["coin"], self.coins)
        self.readings: list[Reading] = []
        self.plan = ImportPlan()

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        mapping = {
            key: field
            for key, field in self.data.items()
            if key.startswith("column-") and (field in FIELDS or not field)
        }
        setting = setting_of(self.campaign, coin=given["coin"], per=given["per"], mapping=mapping)
        with as_validation():
            if sum(upload.size or 0 for upload in self.uploads) > MOST_BYTES:
                raise Refusal(TOO_LARGE)
            files: list[tuple[str, bytes | str]] = [(str(f), f.read()) for f in self.uploads]
            if given["pasted"].strip():
                files.append(("Pasted text", given["pasted"]))
            if not files:
                raise Refusal("Paste something, or choose a file.")
            self.readings = read_files(files, setting)
            self.plan = plan_import(
                self.campaign,
                self.readings,
                keep_duplicates=given["keep_duplicates"],
                as_kinds=given["as_kinds"],
            )


class CampaignImportForm(PlainForm):
    file = forms.FileField(
        label="The exported file", widget=forms.FileInput({"accept": ".json,application/json"})
    )

    def clean_file(self) -> Document:
        upload = self.cleaned_data["file"]
        if upload.size > MOST_CAMPAIGN_MEGABYTES * 10**6:
            raise forms.ValidationError(
                f"This page takes up to {MOST_CAMPAIGN_MEGABYTES} MB. For a larger campaign, run "
                "this on the server: retinue importcampaign FILE --gm USERNAME"
            )
        with as_validation():
            return read_document(upload.read())
