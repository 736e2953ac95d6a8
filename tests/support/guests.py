"""Guests, for tests that are not about how they get in."""

import secrets

from tables.joining.guests import guest_for
from tests.support.pages import Visitor


def new_guest(name="Gus"):
    return Visitor(guest_for(secrets.token_hex(), name))
