"""What a group's hosts and newcomers type."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from tables.common.language import say
from tables.common.refusals import Refused, sentence
from tables.groups import class_list
from tables.joining.forms import AS_TYPED, NameField
from tables.languages import choice
from tables.models import name_key
from tables.models.groups import MAX_GROUP_NAME
from tables.models.names import MAX_NAME, validate_guest_name


class RosterNameField(NameField):
    """A member's name."""

    def __init__(self, **options: Any) -> None:
        """Make the field, with a field's usual `options`."""
        too_long = gettext_lazy("A name can have %(limit_value)d characters at most. Shorten it.")
        super().__init__(
            max_length=MAX_NAME,
            validators=[validate_guest_name],
            error_messages={"required": gettext_lazy("Type a name."), "max_length": too_long},
            **options,
        )


class GroupForm(forms.Form):
    """A group's name."""

    name = NameField(
        label=gettext_lazy("Name of the group"),
        max_length=MAX_GROUP_NAME,
        validators=[validate_guest_name],
        help_text=gettext_lazy("Its members see it, and it is printed on their cards."),
        error_messages={"required": gettext_lazy("Type a name for the group.")},
    )


class CardLanguageForm(forms.Form):
    """The language of what is printed on a group's cards."""

    card_language = forms.ChoiceField(
        label=gettext_lazy("Language of the cards"),
        required=False,
        # Translators: The cards are in the language of whichever host prints them.
        choices=lambda: [("", say("The same as mine")), *choice.names().items()],
        widget=forms.Select({"translate": "no"}),  # Each language goes by its own name.
    )


class MemberForm(forms.Form):
    """A member's name."""

    name = RosterNameField(label=gettext_lazy("Name in the group"))


class HostForm(forms.Form):
    """The account of a fellow host."""

    username = NameField(
        label=gettext_lazy("Their account's name"),
        max_length=MAX_NAME,
        widget=forms.TextInput(AS_TYPED | {"autocapitalize": "none"}),
        help_text=gettext_lazy(
            "A fellow host can do all that you can, and sees every member's marks."
        ),
    )


class ListForm(forms.Form):
    """A class list."""

    names = forms.CharField(
        label=gettext_lazy("Class list"),
        strip=False,
        help_text=gettext_lazy("One name to a line, or columns pasted from a spreadsheet."),
        error_messages={"required": gettext_lazy("Paste or type some names.")},
        widget=forms.Textarea(AS_TYPED | {"rows": 6}),
    )

    def clean_names(self) -> list[class_list.Line]:
        """Return the rows of the list."""
        try:
            lines = class_list.read(self.cleaned_data["names"])
        except Refused as error:
            raise ValidationError(sentence(error)) from None
        if not any(line.name for line in lines):
            raise ValidationError(say("No name was found in that. Put one name on each line."))
        return lines


class QuestionsForm(forms.Form):
    """A field for each name in a list that cannot go in as it is. An empty one leaves it out."""

    def __init__(
        self,
        members: set[str],
        former: set[str],
        lines: list[class_list.Line],
        sent: QueryDict | None,
    ) -> None:
        """Sort `lines` into the `plain` and those to ask about.

        `members` and `former` are the keys of the names of those who are in the group, and were.
        """
        super().__init__(sent)
        self.members, self.plain = members, []
        self.left_out = [line for line in lines if not line.name]
        self.already_in: list[str] = []
        """The fields for present members, of which a list pasted again has one to a line."""
        seen: set[str] = set()
        numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
        offered = self.members | {name_key(line.name) for line in lines}
        for place, line in enumerate(one for one in lines if one.name):
            shown = line.name[: 2 * MAX_NAME]
            if fault := _fault(line.name, shown):
                label, answer = fault, line.name
            elif (key := name_key(line.name)) in self.members:
                label = say("{name} is already in the group. Is this someone else?", name=shown)
                answer = ""
                self.already_in.append(f"name_{place}")
            elif key in former:
                label = say(
                    "{name} is no longer in the group. Anyone added under that name is a new "
                    "member, without their marks.",
                    name=shown,
                )
                answer = ""
            elif key in seen:
                label = say(
                    "{name} is on the list more than once. Is this someone else?", name=shown
                )
                answer = _numbered(line.name, offered, numbers)
            else:
                seen.add(key)
                self.plain.append(line)
                continue
            self.fields[f"name_{place}"] = RosterNameField(
                label=label, initial=answer, required=False
            )
        # A form sent without its questions has yet to be asked them.
        self.is_bound &= all(name in self.data for name in self.fields)

    def clean(self) -> None:
        """Refuse an answer that is somebody else's name."""
        taken = self.members | {name_key(line.name) for line in self.plain}
        for field, name in list(self.cleaned_data.items()):
            if name and name_key(name) in taken:
                self.add_error(
                    field, say("That name is taken too. Add an initial, or empty the box.")
                )
            taken.add(name_key(name))

    @property
    def names(self) -> list[str]:
        """Everyone that this valid form would add."""
        return [line.name for line in self.plain] + list(filter(None, self.cleaned_data.values()))


def _fault(name: str, shown: str) -> str:
    """Return what is wrong with `name`, if anything, in a sentence that has it as `shown`."""
    if len(name) > MAX_NAME:
        return say(
            "{name} is longer than {most} characters. Shorten it.", name=shown, most=MAX_NAME
        )
    try:
        validate_guest_name(name)
    except ValidationError:
        return say("{name} has a character that cannot be shown. Type it again.", name=shown)
    return ""


def _numbered(name: str, taken: set[str], numbers: dict[str, Iterator[int]]) -> str:
    """Return `name` with the next of its `numbers` that makes it none of `taken`, and take it."""
    stem = name[: MAX_NAME - 4]
    others = (f"{stem} {number}" for number in numbers[name_key(stem)])
    free = next(other for other in others if name_key(other) not in taken)
    taken.add(name_key(free))
    return free
