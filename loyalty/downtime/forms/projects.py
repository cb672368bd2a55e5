from django import forms
from django.http import QueryDict

from campaign.core.forms.base import EditForm
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character

from ..models import Project
from ..services.projects import save_project


class ProjectForm(EditForm[Project]):
    character = forms.ModelChoiceField(
        Character.objects.all(), label="Whose", required=False, empty_label="The party’s"
    )

    class Meta:
        model = Project
        fields = ["name", "character", "size", "ticks", "closed"]
        labels = {"size": "Weeks of work", "ticks": "Done so far"}
        help_texts = {"size": "For one hireling. Two finish in half the time."}

    def __init__(self, data: QueryDict | None, campaign: Campaign, project: Project) -> None:
        super().__init__(data, campaign, project)
        self.project = project
        if project._state.adding:
            self.keep_fields("name", "character", "size")

    def save_to(self, entry: OpenEntry) -> None:
        save_project(entry, project=self.project, **self.cleaned_data)
