"""Typing a date: in the time zone of the browser, or else the site's."""

from datetime import datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.forms.renderers import Jinja2
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from tables.common.language import say

FURTHEST = timedelta(days=366)
TYPED = "%Y-%m-%dT%H:%M"

known_zones = cache(available_timezones)


def as_typed(moment: datetime, zone: str) -> dict[str, str]:
    """Return the fields of a `DatedForm` for `moment`, which was set in `zone`."""
    zone = zone if zone in known_zones() else settings.TIME_ZONE
    with timezone.override(zone):
        return {"closes": timezone.localtime(moment).strftime(TYPED), "zone": zone}


class MomentField(forms.DateTimeField):
    """A date with its time of day, from now to a year off."""

    default_error_messages = {
        "required": gettext_lazy("Give a date and a time."),
        "invalid": gettext_lazy("Give a date and a time, such as 2030-06-01T17:00."),
    }

    def to_python(self, value: Any) -> datetime | None:
        # A day alone would be read as its first moment, where most people mean its last.
        if value and ":" not in value:
            raise ValidationError(self.error_messages["invalid"])
        try:
            return super().to_python(value)
        except ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise ValidationError(
                say(
                    "The clocks change then, so that time is skipped or comes twice. "
                    "Choose another."
                )
            ) from None

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        now = timezone.now()
        if value and value <= now:
            raise ValidationError(say("That time has passed. Choose a later one."))
        if value and value > now + FURTHEST:
            raise ValidationError(say("That is more than a year off. Choose an earlier date."))


class DatedForm(forms.Form):
    """The field `closes`, and the zone that it is read in, which `zone.js` fills in if empty."""

    default_renderer = Jinja2()

    closes = MomentField(
        label=pgettext_lazy("date of work", "Due"),
        widget=forms.TextInput({"type": "datetime-local"}),
    )
    zone = forms.CharField(required=False, widget=forms.HiddenInput)

    @property
    def zone_name(self) -> str:
        """The zone that the date is read in."""
        asked = self["zone"].value()
        return str(asked if asked in known_zones() else settings.TIME_ZONE)

    @property
    def zone_sent(self) -> str:
        """The zone to draw in the form. It is empty until a date has been typed in one."""
        return self.zone_name if self["closes"].value() else ""

    def full_clean(self) -> None:
        """Clean the form, with its date read in its zone."""
        with timezone.override(self.zone_name):
            super().full_clean()

    def clean_zone(self) -> str:
        """Return the zone. The page named the browser's, so no other takes its place unsaid."""
        if self.cleaned_data.get("closes") and self.cleaned_data["zone"] not in (
            "",
            self.zone_name,
        ):
            self.add_error(
                "closes",
                say(
                    "This site does not know your browser's time zone. "
                    "Give the time in the zone that is named below."
                ),
            )
        return self.zone_name
