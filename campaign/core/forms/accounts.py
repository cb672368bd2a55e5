from crispy_forms.layout import Layout
from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UsernameField

from ..models import Character, Role, User
from .base import CampaignForm, LaidOut, PlainForm
from .layout import Fold


class PasswordField(forms.CharField):
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"}, render_value=True)

    def __init__(self, label: str = "Password", required: bool = True) -> None:
        super().__init__(
            label=label,
            required=required,
            strip=False,
            max_length=200,
            validators=[password_validation.validate_password],
            help_text="At least 8 characters, and not a common one.",
        )


class AccountForm(PlainForm):
    username = UsernameField(max_length=50, validators=[User.username_validator])
    password = PasswordField()

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError(f"{username} is taken. If that is you, sign in instead.")
        return username


class SignInForm(LaidOut, AuthenticationForm):
    pass


class NewPasswordForm(LaidOut, PasswordChangeForm):
    pass


class SignInLinkForm(PlainForm):
    layout = Layout(Fold("Set a new password", "password"))
    password = PasswordField(label="New password", required=False)


class CharacterToPlay(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Character) -> str:
        return f"{obj} (played by {obj.played_by})" if obj.played_by else str(obj)


class InvitationForm(CampaignForm):
    role = forms.ChoiceField(label="Join as", choices=Role.choices)
    character = CharacterToPlay(
        Character.objects.filter(retired=False).select_related("player__member__user"),
        label="Playing",
        required=False,
        empty_label="No character yet",
    )

    def clean(self) -> None:
        """A character who has a player is taken only on a second sending, with a tick."""
        character = self.cleaned_data.get("character")
        if not (character and (player := character.played_by)):
            return
        name = f"take-{character.pk}-{player.pk}"
        if name not in self.data:
            label = f"Take {character} from {player} when the link is used"
            self.fields[name] = forms.BooleanField(label=label, required=False)
            raise forms.ValidationError(
                f"{player} plays {character}, and would lose sight of their hirelings and reports."
            )
        self.cleaned_data["replaces"] = player
