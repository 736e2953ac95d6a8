"""The forms of a player's account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, PasswordChangeForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from tables.common.language import say
from tables.joining.forms import InvitationCodeField, NameField
from tables.joining.sessions import SUSPENDED
from tables.models import Player
from tables.models.names import MAX_NAME, as_account_name

PASSWORD_ADVICE = gettext_lazy("At least 8 characters, and not a common password or all digits.")
NAME_INPUT = {"autocapitalize": "none", "autocomplete": "username"}


class SignupForm(BaseUserCreationForm[Player]):
    """A name and a password, and the invitation code if the host asks it of a newcomer."""

    class Meta:
        model = Player
        fields = ["username"]
        field_classes = {"username": NameField}
        widgets = {"username": forms.TextInput(NAME_INPUT)}

    def __init__(self, request: HttpRequest) -> None:
        """Make the form for the visitor behind `request`. A guest's name is offered to them."""
        initial = {"username": as_account_name(getattr(request.user, "guest_name", ""))}
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        self.fields["username"].help_text = say(
            "Other players see it. Up to {most} characters, no spaces.", most=MAX_NAME
        )
        self.fields["password1"].help_text = PASSWORD_ADVICE
        self.fields["password2"].help_text = ""
        self.fields["password2"].label = say("Password again")
        if settings.SIGNUP == "code" and not getattr(request.user, "is_guest", False):
            self.fields["code"] = InvitationCodeField(request)

    def validate_password_for_user(self, user: Player, *args: Any, **kwargs: Any) -> None:
        """Report a weak password under the field where it was first typed."""
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]


class LoginForm(AuthenticationForm):
    """Django's login form, for names in any script and letter case."""

    username = NameField(widget=forms.TextInput(NAME_INPUT | {"autofocus": True}))
    error_messages = {"invalid_login": gettext_lazy("That name and password do not match.")}

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Return why the login failed. Only the right password learns of a suspension."""
        player = Player.objects.called(self.cleaned_data["username"])
        if player and not player.is_active and player.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(say(SUSPENDED))
        return super().get_invalid_login_error()


class PasswordForm(PasswordChangeForm):
    """Django's form for a new password, with shorter advice and a limit on guessing the old."""

    def __init__(self, request: HttpRequest, player: Player) -> None:
        """Make the form in `request` for `player`."""
        super().__init__(player, request.POST if request.method == "POST" else None)
        self.request = request
        self.fields["new_password1"].help_text = PASSWORD_ADVICE
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        """Refuse a wrong password."""
        return _own_password(self.request, self.cleaned_data["old_password"])


class DeleteForm(forms.Form):
    """Asks for the password, so that a passer-by cannot delete an account left logged in."""

    password = forms.CharField(
        label=gettext_lazy("Password"), strip=False, widget=forms.PasswordInput
    )

    def __init__(self, request: HttpRequest, player: Player) -> None:
        """Make the form in `request` for `player`. A guest has no password to give."""
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.player = request, player
        if player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> str:
        """Refuse a wrong password."""
        return _own_password(self.request, self.cleaned_data["password"])


def _own_password(request: HttpRequest, password: str) -> str:
    """Return `password` if it is that of the player behind `request`. If not, count the guess."""
    if not authenticate(request, username=request.user.get_username(), password=password):
        raise forms.ValidationError(say("That is not your password."))
    return password
