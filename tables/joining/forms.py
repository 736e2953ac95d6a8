"""What a newcomer types: a code, a name, and the site's invitation code if it has one."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy

from tables.common.language import say
from tables.common.limits import WRONG_INVITATIONS, address_of
from tables.joining.cards import CARD_LENGTH
from tables.models.names import MAX_NAME, MAX_READ, normalised, tidy_name, validate_guest_name
from tables.models.venues import CODE_LENGTH, CODE_LETTERS

AS_TYPED = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}

_HALF = f"[{CODE_LETTERS}]{{{CODE_LENGTH // 2}}}"
_AMONG_WORDS = re.compile(rf"(?<![A-Z0-9]){_HALF}[\s-]?{_HALF}(?![A-Z0-9])", re.IGNORECASE)
_IN_A_LINK = re.compile(f"/join/({_AMONG_WORDS.pattern})", re.IGNORECASE)
_CARD_LINK = re.compile(rf"/join/([{CODE_LETTERS}]{{{CARD_LENGTH}}})\b", re.IGNORECASE)
_LIKE_A_CARD = re.compile(r"(?:[A-Z0-9]{3,5}[\s-]+){3}[A-Z0-9]{2,5}|[A-Z0-9]{14,18}", re.IGNORECASE)


def read_code(typed: str, length: int = CODE_LENGTH) -> str | None:
    """Return the code `typed`, in any letter case and with any spacing, if it has that shape."""
    code = "".join(filter(str.isalnum, normalised("NFKC", typed))).upper()
    return code if len(code) == length and set(code) <= set(CODE_LETTERS) else None


def needs_invitation(request: HttpRequest) -> bool:
    """Return whether the visitor behind `request` must give the site's code to become a guest."""
    return settings.SIGNUP == "code" and not request.user.is_authenticated


class NameField(forms.CharField):
    """A name. Django's own field would take some Thai and Lao vowels apart."""

    def to_python(self, value: Any) -> str:
        """Return the name as it is stored."""
        return tidy_name(super().to_python(value) or "")


class InvitationCodeField(forms.CharField):
    """The code that a host may ask of every newcomer. Wrong ones count against an address."""

    def __init__(self, request: HttpRequest) -> None:
        """Make the field for the visitor behind `request`."""
        super().__init__(
            label=say("Invitation code"),
            help_text=say("Whoever hosts this site gives it out."),
            widget=forms.TextInput(AS_TYPED),
        )
        self.address = address_of(request)

    def validate(self, value: str) -> None:
        """Refuse a wrong code. Letter case does not matter."""
        super().validate(value)
        WRONG_INVITATIONS.check(self.address)
        if not constant_time_compare(value.casefold(), settings.INVITATION_CODE.casefold()):
            WRONG_INVITATIONS.take(self.address)
            raise forms.ValidationError(
                say("That is not the invitation code. Ask the host for it.")
            )


class GuestForm(forms.Form):
    """All that a guest is asked."""

    name = NameField(
        label=gettext_lazy("Your name"),
        max_length=MAX_NAME,
        validators=[validate_guest_name],
        error_messages={"required": gettext_lazy("Type a name, so that the others know you.")},
        widget=forms.TextInput(
            {"autofocus": True, "autocomplete": "nickname", "enterkeyhint": "go"}
        ),
    )

    def __init__(self, request: HttpRequest, sent: bool, named: bool = True) -> None:
        """Make the form for `request`: filled in if it was `sent`, and asking a name if `named`."""
        initial = {"name": getattr(request.user, "guest_name", "")}
        super().__init__(request.POST if sent else None, initial=initial)
        # A guest who sends no name keeps the one that they have, as a managed one must.
        managed = getattr(request.user, "is_managed", False)
        if managed or not named or (sent and initial["name"] and "name" not in request.POST):
            del self.fields["name"]
        elif initial["name"]:  # A phone's keyboard would cover Join, with nothing to type.
            self.fields["name"].widget.attrs["autofocus"] = False
        if needs_invitation(request):
            self.fields["code"] = InvitationCodeField(request)


class CodeForm(forms.Form):
    """The code of a table, a contest, a group or a card."""

    code = forms.CharField(
        label=gettext_lazy("Code"),
        max_length=MAX_READ,
        error_messages={"required": gettext_lazy("Type the code from the host's screen.")},
        widget=forms.TextInput(
            AS_TYPED | {"autofocus": True, "autocapitalize": "characters", "class": "code"}
        ),
    )

    def __init__(self, sent: Mapping[str, Any] | None) -> None:
        """Make the form, filled in with what was `sent`."""
        super().__init__(sent)
        self.fields["code"].help_text = say(
            "{length} letters and digits from the host's screen, or a card's code.",
            length=CODE_LENGTH,
        )

    def clean_code(self) -> str:
        """Return the code as it is stored. A pasted link or message will do as well."""
        typed = unquote(normalised("NFKC", self.cleaned_data["code"]))
        linked = _CARD_LINK.search(typed)
        if card := read_code(linked[1] if linked else typed, CARD_LENGTH):
            return card
        # Half of a mistyped card would pass for a join code.
        strays = sum(sign.isalnum() and sign not in CODE_LETTERS for sign in typed.upper())
        if _LIKE_A_CARD.fullmatch(typed) and strays <= 2:
            raise forms.ValidationError(
                say(
                    "That is not a card's code. Check it: it has {length} letters and digits.",
                    length=CARD_LENGTH,
                )
            )
        found = _IN_A_LINK.findall(typed) or _AMONG_WORDS.findall(typed) or [typed]
        codes = [code for code in set(map(read_code, found)) if code]
        if len(codes) > 1:
            raise forms.ValidationError(say("That has more than one code in it. Give only one."))
        if not codes:
            raise forms.ValidationError(
                say(
                    "That is not a code. Check it against the host's screen: it has {length} "
                    "letters and digits.",
                    length=CODE_LENGTH,
                )
            )
        return codes[0]
