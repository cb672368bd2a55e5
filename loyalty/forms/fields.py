from django import forms


class LoyaltyDice(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(
            r"^[1-6]([ ,+]+[1-6]){0,2}$",
            label="Real dice for their loyalty",
            strip=True,
            required=False,
            help_text="Like 4 2 6. Any left out are rolled.",
            error_messages={"invalid": "Type the faces of up to three d6, like 4 2 6."},
        )

    def clean(self, value: object) -> list[int]:
        return [int(face) for face in super().clean(value) if face.isdigit()]
