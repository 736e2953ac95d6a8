"""The forms of a player's account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    UsernameField,
)
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from tables.models import Player
from tables.models.players import MAX_NAME

PASSWORD_ADVICE = "At least 8 characters, and not a common password or all digits."


class SignupForm(BaseUserCreationForm[Player]):
    """A name and a password, and the invitation code if the host asks for one."""

    class Meta:
        model = Player
        fields = ["username"]
        field_classes = {"username": UsernameField}
        help_texts = {"username": f"Other players see it. Up to {MAX_NAME} characters, no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Make the form, with a field for the code if one is needed."""
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_ADVICE
        self.fields["password2"].help_text = ""
        self.fields["password2"].label = "Password again"
        if settings.SIGNUP == "code":
            self.fields["code"] = forms.CharField(label="Invitation code")

    def validate_password_for_user(self, user: Player, *args: Any, **kwargs: Any) -> None:
        """Report a weak password under the field where it was first typed."""
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]

    def clean_code(self) -> str:
        """Refuse a wrong invitation code. Letter case does not matter."""
        code: str = self.cleaned_data["code"]
        if not constant_time_compare(code.casefold(), settings.INVITATION_CODE.casefold()):
            raise forms.ValidationError("That is not the invitation code. Ask the host for it.")
        return code


class LoginForm(AuthenticationForm):
    """Django's login form, for names in which letter case does not matter."""

    error_messages = {
        "invalid_login": "That name and password do not match, or the account is suspended.",
        "inactive": "This account is suspended.",
    }


class PasswordForm(PasswordChangeForm):
    """Django's form for a new password, with shorter advice and a limit on guessing the old."""

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        """Make the form for the player behind `request`."""
        super().__init__(**kwargs)
        self.request = request
        self.fields["new_password1"].help_text = PASSWORD_ADVICE
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        """Refuse a wrong password."""
        return _own_password(self.request, self.cleaned_data["old_password"])


class DeleteForm(forms.Form):
    """Asks for the password, so that a passer-by cannot delete an account left logged in."""

    password = forms.CharField(strip=False, widget=forms.PasswordInput)

    def __init__(self, request: HttpRequest) -> None:
        """Make the form for the player behind `request`."""
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    def clean_password(self) -> str:
        """Refuse a wrong password."""
        return _own_password(self.request, self.cleaned_data["password"])


def _own_password(request: HttpRequest, password: str) -> str:
    """Return `password` if it is that of the player behind `request`. If not, count the guess."""
    if not authenticate(request, username=request.user.get_username(), password=password):
        raise forms.ValidationError("That is not your password.")
    return password
