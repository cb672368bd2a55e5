from typing import Any

from campaign.core.forms.base import EditForm
from campaign.core.models import Campaign

from ..models import Project


class ProjectForm(EditForm[Project]):
    class Meta:
        model = Project
        fields = ["name", "character", "size", "ticks", "closed"]
        labels = {"character": "Whose", "size": "Weeks of work", "ticks": "Done so far"}
        help_texts = {"size": "For one hireling. Two finish in half the time."}

    def __init__(self, data: Any, campaign: Campaign, project: Project) -> None:
        super().__init__(data, campaign, project)
        whose: Any = self.fields["character"]
        whose.empty_label = "The party’s"
        if project._state.adding:
            self.keep_fields("name", "character", "size")
