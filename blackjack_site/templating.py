"""What every Jinja template can use."""

from functools import cache, lru_cache
from typing import Any, cast
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.contrib.messages import get_messages
from django.template.backends.base import BaseEngine
from django.template.backends.jinja2 import Jinja2
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from jinja2 import Environment, StrictUndefined

from gameplay.cards import BY_CODE
from gameplay.rules import STARTING_CHIPS
from tables.coach import guide
from tables.coach.counted import counted
from tables.coach.counts import write_count
from tables.common.language import decimal_mark, figure, plural
from tables.display import names, times, wording
from tables.display.chips import chips_for
from tables.display.dealing import running_totals
from tables.languages import choice
from tables.models.names import person
from tables.play.occupants import REACTIONS

DRAWINGS_KEPT = 2048
"""For each remembered macro: enough for the hands of a full site."""


class InEachLanguage(BaseEngine):
    """Django's Jinja, once for each language, so that nothing that one keeps can reach another."""

    app_dirname = "jinja2"

    def __init__(self, params: dict[str, Any]) -> None:
        """Keep the `params` with which each language's engine is made."""
        super().__init__({name: value for name, value in params.items() if name != "OPTIONS"})
        self._engine = cache(lambda language: Jinja2(params))

    @property
    def env(self) -> Environment:
        """The environment of the language being spoken."""
        return cast("Environment", self._engine(translation.get_language()).env)

    def from_string(self, template_code: str) -> Any:
        """Return `template_code` as a template in the language being spoken."""
        return self._engine(translation.get_language()).from_string(template_code)

    def get_template(self, template_name: str) -> Any:
        """Return the template `template_name` in the language being spoken."""
        return self._engine(translation.get_language()).get_template(template_name)


def environment(**options: Any) -> Environment:
    """Return a Jinja environment for the language being spoken, made with Django's `options`."""
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = Environment(**options, extensions=["jinja2.ext.i18n"])
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals.update(
        language=choice.current(),
        language_variant=translation.get_language(),
        language_page=choice.page,
        other_languages=choice.others,
        static=cache(static),
        # For a macro of immutable values. Most of a table is alike from move to move, for everyone.
        remembered=lru_cache(DRAWINGS_KEPT),
        url=lambda name, *args: reverse(name, args=args),
        messages=get_messages,
        signup_mode=lambda: settings.SIGNUP,
        starting_chips=wording.money(STARTING_CHIPS),
        wording=wording,
        GAMES=names.GAMES,
        GAME_BLURBS=names.GAME_BLURBS,
        MOVES=names.MOVES,
        VERBS=names.VERBS,
        KEYS=names.KEYS,
        OUTCOMES=names.OUTCOMES,
        GUIDED_HANDS=len(guide.HANDS),
        counted=counted,
        write_count=write_count,
        plural=plural,
        decimal_mark=decimal_mark,
        time_zone=times.zone_name,
        reactions=REACTIONS,
        card_of=BY_CODE.get,
        chips_for=chips_for,
        running_totals=running_totals,
    )
    env.filters.update(
        money=lambda amount: wording.Terms(wording.money(amount)),
        gain=lambda amount: wording.Terms(wording.gain(amount)),
        figure=figure,
        ordinal=ordinal,
        person=person,
        query=lambda rules: urlencode({k: v for k, v in rules.options.items() if v}),
        when=times.when,
    )
    return env
