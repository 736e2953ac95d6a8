from datetime import timedelta

from django.utils import timezone

from tables.common.dates import as_typed


def in_days(days, zone=""):
    """What a host types for a date so many days from now."""
    return as_typed(timezone.now() + timedelta(days=days), zone)["closes"]
