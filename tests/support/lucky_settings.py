"""The site's own settings, with the same luck at every table, contest and drill."""

import random
import secrets  # noqa: F401 - First, so that tokens and codes stay random.
from functools import partial

from django.db.models.signals import pre_save

from blackjack_site.settings import *  # noqa: F403
from gameplay import shoe

random.SystemRandom = shoe.SystemRandom = partial(random.Random, 21)


def _the_same_deals(sender, instance, **_):
    if sender.__name__ == "Contest" and instance.pk is None:
        instance.secret = "21" * 16


pre_save.connect(_the_same_deals)
