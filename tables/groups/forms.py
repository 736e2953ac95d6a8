"""What a group's hosts type."""

from django import forms

from tables.joining.forms import NameField
from tables.models.groups import MAX_GROUP_NAME
from tables.models.names import validate_guest_name


class GroupForm(forms.Form):
    """A group's name."""

    name = NameField(
        label="Name of the group",
        max_length=MAX_GROUP_NAME,
        validators=[validate_guest_name],
        help_text="Its members see it, and it is printed on their cards.",
        error_messages={"required": "Type a name for the group."},
    )
