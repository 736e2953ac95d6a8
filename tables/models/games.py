"""The released migration imports this name from here."""

from tables.models.venues import new_token

__all__ = ["new_token"]
