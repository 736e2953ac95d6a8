"""Dates and times as pages write them: in the site's time zone, which they name."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.template.defaultfilters import date as write
from django.utils.timezone import get_current_timezone_name, localtime

from tables.common.dates import known_zones
from tables.common.language import say


def when(moment: datetime, set_in: str = "") -> str:
    """Return `moment` as `2 Jan 2027, 15:10 CET`.

    A date that someone set is given in the zone that it was `set_in`, with its day of the week.
    """
    local = _local(moment, set_in)
    # Translators: The letters of Django's date filter: D is the weekday, j the day, M the month.
    written = write(local, say("D j M Y, H:i") if set_in else say("j M Y, H:i"))
    zone = write(local, "T")
    # Many zones have no letters of their own, only an offset such as +03.
    return f"{written} {zone if zone.isalpha() else f'UTC{zone}'}"


def day(moment: datetime | date, set_in: str = "") -> str:
    """Return the day of `moment` as `2 Jan`, where it was `set_in` or else in the site's zone."""
    return write(_local(moment, set_in) if isinstance(moment, datetime) else moment, say("j M"))


def zone_name() -> str:
    """Return the name of the zone whose midnight ends a day: `America/New York`."""
    return get_current_timezone_name().replace("_", " ")


def _local(moment: datetime, zone: str) -> datetime:
    return localtime(moment, ZoneInfo(zone) if zone and zone in known_zones() else None)
