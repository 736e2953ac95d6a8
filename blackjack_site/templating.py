"""What every Jinja template can use."""

from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.contrib.messages import get_messages
from django.template.defaultfilters import date, pluralize
from django.templatetags.static import static
from django.urls import reverse
from django.utils.timezone import localtime
from jinja2 import Environment, StrictUndefined

from gameplay.cards import BY_CODE
from gameplay.rules import STARTING_CHIPS
from tables import words


class Pages(Environment):
    """Jinja, with its globals in a plain dict: it walks them at every render and import."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return the globals of a template that adds `d` to the site's."""
        return {**self.globals, **(d or {})}


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """Return `macro` with its latest results kept. It must depend on its arguments alone."""
    return lru_cache(maxsize=2048)(lambda *args: macro(*args))


def environment(**options: Any) -> Environment:
    """Return the Jinja environment, made with Django's `options`."""
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = Pages(**options)
    env.globals.update(
        static=cache(static),
        url=lambda name, *args: reverse(name, args=args),
        messages=get_messages,
        signup_mode=lambda: settings.SIGNUP,
        remembered=remembered,
        starting_chips=words.money(STARTING_CHIPS),
        words=words,
        card_of=BY_CODE.get,
    )
    env.filters.update(
        money=words.money,
        gain=words.gain,
        ordinal=ordinal,
        pluralize=pluralize,
        query=lambda rules: urlencode({k: v for k, v in rules.options.items() if v}),
        when=lambda moment: date(localtime(moment), "j M Y, H:i"),
    )
    return env
