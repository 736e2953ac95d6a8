"""Dates and times as pages write them: in the site's time zone, which they name."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.template.defaultfilters import date
from django.utils.timezone import get_current_timezone_name, localtime

from tables.common.dates import known_zones


def when(moment: datetime, set_in: str = "") -> str:
    """Return `moment` as `2 Jan 2027, 15:10 CET`.

    A date that someone set is given in the zone that it was `set_in`, with its day of the week.
    """
    local = localtime(moment, ZoneInfo(set_in) if set_in and set_in in known_zones() else None)
    day = date(local, "D j M Y, H:i" if set_in else "j M Y, H:i")
    zone = date(local, "T")
    # Many zones have no letters of their own, only an offset such as +03.
    return f"{day} {zone if zone.isalpha() else f'UTC{zone}'}"


def zone_name() -> str:
    """Return the name of the zone whose midnight ends a day: `America/New York`."""
    return get_current_timezone_name().replace("_", " ")
